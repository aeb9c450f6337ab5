package host

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/journal"
	"github.com/bridle/bridle/internal/store"
)

var errDrivenElsewhere = errors.New("the run has another driver")

// claim uses a reserved slot for a run. If the run is being driven here already, it frees the slot and reports false.
func (h *Host) claim(id string) bool {
	h.mu.Lock()
	taken := h.active[id]
	h.active[id] = true
	h.mu.Unlock()
	if taken {
		h.release()
	}
	return !taken
}

// launch uses a reserved slot to drive a run in the background.
func (h *Host) launch(id string, run *fold.Run) {
	if h.claim(id) {
		go func() { _ = h.driveClaimed(id, run) }() // It has logged the failure.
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
	if h.reserve() != nil || !h.claim(id) || h.driveClaimed(id, nil) != nil {
		return beat
	}
	return 0
}

// driveClaimed reads the run from the store if it is nil.
func (h *Host) driveClaimed(id string, run *fold.Run) error {
	err := h.drive(id, run)
	if errors.Is(err, store.ErrNotFound) && run == nil {
		if _, missing := h.Store.FindRun(h.driving, id); errors.Is(missing, store.ErrNotFound) {
			err = nil // Its job has outlived it: it was erased, or lost in a restore.
		}
	}
	if errors.Is(err, store.ErrLeaseLost) {
		h.options.Log.Warn("a run was taken from this server, because the server stalled or the store was restored", "run", id)
		err = nil
	}
	h.mu.Lock()
	if delete(h.active, id); err != nil && h.driving.Err() == nil {
		h.failed[id] = time.Now().Add(retryAfter)
		h.options.Log.Error("a run could not go on, and will be tried again", "run", id, "error", err)
	}
	h.mu.Unlock()
	h.release()
	h.waiters.wake(id)
	return err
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
	if run.Door == event.Server { // Another driver may have taken it to a stop since it was found ready.
		if moving, err := h.Store.IsMoving(h.driving, id); !moving {
			return err
		}
	}
	hosted, release, err := h.Agents.Hold(run.Agent)
	if err != nil {
		return err
	}
	defer release()
	ctx, leave := context.WithCancelCause(h.driving)
	defer leave(nil)
	l := *hosted.Loop
	l.Observe = h.observe
	// To wait behind a live driver would hold a slot, and then resume the run unasked. That driver sees all that has
	// been recorded, unless it has just stopped the run; and Tend comes back to a server's run that is still ready.
	l.Busy = func(busy *fold.Run) {
		if busy == run && (run.Door == event.Server || run.Stop.Reason == "") {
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
