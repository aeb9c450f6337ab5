package trial

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
)

// concurrentTurn is one of several turns that are taken at once.
type concurrentTurn struct {
	// arrived closes when its first write has passed the gate, which then waits for released.
	arrived, released, ended chan struct{}
	// waits is told when it has to wait for a lock of another turn.
	waits chan struct{}
}

// takeConcurrently takes turns at once, in their worst order: each is paused with its first write about to land until the others have
// passed the gate too, or wait for its locks. So a missing lock shows every time, and not by luck.
func (s *Trial) takeConcurrently(ctx context.Context, turns []plan.Turn) ([]*fold.Run, error) {
	runs, errs := make([]*fold.Run, len(turns)), make([]error, len(turns))
	var paused []*concurrentTurn
	var group sync.WaitGroup
	for i, turn := range turns {
		if i > 0 && slices.ContainsFunc(s.Agent.Tools, locksByTheClock) { // Only a clock that stands still gives two calls one time.
			s.World.Wait(time.Millisecond)
		}
		c := s.conversationOf(turn)
		r := &concurrentTurn{make(chan struct{}), make(chan struct{}), make(chan struct{}), make(chan struct{}, 1)}
		c.BeforeWrite = sync.OnceFunc(func() {
			close(r.arrived)
			<-r.released
		})
		group.Go(func() {
			defer close(r.ended)
			runs[i], errs[i] = s.drive(gate.OnLockWait(ctx, r.noteWait), c, turn)
			c.BeforeWrite = nil
		})
		paused = r.advance(paused)
	}
	release(paused)
	group.Wait()
	return runs, errors.Join(errs...)
}

func (r *concurrentTurn) noteWait() {
	select {
	case r.waits <- struct{}{}:
	default:
	}
}

// advance returns the turns that are paused once this one has got as far as it may.
func (r *concurrentTurn) advance(paused []*concurrentTurn) []*concurrentTurn {
	for {
		select {
		case <-r.waits:
			release(paused)
			paused = nil
		case <-r.arrived:
			return append(paused, r)
		case <-r.ended:
			return paused
		}
	}
}

// release lets turns go on one at a time, each until it ends or needs a lock of another.
func release(paused []*concurrentTurn) {
	for _, r := range paused {
		close(r.released)
		select {
		case <-r.ended:
		case <-r.waits:
		}
	}
}

func locksByTheClock(t *agent.Tool) bool { return t.Lock != nil && t.Lock.Uses(expr.Now) }
