package gate

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/store"
)

// lockQueue has the writes of one process take turns at their locks, in the order in which they came. Each try at the
// store's locks is a commit, so a crowd there would take the store from everybody else. Only the write whose turn it
// is tries, and it has to poll only against other processes.
type lockQueue struct {
	mu      sync.Mutex
	taken   map[store.Lock]bool
	waiting []*waiter
}

type waiter struct {
	locks   []store.Lock
	granted chan struct{}
}

type lockWaitKey struct{}

// OnLockWait returns a context under which listener hears that a write waits for another of the same gate.
func OnLockWait(ctx context.Context, listener func()) context.Context {
	return context.WithValue(ctx, lockWaitKey{}, listener)
}

// try takes all of the locks or none.
func (q *lockQueue) try(locks []store.Lock) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.takeIfFree(locks)
}

// await takes all of the locks, and holds none while it waits. It reports false if patience or ctx runs out.
func (q *lockQueue) await(ctx context.Context, locks []store.Lock, patience time.Duration) bool {
	q.mu.Lock()
	if q.takeIfFree(locks) {
		q.mu.Unlock()
		return true
	}
	w := &waiter{locks, make(chan struct{})}
	q.waiting = append(q.waiting, w)
	q.mu.Unlock()

	if listener, ok := ctx.Value(lockWaitKey{}).(func()); ok {
		listener()
	}
	select {
	case <-w.granted:
	case <-time.After(patience):
	case <-ctx.Done():
	}

	q.mu.Lock()
	defer q.mu.Unlock()
	at := slices.Index(q.waiting, w)
	if at < 0 {
		return true
	}
	q.waiting = slices.Delete(q.waiting, at, at+1)
	return false
}

// release hands the locks to those who have waited longest.
func (q *lockQueue) release(locks []store.Lock) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, lock := range locks {
		delete(q.taken, lock)
	}
	q.waiting = slices.DeleteFunc(q.waiting, func(w *waiter) bool {
		granted := q.takeIfFree(w.locks)
		if granted {
			close(w.granted)
		}
		return granted
	})
}

func (q *lockQueue) takeIfFree(locks []store.Lock) bool {
	if slices.ContainsFunc(locks, func(lock store.Lock) bool { return q.taken[lock] }) {
		return false
	}
	if q.taken == nil {
		q.taken = map[store.Lock]bool{}
	}
	for _, lock := range locks {
		q.taken[lock] = true
	}
	return true
}
