package loop

import (
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/gate"
	"github.com/bridle/bridle/internal/journal"
	"github.com/bridle/bridle/internal/store"
)

// Release records a person's word that a run which was held after a restore may go on. It drives nothing.
func Release(j *journal.Journal, run *fold.Run, by event.Person) error {
	return j.Record(store.Synced, func(c *journal.Change) error {
		if run.Stop.Reason != event.Held {
			return fmt.Errorf("%s is %s, and not held after a restore; %w", run.ID, run.State(), gate.ErrTooLate)
		}
		stopped := run.BeforeHold
		if canMove(run) {
			stopped = event.Stopped{Reason: event.Queued}
		}
		c.Add(run.ID, &event.Released{Person: by})
		c.Add(run.ID, &stopped)
		return nil
	})
}

// canMove reports whether a held run was going, or waited for a person who has since answered.
func canMove(run *fold.Run) bool {
	if before := run.BeforeHold.Reason; before != event.NeedsApproval && before != event.NeedsResolving {
		return before == ""
	}
	unsettled := run.Unsettled()
	return len(unsettled) == 0 || slices.ContainsFunc(unsettled, (*fold.Call).NeedsGate)
}
