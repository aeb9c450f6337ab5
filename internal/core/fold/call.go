package fold

import (
	"slices"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/policy"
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
	// Deferral is why the call, which is approved, has not been carried out since it was last decided.
	Deferral *event.Deferred
	// MayBeForgotten says that the call had not started in a backup, and nobody has since found that it never did.
	MayBeForgotten bool
	ResolvedAt     time.Time
	// HandedOff says that the call has given the conversation to people.
	HandedOff bool

	inRun, inStep              int
	proposalSieve, resultSieve *sieve
	// approval and confirmation are the requests that an approver and the user last said yes to, until each is asked again.
	approval, confirmation *Request
	// mayFetch says that somebody has said yes to some request of the call, and so has seen the proposal.
	mayFetch bool
	// deferred says that the gate leaves the call alone until its run is resumed.
	deferred bool
	// setup is that of the run when the call was last decided.
	setup string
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
	return c.Status == event.Waiting && c.Leader == nil && !c.Request.IsOpen() && !c.deferred
}

// IsDeferred reports whether the call is approved, and waits for a fault to pass.
func (c *Call) IsDeferred() bool { return c.Status == event.Waiting && c.deferred }

// AwaitsStart reports whether the call is approved, and waits for its caller to ask for the permit.
func (c *Call) AwaitsStart() bool {
	return c.Run.Proposer != "" && c.Status == event.Waiting && c.Leader == nil && c.Request.IsApproved()
}

// HasPermit reports whether the call's caller has been told to run it, and has not reported.
func (c *Call) HasPermit() bool { return c.Status == event.Running && !c.Decision.ReportBy.IsZero() }

// TakesReport reports whether the call has a permit, or is in doubt only because its report is late.
func (c *Call) TakesReport() bool {
	return c.HasPermit() || (c.Status == event.InDoubt && c.Finish.Unreported)
}

// IsUnsure reports whether the call is a write that may have acted, or may still, and nobody has found out.
func (c *Call) IsUnsure() bool {
	return c.Finish != nil && c.Finish.IsUnsure() && c.Status != event.Running && c.Resolution == nil
}

// MayHaveActed reports whether the call is a write whose error does not prove that nothing happened.
func (c *Call) MayHaveActed() bool { return c.IsUnsure() && c.Finish.MayHaveActed }

// IsAccepted reports whether the call is a write that the backend took for later.
func (c *Call) IsAccepted() bool { return c.IsUnsure() && c.Finish.Accepted }

// WasDecidedUnder reports whether the call's run had that setup when the call was last decided.
func (c *Call) WasDecidedUnder(setup string) bool { return c.setup == setup }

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
func (c *Call) Proposed() exact.Value { return parseProposal(c.Arguments) }

func parseProposal(arguments string) exact.Value {
	if value, err := exact.Parse(arguments); err == nil {
		return value
	}
	return exact.NewString(arguments)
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
	return event.Circumstances{Format: event.Format, Tainted: c.Step.Reply.Tainted, InRun: c.inRun, InStep: c.inStep,
		Executed: len(c.Run.Conversation.Executed), Undone: len(c.Run.Conversation.Undone), Seen: c.seen(),
		NoUser: c.Run.Driver == event.ByCaller, Claimed: c.Run.Caller.ID != c.Run.Conversation.Principal.ID}
}

// Input is what the policy is given for the call, live or in a replay.
func (c *Call) Input(now time.Time, state event.Circumstances) policy.Input {
	conversation := c.Run.Conversation
	in := policy.Input{Tool: c.Tool, Arguments: c.Arguments, Principal: c.Run.Caller, Conversation: conversation.ID, Now: now, State: state,
		History:      func() exact.Value { return conversation.history(state, (*Call).wholeEntry) },
		ShownHistory: func() exact.Value { return conversation.history(state, (*Call).shownEntry) },
		IsTyped:      c.isTyped, MayFetch: c.mayFetch, Approval: c.approval.asApproval(), Confirmation: c.confirmation.asApproval()}
	if state.Claimed {
		in.Principal = conversation.Principal
	}
	if !c.Edit.IsZero() {
		in.Arguments = c.Edit.String()
	}
	return in
}

func (c *Call) wholeEntry() (args, result exact.Value) {
	if c.Finish != nil && !c.Finish.Whole.IsZero() {
		return c.Decision.Args, c.Finish.Whole
	}
	return c.Decision.Args, c.Result()
}

func (c *Call) shownEntry() (args, result exact.Value) { return c.Decision.ShownArgs(), c.Result() }

// The methods below each apply one event, and report whether it could have come next.

func (c *Call) applyDecision(e event.Event, decision *event.Decided) bool {
	if c == nil || !c.NeedsGate() {
		return false
	}
	conversation := c.Run.Conversation
	c.Decision, c.DecidedAt, c.Status = decision, e.At, decision.Status
	c.Decisions = append(c.Decisions, decision)
	c.Deferral, c.setup = nil, c.Run.Setup
	conversation.Tainted = conversation.Tainted || decision.Quotes
	if decision.Opens != "" {
		c.Request = &Request{ID: decision.Opens, Call: c, Decision: decision, OpenedAt: e.At}
		c.Run.Requests = append(c.Run.Requests, c.Request)
		conversation.requests[decision.Opens] = c.Request
		if c.Request.IsForUser() {
			c.confirmation = nil
		}
		if c.Request.IsForApprover() {
			c.approval = nil
		}
	}
	if decision.Joins == "" {
		return true
	}
	c.Leader = conversation.calls[decision.Joins]
	return c.Leader != nil && c.Leader != c && c.Leader.Leader == nil
}

func (c *Call) applyDeferral(deferral *event.Deferred) bool {
	if c == nil || !c.Request.IsApproved() || len(c.Retries) > 0 {
		return false
	}
	if c.Status != event.Running && !c.NeedsGate() {
		return false
	}
	c.Status, c.Deferral, c.deferred = event.Waiting, deferral, true
	return true
}

func (c *Call) applyRetry(retried *event.Retried) bool {
	if c == nil || (c.Status != event.Running && c.Status != event.InDoubt) || !c.Decision.ReportBy.IsZero() {
		return false
	}
	c.Status, c.Retries = event.Running, append(c.Retries, retried)
	return true
}

func (c *Call) applyFinish(finished *event.Finished) bool {
	if c == nil || (c.Status != event.Running && (finished.ReportedBy == "" || !c.TakesReport())) {
		return false
	}
	conversation := c.Run.Conversation
	c.Finish, c.resultSieve = finished, sieveOf(func() exact.Value { return finished.Result })
	conversation.Tainted = conversation.Tainted || finished.Taints
	if finished.Identity != nil && conversation.Principal.ID == "" {
		conversation.Principal = finished.Identity.Principal
	}
	c.setStatus(finished.Status)
	return true
}

func (c *Call) applyResolution(e event.Event, resolved *event.Resolved) bool {
	if c == nil || !c.IsUnsure() {
		return false
	}
	c.Resolution, c.ResolvedAt = resolved, e.At
	if resolved.Happened {
		c.setStatus(event.Executed)
	} else {
		c.setStatus(event.ToolError)
	}
	return true
}

func (c *Call) setStatus(status event.Status) {
	if status == event.Executed && c.Status != event.Executed {
		c.Run.Conversation.Executed = append(c.Run.Conversation.Executed, c)
	}
	if status != event.Executed && c.Status == event.Executed {
		c.Run.Conversation.Undone = append(c.Run.Conversation.Undone, c)
	}
	c.Status = status
}
