package gateway

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

// maxUnfinished bounds the search among a principal's runs.
const maxUnfinished = 1000

// canWait reports whether a call of the tool can come to wait for a person.
func canWait(t *agent.Tool) bool {
	return t != nil && t.Tier != agent.Forbidden && (t.Tier == agent.Write || len(t.Guards) > 0 || len(t.Quotas) > 0 ||
		slices.ContainsFunc(t.Rules, func(r *agent.Rule) bool { return r.Then == agent.Ask }))
}

// fingerprint is the same for the same call, whatever the order of its keys.
func fingerprint(launch event.Launch, caller event.Principal, tool, arguments string) string {
	args, err := exact.Parse(arguments)
	if err != nil {
		args = exact.NewString(arguments)
	}
	return exact.NewArray(exact.NewStrings([]string{launch.File, launch.Guards, launch.EnvFile, tool}), caller.Value(), args).Digest()
}

func (tc *toolCall) fingerprint() string {
	return fingerprint(tc.Launch, tc.Principal, tc.proposal.Tool, tc.proposal.Arguments)
}

// reserve waits until no other request, in any process, holds that digest, and then holds it.
func (tc *toolCall) reserve(ctx context.Context, digest string) (release func(), err error) {
	name := "gateway_" + digest
	lease := tc.Store.NewLease(name, func() {})
	for {
		var free bool
		err := tc.Store.Update(store.Unsynced, func(tx *store.Tx) (err error) {
			free, err = tx.Evict(name)
			if err != nil || !free {
				return err
			}
			return tx.TakeLease(lease)
		})
		if free && err == nil {
			return lease.Release, nil
		}
		lease.Release()
		if err != nil {
			return nil, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// runSummary is what is remembered of an unfinished run, so that it is not read again until it matches a call or is due.
type runSummary struct {
	fingerprint string
	due         time.Time
}

// findEarlierRun returns the run of the same call whose host has not yet heard how it ended, or nil.
// On the way it closes those that nobody came back for.
func (tc *toolCall) findEarlierRun(ctx context.Context) (*fold.Run, error) {
	entries, err := tc.Store.UnfinishedRunsOf(ctx, runtime.Gateway, tc.Loop.Agent.Name, tc.Principal.ID, maxUnfinished)
	if err != nil {
		return nil, err
	}
	tc.history.summaries.Range(func(id, _ any) bool {
		if !slices.Contains(entries, id.(string)) {
			tc.history.summaries.Delete(id)
		}
		return true
	})
	wanted, open := tc.fingerprint(), journal.OpenEachOnce(ctx, tc.Store)
	for _, id := range entries {
		if summary, known := tc.history.summaries.Load(id); known && summary.(runSummary).fingerprint != wanted && tc.Store.Now().Before(summary.(runSummary).due) {
			continue
		}
		j, run, err := tc.openRun(ctx, open, id)
		if errors.Is(err, store.ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if err := tc.Loop.CheckMayDrive(ctx, tc.Store.Reader, run); errors.Is(err, runtime.ErrOtherSetup) {
			continue // Its approval is for another backend.
		}
		summary, err := tc.expireIfDue(ctx, j, run)
		if err != nil {
			return nil, err
		}
		tc.history.summaries.Store(id, summary)
		if summary.fingerprint == wanted && canJoin(run) {
			return run, nil
		}
	}
	return nil, nil
}

// openRun is journal.OpenRun for one of many runs, most of which share a conversation.
func (tc *toolCall) openRun(ctx context.Context, open func(conversation string) (*journal.Journal, error), id string) (*journal.Journal, *fold.Run, error) {
	entry, err := tc.Store.FindRun(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	j, err := open(entry.Conversation)
	if err != nil {
		return nil, nil, err
	}
	if j.Run(id) == nil { // It was listed before the conversation was read, so a restore has taken it.
		return nil, nil, store.ErrNotFound
	}
	return j, j.Run(id), nil
}

// expireIfDue expires a run's request if it is due, approved or not, and then ends the run.
func (tc *toolCall) expireIfDue(ctx context.Context, j *journal.Journal, run *fold.Run) (runSummary, error) {
	call, now := run.Calls[0], tc.Store.Now()
	shared := call.Shared()
	summary := runSummary{fingerprint(run.Launch, run.Caller, call.Tool, call.Arguments), run.UpdatedAt.Add(tc.Loop.Agent.Limits.Approval)}
	if shared.Request != nil && shared.Finish == nil {
		summary.due = shared.Request.Decision.Expires
	}
	if now.Before(summary.due) {
		return summary, nil
	}
	summary.due = now.Add(time.Hour)
	if err := gate.ExpireDue(j, run); err != nil || !call.Shared().Status.IsSettled() {
		return summary, err
	}
	return summary, tc.Loop.Resume(ctx, j, run, 0)
}

func canJoin(run *fold.Run) bool {
	call := run.Calls[0].Shared()
	waited := call.Request != nil || (call.Finish != nil && call.Finish.Status == event.InDoubt)
	return waited && !run.Stop.Reason.IsFinal()
}
