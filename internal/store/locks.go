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
	kind   LockKind
}

// lockKey stands for a name, which can be personal and of any length.
func (r Reader) lockKey(lock Lock) (string, error) { return r.pseudonym(string(lock.Kind), lock.Name) }

var lockRows = &lookup[Holder]{[]string{"locks"}, "SELECT run, call_id, status, kind FROM locks WHERE name = $1",
	func(h *Holder) []any { return []any{&h.Run, &h.Call, &h.Status, &h.kind} }}

// HolderOf returns nil for a lock that is free.
func (tx *Tx) HolderOf(lock Lock) (*Holder, error) {
	key, err := tx.lockKey(lock)
	if err != nil {
		return nil, err
	}
	return lockRows.find(tx.ctx, tx.Reader, lookupKey{key})
}

// LockReads announces that an update takes or looks at these locks, and asks for earlier writes under their names.
func LockReads(locks ...Lock) Reads {
	return func(r Reader) {
		for _, lock := range locks {
			key, _ := r.lockKey(lock) // The update meets any failure again.
			lockRows.announce(r, lookupKey{key})
			if lock.Kind == WriteLock {
				unsureRows.announce(r, lookupKey{key})
			}
		}
	}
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
		lockRows.set(tx, lookupKey{key}, &Holder{run, call, event.Waiting, lock.Kind})
		if err := tx.execKnown("INSERT INTO locks VALUES ($1, $2, $3, $4, $5)", key, run, call, event.Waiting, lock.Kind); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// Unlock frees all that a call has.
func (tx *Tx) Unlock(call string) error {
	return tx.unlockWhere(func(h *Holder) bool { return h.Call == call }, "call_id = $1", call)
}

// UnlockUnlessStarted frees all that a call has, if it is still being decided.
func (tx *Tx) UnlockUnlessStarted(call string) error {
	return tx.unlockWhere(func(h *Holder) bool { return h.Call == call && h.Status == event.Waiting },
		"call_id = $1 AND status = $2", call, event.Waiting)
}

// unlockUnstartedOf frees what the calls of a run have that are still being decided.
func (tx *Tx) unlockUnstartedOf(run string) error {
	return tx.unlockWhere(func(h *Holder) bool { return h.Run == run && h.Status == event.Waiting },
		"run = $1 AND status = $2", run, event.Waiting)
}

// UnlockOne frees one lock, if the call has it.
func (tx *Tx) UnlockOne(call string, lock Lock) error {
	key, err := tx.lockKey(lock)
	if err != nil {
		return err
	}
	if holder, _ := lockRows.recall(tx, lookupKey{key}); holder != nil && holder.Call == call {
		lockRows.set(tx, lookupKey{key}, nil)
	}
	return tx.execKnown("DELETE FROM locks WHERE call_id = $1 AND name = $2", call, key)
}

// unlockWhere takes one condition twice: for the rows that the commit remembers, and for the database.
func (tx *Tx) unlockWhere(isFreed func(*Holder) bool, condition string, args ...any) error {
	for key, holder := range lockRows.remembered(tx) {
		if holder != nil && isFreed(holder) {
			lockRows.set(tx, key, nil)
		}
	}
	return tx.execKnown("DELETE FROM locks WHERE "+condition, args...)
}

const markLocks = "UPDATE locks SET status = $1 WHERE call_id = $2"

// noteLockStatus reports whether the commit knows the call to have a lock.
func (tx *Tx) noteLockStatus(call string, status event.Status) (hasLock bool) {
	for key, holder := range lockRows.remembered(tx) {
		if holder != nil && holder.Call == call {
			lockRows.set(tx, key, &Holder{holder.Run, call, status, holder.kind})
			hasLock = true
		}
	}
	return hasLock
}

func (tx *Tx) markLocksRunning(call string) error {
	if tx.noteLockStatus(call, event.Running) {
		return tx.execKnown(markLocks, event.Running, call)
	}
	changed, err := tx.change(markLocks, event.Running, call)
	if err == nil && changed == 0 {
		return errors.New("a write cannot start without its lock")
	}
	return err
}

func (tx *Tx) markLocksInDoubt(call string) error {
	err := tx.unlockWhere(func(h *Holder) bool { return h.Call == call && h.kind != OwnLock }, "call_id = $1 AND kind <> $2", call, OwnLock)
	tx.noteLockStatus(call, event.InDoubt)
	return errors.Join(err, tx.execKnown(markLocks, event.InDoubt, call))
}
