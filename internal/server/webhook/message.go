package webhook

import (
	"context"
	"fmt"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/store"
)

const (
	approvalOpened = "approval.opened"
	callInDoubt    = "call.in_doubt"
	runEnded       = "run.ended"
	handedOff      = "conversation.handed_off"
	staffReplied   = "conversation.replied"
	// maxArgsBytes keeps a payload near the 20 kB that the standard recommends.
	maxArgsBytes = 16 << 10
	maxSaysRunes = 500
)

// Types are the types of message.
var Types = []string{approvalOpened, callInDoubt, runEnded, handedOff, staffReplied}

type message struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      details   `json:"data"`
}

type details struct {
	Agent        string       `json:"agent"`
	Run          string       `json:"run"`
	Conversation string       `json:"conversation"`
	URL          string       `json:"url"`
	Call         string       `json:"call,omitempty"`
	Tool         string       `json:"tool,omitempty"`
	Says         string       `json:"says,omitempty"`
	Who          event.Who    `json:"who,omitempty"`
	Args         exact.Value  `json:"args,omitzero"`
	Approval     string       `json:"approval,omitempty"`
	Rules        []string     `json:"rules,omitempty"`
	ExpiresAt    time.Time    `json:"expires_at,omitzero"`
	State        event.State  `json:"state,omitempty"`
	Reason       event.Reason `json:"reason,omitempty"`
	Summary      string       `json:"summary,omitempty"`
	By           string       `json:"by,omitempty"`
	Message      string       `json:"message,omitempty"`
	// hasOwnSays says that the agent's file wrote Says, so that it holds what an approver needs.
	hasOwnSays bool
}

// typeOf is "" for an event that nobody is told of.
func typeOf(body event.Body) string {
	switch body := body.(type) {
	case *event.Decided:
		if body.Opens != "" && body.Who != event.WhoUser {
			return approvalOpened
		}
	case *event.Finished:
		if body.Status == event.InDoubt && !body.Again {
			return callInDoubt
		}
	case *event.HandedOff:
		return handedOff
	case *event.StaffReplied:
		return staffReplied
	case *event.Stopped:
		if state := body.Reason.State(); state == event.StateDone || (state == event.StateFailed && !body.Again) || state == event.StateCancelled {
			return runEnded
		}
	}
	return ""
}

// read tells of a delivery's event as it happened. It gives store.ErrNotFound for one that has been erased.
func (c *Sender) read(ctx context.Context, delivery store.Delivery) (message, error) {
	events, err := c.store.EventsAfter(ctx, delivery.Seq-1, 1)
	if err != nil {
		return message{}, err
	}
	if len(events) == 0 || events[0].Seq != delivery.Seq {
		return message{}, fmt.Errorf("row %d was %w", delivery.Seq, store.ErrNotFound)
	}
	e := events[0]
	run, err := c.store.FindRun(ctx, e.Run)
	if err != nil {
		return message{}, err
	}
	d := details{Agent: run.Agent, Run: run.ID, Conversation: run.Conversation, URL: c.publicURL + "/console/#/runs/" + run.ID}
	if stopped, ok := e.Body.(*event.Stopped); ok { // Every run ends, so this must not cost a read of its conversation.
		d.State, d.Reason = stopped.Reason.State(), stopped.Reason
		return message{typeOf(e.Body), e.At, d}, nil
	}
	err = c.recent.Use(ctx, c.store, run.Conversation, func(j *journal.Journal) error {
		d.describe(e.Body, j.Conversation, c.publicURL)
		return nil
	})
	return message{typeOf(e.Body), e.At, d}, err
}

// describe adds what an event says, masked.
func (d *details) describe(body event.Body, conversation *fold.Conversation, publicURL string) {
	mask := view.MaskOf(conversation)
	switch body := body.(type) {
	case *event.Decided:
		d.describeCall(body, mask)
		d.Approval, d.ExpiresAt, d.URL = body.Opens, body.Expires, publicURL+"/console/#/approvals/"+body.Opens
		request := view.OfRequest(conversation.Request(body.Opens))
		d.Rules, d.Who = request.Rules, request.Who
	case *event.Finished:
		d.describeCall(conversation.Call(body.Call).Decision, mask)
	case *event.HandedOff:
		d.Summary, d.URL = texts.Excerpt(mask.Text(body.Summary), maxSaysRunes), publicURL+"/console/#/hand-offs/"+conversation.ID
	case *event.StaffReplied:
		d.By, d.Message, d.URL = body.By, mask.Text(body.Message), publicURL+"/console/#/hand-offs/"+conversation.ID
	}
}

func (d *details) describeCall(call *event.Decided, mask view.Mask) {
	d.Call, d.Tool, d.Says = call.Call, call.Tool, texts.Excerpt(mask.SaysOf(call), maxSaysRunes)
	d.hasOwnSays = call.Says.Text != ""
	if args := mask.Value(call.Args); len(args.String()) <= maxArgsBytes {
		d.Args = args
	}
}
