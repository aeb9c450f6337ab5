package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/store"
)

// settleWindow is how long a backend is relied on to remember an idempotency key. Stripe, for one, promises 24 hours.
const settleWindow = time.Hour

// SettleDoubts does what it can for a run's writes in doubt: it runs the `confirm` read, and sends an idempotent write
// again with its key.
func (g *Gate) SettleDoubts(ctx context.Context, j *journal.Journal, run *fold.Run) error {
	for _, call := range run.Unsettled() {
		if call.Status != event.InDoubt || !g.isUnchanged(call) {
			continue
		}
		if err := g.confirm(ctx, j, call); err != nil {
			return err
		}
		if err := g.sendAgain(ctx, j, call); err != nil {
			return err
		}
	}
	return nil
}

// CanSettle reports whether SettleDoubts, at that time, would still be worth trying for a call.
func (g *Gate) CanSettle(call *fold.Call, at time.Time) bool {
	if call.Status != event.InDoubt || !g.isUnchanged(call) || at.Sub(call.Decision.Now) > settleWindow {
		return false
	}
	return g.agent.Tool(call.Tool).Idempotent || g.canConfirm(call)
}

// canConfirm is false for a write that repeats an unsure one: the read cannot tell which of the two it sees.
func (g *Gate) canConfirm(call *fold.Call) bool {
	return g.agent.Tool(call.Tool).Confirm != nil && call.Decision.State.Earlier == nil
}

// isUnchanged reports whether a write's tool and backend are those that it was sent to.
func (g *Gate) isUnchanged(call *fold.Call) bool {
	t := g.agent.Tool(call.Tool)
	return t != nil && t.Definition == call.Decision.Definition && call.WasDecidedUnder(call.Run.Setup)
}

func (g *Gate) sendAgain(ctx context.Context, j *journal.Journal, call *fold.Call) error {
	if ctx.Err() != nil || !g.CanSettle(call, j.Store.Now()) || !g.agent.Tool(call.Tool).Idempotent {
		return nil //nolint:nilerr // An interrupted driver leaves the doubt as it is.
	}
	retriedAt, err := recordRetry(j, call, event.InDoubt, call.Finish.Error)
	if err != nil || retriedAt.IsZero() {
		return err
	}
	return g.send(ctx, j, call, retriedAt, nil)
}

// confirm settles a write that is unsure if its `confirm` read shows that it happened. Seeing nothing proves nothing:
// the write may still be on its way.
func (g *Gate) confirm(ctx context.Context, j *journal.Journal, call *fold.Call) error {
	confirm, decision := g.agent.Tool(call.Tool).Confirm, call.Decision
	if !g.canConfirm(call) || !call.IsUnsure() {
		return nil
	}
	evidence, happened := policy.Confirm(g.agent, call.Input(decision.Now, decision.State), decision.Ruling, g.fetcher(ctx))
	if !happened {
		return nil
	}
	return j.Record(store.Unsynced, func(c *journal.Change) error {
		if call.IsUnsure() {
			c.Add(call.Run.ID, &event.Resolved{Call: call.ID, Happened: true, Evidence: evidence,
				Person: event.Person{By: "confirm:" + confirm.Tool.Name, Verified: true}})
		}
		return nil
	})
}

// FindCall reads the conversation of a call.
func FindCall(ctx context.Context, s *store.Store, id string) (*journal.Journal, *fold.Call, error) {
	j, _, err := journal.OpenRun(ctx, s, event.RunOf(id))
	if errors.Is(err, store.ErrNotFound) || (err == nil && j.Call(id) == nil) {
		err = fmt.Errorf("the call %q was %w in this store; `bridle show RUN` lists a run's calls", id, store.ErrNotFound)
	}
	if err != nil {
		return nil, nil, err
	}
	return j, j.Call(id).Shared(), nil
}

// Resolve records a person's word on a write that is in doubt, may have acted, or was accepted for later.
func Resolve(ctx context.Context, j *journal.Journal, call *fold.Call, resolved event.Resolved) error {
	retries, wasRunning := len(call.Retries), call.Status == event.Running
	if err := AwaitWrite(ctx, j, call.Run); err != nil {
		return err
	}
	resolved.Call = call.ID
	return j.Record(store.Synced, func(c *journal.Change) error {
		if earlier := call.Resolution; earlier != nil {
			return fmt.Errorf("%s already resolved %s as %s; %w", cmp.Or(earlier.By, "somebody"), call.ID, call.Status, ErrTooLate)
		}
		if !call.IsUnsure() {
			return fmt.Errorf("%s is %s, not in doubt; %w", call.ID, call.Status, ErrTooLate)
		}
		// Whoever looked at the backend cannot have seen an attempt that ended after they spoke.
		if sentSince := len(call.Retries) != retries || (wasRunning && !call.Finish.Found); sentSince && !resolved.Happened {
			return fmt.Errorf("%s was being sent while you answered, so look again whether it happened; %w", call.ID, ErrTooLate)
		}
		c.Add(call.Run.ID, &resolved)
		return nil
	})
}
