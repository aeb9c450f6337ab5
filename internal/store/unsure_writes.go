package store

import (
	"errors"
	"time"

	"github.com/bridle/bridle/internal/event"
)

// repeatWindow is how long a write that was accepted, or may have acted, is remembered. One in doubt is until it is settled.
const repeatWindow = 24 * time.Hour

// EarlierWrite returns an unsure write that held one of these locks: one in doubt, or else the latest. It may be nil.
func (tx *Tx) EarlierWrite(locks []Lock) (*event.EarlierWrite, error) {
	args := []any{event.InDoubt, tx.now.Add(-repeatWindow).UnixMilli()}
	for _, lock := range locks {
		key, err := tx.lockKey(lock)
		if err != nil {
			return nil, err
		}
		args = append(args, key)
	}
	var earlier event.EarlierWrite
	found, err := tx.one(tx.ctx, `SELECT call_id, status FROM unsure_writes WHERE (status = $1 OR at_ms > $2)
		AND name IN (`+placeholders(3, len(args))+`) ORDER BY status = $1 DESC, at_ms DESC, call_id LIMIT 1`, args, &earlier.Call, &earlier.Status)
	if err != nil || !found {
		return nil, err
	}
	return &earlier, nil
}

// rememberUnsure comes before the write's locks are freed. A write that is sent again has been remembered already.
func (tx *Tx) rememberUnsure(call string, status event.Status) error {
	now := tx.now.UnixMilli()
	return errors.Join(
		tx.exec("DELETE FROM unsure_writes WHERE at_ms <= $1 AND status <> $2", now-repeatWindow.Milliseconds(), event.InDoubt),
		tx.exec("INSERT INTO unsure_writes SELECT name, call_id, status, 0 FROM locks WHERE call_id = $1 AND kind = $2", call, WriteLock),
		tx.exec("UPDATE unsure_writes SET status = $1, at_ms = $2 WHERE call_id = $3", status, now, call))
}

func (tx *Tx) forgetUnsure(call string) error {
	return tx.exec("DELETE FROM unsure_writes WHERE call_id = $1", call)
}
