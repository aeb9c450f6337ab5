package scheduler

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/store/jobs"
)

const (
	// pollInterval is how soon the scheduler sees what another process has recorded.
	pollInterval = 100 * time.Millisecond
	reloadEvery  = 4 * pollInterval
	retryAfter   = 10 * time.Second
	expiryBatch  = 100
)

// Run takes up ready runs, expires requests and reloads agent files, until ctx ends.
func (s *Scheduler) Run(ctx context.Context) {
	var group sync.WaitGroup
	every := func(period time.Duration, work func(context.Context) error) {
		group.Go(func() { Repeat(ctx, period, s.options.Log, "the store could not be tended", work) })
	}
	if s.Store.HasJobs() {
		every(time.Second, func(ctx context.Context) error { // It returns early only if it could not start.
			return s.Store.Work(ctx, jobs.Worker{Agents: s.Agents.Names(), Most: s.options.MaxRuns, Drive: s.work, Log: s.options.Log})
		})
		every(5*pollInterval, s.Store.Requeue)
	} else {
		every(pollInterval, s.launchReady)
	}
	every(pollInterval, s.watchLedger)
	every(5*time.Second, s.announceStalls)
	every(2*pollInterval, s.expire)
	every(2*pollInterval, s.Store.WakeDueRuns)
	every(2*pollInterval, s.forgetFailures)
	every(time.Minute, s.Store.DropLapsedTokens)
	every(signOfLifeEvery, func(context.Context) error { return s.noteUnguarded(store.LeaseTime) })
	every(reloadEvery, func(ctx context.Context) error {
		s.Agents.reload(ctx)
		return nil
	})
	group.Wait()
	_ = s.noteUnguarded(0) // Otherwise the last sign of life lapses by itself.
}

// Repeat does work once a period until ctx ends. It logs a failure once for as long as it stays the same.
func Repeat(ctx context.Context, period time.Duration, log *slog.Logger, message string, work func(context.Context) error) {
	logged := ""
	for ticks := time.Tick(period); ctx.Err() == nil; {
		if err := work(ctx); err == nil {
			logged = ""
		} else if err.Error() != logged && ctx.Err() == nil {
			logged = err.Error()
			log.Error(message, "error", err)
		}
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}

// backingOff returns the runs that failed too lately to be tried again.
func (s *Scheduler) backingOff() map[string]time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.failed)
}

func (s *Scheduler) forgetFailures(context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.failed, func(_ string, until time.Time) bool { return time.Now().After(until) })
	return nil
}

func (s *Scheduler) launchReady(ctx context.Context) error {
	backingOff := s.backingOff()
	ready, err := s.Store.ReadyRuns(ctx, s.Agents.Names(), s.options.MaxRuns+len(backingOff))
	for _, run := range ready {
		if backingOff[run.ID].IsZero() && s.reserve(run.Principal) == nil {
			s.launch(run)
		}
	}
	return err
}

func (s *Scheduler) expire(ctx context.Context) error {
	overdue, failure := s.Store.OverdueRuns(ctx, expiryBatch)
	for _, id := range overdue {
		failure = errors.Join(failure, s.expireRun(ctx, id))
	}
	return failure
}

func (s *Scheduler) expireRun(ctx context.Context, id string) error {
	ctx, giveBack := s.Recent.Lend(ctx)
	defer giveBack()
	j, run, err := journal.OpenRun(ctx, s.Store, id)
	if err == nil {
		err = gate.ExpireDue(j, run)
	}
	if err == nil && !run.Stop.Reason.IsFinal() && s.CanDrive(ctx, run) == nil {
		s.schedule(run)
	}
	return err
}
