package cli

import (
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
)

// excerptLength is how much of a long value a line of progress shows.
const excerptLength = 110

// progress tells of a run's events as they are recorded.
type progress struct {
	*printer
	inChat bool
}

// observer also notes whether a write is under way, which Ctrl-C must wait for.
func (a *app) observer(p *progress) func(*fold.Run, event.Body) {
	return func(run *fold.Run, body event.Body) {
		switch body := body.(type) {
		case *event.Decided:
			if body.Write && run.Conversation.Call(body.Call).Status == event.Running {
				a.writing.Store(true)
			}
		case *event.Finished, *event.Deferred:
			a.writing.Store(false)
		case *event.Replied:
			if body.Thought != "" { // Its line must not land in the draft, which is shown again when the run stops.
				a.draft.erase()
			}
		}
		p.observe(run, body)
	}
}

func (p *progress) observe(run *fold.Run, body event.Body) {
	switch body := body.(type) {
	case *event.Started, *event.Resumed:
		if !p.inChat {
			p.linef("%s", p.paint(faint, run.ID+" · "+run.Agent+" · "+modelName(run.Model)))
		}
	case *event.Waited:
		p.linef("   %s", p.paint(yellow, texts.SafeLine(view.OfWait(body))))
	case *event.Replied:
		if body.Thought != "" {
			p.linef("%2d %s", len(run.Steps), p.paint(faint, p.fit(view.MaskOf(run.Conversation).Text(body.Thought), len(" 1 "))))
		}
		if model.Kind(body.Kind) == model.Unparsed {
			p.linef("%2d %s", len(run.Steps), p.paint(yellow, "The reply could not be used: "+texts.Excerpt(body.Problem, excerptLength)))
		}
	case *event.Decided:
		call := p.maskedCall(run, body.Call)
		p.linef("%2d %s %s", call.Step, p.paint(bold, texts.Excerpt(call.Tool, excerptLength)), texts.Excerpt(call.Gated().String(), excerptLength))
		if call.Status != event.Running || body.Write {
			p.linef("   %s", ruling(p.printer, call))
		}
	case *event.Deferred:
		p.linef("   %s", p.paint(yellow, "Not carried out yet: "+texts.Excerpt(view.MaskOf(run.Conversation).Text(body.Cause), excerptLength)))
	case *event.Retried:
		p.linef("   %s", p.paint(yellow, "No clear answer; sending it again with the same key."))
	case *event.Finished:
		call := p.maskedCall(run, body.Call)
		p.linef("   %s %s", paintEnding(p.printer, call), p.paint(faint, p.fit(call.Observation(), len("    ")+len(call.Status))))
	}
}

// fit gives an excerpt of text that stays on its line, of which some columns are used.
func (p *progress) fit(text string, used int) string {
	text = texts.Excerpt(text, excerptLength)
	if p.columns > used {
		return runewidth.Truncate(text, p.columns-used-1, "…")
	}
	return text
}

func (p *progress) maskedCall(run *fold.Run, id string) view.Call {
	return view.MaskOf(run.Conversation).Call(run.Conversation.Call(id))
}

func (p *progress) busy(run *fold.Run) {
	p.linef("Another process is driving %s. Waiting for it, or for %s if it has died.", run.ID, 10*time.Second)
}

// modelName labels the scripted stand-in as what it is.
func modelName(label string) string {
	if label == "" {
		return "a direct call, with no model"
	}
	if view.IsScripted(label) {
		return "a scripted stand-in, not a language model"
	}
	return texts.SafeLine(label)
}

// ruling is the gate's verdict on a call.
func ruling(s *printer, call view.Call) string {
	word, shade := call.Verdict, green
	switch {
	case call.Verdict == "deny" && call.Rule == "":
		word, shade = string(call.Status), red
	case call.Verdict == "deny":
		shade = red
	case call.Verdict == "ask" && (call.Status == event.Running || call.Status == event.Executed):
		word = "approved"
	case call.Verdict == "ask":
		shade = yellow
	}
	cited := strings.TrimSpace(call.Rule + " " + call.Outcome)
	if cited != "" {
		cited = " (" + cited + ")"
	}
	if call.Reason != "" {
		cited += ": " + call.Reason
	}
	return s.paint(shade, word) + texts.SafeLine(cited)
}

func paintEnding(s *printer, call view.Call) string {
	switch {
	case call.Accepted:
		return s.paint(yellow, "accepted")
	case call.MayHaveActed:
		return s.paint(red, "tool_error, may have acted")
	}
	return paintStatus(s, call.Status)
}

func paintStatus(s *printer, status event.Status) string {
	switch status {
	case event.Executed:
		return s.paint(green, string(status))
	case event.Waiting, event.Running, event.InDoubt:
		return s.paint(yellow, string(status))
	default:
		return s.paint(red, string(status))
	}
}
