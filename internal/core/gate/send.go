package gate

import (
	"context"
	"errors"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool"
)

// finishPatience is how long a known result waits for a store that is away.
const finishPatience = 2 * store.LeaseTime

var (
	// retryPauses come between the first attempts at an idempotent write.
	retryPauses = []time.Duration{200 * time.Millisecond, time.Second}
	errStalled  = tool.Temporary(errors.New("the process stalled after recording the decision, so it sent nothing"))
)

// send runs a write whose receipt was recorded at that time, and records what came of it.
// An idempotent write that gets no clear answer is sent again after each of the pauses.
func (g *Gate) send(ctx context.Context, j *journal.Journal, call *fold.Call, recordedAt time.Time, pauses []time.Duration) error {
	t := g.agent.Tool(call.Tool)
	if !t.Idempotent {
		pauses = nil
	}
	finished, failure := g.sendOnce(ctx, t, call, j.Store.Now().Sub(recordedAt))
	for _, pause := range pauses {
		if finished.Status != event.InDoubt || !sleep(ctx, pause) {
			break
		}
		retriedAt, err := recordRetry(j, call, event.Running, finished.Error)
		if err != nil {
			return err
		}
		if retriedAt.IsZero() {
			break
		}
		finished, failure = g.sendOnce(ctx, t, call, j.Store.Now().Sub(retriedAt))
	}
	return recordResult(j, call, finished, failure)
}

// sendOnce also returns the tool's own error, with its marks.
func (g *Gate) sendOnce(ctx context.Context, t *agent.Tool, call *fold.Call, sinceReceipt time.Duration) (*event.Finished, error) {
	decision := call.Decision
	in := call.Input(decision.Now, decision.State)
	request := tool.Call{Args: decision.Args, Write: true, Scope: policy.Scope(g.agent, in, decision.Ruling)}
	if t.Idempotent {
		request.IdempotencyKey = call.ID
	}
	// After a lease, another process may have declared the write in doubt, and a person resolved it.
	result, failure := tool.Result{}, errStalled
	if sinceReceipt < store.LeaseTime {
		request.SendBy = time.Now().Add(store.LeaseTime - sinceReceipt)
		result, failure = g.invoke(context.WithoutCancel(ctx), t, request)
	}

	finished := &event.Finished{Call: call.ID, Result: result.Value, Cut: result.Cut}
	if failure != nil {
		endByError(finished, failure, len(call.Retries) > 0)
	} else {
		endByAnswer(finished, t, request.Scope, result, len(call.Retries) > 0)
	}
	g.screen(t, decision, finished)
	finished.Again = finished.Status == event.InDoubt && call.Finish != nil
	if finished.Status == event.Executed {
		finished.Conduct = g.conduct(in, false)
	}
	return finished, failure
}

func endByError(finished *event.Finished, failure error, wasSentBefore bool) {
	finished.Error = failure.Error()
	switch {
	case wasSentBefore: // A later error says nothing of an earlier attempt.
		finished.Status = event.InDoubt
	case tool.IsHarmless(failure):
		finished.Status = event.ToolError
	case tool.IsReported(failure):
		finished.Status, finished.MayHaveActed = event.ToolError, true
	default:
		finished.Status = event.InDoubt
	}
}

// endByAnswer reads an answer that came as a success, which its body may belie.
func endByAnswer(finished *event.Finished, t *agent.Tool, scope *expr.Scope, result tool.Result, wasSentBefore bool) {
	complaint, err := complaintOf(t, scope, result)
	switch {
	case err != nil:
		finished.Status, finished.Error = event.InDoubt, "the answer does not say whether it worked: "+err.Error()
	case complaint == "":
		finished.Status, finished.Accepted = event.Executed, result.Accepted
	case wasSentBefore: // A later error says nothing of an earlier attempt.
		finished.Status, finished.Error = event.InDoubt, complaint
	default:
		finished.Status, finished.Error = event.ToolError, complaint
		finished.MayHaveActed = !isDeclaredHarmless(t, scope, result)
	}
}

// complaintOf is "" for an answer that says that the write worked.
func complaintOf(t *agent.Tool, scope *expr.Scope, result tool.Result) (string, error) {
	if t.Succeeded == nil {
		return result.Complaint, nil
	}
	if result.Cut {
		return "", errors.New("it is too long to be read whole")
	}
	if result.Unread {
		return "", errors.New("it is not text that can be read")
	}
	succeeded, err := policy.HoldsOfResult(t.Succeeded, scope, result.Value)
	if err != nil || succeeded {
		return "", err
	}
	return "the answer says that it did not succeed", nil
}

func isDeclaredHarmless(t *agent.Tool, scope *expr.Scope, result tool.Result) bool {
	if t.HarmlessWhen == nil || result.Cut || result.Unread {
		return false
	}
	harmless, _ := policy.HoldsOfResult(t.HarmlessWhen, scope, result.Value) // A test that fails shows nothing.
	return harmless
}

// recordResult waits for a store that is away: if this result is lost, a person must find it out.
func recordResult(j *journal.Journal, call *fold.Call, finished *event.Finished, failure error) error {
	giveUp := time.Now().Add(finishPatience)
	for {
		err := j.Record(store.Unsynced, func(c *journal.Change) error {
			if call.Status == event.Running { // A commit that seemed to fail may have recorded it.
				c.Add(call.Run.ID, finishOrDefer(call, finished, failure))
			}
			return nil
		}, resultReads(call, finished))
		if !errors.Is(err, store.ErrCommit) || j.IsSpoiled() || time.Now().After(giveUp) {
			return err
		}
		time.Sleep(maxPoll)
	}
}

// finishOrDefer keeps an approval standing after a fault that did nothing and may pass.
func finishOrDefer(call *fold.Call, finished *event.Finished, failure error) event.Body {
	isApproved := call.Decision.Approved != "" && call.Run.Stop.Reason == ""
	if isApproved && finished.Status == event.ToolError && tool.IsTemporary(failure) {
		return &event.Deferred{Call: call.ID, Cause: finished.Error}
	}
	return finished
}

// recordRetry records another attempt and returns its time. That is zero if the run has been cancelled, the tool is
// paused, or the call has left that status.
func recordRetry(j *journal.Journal, call *fold.Call, status event.Status, cause string) (at time.Time, err error) {
	err = j.Record(store.Synced, func(c *journal.Change) error {
		paused, err := c.IsPaused(c.Context(), call.Run.Agent, call.Tool)
		if err != nil || paused || call.Status != status || call.Run.Stop.Reason == event.ReasonCancelled {
			return err
		}
		at = c.Now()
		c.Add(call.Run.ID, &event.Retried{Call: call.ID, Cause: cause})
		return nil
	})
	return at, err
}
