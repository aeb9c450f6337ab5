package store

import (
	"context"
	"errors"
	"time"
)

// RetryAt has a stopped run made ready at that time, if it is a queued one. A zero time means never.
// The run's next change of state forgets it.
func (tx *Tx) RetryAt(run string, at time.Time) error {
	return tx.exec("UPDATE runs SET ready = FALSE, retry_ms = $1 WHERE id = $2 AND queued", max(at.UnixMilli(), 0), run)
}

// WakeDueRuns makes the runs ready whose time to be tried again has come.
func (s *Store) WakeDueRuns(ctx context.Context) error {
	const due = "retry_ms > 0 AND retry_ms <= $1"
	found, err := s.one(ctx, "SELECT id FROM runs WHERE "+due+" LIMIT 1", []any{s.Now().UnixMilli()}, new(string))
	if err != nil || !found { // An idle server takes no write lock.
		return err
	}
	return s.Update(Unsynced, func(tx *Tx) error {
		now := tx.now.UnixMilli()
		return errors.Join(tx.makeReady(due, now), tx.exec("UPDATE runs SET retry_ms = 0 WHERE "+due, now))
	})
}
