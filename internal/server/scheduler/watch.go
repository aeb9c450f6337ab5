package scheduler

import (
	"context"
	"errors"
	"time"

	"github.com/bridle/bridle/internal/store"
)

// ErrStoreSilent means that the database holds its connections open and does not answer.
var ErrStoreSilent = errors.New("the store does not answer; try again shortly")

const silentAfter = 5 * time.Second

// StoreError is why nothing should be asked of the store just now, or nil. Any other failure shows at once by itself.
func (s *Scheduler) StoreError() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.storeErr
}

func (s *Scheduler) watchLedger(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, silentAfter)
	defer cancel()
	status, err := s.Store.Watch(ctx)
	var storeErr error
	if errors.Is(err, store.ErrRotated) {
		storeErr = store.ErrRotated
	} else if err != nil && (errors.Is(ctx.Err(), context.DeadlineExceeded) || errors.Is(s.StoreError(), ErrStoreSilent)) {
		storeErr, err = ErrStoreSilent, ErrStoreSilent
	}
	s.mu.Lock()
	s.storeErr = storeErr
	s.mu.Unlock()
	if err == nil && status.Era != s.watched.Era {
		err = s.warnOfHeldRuns(ctx)
	}
	if err != nil {
		return err
	}
	if err := s.announceRows(ctx, s.watched, status); err != nil {
		return err
	}
	s.watched = status
	return s.announceDrafts(ctx)
}

func (s *Scheduler) warnOfHeldRuns(ctx context.Context) error {
	held, err := s.Store.HeldRuns(ctx)
	if held > 0 {
		s.options.Log.Warn("the store was restored, and runs are held until a person releases or cancels them; see `bridle help release`", "runs", held)
	}
	return err
}
