package scheduler

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

var errDrivenElsewhere = errors.New("the run has another driver")

// claim uses a reserved slot for a run. If the run is being driven here already, it frees the slot and reports false.
func (s *Scheduler) claim(ready store.ReadyRun) bool {
	s.mu.Lock()
	taken := s.active[ready.ID]
	s.active[ready.ID] = true
	s.mu.Unlock()
	if taken {
		s.release(ready.Principal)
	}
	return !taken
}

// launch uses a reserved slot to drive a run in the background. It calls giveBack when it has done with the run's fold.
func (s *Scheduler) launch(ready store.ReadyRun, run *fold.Run, giveBack func()) {
	if !s.claim(ready) {
		giveBack()
		return
	}
	go func() { _ = s.driveClaimed(ready, run, giveBack) }() // It has logged the failure.
}

// work drives the run of a job, or says for how long the job is put off, during which another server may take it.
func (s *Scheduler) work(id string) time.Duration {
	s.mu.Lock()
	delay := time.Until(s.failed[id])
	s.mu.Unlock()
	if delay > 0 {
		return min(delay, time.Second)
	}
	entry, err := s.Store.FindRun(s.driving, id)
	if errors.Is(err, store.ErrNotFound) { // Its job has outlived it: it was erased, or lost in a restore.
		return 0
	}
	ready := store.ReadyRun{ID: id, Principal: entry.Principal}
	if err != nil || s.reserve(ready.Principal) != nil {
		return pollInterval
	}
	if !s.claim(ready) {
		return pollInterval
	}
	if err := s.driveClaimed(ready, nil, func() {}); err != nil {
		return pollInterval
	}
	return 0
}

// driveClaimed reads the run from the store if it is nil.
func (s *Scheduler) driveClaimed(ready store.ReadyRun, run *fold.Run, giveBack func()) error {
	id := ready.ID
	err := s.drive(id, run)
	giveBack()
	if errors.Is(err, store.ErrLeaseLost) {
		s.options.Log.Warn("a run was taken from this server, because the server stalled or the store was restored", "run", id)
		err = nil
	}
	failed := err != nil && s.driving.Err() == nil
	if failed && !errors.Is(err, runtime.ErrOtherSetup) {
		s.options.Log.Error("a run could not go on, and will be tried again", "run", id, "error", err)
	}
	s.mu.Lock()
	delete(s.active, id)
	if failed {
		s.failed[id] = time.Now().Add(retryAfter)
	}
	s.mu.Unlock()
	s.release(ready.Principal)
	s.waiters.wake(id)
	return err
}

// warnOfOtherSetup logs once for all the runs that began alike. Another server may well be theirs.
func (s *Scheduler) warnOfOtherSetup(run *fold.Run, refusal error) {
	key := run.Setup + run.Guards + run.File
	s.mu.Lock()
	known := s.warned[key]
	s.warned[key] = true
	s.mu.Unlock()
	if !known {
		s.options.Log.Warn("this server leaves a run, and any like it, to one with the backends and guards that it began with", "error", refusal)
	}
}

func (s *Scheduler) drive(id string, run *fold.Run) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	lending, giveBack := s.Recent.Lend(s.driving)
	defer giveBack()
	j := &journal.Journal{Store: s.Store}
	if run != nil {
		j.Conversation = run.Conversation
	} else if j, run, err = journal.OpenRun(lending, s.Store, id); err != nil {
		return err
	}
	if run.Driver == event.ByQueue { // Another driver may have taken it to a stop since it was found ready.
		if moving, err := s.Store.IsMoving(s.driving, id); !moving {
			return err
		}
	}
	version, release, err := s.Agents.Acquire(run.Agent)
	if err != nil {
		return err
	}
	defer release()
	if err := s.checkDriver(s.driving, version.Agent, run); err != nil {
		if errors.Is(err, runtime.ErrOtherSetup) {
			s.warnOfOtherSetup(run, err)
		}
		return err
	}
	ctx, leave := context.WithCancelCause(s.driving)
	defer leave(nil)
	l := *version.Loop
	l.Observe = s.observe
	// To wait behind a live driver would hold a slot, and then resume the run unasked. That driver sees all that has
	// been recorded, unless it has just stopped the run; and Run comes back to a server's run that is still ready.
	l.Busy = func(busy *fold.Run) {
		if busy == run && (run.Driver == event.ByQueue || run.Stop.Reason == "") {
			leave(errDrivenElsewhere)
		}
	}
	listener, endDrafts := s.feed.listen()
	defer endDrafts()
	err = l.Resume(loop.WithDrafts(ctx, listener), j, run, 0)
	if errors.Is(context.Cause(ctx), errDrivenElsewhere) {
		return nil
	}
	return err
}

func (s *Scheduler) observe(run *fold.Run, body event.Body) {
	s.feed.announce(run.Conversation.ID)
	if stopped, ok := body.(*event.Stopped); ok {
		s.options.Log.Info("run stopped", "run", run.ID, "agent", run.Agent, "state", run.State(), "reason", stopped.Reason, "steps", len(run.Steps))
	}
	if s.options.Observe != nil {
		s.options.Observe(run, body)
	}
}
