package scheduler

import (
	"context"
)

// hasRoom lets a principal have a slot only while more are free than they have, so that one alone takes at most half.
// Callers with no principal may be many, so they can have more, but leave a quarter for those who have one.
func (s *Scheduler) hasRoom(principal string) bool {
	free := s.options.MaxRuns - s.slots
	if principal == "" {
		return free > s.options.MaxRuns/4
	}
	return s.slotsOf[principal] < free
}

func (s *Scheduler) reserve(principal string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.draining:
		return ErrDraining
	case s.storeErr != nil:
		return s.storeErr
	case !s.hasRoom(principal):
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
