// Package fold derives the state of a conversation from its events. Nothing else is state: resuming a run is
// folding and going on.
package fold

import (
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// Conversation is a principal's turns with one agent.
type Conversation struct {
	ID        string
	Agent     string
	Principal event.Principal
	Runs      []*Run
	// Events is how many events have been applied, and LastSeq the row of the last.
	Events  int
	LastSeq int64
	// LastHash is that row's, or "" if a later one was applied only in part. Bytes is the size of all their bodies.
	LastHash string
	Bytes    int
	// Tainted says that outside text has entered. Nothing clears it.
	Tainted bool
	// Executed is run.calls: the calls that have been executed, in the order in which that became known.
	Executed []*Call
	// Undone is those of them that were accepted for later, and then found not to have happened. They leave run.calls.
	Undone []*Call
	// Moves counts the user's messages and the model's steps that propose a write. A model that was asked at a lower
	// count has not seen them all.
	Moves int
	// HandOff is nil unless people have the conversation.
	HandOff   *HandOff
	Sensitive Sensitive

	calls    map[string]*Call
	requests map[string]*Request
	// lastToSpeak is the run whose ending was the last thing said to the user, or nil if they have spoken since.
	lastToSpeak *Run
	// proposals has every call, in the order in which they were proposed.
	proposals   []*Call
	callsByTool map[string][]*Call
}

// New returns a conversation in which nothing has happened.
func New(id string) *Conversation {
	return &Conversation{ID: id, LastSeq: -1, calls: map[string]*Call{}, requests: map[string]*Request{}, callsByTool: map[string][]*Call{}}
}

// Run returns the run with that id, or nil.
func (c *Conversation) Run(id string) *Run {
	for _, run := range slices.Backward(c.Runs) {
		if run.ID == id {
			return run
		}
	}
	return nil
}

// Call returns the call with that id, or nil.
func (c *Conversation) Call(id string) *Call { return c.calls[id] }

// Request returns the request with that id, open or not, or nil.
func (c *Conversation) Request(id string) *Request { return c.requests[id] }

// history is run.calls as it was in a state.
func (c *Conversation) history(state event.Circumstances, entryOf func(*Call) (args, result exact.Value)) exact.Value {
	executed := slices.DeleteFunc(slices.Clone(c.Executed[:state.Executed]), func(call *Call) bool {
		return slices.Contains(c.Undone[:state.Undone], call)
	})
	calls := make([]exact.Value, len(executed))
	for i, call := range executed {
		args, result := entryOf(call)
		calls[i] = exact.NewObject(
			exact.Field{Name: "tool", Value: exact.NewString(call.Tool)},
			exact.Field{Name: "args", Value: args},
			exact.Field{Name: "result", Value: result})
	}
	return exact.NewArray(calls...)
}

// Apply takes the next event into account. It refuses one that could not have come next.
func (c *Conversation) Apply(e event.Event) error {
	c.LastHash = ""
	if e.Conversation != c.ID || e.N != c.Events+1 || !c.apply(e) {
		return fmt.Errorf("row %d does not follow from the rows before it, so the ledger has been changed; "+
			"run `bridle ledger verify`", e.Seq)
	}
	c.collectSensitive(e)
	c.Events, c.LastSeq, c.LastHash, c.Bytes = e.N, e.Seq, e.Hash, c.Bytes+e.Size
	return nil
}

func (c *Conversation) apply(e event.Event) bool {
	if started, ok := e.Body.(*event.Started); ok {
		c.start(e, started)
		return true
	}
	run := c.Run(e.Run)
	if run == nil {
		return false
	}
	run.keepTime(e)
	switch body := e.Body.(type) {
	case *event.Resumed:
		run.resume(body)
	case *event.Waited:
		run.Waits = append(run.Waits, body)
	case *event.Replied:
		run.addStep(body)
	case *event.Stopped:
		run.stop(e, body)
	case *event.Asked:
		return c.applyAsked(e, body)
	case *event.HandedOff:
		return c.applyHandOff(e, body)
	case *event.StaffReplied:
		return body.Message != "" && run.applyStaffAction(e, body.Person, body.Message)
	case *event.HandedBack:
		return run.applyStaffAction(e, body.Person, "")
	case *event.Moved:
		run.move(body)
	case *event.Tainted:
		c.Tainted = true
	case *event.Released:
		return run.release()
	case *event.Decided:
		return c.calls[body.Call].applyDecision(e, body)
	case *event.Deferred:
		return c.calls[body.Call].applyDeferral(body)
	case *event.Retried:
		return c.calls[body.Call].applyRetry(body)
	case *event.Finished:
		return c.calls[body.Call].applyFinish(body)
	case *event.Resolved:
		return c.calls[body.Call].applyResolution(e, body)
	case *event.Reviewed:
		return c.requests[body.Approval].applyReview(e, body)
	default:
		return false
	}
	return true
}

func (c *Conversation) start(e event.Event, started *event.Started) {
	if len(c.Runs) == 0 {
		c.Agent, c.Principal = started.Agent, started.Caller
	}
	if started.Message != "" {
		c.Moves++
		c.lastToSpeak = nil
		if c.HandOff != nil {
			c.HandOff.AwaitsReply = true
		}
	}
	c.Runs = append(c.Runs, &Run{ID: e.Run, Conversation: c, Started: *started, StartedAt: e.At, UpdatedAt: e.At, clock: e.At,
		messageSieve: sieveOf(func() exact.Value { return exact.NewString(started.Message) })})
}
