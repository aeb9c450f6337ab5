package bridle

import (
	"context"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
)

// Resume goes on with a run, under the agent as it is now loaded. If another goroutine or process is driving the run,
// it waits for that. A write that a killed process had started is in doubt, and blocks the run until [Agent.Resolve].
func (a *Agent) Resume(ctx context.Context, run string) (Run, error) {
	return a.store.report(a.runtime.Resume(ctx, run, 0))
}

// Renew replaces tokens that [Turn.Credentials] gave a run. They must be its principal's own. It does not resume the run.
func (a *Agent) Renew(ctx context.Context, run string, credentials map[string]string) error {
	return a.runtime.Renew(ctx, run, credentials)
}

// Move lets a run that failed with [ErrOtherSetup] go on against the backends and guards that the agent now has.
// An approval that has not been acted on is asked for again. It does not resume the run.
func (a *Agent) Move(ctx context.Context, run string, person Person) (Run, error) {
	if err := checkNamed(person.By); err != nil {
		return Run{}, err
	}
	return a.store.report(a.runtime.Move(ctx, run, event.Person(person)))
}

// Unfinished returns this agent's runs that can still go on, from any process that uses the library, oldest first.
// After a restart, and now and then if people answer from the command line, resume those that are [Run.Ready].
func (a *Agent) Unfinished(ctx context.Context) ([]Run, error) {
	ids, err := a.runtime.Unfinished(ctx, a.opened.Loop.Agent.Name)
	if err != nil {
		return nil, err
	}
	runs := []Run{}
	for _, id := range ids {
		_, found, err := journal.OpenRun(ctx, a.store.ledger, id)
		run, err := a.store.report(found, err)
		if err != nil {
			return nil, err
		}
		if a.checkOwn(found) == nil && !found.Stop.Reason.IsFinal() {
			runs = append(runs, run)
		}
	}
	return runs, nil
}

func isReady(run *fold.Run, now time.Time) bool {
	if slices.ContainsFunc(run.Unsettled(), (*fold.Call).IsDeferred) && run.Stop.Reason.WaitsOnCalls() {
		return true
	}
	if run.Stop.Reason != event.ReasonApproval {
		return run.State() == event.StateRunning || run.State() == event.StatePending || run.WaitsForNothing()
	}
	answeredSince := func(r *fold.Request) bool { return r.Review != nil && !r.ReviewedAt.Before(run.UpdatedAt) }
	return run.WaitsForNothing() || slices.ContainsFunc(run.Requests, answeredSince) ||
		slices.ContainsFunc(run.OpenRequests(), func(r *fold.Request) bool { return r.IsDue(now) })
}
