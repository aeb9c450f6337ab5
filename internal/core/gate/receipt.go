package gate

import (
	"strings"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/policy"
)

// addReceipts adds the decisions on the calls that still need one: a run can be cancelled while it is being decided.
func (g *Gate) addReceipts(c *journal.Change, attempts ...*attempt) error {
	for _, a := range attempts {
		if !a.call.NeedsGate() {
			continue
		}
		if a.ruling.Status == event.Running {
			if err := g.recheck(c, a); err != nil {
				return err
			}
		}
		if a.call.Request.IsApproved() && a.metPassingFault() {
			c.Add(a.call.Run.ID, &event.Deferred{Call: a.call.ID, Cause: strings.TrimSpace(a.ruling.Reason + " " + a.ruling.Error)})
			continue
		}
		c.Add(a.call.Run.ID, g.receipt(a, c.Now()))
	}
	return nil
}

func (g *Gate) receipt(a *attempt, now time.Time) *event.Decided {
	call := a.call
	decision := &event.Decided{Call: call.ID, Tool: call.Tool, Policy: g.agent.Digest, Now: a.input.Now, State: a.input.State,
		Ruling: a.ruling}
	if call.Request.IsApproved() {
		decision.Approved = call.Request.ID
	}
	if t := g.agent.Tool(call.Tool); t != nil && !t.Hidden && (a.ruling.Write || a.ruling.Status == event.Waiting) {
		decision.Label = t.Label()
	}
	if a.ruling.Violation && call.Edit.IsZero() { // The user does not answer for what a reviewer typed.
		decision.Conduct = g.conduct(a.input, true)
	}
	if a.ruling.Status == event.Running && g.IsCallers(call.Tool) {
		decision.ReportBy = now.Add(g.agent.Tool(call.Tool).Timeout)
	}
	if a.ruling.Status != event.Waiting {
		return decision
	}
	if leader := g.sameRequest(a, now); leader != nil {
		decision.Joins = leader.ID
		return decision
	}
	decision.Opens = event.ApprovalID(call.Run.ID, len(call.Run.Requests)+1)
	decision.Expires = now.Add(g.agent.Limits.Approval)
	return decision
}

// sameRequest returns a call of the conversation that is waiting on the very request that this attempt would open.
// One that must wait for this call will not do: each would then wait for the other.
func (g *Gate) sameRequest(a *attempt, now time.Time) *fold.Call {
	for _, run := range a.call.Run.Conversation.Runs {
		if !sameSetup(run, a.call.Run) || run.Proposer != a.call.Run.Proposer {
			continue
		}
		for _, other := range run.Unsettled() {
			if other.Tool != a.call.Tool || !canBeJoined(other, now) || other.WaitsFor(a.call) {
				continue
			}
			if policy.SameRequest(g.agent.Tool(other.Tool), other.Request.Decision.Ruling, a.ruling) {
				return other
			}
		}
	}
	return nil
}

// sameSetup reports whether an earlier run has the backends of a later one, as far as it recorded them.
func sameSetup(earlier, later *fold.Run) bool {
	return earlier.Setup == "" || earlier.Setup == later.Setup
}

func canBeJoined(call *fold.Call, now time.Time) bool {
	request := call.Request
	if call.Leader != nil || call.Status != event.Waiting || (request.CanExpire() && request.IsDue(now)) {
		return false
	}
	return request.IsOpen() || (request.IsApproved() && !request.Review.IsRevised())
}
