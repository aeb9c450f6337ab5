package store_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestRunsAreFilteredAndPaged(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		for i, reason := range []event.Reason{event.ReasonStepLimit, event.ReasonAnswered, event.ReasonApproval} {
			s.update(add(fmt.Sprint("run_", i), shopRun, &event.Stopped{Reason: reason}))
		}
		filter := store.RunFilter{State: event.StateBlocked, Principal: "ann", Limit: 1}
		for _, want := range []string{"run_2", "run_0"} {
			page, err := s.Runs(t.Context(), filter)
			testkit.Check(t, err)
			testkit.Equal(t, page[0].ID, want)
			filter.Before = page[0].Seq
		}
		_, err := s.FindRun(t.Context(), "run_9")
		testkit.Is(t, err, store.ErrNotFound)
	})
}

func TestARequestIsListedUntilAnsweredCancelledOrDue(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		open := func() int {
			entries, err := s.OpenApprovals(t.Context(), nil, -1, 10)
			testkit.Check(t, err)
			return len(entries)
		}
		for _, id := range []string{"1", "2", "3"} {
			s.update(add(id, shopRun, &event.Decided{Opens: id, Expires: s.now.Add(time.Hour)}))
		}
		s.update(add("1", &event.Reviewed{Approval: "1", Answer: event.Endorse}))
		testkit.Equal(t, open(), 3)
		s.update(add("1", &event.Reviewed{Approval: "1", Answer: event.Approve}))
		s.update(add("2", &event.Stopped{Reason: event.ReasonCancelled}))
		testkit.Equal(t, open(), 1)
		s.now = s.now.Add(time.Hour)
		testkit.Equal(t, open(), 0)
	})
}

func TestAPauseCoversAToolOrAnAgent(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		for _, c := range []struct {
			change       event.Paused
			refund, mail bool
		}{
			{event.Paused{Agent: "other", On: true}, false, false},
			{event.Paused{Agent: "shop", Tool: "refund", On: true}, true, false},
			{event.Paused{Agent: "shop", On: true}, true, true},
			{event.Paused{Agent: "shop", Tool: "mail"}, true, true},
			{event.Paused{Agent: "shop"}, false, false},
		} {
			s.update(add("", &c.change))
			for tool, want := range map[string]bool{"refund": c.refund, "mail": c.mail} {
				paused, err := s.IsPaused(t.Context(), "shop", tool)
				testkit.Check(t, err)
				testkit.Equal(t, paused, want)
			}
		}
	})
}

func TestALapsedLeaseLosesItsRunAndOnlyTheLocksOfWritesNotStarted(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		lock := func(name, run, call string) (holder string) {
			s.update(func(tx *store.Tx) error {
				other, err := tx.Lock(run, call, store.Lock{Kind: store.OwnLock, Name: name})
				if holder = call; other != nil {
					holder = other.Call
				}
				return err
			})
			return holder
		}
		evict := func() (free bool) {
			s.update(func(tx *store.Tx) (err error) { free, err = tx.Evict("run_1"); return err })
			return free
		}
		start := func(call string) func(*store.Tx) error {
			return add("run_1", &event.Decided{Call: call, Ruling: event.Ruling{Status: event.Running, Write: true}})
		}
		lease := s.NewLease("run_1", func() {})
		s.update(func(tx *store.Tx) error { return tx.TakeLease(lease) })
		lock("a", "run_1", "deciding")
		lock("b", "run_1", "started")
		s.update(start("started"))
		testkit.Equal(t, evict(), false)
		testkit.Equal(t, lock("a", "run_2", "other"), "deciding")

		s.update(func(*store.Tx) error { s.now = s.now.Add(store.LeaseTime); return nil })
		testkit.Equal(t, evict(), true)
		testkit.Is(t, s.Update(store.Unsynced, func(tx *store.Tx) error { return tx.RenewLease(lease) }), store.ErrLeaseLost)
		testkit.Equal(t, lock("a", "run_2", "other"), "other")
		testkit.Equal(t, lock("b", "run_2", "another"), "started")
		if s.Update(store.Synced, start("deciding")) == nil {
			t.Error("a write started without its lock")
		}
	})
}
