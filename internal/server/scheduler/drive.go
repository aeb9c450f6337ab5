package scheduler

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

var errDrivenElsewhere = errors.New("the run has another driver")

// claim uses a reserved slot for a run. If the run is being driven here already, it frees the slot and reports false.
func (h *Host) claim(ready store.ReadyRun) bool {
	h.mu.Lock()
	taken := h.active[ready.ID]
	h.active[ready.ID] = true
	h.mu.Unlock()
	if taken {
		h.release(ready.Principal)
	}
	return !taken
}

// launch uses a reserved slot to drive a run in the background.
func (h *Host) launch(ready store.ReadyRun, run *fold.Run) {
	if h.claim(ready) {
		go func() { _ = h.driveClaimed(ready, run) }() // It has logged the failure.
	}
}

// work drives the run of a job, or says for how long the job is put off, during which another server may take it.
func (h *Host) work(id string) time.Duration {
	h.mu.Lock()
	rest := time.Until(h.failed[id])
	h.mu.Unlock()
	if rest > 0 {
		return min(rest, time.Second)
	}
	entry, err := h.Store.FindRun(h.driving, id)
	if errors.Is(err, store.ErrNotFound) { // Its job has outlived it: it was erased, or lost in a restore.
		return 0
	}
	ready := store.ReadyRun{ID: id, Principal: entry.Principal}
	if err != nil || h.reserve(ready.Principal) != nil {
		return beat
	}
	if !h.claim(ready) {
		return beat
	}
	if err := h.driveClaimed(ready, nil); err != nil {
		return beat
	}
	return 0
}

// driveClaimed reads the run from the store if it is nil.
func (h *Host) driveClaimed(ready store.ReadyRun, run *fold.Run) error {
	id := ready.ID
	err := h.drive(id, run)
	if errors.Is(err, store.ErrLeaseLost) {
		h.options.Log.Warn("a run was taken from this server, because the server stalled or the store was restored", "run", id)
		err = nil
	}
	failed := err != nil && h.driving.Err() == nil
	if failed && !errors.Is(err, runtime.ErrOtherSetup) {
		h.options.Log.Error("a run could not go on, and will be tried again", "run", id, "error", err)
	}
	h.mu.Lock()
	delete(h.active, id)
	if failed {
		h.failed[id] = time.Now().Add(retryAfter)
	}
	h.mu.Unlock()
	h.release(ready.Principal)
	h.waiters.wake(id)
	return err
}

// warnOfOtherSetup speaks once for all the runs that began alike. Another server may well be theirs.
func (h *Host) warnOfOtherSetup(run *fold.Run, refusal error) {
	key := run.Setup + run.Guards + run.File
	h.mu.Lock()
	known := h.warned[key]
	h.warned[key] = true
	h.mu.Unlock()
	if !known {
		h.options.Log.Warn("this server leaves a run, and any like it, to one with the backends and guards that it began with", "error", refusal)
	}
}

func (h *Host) drive(id string, run *fold.Run) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	j := &journal.Journal{Store: h.Store}
	if run != nil {
		j.Conversation = run.Conversation
	} else if j, run, err = journal.OpenRun(h.driving, h.Store, id); err != nil {
		return err
	}
	if run.Driver == event.ByQueue { // Another driver may have taken it to a stop since it was found ready.
		if moving, err := h.Store.IsMoving(h.driving, id); !moving {
			return err
		}
	}
	hosted, release, err := h.Agents.Hold(run.Agent)
	if err != nil {
		return err
	}
	defer release()
	if err := hosted.CanDrive(h.driving, h.Store.Reader, run); err != nil {
		if errors.Is(err, runtime.ErrOtherSetup) {
			h.warnOfOtherSetup(run, err)
		}
		return err
	}
	ctx, leave := context.WithCancelCause(h.driving)
	defer leave(nil)
	l := *hosted.Loop
	l.Observe = h.observe
	// To wait behind a live driver would hold a slot, and then resume the run unasked. That driver sees all that has
	// been recorded, unless it has just stopped the run; and Tend comes back to a server's run that is still ready.
	l.Busy = func(busy *fold.Run) {
		if busy == run && (run.Driver == event.ByQueue || run.Stop.Reason == "") {
			leave(errDrivenElsewhere)
		}
	}
	if err = l.Resume(ctx, j, run, 0); errors.Is(context.Cause(ctx), errDrivenElsewhere) {
		return nil
	}
	return err
}

func (h *Host) observe(run *fold.Run, body event.Body) {
	h.feed.announce()
	if stopped, ok := body.(*event.Stopped); ok {
		h.options.Log.Info("run stopped", "run", run.ID, "agent", run.Agent, "state", run.State(), "reason", stopped.Reason, "steps", len(run.Steps))
	}
	if h.options.Observe != nil {
		h.options.Observe(run, body)
	}
}
