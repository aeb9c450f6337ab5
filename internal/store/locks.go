package store

import (
	"errors"

	"github.com/bridle/bridle/internal/core/event"
)

// LockKind says what a lock is on. Each kind has names of its own.
type LockKind string

// The kinds.
const (
	// OwnLock is a write's `lock`, or else its principal or conversation. A write in doubt keeps it, and no other.
	OwnLock LockKind = "lock"
	// FactLock is a read that gives a write a fact.
	FactLock LockKind = "fact"
	// WriteLock is something by which two writes are the same write.
	WriteLock LockKind = "write"
)

// Lock names what a write holds.
type Lock struct {
	Kind LockKind
	Name string
}

// Holder is the call that has a lock.
type Holder struct {
	Run, Call string
	// Status is Waiting while the call is being decided, then Running, and perhaps InDoubt.
	Status event.Status
}

// lockKey stands for a name, which can be personal and of any length.
func (r Reader) lockKey(lock Lock) (string, error) { return r.pseudonym(string(lock.Kind), lock.Name) }

// HolderOf returns nil for a lock that is free.
func (tx *Tx) HolderOf(lock Lock) (*Holder, error) {
	key, err := tx.lockKey(lock)
	if err != nil {
		return nil, err
	}
	var holder Holder
	held, err := tx.one(tx.ctx, "SELECT run, call_id, status FROM locks WHERE name = $1", []any{key}, &holder.Run, &holder.Call, &holder.Status)
	if err != nil || !held {
		return nil, err
	}
	return &holder, nil
}

// Lock takes all the locks for a call, or takes none and returns another call that has one of them.
// They last until the call has ended or is refused, or its run's lease ends before it has started.
func (tx *Tx) Lock(run, call string, locks ...Lock) (other *Holder, err error) {
	var free []Lock
	for _, lock := range locks {
		holder, err := tx.HolderOf(lock)
		if err != nil {
			return nil, err
		}
		if holder == nil {
			free = append(free, lock)
		} else if holder.Call != call {
			return holder, nil
		}
	}
	for _, lock := range free {
		key, err := tx.lockKey(lock)
		if err != nil {
			return nil, err
		}
		if err := tx.exec("INSERT INTO locks VALUES ($1, $2, $3, $4, $5)", key, run, call, event.Waiting, lock.Kind); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// Unlock frees all that a call has.
func (tx *Tx) Unlock(call string) error { return tx.exec("DELETE FROM locks WHERE call_id = $1", call) }

// UnlockUnlessStarted frees all that a call has, if it is still being decided.
func (tx *Tx) UnlockUnlessStarted(call string) error {
	return tx.exec("DELETE FROM locks WHERE call_id = $1 AND status = $2", call, event.Waiting)
}

// UnlockOne frees one lock, if the call has it.
func (tx *Tx) UnlockOne(call string, lock Lock) error {
	key, err := tx.lockKey(lock)
	if err != nil {
		return err
	}
	return tx.exec("DELETE FROM locks WHERE call_id = $1 AND name = $2", call, key)
}

func (tx *Tx) markLocksRunning(call string) error {
	changed, err := tx.change("UPDATE locks SET status = $1 WHERE call_id = $2", event.Running, call)
	if err == nil && changed == 0 {
		return errors.New("a write cannot start without its lock")
	}
	return err
}

func (tx *Tx) markLocksInDoubt(call string) error {
	return errors.Join(tx.exec("DELETE FROM locks WHERE call_id = $1 AND kind <> $2", call, OwnLock),
		tx.exec("UPDATE locks SET status = $1 WHERE call_id = $2", event.InDoubt, call))
}
