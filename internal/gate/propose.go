package gate

import (
	"context"
	"errors"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/exact"
	"github.com/bridle/bridle/internal/expr"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/journal"
	"github.com/bridle/bridle/internal/policy"
	"github.com/bridle/bridle/internal/store"
)

// Propose records a model's reply, unless the run has been cancelled. If its calls are all reads that are allowed with
// nothing fetched, their receipts share that commit, and they run. Any others are left for Advance.
func (g *Gate) Propose(ctx context.Context, j *journal.Journal, run *fold.Run, reply *event.Replied) error {
	attempts, seen := g.foresee(ctx, j, run.NextStep(reply)), j.Events
	err := j.Record(store.Unsynced, func(c *journal.Change) error {
		cancelled := run.Stop.Reason == event.CalledOff
		if cancelled || j.Events != seen || ctx.Err() != nil { // The conversation has moved on since they were decided.
			attempts = nil
		}
		if !cancelled {
			c.Add(run.ID, reply)
		}
		return g.addReceipts(c, attempts)
	})
	if err != nil {
		return err
	}
	for _, a := range attempts {
		a.call = j.Call(a.call.ID)
	}
	return g.runReads(ctx, j, attempts)
}

// foresee decides a step that is not yet recorded, and returns nil unless every call may simply run.
func (g *Gate) foresee(ctx context.Context, j *journal.Journal, step *fold.Step) []*attempt {
	for _, call := range step.Calls {
		if t := g.agent.Tool(call.Tool); t == nil || t.Tier != agent.Read || len(t.Facts) > 0 || call.Sources != "" {
			return nil
		}
	}
	var attempts []*attempt
	for _, call := range step.Calls {
		a, err := g.begin(ctx, j, call)
		if err != nil {
			return nil
		}
		looksOut := false // as a guard or a quota may
		a.ruling = policy.Decide(g.agent, a.input, policy.World{
			Fetch: func(*agent.Fact, exact.Value, *expr.Scope) (exact.Value, error) {
				looksOut = true
				return exact.Value{}, errors.ErrUnsupported
			},
			Used: func(*agent.Quota, string) (exact.Decimal, error) {
				looksOut = true
				return exact.Decimal{}, errors.ErrUnsupported
			}})
		if looksOut || a.ruling.Status != event.Running {
			return nil
		}
		attempts = append(attempts, a)
	}
	return attempts
}
