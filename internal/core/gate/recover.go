package gate

import (
	"context"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
)

// Recover reports whether a run has no live driver. If so, it records any write that the last one left running as in doubt.
func Recover(c *journal.Change, run *fold.Run) (free bool, err error) {
	free, err = c.Evict(run.ID)
	if err != nil || !free {
		return false, err
	}
	call := runningWrite(run)
	if call == nil {
		return true, nil
	}
	if call.HasPermit() { // It needs no driver, and ends only at its time.
		return true, endPermitIfDue(c, call)
	}
	return true, finishUndriven(c, call, &event.Finished{Call: call.ID, Status: event.InDoubt, Found: true, Again: call.Finish != nil,
		Error: "the process stopped after starting it, before it could record the result"})
}

// finishUndriven records an ending that no driver has seen, and how its run then stands. The ending is a doubt, or that
// of a direct run's one call.
func finishUndriven(c *journal.Change, call *fold.Call, finished *event.Finished) error {
	run := call.Run
	c.Add(run.ID, finished)
	if run.Stop.Reason == event.ReasonCancelled || run.Stop.Reason == event.ReasonRestored {
		return nil
	}
	if finished.Status != event.InDoubt {
		c.Add(run.ID, &event.Stopped{Reason: event.ReasonAnswered})
		return nil
	}
	c.Add(run.ID, DoubtStop(call))
	return c.RetryAt(run.ID, c.Now()) // Its own driver knows whether the tool can settle it.
}

// runningWrite returns nil unless a write is under way. A run has one at a time.
func runningWrite(run *fold.Run) *fold.Call {
	for _, call := range run.Unsettled() {
		if call.Status == event.Running && call.Decision.Write {
			return call
		}
	}
	return nil
}

// recoverHolder recovers the run of a call that has a lock, unless it has a live driver or permit.
func recoverHolder(ctx context.Context, s *store.Store, holder *store.Holder) error {
	if isDriven, err := s.IsDriven(ctx, holder.Run, s.Now()); err != nil || isDriven {
		return err
	}
	if isLive, err := s.HasLivePermit(ctx, holder.Call, s.Now()); err != nil || isLive {
		return err
	}
	j, run, err := journal.OpenRun(ctx, s, holder.Run)
	if err != nil {
		return err
	}
	return j.Record(store.Unsynced, func(c *journal.Change) error {
		_, err := Recover(c, run)
		return err
	})
}

// DoubtStop is the ending of a run whose call is in doubt.
func DoubtStop(call *fold.Call) *event.Stopped {
	return &event.Stopped{Reason: event.ReasonInDoubt,
		Detail: "Nobody knows whether " + call.Tool + " (" + call.ID + ") happened. A person must find out, and resolve it."}
}

// AwaitWrite returns once the run has no write under way: its driver has recorded the result, or been found dead.
func AwaitWrite(ctx context.Context, j *journal.Journal, run *fold.Run) error {
	before := j.Events
	for {
		var underWay bool
		err := j.Record(store.Unsynced, func(c *journal.Change) error {
			free, err := Recover(c, run)
			underWay = !free && runningWrite(run) != nil
			return err
		})
		if err != nil {
			return err
		}
		if !underWay {
			break
		}
		if !sleep(ctx, maxPoll) {
			return ctx.Err()
		}
	}
	if j.Events == before {
		return nil
	}
	return j.Sync()
}
