// Package loop drives runs: it asks the model, hands what it proposes to the gate, and stops within the limits.
package loop

import (
	"context"
	"fmt"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/gate"
	"github.com/bridle/bridle/internal/journal"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
)

const leasePoll = 100 * time.Millisecond

// Loop drives one agent's runs. It is safe for concurrent use.
type Loop struct {
	Agent *agent.Agent
	Gate  *gate.Gate
	Model model.Model
	// ModelLabel is "provider/name", as the ledger may show it.
	ModelLabel string
	// Prices are by the label that a reply carries.
	Prices map[string]*agent.Prices
	Redact func(string) string
	// Observe, if set, hears of each event that the loop records.
	Observe func(*fold.Run, event.Body)
	// Busy, if set, hears that a run has another driver, for which the loop now waits.
	Busy func(*fold.Run)
}

// Resume drives a run on from where it stands, once it has no other driver, and then the runs that shared its requests.
// A maxSteps of 0 keeps the run's limit.
func (l *Loop) Resume(ctx context.Context, j *journal.Journal, run *fold.Run, maxSteps int) error {
	if run.Agent != l.Agent.Name {
		return fmt.Errorf("%s is a run of the agent %s, but %s is now named %s; name it back", run.ID, run.Agent, l.Agent.Path, l.Agent.Name)
	}
	if err := l.resume(ctx, j, run, maxSteps); err != nil {
		return err
	}
	for _, other := range j.Runs {
		if other != run && other.WaitsForNothing() && sameFlags(other.Launch, run.Launch) && other.Door != event.Gateway {
			if err := l.resume(ctx, j, other, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

// sameFlags reports whether one loop may drive both runs. It must not drive a run that was started with other guards.
func sameFlags(a, b event.Launch) bool {
	a.MaxSteps = b.MaxSteps // Each run keeps its own.
	return a == b
}

func (l *Loop) resume(ctx context.Context, j *journal.Journal, run *fold.Run, maxSteps int) error {
	d, release := l.newDriver(ctx, j, run.ID)
	defer release()
	d.run = run
	for waited := false; ; waited = true {
		var free bool
		err := j.Record(store.Unsynced, func(c *journal.Change) (err error) {
			if free, err = gate.Recover(c, run); !free || run.Stop.Reason.IsFinal() || run.Stop.Reason == event.Held {
				return err
			}
			err = d.take(c)
			c.Add(run.ID, &event.Resumed{MaxSteps: maxSteps})
			return err
		})
		switch {
		case err != nil || run.Stop.Reason == event.Held:
			return err
		case run.Stop.Reason.IsFinal():
			return gate.AwaitWrite(ctx, j, run)
		case free:
			j.Lease = d.lease
			return d.drive()
		case !waited && l.Busy != nil:
			l.Busy(run)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(leasePoll):
		}
	}
}

// Cancel ends a run, so that nothing more starts. It waits for a write that is under way, to say what came of it.
func Cancel(ctx context.Context, j *journal.Journal, run *fold.Run, by string) error {
	err := j.Record(store.Synced, func(c *journal.Change) error {
		if reason := run.Stop.Reason; reason.IsFinal() && reason != event.CalledOff {
			return fmt.Errorf("%s has already ended (%s); %w", run.ID, reason, gate.ErrTooLate)
		} else if reason != event.CalledOff {
			c.Add(run.ID, &event.Stopped{Reason: event.CalledOff, Detail: "The run was cancelled. Nothing more will start.", By: by})
		}
		return nil
	})
	if err != nil {
		return err
	}
	return gate.AwaitWrite(ctx, j, run)
}
