package fold

import (
	"slices"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
)

// minSensitiveLength is the shortest value that is looked for in other text. Masking each "1" would garble it and hide nothing.
const minSensitiveLength = 3

// Sensitive is what a conversation's agent files call sensitive. It grows with each event, so that a mask need not read them all.
type Sensitive struct {
	Names []string
	// Values are those of the fields with these names, as each stands in plain text and inside a JSON string.
	Values texts.Set
}

// AddSensitive makes more fields sensitive, in all that has happened so far too.
func (c *Conversation) AddSensitive(names []string) {
	s := &c.Sensitive
	known := len(s.Names)
	for _, name := range names {
		if !slices.Contains(s.Names, name) {
			s.Names = append(s.Names, name)
		}
	}
	if len(s.Names) == known {
		return
	}
	for _, run := range c.Runs {
		s.Collect(run.Caller.Attributes)
		s.collectCalls(run.Calls...)
	}
}

// collectSensitive follows an event that has been applied.
func (c *Conversation) collectSensitive(e event.Event) {
	s := &c.Sensitive
	switch body := e.Body.(type) {
	case *event.Started:
		s.Collect(body.Caller.Attributes)
		c.AddSensitive(body.Sensitive)
	case *event.Replied:
		s.collectCalls(c.proposals[len(c.proposals)-len(body.Calls):]...)
	case *event.Decided:
		s.collectCalls(c.calls[body.Call])
	case *event.Finished:
		s.collectCalls(c.calls[body.Call])
	case *event.Reviewed:
		s.collectCalls(c.requests[body.Approval].Call)
	}
}

func (s *Sensitive) collectCalls(calls ...*Call) {
	if len(s.Names) == 0 {
		return
	}
	for _, call := range calls {
		s.Collect(call.Proposed(), call.Edit, call.Result())
		for _, decision := range call.Decisions {
			s.Collect(decision.Args, decision.Facts)
		}
		if call.Finish != nil && call.Finish.Preview != nil {
			s.Collect(call.Finish.Preview.Args, call.Finish.Preview.Facts)
		}
		for _, request := range call.Run.Requests {
			if review := request.Review; request.Call == call && review != nil && review.Saw != nil {
				s.Collect(review.Saw.Args, review.Saw.Facts)
			}
		}
	}
}

// Collect adds what the sensitive fields hold, at any depth of the values.
func (s *Sensitive) Collect(values ...exact.Value) {
	for _, v := range values {
		s.collect(v, false)
	}
}

func (s *Sensitive) collect(v exact.Value, isSensitive bool) {
	if isSensitive && (v.Kind == exact.String || v.Kind == exact.Number) && len(v.Text) >= minSensitiveLength {
		quoted := exact.NewString(v.Text).String()
		s.Values.Add(v.Text)
		s.Values.Add(quoted[1 : len(quoted)-1])
	}
	for _, item := range v.Items {
		s.collect(item, isSensitive)
	}
	for _, field := range v.Fields {
		s.collect(field.Value, isSensitive || slices.Contains(s.Names, field.Name))
	}
}
