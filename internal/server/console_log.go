package server

import (
	"cmp"
	"math"
	"net/http"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

// The log looks at no more than logReach rows for its lines, so that a rare filter does not read the whole ledger.
const logLines, logReach, maxLogText = 200, 20_000, 1000

// logPage is the latest events of runs, newest first and masked.
type logPage struct {
	Lines []logLine `json:"lines"`
	// Next is the `from` of the page after, and Skipped says that events between `from` and the last line are left out.
	Next    int64 `json:"next"`
	Skipped bool  `json:"skipped"`
}

type logLine struct {
	notice
	Principal string `json:"principal,omitempty"`
	By        string `json:"by,omitempty"`
	// Text is a message, a reason or the answer that was given. Thought is what the model wrote and nobody was sent.
	Text    string `json:"text,omitempty"`
	Thought string `json:"thought,omitempty"`
	// Proposes counts a reply's calls, and Withheld is a reply of the model's that the user was not given.
	Proposes int    `json:"proposes,omitempty"`
	Withheld string `json:"withheld,omitempty"`
	// Preview says that the verdict and rule are those that a preview gave.
	Preview bool `json:"preview,omitempty"`
}

func (s *Server) showLog(r *http.Request, c auth.Caller) (logPage, error) {
	ctx := r.Context()
	from, badFrom := wholeNumber(r, "from", 0, math.MaxInt64)
	scope, badAgent := s.scopeAsked(r, c)
	last, err := s.store.LastSeq(ctx)
	if err := cmp.Or(badFrom, badAgent, err); err != nil {
		return logPage{}, err
	}
	after := max(from-1, last-logReach)
	events, err := s.store.LatestEvents(ctx, scope, r.URL.Query().Get("principal"), after, last, logLines+1)
	page := logPage{Lines: []logLine{}, Next: last + 1, Skipped: after >= from || len(events) > logLines}
	read := s.conversationReader(ctx)
	for _, e := range events[:min(len(events), logLines)] {
		conversation := read(e.Conversation)
		if conversation == nil || conversation.Run(e.Run) == nil {
			page.Lines = append(page.Lines, logLine{notice: notice{Seq: e.Seq, At: e.At, Type: "unreadable", Run: e.Run}, Principal: e.Customer})
			continue
		}
		page.Lines = append(page.Lines, logLineOf(e, conversation.Run(e.Run), view.MaskOf(conversation)))
	}
	return page, err
}

func logLineOf(e store.RunEvent, run *fold.Run, mask view.Mask) logLine {
	line := logLine{notice: noticeOf(e.Event), Principal: e.Customer}
	line.Agent = e.Agent
	switch body := e.Body.(type) {
	case *event.Started:
		line.Text = body.Message
	case *event.Replied: // Its text is not yet an answer: the line of the run's ending has that.
		line.Thought, line.Text, line.Proposes = body.Thought, body.Problem, len(body.Calls)
	case *event.Decided:
		line.Text = body.Reason
	case *event.Finished:
		if p := body.Preview; p != nil {
			line.Preview, line.Tool, line.Verdict, line.Rule, line.Text = true, p.Tool, p.Verdict, p.Rule, p.Reason
		}
	case *event.Reviewed:
		line.By = body.By
	case *event.Resolved:
		line.By = body.By
	case *event.HandedOff:
		line.Text = body.Summary
	case *event.StaffReplied:
		line.Text, line.By = body.Message, body.By
	case *event.HandedBack:
		line.By = body.By
	case *event.Waited:
		line.Text = body.Cause
	case *event.Deferred:
		line.Text = body.Cause
	case *event.Retried:
		line.Text = body.Cause
	case *event.Stopped:
		line.By = body.By
		if line.State == event.StateDone {
			line.Text = run.Answer()
		}
		if step := run.LastStep(); body.Instead != "" && step != nil {
			line.Withheld = step.Reply.Text
		}
	}
	for _, text := range []*string{&line.Text, &line.Thought, &line.Withheld} {
		*text = excerpt(mask.Text(*text), maxLogText)
	}
	return line
}
