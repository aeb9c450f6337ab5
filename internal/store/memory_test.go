package store_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

var errTakenBack = errors.New("taken back")

// crowd makes random changes to a few runs, locks and quotas, so that those which share a commit meet.
type crowd struct {
	*rand.Rand
	s      *suite
	leases []*store.Lease
	locks  []store.Lock
}

const crowdSize = 3

func newCrowd(s *suite) *crowd {
	c := &crowd{Rand: rand.New(rand.NewPCG(1, 2)), s: s}
	for i := range crowdSize {
		run := fmt.Sprint("run_", i)
		s.update(add(run, shopRun))
		c.leases = append(c.leases, s.NewLease(run, func() {}))
		s.t.Cleanup(c.leases[i].Release)
		c.locks = append(c.locks, store.Lock{Kind: store.OwnLock, Name: run}, store.Lock{Kind: store.WriteLock, Name: run})
	}
	return c
}

// read makes about half of the reads that there are.
func (c *crowd) read(r store.Reader) {
	ctx := context.Background()
	for _, lease := range c.leases {
		if c.IntN(2) == 0 {
			continue
		}
		_, _ = r.IsDriven(ctx, lease.Run(), c.s.now)
		_, _ = r.LastRowOf(ctx, lease.Run())
		_, _ = r.Standing(ctx, "ann", "")
		_, _ = r.IsPaused(ctx, "shop", "refund")
		_, _ = r.QuotaUsed(ctx, "shop", "daily", "ann", c.s.now.Add(time.Duration(1-c.IntN(20))*time.Second))
		_, _ = r.RunOfRequest(ctx, store.RequestKey{Key: lease.Run()})
		store.LockReads(c.locks[c.IntN(len(c.locks))], c.locks[c.IntN(len(c.locks))])(r)
		store.ChargeReads(lease.Run())(r)
		store.RefundReads(lease.Run() + "_c1")(r)
	}
}

func (c *crowd) change(tx *store.Tx) error {
	lease, lock := c.leases[c.IntN(crowdSize)], c.locks[c.IntN(len(c.locks))]
	run, call := lease.Run(), lease.Run()+"_c1"
	var err error
	switch c.IntN(13) {
	case 0:
		if free, err := tx.Evict(run); !free {
			return err
		}
		return tx.TakeLease(lease)
	case 1:
		return errors.Join(tx.RenewLease(lease), tx.EndLease(lease))
	case 2, 3, 4:
		_, err = tx.Lock(run, call, lock)
	case 5:
		return errors.Join(tx.UnlockOne(call, lock), tx.UnlockUnlessStarted(call))
	case 6:
		return add(run, &event.Decided{Call: call, Ruling: event.Ruling{Status: event.Running, Write: true}})(tx)
	case 7:
		return add(run, charged(call, 1+c.IntN(9)))(tx)
	case 8:
		return add(run, &event.Finished{Call: call, Status: event.Executed, Conduct: &event.Conduct{Change: 1 - c.IntN(4), Room: 5}})(tx)
	case 9:
		return add(run, failed(call))(tx)
	case 10:
		return add(run, &event.Resolved{Call: call}, &event.Paused{Agent: "shop", On: c.IntN(2) == 0})(tx)
	case 11:
		return c.endUnsure(tx, run, call)
	case 12:
		if earlier, err := tx.RunOfRequest(tx.Context(), store.RequestKey{Key: run}); earlier != "" || err != nil {
			return err
		}
		return tx.KeepRequest(store.RequestKey{Key: run}, run)
	}
	return err
}

// endUnsure first settles the call, since a write is remembered once.
func (c *crowd) endUnsure(tx *store.Tx, run, call string) error {
	if err := add(run, &event.Resolved{Call: call})(tx); err != nil {
		return err
	}
	if _, err := tx.Lock(run, call, c.locks[c.IntN(len(c.locks))], store.Lock{Kind: store.FactLock, Name: run}); err != nil {
		return err
	}
	c.read(tx.Reader)
	return add(run, &event.Finished{Call: call, Status: event.InDoubt})(tx)
}

func TestWhatACommitRemembersIsWhatTheDatabaseHas(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		c, compared := newCrowd(s), 0
		for range 60 {
			var works []func(*store.Tx) error
			for range 8 {
				works = append(works, func(tx *store.Tx) error {
					c.read(tx.Reader)
					if err := c.change(tx); err != nil || c.IntN(4) > 0 {
						return err
					}
					return errTakenBack
				})
				if c.IntN(2) == 0 {
					continue
				}
				works = append(works, func(tx *store.Tx) error {
					rows, err := tx.CheckMemory()
					if compared += rows; err != nil {
						t.Error(err)
					}
					return nil
				})
			}
			_, err := s.UpdateTogether(c.read, works...)
			testkit.Check(t, err)
			s.update(func(*store.Tx) error { // The heartbeat reads the clock under the same lock.
				s.now = s.now.Add(time.Duration(c.IntN(5)) * time.Second)
				return nil
			})
		}
		testkit.Equal(t, compared > 1000, true)
		testkit.Equal(t, s.verifiedRows() > 50, true)
	})
}

func TestAStatementThatFailsLateTakesItsWholeCommitWithIt(t *testing.T) {
	s := newSuite(t, testkit.Postgres(t))
	readsLate := func(tx *store.Tx) error {
		_, err := tx.IsPaused(tx.Context(), "shop", "refund")
		return err
	}
	for _, last := range []func(*store.Tx) error{add("run_2", shopRun), readsLate} {
		_, err := s.UpdateTogether(nil, readsLate, add("run_1", shopRun), add("run_1", shopRun), func(tx *store.Tx) error {
			_, _ = tx.FindRun(tx.Context(), "run_1")
			return last(tx)
		})
		testkit.Equal(t, err != nil, true)
		testkit.Equal(t, s.verifiedRows(), 0)
	}
	s.update(add("run_1", shopRun))
	testkit.Equal(t, s.verifiedRows(), 1)
}
