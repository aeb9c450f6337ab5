package scheduler

import (
	"context"
	"time"
)

// hasRoom lets a principal have a slot only while more are free than they have, so that one alone takes at most half.
func (h *Host) hasRoom(principal string, taken, takenByPrincipal int) bool {
	free := h.options.MostRuns - taken
	return free > 0 && (principal == "" || takenByPrincipal < free)
}

func (h *Host) reserve(principal string) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.draining:
		return ErrDraining
	case h.trouble != nil:
		return h.trouble
	case !h.hasRoom(principal, h.slots, h.slotsOf[principal]):
		return ErrBusy
	}
	h.slots++
	h.slotsOf[principal]++
	h.drivers.Add(1)
	return nil
}

func (h *Host) release(principal string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.slots--
	h.slotsOf[principal]--
	if h.slotsOf[principal] == 0 {
		delete(h.slotsOf, principal)
	}
	h.drivers.Done()
}

// admit reserves a slot for a new run, unless the runs that wait for a server leave no room.
func (h *Host) admit(ctx context.Context, principal string) error {
	if err := h.reserve(principal); err != nil {
		return err
	}
	if err := h.checkBacklog(ctx, principal); err != nil {
		h.release(principal)
		return err
	}
	return nil
}

// checkBacklog asks the store only if the jobs that this host has made could matter.
func (h *Host) checkBacklog(ctx context.Context, principal string) error {
	h.mu.Lock()
	assumed := h.queued
	surelyHasRoom := h.hasRoom(principal, h.slots-1+assumed, h.slotsOf[principal]-1+assumed)
	h.mu.Unlock()
	if surelyHasRoom {
		return nil
	}
	ready, err := h.Store.ReadyRuns(ctx, h.Agents.Names(), h.options.MostRuns)
	if err != nil {
		return err
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	var waiting, waitingOfPrincipal int
	for _, run := range ready {
		if h.active[run.ID] || time.Now().Before(h.failed[run.ID]) {
			continue
		}
		waiting++
		if run.Principal == principal {
			waitingOfPrincipal++
		}
	}
	h.queued = waiting + max(h.queued-assumed, 0)
	if !h.hasRoom(principal, h.slots-1+waiting, h.slotsOf[principal]-1+waitingOfPrincipal) {
		return ErrBusy
	}
	return nil
}

// Admit counts a principal's runs that another door drives among the host's own, all or none, until leave is called.
// They must stop when the context that it returns ends, which it does when the time for draining is up.
func (h *Host) Admit(ctx context.Context, principal string, runs int) (_ context.Context, leave func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	unhook, reserved := context.AfterFunc(h.driving, cancel), 0
	leave = func() {
		unhook()
		cancel()
		for range reserved {
			h.release(principal)
		}
	}
	for ; reserved < runs; reserved++ {
		if err := h.reserve(principal); err != nil {
			leave()
			return nil, nil, err
		}
	}
	return ctx, leave, nil
}
