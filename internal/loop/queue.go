package loop

import (
	"fmt"

	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/gate"
	"github.com/bridle/bridle/internal/journal"
	"github.com/bridle/bridle/internal/store"
)

// Queue records durably that a stopped run is to go on, for whoever resumes it. A maxSteps of 0 keeps its limit.
func Queue(j *journal.Journal, run *fold.Run, maxSteps int) error {
	return j.Record(store.Synced, func(c *journal.Change) error {
		switch reason := run.Stop.Reason; {
		case reason.IsFinal():
			return fmt.Errorf("%s has already ended (%s); %w", run.ID, reason, gate.ErrTooLate)
		case reason == event.Held:
			return gate.HeldBack(run)
		case reason == "" && maxSteps > 0:
			return fmt.Errorf("%s is still running; %w", run.ID, gate.ErrTooLate)
		case reason != "":
			c.Add(run.ID, &event.Resumed{MaxSteps: maxSteps})
			c.Add(run.ID, &event.Stopped{Reason: event.Queued})
		}
		return nil
	})
}
