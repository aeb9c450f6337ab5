package store

import (
	"errors"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// repeatWindow is how long a write that was accepted, or may have acted, is remembered. One in doubt is until it is settled.
const repeatWindow = 24 * time.Hour

// settledWrite is the status of an unsure write that has since been found to have happened.
const settledWrite = "settled"

// ArgumentsLock names a write by its final arguments, and by whatever else it sends.
func ArgumentsLock(agent, tool string, args exact.Value, sent ...string) Lock {
	return Lock{Kind: WriteLock, Name: strings.Join(append([]string{agent, tool, "args", args.Canonical()}, sent...), " ")}
}

var unsureRows = exists("unsure_writes", "SELECT 1 FROM unsure_writes WHERE name = $1 LIMIT 1")

// EarlierWrite returns an unsure write that held one of the same locks, or else one of the similar ones. It may be nil.
func (tx *Tx) EarlierWrite(same, similar []Lock) (*event.EarlierWrite, error) {
	earlier, err := tx.unsureWrite(same)
	if err != nil || earlier != nil || len(similar) == 0 {
		return earlier, err
	}
	earlier, err = tx.unsureWrite(similar)
	if earlier != nil {
		earlier.Similar = true
	}
	return earlier, err
}

// unsureWrite returns one that held one of these locks: one in doubt, or else the latest.
func (tx *Tx) unsureWrite(locks []Lock) (*event.EarlierWrite, error) {
	names, err := tx.namesOfUnsure(locks)
	if err != nil || len(names) == 0 {
		return nil, err
	}
	args := append([]any{event.InDoubt, tx.now.Add(-repeatWindow).UnixMilli(), settledWrite}, names...)
	var earlier event.EarlierWrite
	found, err := tx.one(tx.ctx, `SELECT call_id, status FROM unsure_writes WHERE (status = $1 OR at_ms > $2) AND status <> $3
		AND name IN (`+placeholders(4, len(args))+`) ORDER BY status = $1 DESC, at_ms DESC, call_id LIMIT 1`, args, &earlier.Call, &earlier.Status)
	if err != nil || !found {
		return nil, err
	}
	return &earlier, nil
}

// CountSettledWrites counts the writes that held one of these locks, were unsure, and were found within a day to have happened.
func (tx *Tx) CountSettledWrites(locks []Lock) (count int, err error) {
	names, err := tx.namesOfUnsure(locks)
	if err != nil || len(names) == 0 {
		return 0, err
	}
	args := append([]any{settledWrite, tx.now.Add(-repeatWindow).UnixMilli()}, names...)
	_, err = tx.one(tx.ctx, "SELECT count(*) FROM unsure_writes WHERE status = $1 AND at_ms > $2 AND name IN ("+placeholders(3, len(args))+")",
		args, &count)
	return count, err
}

// namesOfUnsure returns the keys of those locks under which a write is remembered. Most writes have none.
func (tx *Tx) namesOfUnsure(locks []Lock) (names []any, err error) {
	for _, lock := range locks {
		key, err := tx.lockKey(lock)
		if err != nil {
			return nil, err
		}
		row, err := unsureRows.find(tx.ctx, tx.Reader, lookupKey{key})
		if err != nil {
			return nil, err
		}
		if row != nil {
			names = append(names, key)
		}
	}
	return names, nil
}

// rememberUnsure comes before the write's locks are freed. A write that is sent again has been remembered already.
func (tx *Tx) rememberUnsure(call string, status event.Status) error {
	for key := range unsureRows.remembered(tx) {
		if holder, isKnown := lockRows.recall(tx, key); !isKnown || (holder != nil && holder.Call == call) {
			unsureRows.forget(tx, key)
		}
	}
	now := tx.now.UnixMilli()
	return errors.Join(
		tx.deleteUnsure("at_ms <= $1 AND status <> $2", now-repeatWindow.Milliseconds(), event.InDoubt),
		tx.execKnown("INSERT INTO unsure_writes SELECT name, call_id, status, 0 FROM locks WHERE call_id = $1 AND kind = $2", call, WriteLock),
		tx.markUnsure(call, status))
}

// markUnsure changes nothing for a write that was never unsure.
func (tx *Tx) markUnsure(call string, status event.Status) error {
	return tx.execKnown("UPDATE unsure_writes SET status = $1, at_ms = $2 WHERE call_id = $3", status, tx.now.UnixMilli(), call)
}

func (tx *Tx) deleteUnsure(condition string, args ...any) error {
	for key, row := range unsureRows.remembered(tx) {
		if row != nil {
			unsureRows.forget(tx, key)
		}
	}
	return tx.execKnown("DELETE FROM unsure_writes WHERE "+condition, args...)
}
