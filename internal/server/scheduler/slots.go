package scheduler

import (
	"context"
	"maps"
	"time"
)

// hasRoom lets a principal have a slot only while more are free than they have, so that one alone takes at most half.
// Callers with no principal may be many, so they can have more, but leave a quarter for those who have one.
func (s *Scheduler) hasRoom(principal string, taken, takenByPrincipal int) bool {
	free := s.options.MaxRuns - taken
	if principal == "" {
		return free > s.options.MaxRuns/4
	}
	return takenByPrincipal < free
}

func (s *Scheduler) reserve(principal string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.draining:
		return ErrDraining
	case s.storeErr != nil:
		return s.storeErr
	case !s.hasRoom(principal, s.slots, s.slotsOf[principal]):
		return ErrBusy
	}
	s.slots++
	s.slotsOf[principal]++
	s.drivers.Add(1)
	return nil
}

func (s *Scheduler) release(principal string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.slots--
	s.slotsOf[principal]--
	if s.slotsOf[principal] == 0 {
		delete(s.slotsOf, principal)
	}
	s.drivers.Done()
}

// admit reserves a slot for a new run, unless the runs that wait for a server leave no room.
func (s *Scheduler) admit(ctx context.Context, principal string) error {
	if err := s.reserve(principal); err != nil {
		return err
	}
	if err := s.checkBacklog(ctx, principal); err != nil {
		s.release(principal)
		return err
	}
	return nil
}

// checkBacklog asks the store only if the jobs that this scheduler has made could matter.
func (s *Scheduler) checkBacklog(ctx context.Context, principal string) error {
	s.mu.Lock()
	assumed := s.queued
	surelyHasRoom := s.hasRoom(principal, s.slots-1+assumed, s.slotsOf[principal]-1+assumed)
	s.mu.Unlock()
	if surelyHasRoom {
		return nil
	}
	ready, err := s.Store.ReadyRuns(ctx, s.Agents.Names(), s.options.MaxRuns)
	if err != nil {
		return err
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	// Hand the slots out as they would be. A run that would get none stands only in its own principal's way.
	taken, takenBy := s.slots-1, maps.Clone(s.slotsOf)
	takenBy[principal]--
	waiting := 0
	for _, run := range ready {
		if s.active[run.ID] || time.Now().Before(s.failed[run.ID]) {
			continue
		}
		waiting++
		if run.Principal == principal || s.hasRoom(run.Principal, taken, takenBy[run.Principal]) {
			taken++
			takenBy[run.Principal]++
		}
	}
	s.queued = waiting + max(s.queued-assumed, 0)
	if !s.hasRoom(principal, taken, takenBy[principal]) {
		return ErrBusy
	}
	return nil
}

// Admit counts a principal's runs that another door drives among the scheduler's own, all or none, until leave is called.
// They must stop when the context that it returns ends, which it does when the time for draining is up.
func (s *Scheduler) Admit(ctx context.Context, principal string, runs int) (_ context.Context, leave func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	unhook, reserved := context.AfterFunc(s.driving, cancel), 0
	leave = func() {
		unhook()
		cancel()
		for range reserved {
			s.release(principal)
		}
	}
	for ; reserved < runs; reserved++ {
		if err := s.reserve(principal); err != nil {
			leave()
			return nil, nil, err
		}
	}
	return ctx, leave, nil
}
