package gate

import (
	"context"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/store"
)

// overtaken is why a model is asked again for a step that it has already given.
const overtaken = "Another turn of the conversation moved on while the model was replying, so it is asked again"

// Propose records a model's reply, unless the run has been cancelled. movesSeen is the conversation's Moves when the
// model was asked: a write that was proposed without knowing of a later message or write is dropped.
//
// If the calls are all reads that are allowed with nothing fetched, their receipts share the reply's commit, and they
// run. Any others are left for Advance.
func (g *Gate) Propose(ctx context.Context, j *journal.Journal, run *fold.Run, reply *event.Replied, movesSeen int) error {
	attempts := g.decideReadsEarly(ctx, j, run.NextStep(reply))
	eventsSeen := j.Events
	err := j.Record(store.Unsynced, func(c *journal.Change) error {
		if j.Events != eventsSeen || ctx.Err() != nil { // The conversation has moved on since they were decided.
			attempts = nil
		}
		if run.Stop.Reason == event.ReasonCancelled {
			attempts = nil
			return nil
		}
		if reply.ProposesWrite() && j.Moves != movesSeen {
			c.Add(run.ID, &event.Waited{Cause: overtaken})
			return nil
		}
		c.Add(run.ID, reply)
		return g.addReceipts(c, attempts...)
	}, g.receiptReads(attempts...))
	if err != nil {
		return err
	}
	for _, a := range attempts {
		a.call = j.Call(a.call.ID)
	}
	return g.runReads(ctx, j, attempts)
}

// decideReadsEarly decides a step that is not yet recorded, and returns nil unless every call may simply run.
func (g *Gate) decideReadsEarly(ctx context.Context, j *journal.Journal, step *fold.Step) []*attempt {
	for _, call := range step.Calls {
		if t := g.agent.Tool(call.Tool); t == nil || t.Tier != agent.Read || needsIO(t) {
			return nil
		}
	}
	var attempts []*attempt
	for _, call := range step.Calls {
		a, err := g.newAttempt(ctx, j, call)
		if err != nil {
			return nil // Advance meets it again, and reports it.
		}
		a.ruling = policy.Decide(g.agent, a.input, policy.World{})
		if a.ruling.Status != event.Running {
			return nil
		}
		attempts = append(attempts, a)
	}
	return attempts
}

// needsIO reports whether deciding a call of the tool may fetch a fact or read a quota.
func needsIO(t *agent.Tool) bool {
	return len(t.Facts) > 0 || len(t.Quotas) > 0 || slices.ContainsFunc(t.Guards, func(g *agent.Guard) bool { return len(g.Facts) > 0 })
}
