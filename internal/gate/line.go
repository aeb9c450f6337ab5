package gate

import (
	"context"
	"sync"
	"time"
)

// lines has one call at a time try for each lock, in the order in which they came. Every try is a commit, so a crowd at
// one lock would take the store from everybody else. A call stays at the front while it holds the lock, so the next
// takes over at once, and polls only against other processes.
type lines struct {
	mu     sync.Mutex
	byName map[string]*line
}

type line struct {
	front  chan struct{}
	length int
}

// join returns at the front of the line, or when patience or ctx runs out.
func (l *lines) join(ctx context.Context, name string, patience time.Duration) (leave func()) {
	l.mu.Lock()
	own := l.byName[name]
	if own == nil {
		own = &line{front: make(chan struct{}, 1)}
		l.byName[name] = own
	}
	own.length++
	l.mu.Unlock()

	atFront := false
	select {
	case own.front <- struct{}{}:
		atFront = true
	case <-time.After(patience):
	case <-ctx.Done():
	}
	return func() {
		if atFront {
			<-own.front
		}
		l.mu.Lock()
		defer l.mu.Unlock()
		if own.length--; own.length == 0 {
			delete(l.byName, name)
		}
	}
}
