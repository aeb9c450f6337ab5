package gate

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/journal"
	"github.com/bridle/bridle/internal/policy"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool"
)

const finishPatience = 2 * store.LeaseTime

var (
	retryPauses = []time.Duration{200 * time.Millisecond, time.Second}
	errStalled  = tool.Harmless(errors.New("the process stalled after recording the decision, so it sent nothing"))
)

// write takes a write through the gate under its lock. Behind an unsettled write it may ask or be denied, but not start.
func (g *Gate) write(ctx context.Context, j *journal.Journal, call *fold.Call, lock string, earlier []*fold.Call) error {
	behind := slices.ContainsFunc(earlier, func(c *fold.Call) bool { return !c.Shared().Status.IsSettled() })
	inDoubt := slices.ContainsFunc(earlier, func(c *fold.Call) bool { return c.Shared().Status == event.InDoubt })
	if !call.NeedsGate() || inDoubt || (behind && call.Request != nil) {
		return nil
	}
	deadline := j.Store.Now().Add(g.agent.Limits.LockWait)
	defer g.lines.join(ctx, lock, g.agent.Limits.LockWait)()
	obstacle, err := acquire(ctx, j, call, lock, deadline)
	if err != nil {
		return err
	}
	giveUp := func(cause error) error {
		return errors.Join(cause, j.Record(store.Unsynced, func(c *journal.Change) error { return c.Unlock(call.ID) }))
	}
	a, err := g.begin(ctx, j, call)
	if err != nil {
		return giveUp(err)
	}
	if name, needed := policy.Lock(g.agent, a.input); needed && name != lock && obstacle == nil {
		obstacle = &event.Citation{Rule: policy.RuleLock, Reason: "The name of the write's lock changed while it was being taken."}
	}
	a.input.State.Obstacle = obstacle
	g.decide(ctx, j.Store.Reader, a)
	starts := a.ruling.Status == event.Running
	if ctx.Err() != nil || (starts && behind) {
		return giveUp(ctx.Err())
	}
	if !starts {
		return g.record(j, store.Unsynced, a)
	}
	if err := g.record(j, store.Synced, a); err != nil || call.Status != event.Running {
		return err
	}
	if err := g.send(ctx, j, call, call.DecidedAt); err != nil {
		return err
	}
	return g.confirm(ctx, j, call)
}

// send runs a write whose receipt was recorded at that time, and records what came of it.
func (g *Gate) send(ctx context.Context, j *journal.Journal, call *fold.Call, recorded time.Time) error {
	t := g.agent.Tool(call.Tool)
	for tries := 0; ; tries++ {
		finished := g.sendOnce(ctx, t, call, j.Store.Now().Sub(recorded))
		if finished.Status != event.InDoubt || !t.Idempotent || tries == len(retryPauses) || !pause(ctx, retryPauses[tries]) {
			return finish(j, call, finished)
		}
		var retried bool
		var err error
		if recorded, retried, err = recordRetry(j, call, event.Running, finished.Error); err != nil {
			return err
		}
		if !retried {
			return finish(j, call, finished)
		}
	}
}

func (g *Gate) sendOnce(ctx context.Context, t *agent.Tool, call *fold.Call, sinceReceipt time.Duration) *event.Finished {
	decision := call.Decision
	in := call.Input(decision.Now, decision.State)
	request := tool.Call{Args: decision.Args, Write: true, Scope: policy.Scope(g.agent, in, decision.Ruling)}
	if t.Idempotent {
		request.IdempotencyKey = call.ID
	}
	result, err := tool.Result{}, errStalled
	if sinceReceipt < store.LeaseTime { // or else another process may have declared it in doubt, and a person resolved it
		result, err = g.invoke(context.WithoutCancel(ctx), t, request)
	}
	finished := &event.Finished{Call: call.ID, Status: event.Executed, Result: result.Value, Cut: result.Cut, Taints: !t.Trusted}
	switch {
	case err == nil:
		finished.Conduct = g.conduct(in, false)
	case tool.IsHarmless(err) && len(call.Retries) == 0: // A later refusal says nothing of an earlier attempt.
		finished.Status, finished.Error = event.ToolError, err.Error()
	default:
		finished.Status, finished.Error = event.InDoubt, err.Error()
	}
	return finished
}

// finish waits for a store that is away: if this result is lost, a person must find it out.
func finish(j *journal.Journal, call *fold.Call, finished *event.Finished) error {
	for giveUp := time.Now().Add(finishPatience); ; time.Sleep(longestPoll) {
		err := j.Record(store.Unsynced, func(c *journal.Change) error {
			if call.Status == event.Running { // A commit that seemed to fail may have recorded it.
				c.Add(call.Run.ID, finished)
			}
			return nil
		})
		if !errors.Is(err, store.ErrCommit) || j.IsSpoiled() || time.Now().After(giveUp) {
			return err
		}
	}
}

// recordRetry records another attempt, unless the run has been cancelled, the tool is paused, or the call has left that status.
func recordRetry(j *journal.Journal, call *fold.Call, status event.Status, cause string) (at time.Time, retried bool, err error) {
	err = j.Record(store.Synced, func(c *journal.Change) error {
		paused, err := c.IsPaused(c.Context(), call.Run.Agent, call.Tool)
		if at, retried = c.Now(), !paused && call.Status == status && call.Run.Stop.Reason != event.CalledOff; retried {
			c.Add(call.Run.ID, &event.Retried{Call: call.ID, Cause: cause})
		}
		return err
	})
	return at, retried, err
}

// pause reports whether it waited the whole time.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
