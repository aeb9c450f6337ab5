package store_test

import (
	"testing"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

const day = 24 * time.Hour

func nothing(*store.Tx) error { return nil }

func TestAJumpThatProcessesLiveThroughMovesNoQuotaWindow(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		s.update(add("run_1", shopRun, charged("old", 100)))
		s.now = s.now.Add(2 * time.Hour)
		s.update(add("run_1", charged("new", 1)))
		first, second := s.open(store.WithJumps(store.Options{})), s.open(store.WithJumps(store.Options{}))
		for _, jump := range []time.Duration{day, -day, -3 * day, 3 * day} {
			s.now = s.now.Add(jump)
			for _, process := range []*store.Store{first, second, first} {
				testkit.Check(t, process.Update(store.Unsynced, nothing))
				testkit.Equal(t, s.usedAfter(s.now.Add(-time.Hour)), "1")
				testkit.Equal(t, s.usedAfter(s.now.Add(-3*time.Hour)), "101")
			}
		}
		s.now = s.now.Add(2 * time.Hour)
		s.update(add("run_1", charged("newest", 10)))
		testkit.Equal(t, s.usedAfter(s.now.Add(-time.Hour)), "10")
	})
}

func TestChargesFromAClockThatWasAheadCountForOneWindow(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		s.update(add("run_1", shopRun, charged("before", 100)))
		s.now = s.now.Add(day)
		s.update(add("run_1", charged("ahead", 1), charged("refunded", 2)))
		s.now = s.now.Add(-day + 30*time.Minute)
		s.update(nothing) // A denial charges nothing.
		testkit.Equal(t, s.usedAfter(s.now.Add(-time.Hour)), "103")
		s.update(add("run_1", charged("after", 10), failed("refunded")))
		testkit.Equal(t, s.usedAfter(s.now.Add(-time.Minute)), "11")
		s.now = s.now.Add(time.Hour)
		testkit.Equal(t, s.usedAfter(s.now.Add(-time.Hour)), "0")
	})
}

func TestSpendingFromAClockThatWasAheadStopsNoCommit(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		began := s.now
		for _, text := range []string{"1", "10", "-4"} { // No row of the ledger comes between them.
			amount, err := exact.ParseDecimal(text)
			testkit.Check(t, err)
			s.update(func(tx *store.Tx) error { return tx.Spend("shop", "agent", amount) })
			s.now = s.now.Add(time.Hour)
		}
		s.now = began
		s.update(nothing)
		for since, want := range map[time.Time]string{began.Add(-time.Minute): "7", began: "0"} {
			spent, err := s.Spent(t.Context(), "shop", "agent", since)
			testkit.Check(t, err)
			testkit.Equal(t, spent.String(), want)
		}
	})
}

func TestADeadDriversLeaseLapsesThoughTheClockWasSetBack(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		s.update(add("run_1", shopRun))
		lease := s.NewLease("run_1", func() {})
		s.update(func(tx *store.Tx) error { return tx.TakeLease(lease) })
		lease.StopRenewing()
		s.now = s.now.Add(-day)
		s.update(add("", &event.Unlocked{}))
		for wait, want := range map[time.Duration]bool{0: true, store.LeaseTime: false} {
			driven, err := s.IsDriven(t.Context(), "run_1", s.now.Add(wait))
			testkit.Check(t, err)
			testkit.Equal(t, driven, want)
		}
	})
}
