package view

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/sentences"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
)

// maxValueRunes bounds a value in a line that only reports. A question shows each whole.
const maxValueRunes = 60

// Says is a call in words that a customer can read: the tool's `says`, or else its label and arguments.
func (m Mask) Says(call *fold.Call) string {
	if call.Decision == nil {
		return spaced(call.Tool)
	}
	return m.SaysOf(call.Decision)
}

// SaysOf is Says for one decision of a call.
func (m Mask) SaysOf(d *event.Decided) string {
	if d.Says.Text != "" || len(d.ShownArgs().Fields) == 0 {
		return m.Text(heading(d))
	}
	var parts []string
	for _, arg := range m.Value(d.ShownArgs()).Fields {
		parts = append(parts, texts.Excerpt(spaced(arg.Name), maxValueRunes)+": "+texts.Excerpt(arg.Value.String(), maxValueRunes))
	}
	return heading(d) + " (" + strings.Join(parts, ", ") + ")"
}

func heading(d *event.Decided) string {
	return texts.SafeLine(cmp.Or(strings.TrimSpace(d.Says.Text), d.Label, spaced(d.Tool)))
}

func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

// Question is what the user is asked about the open requests of a run, or "". bridle writes it, and never the model.
// It is not masked: nobody can agree to what they cannot see.
func Question(run *fold.Run) string {
	var lines []string
	for _, request := range run.UserRequests() {
		lines = slices.Concat(lines, whyAgain(request), inWords(sentences.Confirm, request))
	}
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(append(lines, run.Say(sentences.YesOrNo)), "\n")
}

// inWords is a sentence about a request, and a line for each argument that it leaves unsaid.
func inWords(sentence sentences.Key, request *fold.Request) []string {
	d := request.Decision
	lines := []string{request.Call.Run.About(sentence, heading(d))}
	for _, arg := range questionArgs(request).Fields {
		if !isSaid(d, arg) {
			lines = append(lines, "- "+texts.SafeLine(spaced(arg.Name))+": "+texts.SafeLine(arg.Value.String()))
		}
	}
	return lines
}

// whyAgain is for a call that the user has said yes to already. It repeats only what they were shown, and so no fact or rule.
func whyAgain(request *fold.Request) []string {
	earlier := request.Repeats()
	switch {
	case earlier == nil || !earlier.Review.AsUser || earlier.Decision.BeforeFacts:
		return nil
	case slices.Equal(inWords(sentences.Confirm, earlier), inWords(sentences.Confirm, request)):
		return []string{request.Call.Run.Say(sentences.AsksAgain)}
	}
	return inWords(sentences.AgreedBefore, earlier)
}

// Questions builds each run's Question once, for all the requests that share it.
type Questions map[*fold.Run]string

// Of is Question.
func (q Questions) Of(run *fold.Run) string {
	if _, known := q[run]; !known {
		q[run] = Question(run)
	}
	return q[run]
}

// questionArgs are the arguments that the user may see. Where `set` mixed the model's with something else, they see the model's part.
func questionArgs(request *fold.Request) exact.Value {
	args := request.Decision.ShownArgs()
	for _, name := range request.Decision.Reworked {
		if proposed := request.Call.Current(); !args.Has(name) && proposed.Has(name) {
			args = args.With(name, proposed.Get(name))
		}
	}
	return args
}

// isSaid reports whether the tool's `says` leaves nothing to add about an argument.
func isSaid(d *event.Decided, arg exact.Field) bool {
	if slices.Contains(d.Given, arg.Name) && !slices.Contains(d.Reworked, arg.Name) {
		return d.Says.Text != ""
	}
	// Words of the model's own can pass for the rest of the sentence, so they are also shown in quotes.
	isModelsWords := arg.Value.Kind == exact.String && strings.ContainsFunc(arg.Value.Text, unicode.IsSpace) &&
		!slices.Contains(d.State.Seen[arg.Name], agent.FromUser)
	return slices.Contains(d.Says.Whole, arg.Name) && !slices.Contains(d.Hidden, arg.Name) && !isModelsWords
}

// Answer is what the user is told: the run's answer once it is done, or its question while that can be answered.
func (m Mask) Answer(run *fold.Run, now time.Time) string {
	isDue := func(request *fold.Request) bool { return request.IsDue(now) }
	if run.Stop.Reason == event.ReasonApproval && !slices.ContainsFunc(run.UserRequests(), isDue) {
		return Question(run)
	}
	return m.Text(run.Answer())
}
