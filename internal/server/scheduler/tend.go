package scheduler

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store/jobs"
)

const (
	// beat is how soon the host sees what another process has recorded.
	beat        = 100 * time.Millisecond
	reloadEvery = 4 * beat
	retryAfter  = 10 * time.Second
	expiryBatch = 100
)

// Tend takes up ready runs, expires requests and reloads agent files, until ctx ends.
func (h *Host) Tend(ctx context.Context) {
	var group sync.WaitGroup
	every := func(period time.Duration, work func(context.Context) error) {
		group.Go(func() { h.repeat(ctx, period, work) })
	}
	if h.Store.HasJobs() {
		every(time.Second, func(ctx context.Context) error { // It returns early only if it could not start.
			return h.Store.Work(ctx, jobs.Worker{Agents: h.Agents.Names(), Most: h.options.MostRuns, Drive: h.work, Log: h.options.Log})
		})
		every(5*beat, h.Store.Requeue)
	} else {
		every(beat, h.takeUp)
	}
	every(beat, h.watchLedger)
	every(2*beat, h.expire)
	every(2*beat, h.Store.WakeDueRuns)
	every(2*beat, h.forgetFailures)
	every(reloadEvery, func(ctx context.Context) error {
		h.Agents.reload(ctx)
		return nil
	})
	group.Wait()
}

// repeat logs a failure once for as long as it stays the same.
func (h *Host) repeat(ctx context.Context, period time.Duration, work func(context.Context) error) {
	logged := ""
	for ticks := time.Tick(period); ctx.Err() == nil; {
		if err := work(ctx); err == nil {
			logged = ""
		} else if err.Error() != logged && ctx.Err() == nil {
			logged = err.Error()
			h.options.Log.Error("the store could not be tended", "error", err)
		}
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}

// resting returns the runs that failed too lately to be tried again.
func (h *Host) resting() map[string]time.Time {
	h.mu.Lock()
	defer h.mu.Unlock()
	return maps.Clone(h.failed)
}

func (h *Host) forgetFailures(context.Context) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	maps.DeleteFunc(h.failed, func(_ string, until time.Time) bool { return time.Now().After(until) })
	return nil
}

func (h *Host) takeUp(ctx context.Context) error {
	resting := h.resting()
	ready, err := h.Store.ReadyRuns(ctx, h.Agents.Names(), h.options.MostRuns+len(resting))
	for _, run := range ready {
		if resting[run.ID].IsZero() && h.reserve(run.Principal) == nil {
			h.launch(run, nil)
		}
	}
	return err
}

func (h *Host) expire(ctx context.Context) error {
	overdue, failure := h.Store.OverdueRuns(ctx, expiryBatch)
	for _, id := range overdue {
		j, run, err := journal.OpenRun(ctx, h.Store, id)
		if err == nil {
			err = gate.ExpireDue(j, run)
		}
		failure = errors.Join(failure, err)
		if err == nil && h.CanDrive(ctx, run) == nil {
			h.goOn(run)
		}
	}
	return failure
}
