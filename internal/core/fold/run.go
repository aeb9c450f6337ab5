package fold

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// Run is one turn of a conversation.
type Run struct {
	ID           string
	Conversation *Conversation
	event.Started
	StartedAt, UpdatedAt time.Time
	// Stop has no reason while the run is going.
	Stop event.Stopped
	// BeforeHold is what Stop was when the run was last held after a restore.
	BeforeHold event.Stopped
	Steps      []*Step
	Calls      []*Call
	// Requests holds every request that the run has opened.
	Requests []*Request
	// StaffActions are what people did while this was the user's latest turn.
	StaffActions []StaffAction
	// Waits are the pauses since the last step.
	Waits []*event.Waited
	Usage event.Usage
	// ModelFailedAt is when the model first failed since the last step, if it has.
	ModelFailedAt time.Time
	// ModelHasFailed says that the run has ever stopped for that.
	ModelHasFailed bool
	// Worked is the time that drivers have spent on the run.
	Worked       time.Duration
	clock        time.Time
	said         saying
	messageSieve *sieve
}

// Step is a reply of the model, and the calls that it proposed.
type Step struct {
	Number int
	Reply  *event.Replied
	Calls  []*Call
	// Waits are the pauses before the reply.
	Waits []*event.Waited
	// executedBefore is how many results the model can have seen.
	executedBefore int
	// proposedThrough is how many calls the conversation had, with the step's own.
	proposedThrough int
}

// State is where the run stands.
func (r *Run) State() event.State { return r.Stop.Reason.State() }

// LastStep returns nil before the model has replied.
func (r *Run) LastStep() *Step {
	if len(r.Steps) == 0 {
		return nil
	}
	return r.Steps[len(r.Steps)-1]
}

// Answer is what the user is told, once the run is done.
func (r *Run) Answer() string {
	if r.State() != event.StateDone || len(r.Steps) == 0 {
		return ""
	}
	if r.Stop.Reason == event.ReasonHandedOff {
		return r.Stop.Instead
	}
	if r.Stop.Instead == "" && r.Stop.Opening != "" {
		return strings.TrimSpace(r.Stop.Opening + "\n\n" + r.LastStep().Reply.Text)
	}
	return cmp.Or(r.Stop.Instead, r.LastStep().Reply.Text)
}

// Unsettled returns the calls that can still change. Only the last step can have any.
func (r *Run) Unsettled() []*Call {
	if len(r.Steps) == 0 {
		return nil
	}
	var unsettled []*Call // Most runs have none, and each new turn asks every earlier one.
	for _, call := range r.LastStep().Calls {
		if !call.Shared().Status.IsSettled() {
			unsettled = append(unsettled, call)
		}
	}
	return unsettled
}

// OpenRequests returns the requests that the run waits for, its own or joined.
func (r *Run) OpenRequests() []*Request {
	var open []*Request
	for _, call := range r.Unsettled() {
		if request := call.Shared().Request; request.IsOpen() && !slices.Contains(open, request) {
			open = append(open, request)
		}
	}
	return open
}

// WaitsForNothing reports whether the run blocked on a call whose fate, shared with another run, is now known.
func (r *Run) WaitsForNothing() bool {
	return r.Stop.Reason.WaitsOnCalls() && !slices.ContainsFunc(r.Unsettled(), func(c *Call) bool { return !c.NeedsGate() })
}

// LaterTurns returns the turns with a message that began after this one.
func (r *Run) LaterTurns() []*Run {
	var turns []*Run
	latest := r.Message
	for _, later := range r.Conversation.Runs[r.Turn:] {
		// Each call of an agent built elsewhere brings the user's latest words again.
		if later.Message != "" && (!later.Direct || later.Message != latest) {
			turns, latest = append(turns, later), later.Message
		}
	}
	return turns
}

// keepTime adds up the time between a driver's events. Waiting for a person, or lying dead, does not count.
func (r *Run) keepTime(e event.Event) {
	r.UpdatedAt = e.At
	switch body := e.Body.(type) {
	case *event.Reviewed, *event.Resolved, *event.Released, *event.Moved, *event.Tainted, *event.Asked, *event.StaffReplied, *event.HandedBack:
		return
	case *event.Resumed:
		r.clock = e.At
	case *event.Finished:
		if body.Found {
			r.clock = e.At
		}
	case *event.Stopped:
		if body.Reason == event.ReasonRestored {
			r.clock = e.At
		}
	}
	if r.Stop.Reason == "" && e.At.After(r.clock) {
		r.Worked += e.At.Sub(r.clock)
	}
	r.clock = e.At
}

