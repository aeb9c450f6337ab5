package fold

import "github.com/bridle/bridle/internal/core/event"

// ApplyAlone is Apply for a conversation that is given one run's events, as if that were its only turn. The run's state, calls
// and requests come out as in the whole conversation. What rests on other turns does not: taint, origins, masks and hand-offs.
// It reports false for an event that needs another run, as when a call joins its request. The fold is then of no use.
func (c *Conversation) ApplyAlone(e event.Event) bool {
	switch body := e.Body.(type) {
	case *event.Started:
		first := *body
		first.Turn = 1
		e.Body = &first
	case *event.StaffReplied, *event.HandedBack:
		c.LastSeq = e.Seq
		return true
	}
	e.N = c.Events + 1
	return c.Apply(e) == nil
}
