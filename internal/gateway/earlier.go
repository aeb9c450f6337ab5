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

// mostUnfinished bounds the search among a principal's runs.
const mostUnfinished = 1000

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

func (v *visit) fingerprint() string {
	return fingerprint(v.Launch, v.Principal, v.proposal.Tool, v.proposal.Arguments)
}

// reserve keeps the same call, in any process, from opening a second request before this one's can be found.
func (v *visit) reserve(ctx context.Context) (release func(), err error) {
	name := "gateway_" + v.fingerprint()
	lease := v.Store.NewLease(name, func() {})
	for {
		var free bool
		err := v.Store.Update(store.Unsynced, func(tx *store.Tx) (err error) {
			if free, err = tx.Evict(name); free && err == nil {
				err = tx.TakeLease(lease)
			}
			return err
		})
		if free && err == nil {
			return lease.Release, nil
		}
		if lease.Release(); err != nil {
			return nil, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(beat):
		}
	}
}

// sighting spares reading a run again until it could matter.
type sighting struct {
	fingerprint string
	due         time.Time
}

// earlier returns the run of the same call whose host has not yet heard how it ended, or nil.
// On the way it closes those that nobody came back for.
func (v *visit) earlier(ctx context.Context) (*fold.Run, error) {
	entries, err := v.Store.UnfinishedRunsOf(ctx, runtime.Gateway, v.Loop.Agent.Name, v.Principal.ID, mostUnfinished)
	if err != nil {
		return nil, err
	}
	v.thread.sightings.Range(func(id, _ any) bool {
		if !slices.Contains(entries, id.(string)) {
			v.thread.sightings.Delete(id)
		}
		return true
	})
	wanted := v.fingerprint()
	for _, id := range entries {
		if seen, known := v.thread.sightings.Load(id); known && seen.(sighting).fingerprint != wanted && v.Store.Now().Before(seen.(sighting).due) {
			continue
		}
		j, run, err := journal.OpenRun(ctx, v.Store, id)
		if errors.Is(err, store.ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if err := v.Loop.CheckMayDrive(ctx, v.Store.Reader, run); errors.Is(err, runtime.ErrOtherSetup) {
			continue // Its approval is for another backend.
		}
		seen, err := v.tend(ctx, j, run)
		if err != nil {
			return nil, err
		}
		if v.thread.sightings.Store(id, seen); seen.fingerprint == wanted && canJoin(run) {
			return run, nil
		}
	}
	return nil, nil
}

// tend expires a run's request if it is due, approved or not, and then ends the run.
func (v *visit) tend(ctx context.Context, j *journal.Journal, run *fold.Run) (sighting, error) {
	call, now := run.Calls[0], v.Store.Now()
	shared := call.Shared()
	seen := sighting{fingerprint(run.Launch, run.Caller, call.Tool, call.Arguments), run.UpdatedAt.Add(v.Loop.Agent.Limits.Approval)}
	if shared.Request != nil && shared.Finish == nil {
		seen.due = shared.Request.Decision.Expires
	}
	if now.Before(seen.due) {
		return seen, nil
	}
	seen.due = now.Add(time.Hour)
	if err := gate.ExpireDue(j, run); err != nil || !call.Shared().Status.IsSettled() {
		return seen, err
	}
	return seen, v.Loop.Resume(ctx, j, run, 0)
}

func canJoin(run *fold.Run) bool {
	call := run.Calls[0].Shared()
	waited := call.Request != nil || (call.Finish != nil && call.Finish.Status == event.InDoubt)
	return waited && !run.Stop.Reason.IsFinal()
}
