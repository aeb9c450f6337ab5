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
// The reply's commit also does what it can for the calls. If they are all reads that are allowed with nothing fetched, it has
// their receipts, and they run. If the first is a write whose locks are free, it takes those, and the write goes through the
// gate. Any others are left for Advance.
func (g *Gate) Propose(ctx context.Context, j *journal.Journal, run *fold.Run, reply *event.Replied, movesSeen int) error {
	step := run.NextStep(reply)
	reads, write := g.decideReadsEarly(ctx, j, step), g.nameLocksEarly(j, step)
	announced := []store.Reads{g.receiptReads(reads...)}
	if write != nil {
		defer write.locks.leaveQueue()
		announced = append(announced, write.locks.tryReads)
	}
	eventsSeen, goesOn := j.Events, false
	err := j.Record(store.Unsynced, func(c *journal.Change) error {
		if run.Stop.Reason == event.ReasonCancelled {
			return nil
		}
		if reply.ProposesWrite() && j.Moves != movesSeen {
			c.Add(run.ID, &event.Waited{Cause: overtaken})
			return nil
		}
		c.Add(run.ID, reply)
		goesOn = j.Events == eventsSeen && ctx.Err() == nil // Otherwise the calls were looked at too early.
		switch {
		case !goesOn:
			return nil
		case write != nil:
			return write.locks.takeEarly(c)
		}
		return g.addReceipts(c, reads...)
	}, announced...)
	if err != nil || !goesOn {
		return err
	}
	if write != nil && write.locks.isTakenEarly {
		write.call = j.Call(write.call.ID)
		return write.run(ctx)
	}
	for _, a := range reads {
		a.call = j.Call(a.call.ID)
	}
	return g.runReads(ctx, j, reads)
}

// nameLocksEarly returns nil unless a step that is not yet recorded begins with a write whose locks can be named.
func (g *Gate) nameLocksEarly(j *journal.Journal, step *fold.Step) *writePass {
	if len(step.Calls) == 0 {
		return nil
	}
	t := g.agent.Tool(step.Calls[0].Tool)
	if t == nil || t.Tier != agent.Write || (t.Lock != nil && g.agent.Scorecard != nil) { // Its name could depend on the score.
		return nil
	}
	a := g.attemptWithoutStanding(j, step.Calls[0])
	locks := g.firstLocks(a)
	if len(locks) == 0 {
		return nil
	}
	w := g.newWritePass(j, a, locks, false)
	w.noteClaim()
	return w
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
