package fold

import (
	"slices"

	"github.com/bridle/bridle/internal/core/event"
)

// UserRequests returns the open requests of a run that the user may answer. Together they make one question.
func (r *Run) UserRequests() []*Request {
	return slices.DeleteFunc(r.OpenRequests(), func(request *Request) bool { return !request.IsForUser() })
}

// NotYetAsked returns the ids of the requests of a blocked run whose question has not been given out.
func (r *Run) NotYetAsked() []string {
	var ids []string
	for _, request := range r.UserRequests() {
		if request.askedAt == 0 && r.Stop.Reason == event.ReasonApproval {
			ids = append(ids, request.ID)
		}
	}
	return ids
}

// AwaitingYes returns the run whose question a message answers, or nil. The question must be the last thing said to the user,
// and have been given out by the row that was the ledger's last when the message arrived.
func (c *Conversation) AwaitingYes(arrivedAfter int64) *Run {
	run := c.lastToSpeak
	if run == nil || run.Stop.Reason == event.ReasonRestored {
		return nil
	}
	requests := run.UserRequests()
	wasTooLate := func(request *Request) bool { return request.askedAt == 0 || request.askedAt > arrivedAfter }
	if len(requests) == 0 || slices.ContainsFunc(requests, wasTooLate) {
		return nil
	}
	return run
}

// saying is enough of a run's state to tell whether it has anything new to say.
type saying struct {
	reason          event.Reason
	steps, requests int
}

// speak notes that a run which has stopped says something to the user. One that stops again as it was says nothing.
func (r *Run) speak(e event.Event) {
	now := saying{r.Stop.Reason, len(r.Steps), len(r.Requests)}
	if r.Message == "" || r.Direct || r.State() == event.StatePending || now == r.said {
		return
	}
	r.said, r.Conversation.lastToSpeak = now, r
	if r.Driver == event.ByQueue { // Nobody may be listening yet, so a server records when it gives the question out.
		return
	}
	for _, id := range r.NotYetAsked() {
		r.Conversation.requests[id].askedAt = e.Seq
	}
}

func (c *Conversation) applyAsked(e event.Event, asked *event.Asked) bool {
	for _, id := range asked.Approvals {
		request := c.requests[id]
		if request == nil {
			return false
		}
		request.askedAt = e.Seq
	}
	return true
}
