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

// driver is what driving one run here takes. It must be closed.
type driver struct {
	version *Version
	loop    loop.Loop
	// ctx ends when the time for draining is up. It lends the kept folds, and has the run's drafts heard.
	ctx   context.Context
	close func()
}

func (s *Scheduler) newDriver(agent string) (*driver, error) {
	version, release, err := s.Agents.Acquire(agent)
	if err != nil {
		return nil, err
	}
	ctx, giveBack := s.Recent.Lend(s.driving)
	listener, endDrafts := s.feed.listen()
	d := &driver{version, *version.Loop, loop.WithDrafts(ctx, listener), func() {
		endDrafts()
		giveBack()
		release()
	}}
	d.loop.Observe = s.observe
	return d, nil
}

// markActive reports whether the run was being driven here already.
func (s *Scheduler) markActive(id string) (was bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	was, s.active[id] = s.active[id], true
	return was
}

// claim uses a reserved slot for a run. If the run is being driven here already, it frees the slot and reports false.
func (s *Scheduler) claim(ready store.ReadyRun) bool {
	if s.markActive(ready.ID) {
		s.release(ready.Principal)
		return false
	}
	return true
}

// launch uses a reserved slot to resume a run in the background.
func (s *Scheduler) launch(ready store.ReadyRun) {
	if s.claim(ready) {
		go s.driveClaimed(ready, func() error { return s.resume(ready.ID) })
	}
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
	if !s.driveClaimed(ready, func() error { return s.resumeEntry(entry) }) {
		return pollInterval
	}
	return 0
}

// driveClaimed frees the run's slot afterwards. It logs a failure, and reports whether there was none.
func (s *Scheduler) driveClaimed(ready store.ReadyRun, drive func() error) bool {
	id := ready.ID
	err := withoutPanic(drive)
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
	return err == nil
}

func withoutPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work()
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

func (s *Scheduler) resume(id string) error {
	entry, err := s.Store.FindRun(s.driving, id)
	if err != nil {
		return err
	}
	return s.resumeEntry(entry)
}

func (s *Scheduler) resumeEntry(entry store.RunEntry) error {
	d, err := s.newDriver(entry.Agent)
	if err != nil {
		return err
	}
	defer d.close()
	j, run, err := journal.OpenEntry(d.ctx, s.Store, entry)
	if err != nil {
		return err
	}
	if run.Driver == event.ByQueue { // Another driver may have taken it to a stop since it was found ready.
		if moving, err := s.Store.IsMoving(d.ctx, run.ID); !moving {
			return err
		}
	}
	if err := s.checkDriver(d.ctx, d.version.Agent, run); err != nil {
		if errors.Is(err, runtime.ErrOtherSetup) {
			s.warnOfOtherSetup(run, err)
		}
		return err
	}
	ctx, leave := context.WithCancelCause(d.ctx)
	defer leave(nil)
	// To wait behind a live driver would hold a slot, and then resume the run unasked. That driver sees all that has
	// been recorded, unless it has just stopped the run; and Run comes back to a server's run that is still ready.
	d.loop.Busy = func(busy *fold.Run) {
		if busy == run && (run.Driver == event.ByQueue || run.Stop.Reason == "") {
			leave(errDrivenElsewhere)
		}
	}
	err = d.loop.Resume(ctx, j, run, 0)
	if errors.Is(context.Cause(ctx), errDrivenElsewhere) {
		return nil
	}
	return err
}

func (s *Scheduler) observe(run *fold.Run, body event.Body) {
	s.feed.announce(run.Conversation.ID)
	if stopped, ok := body.(*event.Stopped); ok {
		s.options.Log.Info("run stopped", "run", run.ID, "agent", run.Agent, "state", run.State(), "reason", stopped.Reason, "steps", len(run.Steps))
		if stopped.Reason.IsFinal() {
			s.waiters.noteEnded(run.ID)
		}
	}
	if s.options.Observe != nil {
		s.options.Observe(run, body)
	}
}
