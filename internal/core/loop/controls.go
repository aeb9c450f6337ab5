package loop

import (
	"context"
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
)

// This file has what a person can do to a run as a whole. None of it drives the run.

// Cancel ends a run, so that nothing more starts. It waits for a write that is under way, to say what came of it.
func Cancel(ctx context.Context, j *journal.Journal, run *fold.Run, by string) error {
	err := j.Record(store.Synced, func(c *journal.Change) error {
		if run.Stop.Reason == event.ReasonCancelled {
			return nil
		}
		if run.Stop.Reason.IsFinal() {
			return alreadyEnded(run)
		}
		c.Add(run.ID, &event.Stopped{Reason: event.ReasonCancelled, Detail: "The run was cancelled. Nothing more will start.", By: by})
		return nil
	})
	if err != nil {
		return err
	}
	return gate.AwaitWrite(ctx, j, run)
}

func alreadyEnded(run *fold.Run) error {
	return fmt.Errorf("%s has already ended (%s); %w", run.ID, run.Stop.Reason, gate.ErrTooLate)
}

// Queue records durably that a stopped run is to go on, for whoever resumes it. A maxSteps of 0 keeps its limit.
func Queue(j *journal.Journal, run *fold.Run, maxSteps int) error {
	return j.Record(store.Synced, func(c *journal.Change) error {
		switch reason := run.Stop.Reason; {
		case reason.IsFinal():
			return alreadyEnded(run)
		case reason == event.ReasonRestored:
			return gate.RestoredError(run)
		}
		driven, err := c.IsDriven(c.Context(), run.ID, c.Now())
		if err != nil {
			return err
		}
		if run.Stop.Reason != "" && !driven {
			c.Add(run.ID, &event.Resumed{MaxSteps: maxSteps})
			c.Add(run.ID, &event.Stopped{Reason: event.ReasonQueued})
			return nil
		}
		if maxSteps > 0 {
			return fmt.Errorf("%s is still running; %w", run.ID, gate.ErrTooLate)
		}
		return nil
	})
}

// Release records a person's word that a run which was held after a restore may go on.
func Release(j *journal.Journal, run *fold.Run, by event.Person) error {
	return j.Record(store.Synced, func(c *journal.Change) error {
		if run.Stop.Reason != event.ReasonRestored {
			return fmt.Errorf("%s is %s, and not held after a restore; %w", run.ID, run.State(), gate.ErrTooLate)
		}
		stopped := run.BeforeHold
		if couldGoOn(run) {
			stopped = event.Stopped{Reason: event.ReasonQueued}
		}
		c.Add(run.ID, &event.Released{Person: by})
		c.Add(run.ID, &stopped)
		return nil
	})
}

// couldGoOn reports whether a held run was going, or waited for something that may since have come.
func couldGoOn(run *fold.Run) bool {
	if before := run.BeforeHold.Reason; !before.WaitsOnCalls() {
		return before == "" || before == event.ReasonCaller
	}
	unsettled := run.Unsettled()
	return len(unsettled) == 0 || slices.ContainsFunc(unsettled, func(c *fold.Call) bool { return c.NeedsGate() || c.IsDeferred() })
}

// Move records a person's word that a run is to go on against this loop's backends and guards, as launch has them.
func (l *Loop) Move(j *journal.Journal, run *fold.Run, launch event.Launch, by event.Person) error {
	return j.Record(store.Synced, func(c *journal.Change) error {
		if run.Stop.Reason.IsFinal() {
			return alreadyEnded(run)
		}
		free, err := gate.Recover(c, run)
		if err != nil {
			return err
		}
		if !free {
			return fmt.Errorf("%s is running where it is; %w", run.ID, gate.ErrTooLate)
		}
		c.Add(run.ID, &event.Moved{File: l.Agent.Path, EnvFile: launch.EnvFile, Guards: launch.Guards, Setup: l.Setup.Digest, Person: by})
		return c.RecordSetup(l.Setup)
	})
}
