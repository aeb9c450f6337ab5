package fold

import (
	"slices"
	"time"

	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/exact"
	"github.com/bridle/bridle/internal/policy"
)

// Call is a proposal and all that has come of it.
type Call struct {
	ID   string
	Run  *Run
	Step *Step
	event.Proposal
	Status event.Status
	// Edit is the proposal as a person last changed it, or Absent.
	Edit exact.Value
	// Decision is the latest, or nil before the gate has seen the call.
	Decision *event.Decided
	// Decisions is all of them: a call that asks is decided again.
	Decisions []*event.Decided
	DecidedAt time.Time
	// Request is the latest that the call opened, or nil.
	Request *Request
	// Leader is the call whose request this one joined. The two share one approval and one execution.
	Leader     *Call
	Retries    []*event.Retried
	Finish     *event.Finished
	Resolution *event.Resolved
	// MayBeForgotten says that the call had not started in a backup, and nobody has since found that it never did.
	MayBeForgotten bool
	ResolvedAt     time.Time

	inRun, inStep int
}

// Shared returns the call that holds this one's fate: the call itself, or the one that it joined.
func (c *Call) Shared() *Call {
	if c.Leader != nil {
		return c.Leader.Shared()
	}
	return c
}

// IsWrite reports whether the call is, or tried to be, more than a read.
func (c *Call) IsWrite() bool { return c.Write || (c.Decision != nil && c.Decision.Write) }

// NeedsGate reports whether the call's next move is the gate's.
func (c *Call) NeedsGate() bool {
	return c.Status == event.Waiting && c.Leader == nil && !c.Request.IsOpen()
}

// WaitsFor reports whether the call is the other, or cannot start before the other is settled.
func (c *Call) WaitsFor(other *Call) bool {
	ahead := []*Call{c}
	for i := 0; i < len(ahead); i++ {
		next := ahead[i].Step.Calls[:ahead[i].inStep-1]
		if ahead[i].Leader != nil {
			next = []*Call{ahead[i].Leader}
		}
		for _, call := range next {
			if !call.Shared().Status.IsSettled() && (call.IsWrite() || call == ahead[i].Leader) && !slices.Contains(ahead, call) {
				ahead = append(ahead, call)
			}
		}
	}
	return slices.Contains(ahead, other)
}

// LastReview is the answer to the call's latest request, or nil.
func (c *Call) LastReview() *event.Reviewed {
	if c.Request == nil {
		return nil
	}
	return c.Request.Review
}

// Proposed is the proposal as JSON, or as text if it is not JSON.
func (c *Call) Proposed() exact.Value {
	if value, err := exact.Parse(c.Arguments); err == nil {
		return value
	}
	return exact.NewString(c.Arguments)
}

// Current is the proposal with any edit.
func (c *Call) Current() exact.Value {
	if c.Edit.IsZero() {
		return c.Proposed()
	}
	return c.Edit
}

// Result is null unless the tool gave one.
func (c *Call) Result() exact.Value {
	if c.Finish == nil || c.Finish.Result.IsZero() {
		return exact.NullValue()
	}
	return c.Finish.Result
}

// Circumstances is the state in which the gate would judge the call now.
// Taint is as it was for the reply: what the model read later cannot have shaped the proposal.
func (c *Call) Circumstances() event.Circumstances {
	return event.Circumstances{Tainted: c.Step.Reply.Tainted, InRun: c.inRun, InStep: c.inStep,
		Executed: len(c.Run.Conversation.Executed), Seen: c.seen(), Claimed: c.Run.Caller.ID != c.Run.Conversation.Principal.ID}
}

// Input is what the policy is given for the call, live or in a replay.
func (c *Call) Input(now time.Time, state event.Circumstances) policy.Input {
	in := policy.Input{Tool: c.Tool, Arguments: c.Arguments, Principal: c.Run.Caller, Now: now, State: state,
		History: func() exact.Value { return c.Run.Conversation.History(state.Executed) }}
	if state.Claimed {
		in.Principal = c.Run.Conversation.Principal
	}
	if !c.Edit.IsZero() {
		in.Arguments = c.Edit.String()
	}
	if c.Request.IsApproved() {
		in.Approval = &policy.Approval{Shown: c.Request.Decision.Ruling, Edit: c.Request.Review.Edit, People: c.Request.Approvers()}
	}
	return in
}

func (c *Call) decide(e event.Event, decision *event.Decided) bool {
	if c == nil || !c.NeedsGate() {
		return false
	}
	conversation := c.Run.Conversation
	c.DecidedAt = e.At
	c.Decision, c.Decisions, c.Status = decision, append(c.Decisions, decision), decision.Status
	conversation.Tainted = conversation.Tainted || decision.Quotes
	if decision.Opens != "" {
		c.Request = &Request{ID: decision.Opens, Call: c, Decision: decision, OpenedAt: e.At}
		c.Run.Requests, conversation.requests[decision.Opens] = append(c.Run.Requests, c.Request), c.Request
	}
	if decision.Joins != "" {
		c.Leader = conversation.calls[decision.Joins]
		return c.Leader != nil && c.Leader != c && c.Leader.Leader == nil
	}
	return true
}

func (c *Call) retry(retried *event.Retried) bool {
	if c == nil || (c.Status != event.Running && c.Status != event.InDoubt) {
		return false
	}
	c.Status, c.Retries = event.Running, append(c.Retries, retried)
	return true
}

func (c *Call) finish(finished *event.Finished) bool {
	if c == nil || c.Status != event.Running {
		return false
	}
	c.Finish = finished
	c.Run.Conversation.Tainted = c.Run.Conversation.Tainted || finished.Taints
	if finished.Identity != nil && c.Run.Conversation.Principal.ID == "" {
		c.Run.Conversation.Principal = finished.Identity.Principal
	}
	c.settle(finished.Status)
	return true
}

func (c *Call) resolve(e event.Event, resolved *event.Resolved) bool {
	if c == nil || c.Status != event.InDoubt {
		return false
	}
	if c.Resolution, c.ResolvedAt = resolved, e.At; resolved.Happened {
		c.settle(event.Executed)
	} else {
		c.settle(event.ToolError)
	}
	return true
}

func (c *Call) settle(status event.Status) {
	if c.Status = status; status == event.Executed {
		c.Run.Conversation.Executed = append(c.Run.Conversation.Executed, c)
	}
}
