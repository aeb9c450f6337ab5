package store

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/core/event"
)

const (
	// LeaseTime is how long after its holder's last sign of life a lease can be taken away.
	LeaseTime = 7 * time.Second
	heartbeat = 1500 * time.Millisecond

	renewedAtOnce = 64
)

// ErrLeaseLost means that this process stalled for so long that another took its run away.
var ErrLeaseLost = errors.New("this process stalled and another took over its run; `bridle show` tells what became of it")

// Lease makes its holder the one driver of a run. A lapsed lease still holds until somebody evicts it.
type Lease struct {
	store       *Store
	run, holder string
	// revoke tells the holder to stop waiting for a model: the lease is gone, or the run was cancelled.
	revoke func()
}

// NewLease returns a lease that is not held until Tx.TakeLease. It must be released.
func (s *Store) NewLease(run string, revoke func()) *Lease {
	return &Lease{s, run, rand.Text(), revoke}
}

// TakeLease takes the lease. Evict must have found the run free.
func (tx *Tx) TakeLease(l *Lease) error {
	l.store.leases.add(l)
	return tx.exec("INSERT INTO leases (run, holder, expires_ms) VALUES ($1, $2, $3)", l.run, l.holder, tx.now.Add(LeaseTime).UnixMilli())
}

// RenewLease proves that the lease is still held, and extends it.
func (tx *Tx) RenewLease(l *Lease) error {
	changed, err := tx.change("UPDATE leases SET expires_ms = $1 WHERE run = $2 AND holder = $3",
		tx.now.Add(LeaseTime).UnixMilli(), l.run, l.holder)
	if err != nil {
		return err
	}
	if changed == 0 {
		return ErrLeaseLost
	}
	return nil
}

// VerifyLease proves that the lease is still held, and returns the last row of its run's conversation. It extends the
// lease only if the heartbeat is late, which spares most commits a write.
func (tx *Tx) VerifyLease(l *Lease, conversation string) (last int64, err error) {
	var expires int64
	held, err := tx.one(tx.ctx, `SELECT expires_ms, (SELECT coalesce(max(seq), -1) FROM events WHERE conversation = $3)
		FROM leases WHERE run = $1 AND holder = $2`, []any{l.run, l.holder, conversation}, &expires, &last)
	if err != nil {
		return 0, err
	}
	if !held {
		return 0, ErrLeaseLost
	}
	if expires < tx.now.Add(LeaseTime-2*heartbeat).UnixMilli() {
		return last, tx.RenewLease(l)
	}
	return last, nil
}

// Evict reports whether a run has no live driver. If so, a driver that was only asleep can record nothing more.
func (tx *Tx) Evict(run string) (free bool, err error) {
	driven, err := tx.IsDriven(tx.ctx, run, tx.now)
	if err != nil || driven {
		return false, err
	}
	return true, tx.deleteLease(run)
}

// IsDriven reports whether a run has a driver whose lease has not lapsed.
func (r Reader) IsDriven(ctx context.Context, run string, now time.Time) (bool, error) {
	var holder string
	return r.one(ctx, "SELECT holder FROM leases WHERE run = $1 AND expires_ms > $2", []any{run, now.UnixMilli()}, &holder)
}

func (tx *Tx) deleteLease(run string) error {
	return errors.Join(tx.exec("DELETE FROM leases WHERE run = $1", run),
		tx.exec("DELETE FROM locks WHERE run = $1 AND status = $2", run, event.Waiting))
}

// EndLease ends a lease that the transaction has proved. Once that is committed, StopRenewing takes the place of Release.
func (tx *Tx) EndLease(l *Lease) error { return tx.deleteLease(l.run) }

// StopRenewing stops renewing a lease that has been ended.
func (l *Lease) StopRenewing() { l.store.leases.remove(l) }

// Release gives the lease up. If that cannot be recorded, it lapses by itself.
func (l *Lease) Release() {
	if !l.store.leases.remove(l) {
		return
	}
	_ = l.store.Update(Unsynced, func(tx *Tx) error {
		if err := tx.RenewLease(l); err != nil {
			return err
		}
		return tx.deleteLease(l.run)
	})
}

// leaseKeeper renews all of a process's leases together, while there are any.
type leaseKeeper struct {
	mu      sync.Mutex
	held    map[*Lease]bool
	timer   *time.Timer
	stopped bool
}

func (k *leaseKeeper) add(l *Lease) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.held == nil {
		k.held = map[*Lease]bool{}
	}
	k.held[l] = true
	if k.timer == nil {
		k.timer = time.AfterFunc(heartbeat, l.store.renewAll)
	}
}

func (k *leaseKeeper) remove(l *Lease) (wasHeld bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	wasHeld = k.held[l]
	delete(k.held, l)
	return wasHeld
}

// due returns the leases to renew, and sets the next beat if there are any.
func (k *leaseKeeper) due() []*Lease {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.stopped || len(k.held) == 0 {
		k.timer = nil
		return nil
	}
	k.timer.Reset(heartbeat)
	return slices.Collect(maps.Keys(k.held))
}

func (k *leaseKeeper) stop() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.stopped = true
}

func (s *Store) renewAll() {
	leases := s.leases.due()
	if len(leases) == 0 {
		return
	}
	// A beat that fails is made up for by the next, and each commit of a driver proves its lease anyway.
	_ = s.submit(&update{urgent: true, work: func(tx *Tx) error {
		for some := range slices.Chunk(leases, renewedAtOnce) {
			if err := tx.renewTogether(some); err != nil {
				return err
			}
		}
		return nil
	}})
}

// renewTogether extends leases in one statement, and revokes those that are lost or whose runs were cancelled.
func (tx *Tx) renewTogether(leases []*Lease) error {
	args := []any{tx.now.Add(LeaseTime).UnixMilli(), event.ReasonCancelled}
	for i := range renewedAtOnce { // The last lease fills the spare places, so that there is one statement to prepare.
		args = append(args, leases[min(i, len(leases)-1)].holder)
	}
	wanted, err := collect(rows(tx.ctx, tx.Reader, scanOne[string], `UPDATE leases SET expires_ms = $1 WHERE holder IN (`+placeholders(3, len(args))+`)
		RETURNING CASE WHEN (SELECT reason FROM runs WHERE id = run) = $2 THEN '' ELSE holder END`, args...))
	if err != nil {
		return err
	}
	for _, l := range leases {
		if !slices.Contains(wanted, l.holder) {
			l.revoke()
		}
	}
	return nil
}
