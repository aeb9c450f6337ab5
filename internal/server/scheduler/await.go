package scheduler

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Await returns when a run has ended or blocked, or nothing is going to drive it.
func (s *Scheduler) Await(ctx context.Context, id string) error {
	w, leave := s.waiters.add(id)
	defer leave()
	for wait := pollInterval / 10; ; wait = min(2*wait, pollInterval) {
		s.mu.Lock()
		here, draining := s.active[id], s.draining
		s.mu.Unlock()
		var later <-chan time.Time
		if !here {
			if w.hasEnded.Load() {
				return nil
			}
			if moving, err := s.Store.IsMoving(ctx, id); !moving || draining {
				return err
			}
			later = time.After(wait)
		}
		select {
		case <-w.woken:
		case <-later:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// waiters are told when a run's driver here has ended, which may not have begun when they came.
type waiters struct {
	mu    sync.Mutex
	byRun map[string][]*waiter
}

type waiter struct {
	woken chan struct{}
	// hasEnded spares asking the store about a run that has come to its end here.
	hasEnded atomic.Bool
}

func (w *waiters) add(id string) (own *waiter, leave func()) {
	own = &waiter{woken: make(chan struct{}, 1)}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.byRun[id] = append(w.byRun[id], own)
	return own, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.byRun[id] = slices.DeleteFunc(w.byRun[id], func(other *waiter) bool { return other == own })
		if len(w.byRun[id]) == 0 {
			delete(w.byRun, id)
		}
	}
}

func (w *waiters) wake(id string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, waiter := range w.byRun[id] {
		signal(waiter.woken)
	}
}

func (w *waiters) noteEnded(id string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, waiter := range w.byRun[id] {
		waiter.hasEnded.Store(true)
	}
}
