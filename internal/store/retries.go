package store

import (
	"context"
	"errors"
	"time"

	"github.com/bridle/bridle/internal/core/event"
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

// endModelRetries is for a user who has spoken again: their turns that failed are not taken up unasked.
func (tx *Tx) endModelRetries(e event.Event, started *event.Started) error {
	const end = "UPDATE runs SET retry_ms = 0, ready = FALSE WHERE reason = $2 AND "
	if started.Turn > 1 {
		if err := tx.exec(end+unansweredIn, e.Conversation, event.ReasonModelError); err != nil {
			return err
		}
	}
	if e.Principal == "" {
		return nil
	}
	// Appending '' stops the planner from using runs_by_principal, and reading all of a principal's runs.
	return tx.exec(end+"retry_ms > 0 AND principal || '' = $1 AND agent = $3", e.Principal, event.ReasonModelError, started.Agent)
}

// HasLaterRunElsewhere reports whether a run's principal has since begun one with its agent, in another conversation.
func (r Reader) HasLaterRunElsewhere(ctx context.Context, run string) (bool, error) {
	return r.one(ctx, `SELECT later.id FROM runs own JOIN runs later ON later.principal = own.principal AND later.seq > own.seq
		WHERE own.id = $1 AND own.principal <> '' AND later.agent = own.agent AND later.conversation <> own.conversation LIMIT 1`,
		[]any{run}, new(string))
}
