package loop

import (
	"context"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
)

const leasePoll = 100 * time.Millisecond

// Resume drives a run on from where it stands, once it has no other driver, and then the runs that shared its requests.
// A maxSteps of 0 keeps the run's limit.
func (l *Loop) Resume(ctx context.Context, j *journal.Journal, run *fold.Run, maxSteps int) error {
	if err := l.resume(ctx, j, run, maxSteps); err != nil {
		return err
	}
	for _, other := range j.Runs {
		if other == run || !other.WaitsForNothing() || other.Driver == event.ByCaller {
			continue
		}
		if l.CheckMayDrive(ctx, j.Store.Reader, other) != nil {
			continue
		}
		if err := l.resume(ctx, j, other, 0); err != nil {
			return err
		}
	}
	return nil
}

// CheckMayDrive refuses a run that the loop must not go on with.
func (l *Loop) CheckMayDrive(ctx context.Context, from store.Reader, run *fold.Run) error {
	if l.MayDrive == nil {
		return nil
	}
	return l.MayDrive(ctx, from, run)
}

func (l *Loop) resume(ctx context.Context, j *journal.Journal, run *fold.Run, maxSteps int) error {
	d, release := l.newDriver(ctx, j, run.ID)
	defer release()
	d.run = run
	for waited := false; ; waited = true {
		taken, err := d.takeOver(maxSteps)
		switch {
		case err != nil || run.Stop.Reason == event.ReasonRestored:
			return err
		case run.Stop.Reason.IsFinal():
			return gate.AwaitWrite(ctx, j, run)
		case taken:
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

// takeOver makes this the driver of a run that has none and can go on.
func (d *driver) takeOver(maxSteps int) (taken bool, err error) {
	run := d.run
	err = d.journal.Record(store.Unsynced, func(c *journal.Change) error {
		if err := d.checkAwaitsStart(); err != nil {
			return err
		}
		free, err := gate.Recover(c, run)
		if err != nil || !free || run.Stop.Reason.IsFinal() || run.Stop.Reason == event.ReasonRestored {
			return err
		}
		if err := d.CheckMayDrive(c.Context(), c.Reader, run); err != nil {
			return err
		}
		if maxSteps > 0 || !waitsOnlyForDoubt(run) {
			c.Add(run.ID, &event.Resumed{MaxSteps: maxSteps})
		}
		taken = true
		return d.take(c)
	}, d.takeReads)
	return taken, err
}

// waitsOnlyForDoubt reports whether a run can do nothing until its own write in doubt is settled. It stays blocked while
// that is tried.
func waitsOnlyForDoubt(run *fold.Run) bool {
	unsettled := run.Unsettled()
	return run.Stop.Reason == event.ReasonInDoubt &&
		slices.ContainsFunc(unsettled, func(c *fold.Call) bool { return c.Status == event.InDoubt }) &&
		!slices.ContainsFunc(unsettled, func(c *fold.Call) bool { return !c.IsWrite() && (c.NeedsGate() || c.IsDeferred()) })
}

// resumeIfSettled follows a try at settling the doubt of a run that is still blocked.
func (d *driver) resumeIfSettled() error {
	return d.journal.Record(store.Synced, func(c *journal.Change) error {
		switch {
		case d.run.Stop.Reason != event.ReasonInDoubt:
			return nil
		case waitsOnlyForDoubt(d.run):
			return c.RetryAt(d.run.ID, d.nextTry(c.Now()))
		}
		c.Add(d.run.ID, &event.Resumed{})
		return nil
	})
}
