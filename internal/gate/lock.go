package gate

import (
	"context"
	"time"

	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/journal"
	"github.com/bridle/bridle/internal/policy"
	"github.com/bridle/bridle/internal/store"
)

const longestPoll = 100 * time.Millisecond

// acquire takes a write's lock, or returns what stands in the way.
func acquire(ctx context.Context, j *journal.Journal, call *fold.Call, name string, deadline time.Time) (*event.Citation, error) {
	for wait := time.Millisecond; ; wait = min(2*wait, longestPoll) {
		var lock store.Lock
		var driven bool
		err := j.Record(store.Unsynced, func(c *journal.Change) (err error) {
			if lock, err = c.Lock(name, call.Run.ID, call.ID); err == nil && lock.Call != call.ID {
				driven, err = c.IsDriven(c.Context(), lock.Run, c.Now())
			}
			return err
		})
		switch {
		case err != nil || lock.Call == call.ID:
			return nil, err
		case lock.Status == event.InDoubt:
			return &event.Citation{Rule: policy.RuleInDoubt,
				Reason: "An earlier write (" + lock.Call + ") is in doubt, and a person must first say what happened."}, nil
		case !j.Store.Now().Before(deadline):
			return &event.Citation{Rule: policy.RuleLock, Reason: "Another write is still under way. This one can be tried again."}, nil
		case !driven:
			if err := recoverOther(ctx, j.Store, lock.Run); err != nil {
				return nil, err
			}
		}
		if !pause(ctx, wait) {
			return nil, ctx.Err()
		}
	}
}

func recoverOther(ctx context.Context, s *store.Store, id string) error {
	j, run, err := journal.OpenRun(ctx, s, id)
	if err != nil {
		return err
	}
	return j.Record(store.Unsynced, func(c *journal.Change) error {
		_, err := Recover(c, run)
		return err
	})
}

// Recover reports whether a run has no live driver. If so, it records any write that the last one left running as in doubt.
func Recover(c *journal.Change, run *fold.Run) (free bool, err error) {
	if free, err = c.Evict(run.ID); !free || err != nil {
		return false, err
	}
	for _, call := range run.Unsettled() {
		if call.Status != event.Running || !call.Decision.Write {
			continue
		}
		c.Add(run.ID, &event.Finished{Call: call.ID, Status: event.InDoubt, Found: true,
			Error: "the process stopped after starting it, before it could record the result"})
		if run.Stop.Reason != event.CalledOff && run.Stop.Reason != event.Held {
			c.Add(run.ID, Doubt(call))
		}
	}
	return true, nil
}

// Doubt is the ending of a run whose call is in doubt.
func Doubt(call *fold.Call) *event.Stopped {
	return &event.Stopped{Reason: event.NeedsResolving,
		Detail: "Nobody knows whether " + call.Tool + " (" + call.ID + ") happened. A person must find out, and resolve it."}
}

// AwaitWrite returns once the run has no write under way: its driver has recorded the result, or been found dead.
func AwaitWrite(ctx context.Context, j *journal.Journal, run *fold.Run) error {
	for before := j.Events; ; {
		var underWay bool
		err := j.Record(store.Unsynced, func(c *journal.Change) error {
			free, err := Recover(c, run)
			for _, call := range run.Unsettled() {
				underWay = underWay || (!free && call.Status == event.Running && call.Decision.Write)
			}
			return err
		})
		switch {
		case err != nil || (!underWay && j.Events == before):
			return err
		case !underWay:
			return j.Sync()
		case !pause(ctx, longestPoll):
			return ctx.Err()
		}
	}
}
