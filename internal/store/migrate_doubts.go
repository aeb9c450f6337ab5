package store

import (
	"database/sql"
	"errors"

	"github.com/bridle/bridle/internal/core/event"
)

// oldDoubt is a write that a store of format 1 or 2 has in doubt, or that was being sent when its process died.
type oldDoubt struct{ call, agent, conversation string }

// nameOldDoubts gives each doubt from before format 3 what a new one has: a name by which the same write is known,
// and, if it has no principal, the lock of its conversation in place of the one that all such writes shared.
func (tx *Tx) nameOldDoubts() error {
	scan := func(row *sql.Rows) (d oldDoubt, err error) {
		err = row.Scan(&d.call, &d.agent, &d.conversation)
		return d, err
	}
	doubts, err := collect(rows(tx.ctx, tx.Reader, scan, `SELECT call_id, agent, conversation FROM locks JOIN runs ON runs.id = locks.run
		WHERE status <> $1`, event.Waiting))
	if err != nil || len(doubts) == 0 {
		return err
	}
	if err := tx.loadKeysEarly(); err != nil {
		return err
	}
	for _, doubt := range doubts {
		if err := errors.Join(tx.rememberOldDoubt(doubt), tx.renameSharedLock(doubt)); err != nil {
			return err
		}
	}
	return nil
}

// loadKeysEarly is for an upgrade, whose tables no other connection sees yet.
func (tx *Tx) loadKeysEarly() error {
	header, err := tx.header(tx.ctx)
	if err != nil {
		return err
	}
	tx.store.chain.salt, tx.store.chain.key = header.Salt, header.Key
	keys, err := tx.store.loadKeys(tx.Reader)
	if err != nil {
		return err
	}
	tx.store.loaded.Store(keys)
	return nil
}

func (tx *Tx) rememberOldDoubt(doubt oldDoubt) error {
	events, err := tx.Events(tx.ctx, doubt.conversation, -1)
	if err != nil {
		return err
	}
	for _, e := range events {
		decision, ok := e.Body.(*event.Decided)
		if !ok || decision.Call != doubt.call || decision.Status != event.Running {
			continue
		}
		key, err := tx.lockKey(ArgumentsLock(doubt.agent, decision.Tool, decision.Args))
		if err != nil {
			return err
		}
		return tx.exec("INSERT INTO unsure_writes VALUES ($1, $2, $3, $4)", key, doubt.call, event.InDoubt, e.At.UnixMilli())
	}
	return nil
}

func (tx *Tx) renameSharedLock(doubt oldDoubt) error {
	shared, err := tx.lockKey(Lock{Kind: OwnLock})
	if err != nil {
		return err
	}
	own, err := tx.lockKey(Lock{Kind: OwnLock, Name: doubt.conversation})
	if err != nil {
		return err
	}
	return tx.exec("UPDATE locks SET name = $1 WHERE name = $2 AND call_id = $3", own, shared, doubt.call)
}
