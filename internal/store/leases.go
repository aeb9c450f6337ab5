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

// leaseRow is a lease as the store has it.
type leaseRow struct {
	holder    string
	expiresMS int64
}

var leaseRows = &lookup[leaseRow]{[]string{"leases"}, "SELECT holder, expires_ms FROM leases WHERE run = $1",
	func(row *leaseRow) []any { return []any{&row.holder, &row.expiresMS} }}

// Run is the run that the lease is for.
func (l *Lease) Run() string { return l.run }

// NewLease returns a lease that is not held until Tx.TakeLease. It must be released.
func (s *Store) NewLease(run string, revoke func()) *Lease {
	return &Lease{s, run, rand.Text(), revoke}
}

// TakeLease takes the lease. Evict must have found the run free.
func (tx *Tx) TakeLease(l *Lease) error {
	l.store.leases.add(l)
	return tx.execKnown("INSERT INTO leases (run, holder, expires_ms) VALUES ($1, $2, $3)", l.run, l.holder, tx.noteRenewed(l))
}

// noteRenewed returns when a lease that is being taken or renewed expires.
func (tx *Tx) noteRenewed(l *Lease) int64 {
	row := &leaseRow{l.holder, tx.now.Add(LeaseTime).UnixMilli()}
	leaseRows.set(tx, lookupKey{l.run}, row)
	return row.expiresMS
}

// RenewLease proves that the lease is still held, and extends it.
func (tx *Tx) RenewLease(l *Lease) error { return tx.keepLease(l, LeaseTime) }

// VerifyLease proves that the lease is still held. It extends it only if the heartbeat is late, which spares most commits a write.
func (tx *Tx) VerifyLease(l *Lease) error { return tx.keepLease(l, LeaseTime-2*heartbeat) }

// keepLease renews a lease that is held, unless it still has that long to go.
func (tx *Tx) keepLease(l *Lease, enough time.Duration) error {
	row, err := leaseRows.find(tx.ctx, tx.Reader, lookupKey{l.run})
	switch {
	case err != nil:
		return err
	case row == nil || row.holder != l.holder:
		return ErrLeaseLost
	case row.expiresMS >= tx.now.Add(enough).UnixMilli():
		return nil
	}
	return tx.execKnown("UPDATE leases SET expires_ms = $1 WHERE run = $2", tx.noteRenewed(l), l.run)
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
	row, err := leaseRows.find(ctx, r, lookupKey{run})
	return row != nil && row.expiresMS > now.UnixMilli(), err
}

func (tx *Tx) deleteLease(run string) error {
	leaseRows.set(tx, lookupKey{run}, nil)
	return errors.Join(tx.execKnown("DELETE FROM leases WHERE run = $1", run), tx.unlockUnstartedOf(run))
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
		if err := tx.VerifyLease(l); err != nil {
			return err
		}
		return tx.deleteLease(l.run)
	}, func(r Reader) { leaseRows.announce(r, lookupKey{l.run}) })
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
	for _, l := range leases {
		if row, _ := leaseRows.recall(tx, lookupKey{l.run}); row != nil && row.holder == l.holder {
			tx.noteRenewed(l)
		}
	}
	return tx.conn.sendQuery(tx.ctx, func(rows rowSource) error {
		wanted, err := scanAll(rows, oneColumn[string])
		if err != nil {
			return err
		}
		for _, l := range leases {
			if !slices.Contains(wanted, l.holder) {
				l.revoke()
			}
		}
		return nil
	}, `UPDATE leases SET expires_ms = $1 WHERE holder IN (`+placeholders(3, len(args))+`)
		RETURNING CASE WHEN (SELECT reason FROM runs WHERE id = run) = $2 THEN '' ELSE holder END`, args...)
}
