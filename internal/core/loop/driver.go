package loop

import (
	"context"
	"errors"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
)

// driver is the one goroutine, in any process, that moves a run on.
type driver struct {
	*Loop
	// caller ends when whoever asked has gone; wanted also ends when the run is cancelled or taken away.
	caller, wanted context.Context
	journal        *journal.Journal
	lease          *store.Lease
	run            *fold.Run
	transcript     transcript
	// modelMayRecover says that the model has just failed in a way that may pass.
	modelMayRecover bool
	// draft is the answer so far, as it was last shown. listen may be nil.
	draft  string
	listen DraftListener
}

func (l *Loop) newDriver(ctx context.Context, j *journal.Journal, run string) (d *driver, release func()) {
	ctx, listen := takeListener(ctx)
	wanted, revoke := context.WithCancel(ctx)
	d = &driver{Loop: l, caller: ctx, wanted: wanted, journal: j, lease: j.Store.NewLease(run, revoke), listen: listen}
	j.Observe = l.Observe
	return d, func() {
		revoke()
		d.lease.Release()
		j.Lease = nil
	}
}

// take makes this the run's driver, and sees that the ledger has the policy that it will cite.
func (d *driver) take(c *journal.Change) error {
	return errors.Join(c.TakeLease(d.lease), c.RecordPolicy(&event.Policy{Digest: d.Agent.Digest, Agent: d.Agent.Name, Text: d.Agent.Text}))
}

// takeReads is for a transaction that may call take.
func (d *driver) takeReads(r store.Reader) {
	_, _ = r.IsDriven(d.caller, d.lease.Run(), time.Time{})
	_, _ = r.HasPolicy(d.caller, d.Agent.Digest)
}

func (d *driver) drive() error {
	defer d.endDraft()
	ctx, cancel := context.WithTimeout(gate.WithTokens(d.wanted, d.tokens), d.Agent.Limits.Time-d.run.Worked)
	defer cancel()
	err := d.advanceUntilStopped(ctx)
	switch {
	case err == nil && d.run.Stop.Reason == event.ReasonCancelled:
		return d.journal.Sync() // A write that was under way has ended since the cancellation was synced.
	case ctx.Err() == nil || !errors.Is(err, ctx.Err()):
		return err
	case d.caller.Err() != nil:
		stopped := &event.Stopped{Reason: event.ReasonInterrupted, Detail: "The run was interrupted. " + progressSummary(d.run)}
		return errors.Join(d.caller.Err(), d.stop(stopped))
	}
	// Time is up; or the run was cancelled or taken away, and stop will find that out.
	return d.stop(d.overLimit(event.ReasonTimeLimit, "time", d.Agent.Limits.Time.Round(time.Millisecond).String()))
}

func (d *driver) advanceUntilStopped(ctx context.Context) error {
	if err := d.Gate.SettleDoubts(ctx, d.journal, d.run); err != nil {
		return err
	}
	if d.run.Stop.Reason == event.ReasonInDoubt {
		if err := d.resumeIfSettled(); err != nil {
			return err
		}
	}
	for d.run.Stop.Reason == "" {
		if err := d.advance(ctx); err != nil {
			return err
		}
	}
	return nil
}

// advance makes the run's next move.
func (d *driver) advance(ctx context.Context) error {
	if d.Extension != nil {
		ctx = d.Extension.Context(ctx, d.run)
	}
	if err := d.recordHandOffs(); err != nil {
		return err
	}
	if len(d.run.Unsettled()) == 0 {
		if ending := d.ending(); ending != nil {
			return d.stop(ending)
		}
		return d.ask(ctx)
	}
	seen := d.journal.Events
	if err := d.advanceCalls(ctx); err != nil || d.journal.Events != seen {
		return err
	}
	// The gate could do nothing. Block, unless a person has acted in the meantime.
	return d.stopIf(blockedStop(d.run), func() bool { return d.journal.Events == seen })
}

func (d *driver) stop(stopped *event.Stopped) error {
	return d.stopIf(stopped, func() bool { return true })
}

// stopIf is how a driver ends or blocks a run. The commit is synced, because somebody is about to be told.
func (d *driver) stopIf(stopped *event.Stopped, stillTrue func() bool) error {
	var ends bool
	err := d.journal.Record(store.Synced, func(c *journal.Change) error {
		ends = d.run.Stop.Reason == "" && stillTrue()
		if !ends {
			return nil
		}
		c.Add(d.run.ID, stopped)
		if stopped.Reason.State() != event.StatePending {
			if err := d.scheduleRetry(c); err != nil {
				return err
			}
		}
		return c.EndLease(d.lease) // so that whoever hears of the ending finds the run free
	})
	if err == nil && ends {
		d.lease.StopRenewing()
		d.journal.Lease = nil
	}
	return err
}