// NextStep is the step that a reply would be if it were the conversation's next event. It changes nothing.
func (r *Run) NextStep(reply *event.Replied) *Step {
	step := &Step{Number: len(r.Steps) + 1, Reply: reply, Waits: r.Waits, executedBefore: len(r.Conversation.Executed)}
	for i, proposal := range reply.Calls {
		inRun := len(r.Calls) + i + 1
		step.Calls = append(step.Calls, &Call{ID: event.CallID(r.ID, inRun), Run: r, Step: step, Proposal: proposal, Status: event.Waiting,
			inRun: inRun, inStep: i + 1, proposalSieve: sieveOf(func() exact.Value { return lowerTexts(proposal.Arguments) })})
	}
	return step
}

func (r *Run) addStep(reply *event.Replied) {
	step := r.NextStep(reply)
	for _, call := range step.Calls {
		r.Calls, r.Conversation.calls[call.ID] = append(r.Calls, call), call
		r.Conversation.callsByTool[call.Tool] = append(r.Conversation.callsByTool[call.Tool], call)
	}
	r.Conversation.proposals = append(r.Conversation.proposals, step.Calls...)
	step.proposedThrough = len(r.Conversation.proposals)
	r.Steps, r.Waits, r.ModelFailedAt = append(r.Steps, step), nil, time.Time{}
	if r.Message != "" && reply.ProposesWrite() {
		r.Conversation.Moves++
	}
	r.Usage.InputTokens += reply.Usage.InputTokens
	r.Usage.OutputTokens += reply.Usage.OutputTokens
	r.Usage.CachedTokens += reply.Usage.CachedTokens
	r.Usage.Estimated = r.Usage.Estimated || reply.Usage.Estimated
	if !reply.Usage.Cost.IsZero() {
		// Costs are numbers that we wrote, far inside the range of a Decimal.
		before, _ := exact.ParseDecimal(r.Usage.Cost.Text)
		cost, _ := exact.ParseDecimal(reply.Usage.Cost.Text)
		total, _ := before.Add(cost)
		r.Usage.Cost, _ = total.Value()
	}
}

func (r *Run) resume(resumed *event.Resumed) {
	r.Stop, r.MaxSteps = event.Stopped{}, cmp.Or(resumed.MaxSteps, r.MaxSteps)
	r.dropReads()
	for _, call := range r.Unsettled() {
		call.deferred = false
	}
}

// move voids the approvals that have not been acted on: each was given for the backend that the run had then.
func (r *Run) move(moved *event.Moved) {
	r.File, r.EnvFile, r.Guards, r.Setup = moved.File, moved.EnvFile, moved.Guards, moved.Setup
	for _, call := range r.Unsettled() {
		if call.Request == nil || call.Status != event.Waiting {
			continue
		}
		call.Request.Endorsements, call.mayFetch = nil, false
		for _, request := range []*Request{call.approval, call.confirmation} {
			if request != nil {
				request.void = true
			}
		}
	}
}

func (r *Run) release() bool {
	for _, call := range r.Calls {
		call.MayBeForgotten = false
	}
	return r.Stop.Reason == event.ReasonRestored
}

// dropReads sends the reads whose driver has gone back to the gate: to read again is harmless.
func (r *Run) dropReads() {
	for _, call := range r.Unsettled() {
		if call.Status == event.Running && !call.Decision.Write && !call.HasPermit() {
			call.Status = event.Waiting
		}
	}
}

func (r *Run) stop(e event.Event, stopped *event.Stopped) {
	if stopped.Reason == event.ReasonModelError && r.ModelFailedAt.IsZero() {
		r.ModelFailedAt, r.ModelHasFailed = e.At, true
	}
	if stopped.Reason == event.ReasonRestored {
		r.BeforeHold = r.Stop
		for _, call := range r.Unsettled() {
			call.MayBeForgotten = call.Status == event.Waiting
		}
	}
	r.Stop = *stopped
	r.Conversation.Tainted = r.Conversation.Tainted || stopped.Taints
	r.dropReads()
	r.speak(e)
	if stopped.Reason != event.ReasonCancelled {
		return
	}
	for _, call := range r.Unsettled() {
		// A call that joined another has that one's fate, which this run's end does not change.
		if call.Status == event.Waiting && call.Leader == nil {
			call.Status = event.Cancelled
		}
	}
}
