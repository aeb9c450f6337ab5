package store

import (
	"context"
	"time"
)

// NoteUnguarded says that a server has an agent without a guards file, and counts as alive for that much longer.
func (s *Store) NoteUnguarded(agent string, span time.Duration) error {
	return s.Update(Unsynced, func(tx *Tx) error {
		return tx.exec("INSERT INTO unguarded_servers VALUES ($1, $2) ON CONFLICT (agent) DO UPDATE SET until_ms = excluded.until_ms",
			agent, tx.now.Add(span).UnixMilli())
	})
}

// UnguardedUntil is when the last such server stopped counting as alive, or will. It is long ago if there was none.
func (r Reader) UnguardedUntil(ctx context.Context, agent string) (time.Time, error) {
	var until int64
	_, err := r.one(ctx, "SELECT until_ms FROM unguarded_servers WHERE agent = $1", []any{agent}, &until)
	return time.UnixMilli(until), err
}
