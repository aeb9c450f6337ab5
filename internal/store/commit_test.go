package store_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestUpdatesMakeOneChainAndThoseThatFailLeaveNoTrace(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		handles := []*store.Store{s.Store, s.open(store.Options{})}
		var group sync.WaitGroup
		for i := range 60 {
			group.Go(func() {
				err := handles[i%2].Update(i%5 == 0, func(tx *store.Tx) error {
					err := add(fmt.Sprint("run_", i), shopRun)(tx)
					switch i % 6 {
					case 1:
						panic("a bug")
					case 4: // The read sends the update's statements to PostgreSQL before it fails.
						_, err = tx.LastSeq(tx.Context())
						return errors.Join(err, errors.New("second thoughts"))
					}
					return errors.Join(err, map[int]error{2: errors.New("second thoughts")}[i%3])
				})
				testkit.Equal(t, err == nil, i%3 == 0)
			})
		}
		group.Wait()
		testkit.Equal(t, s.verifiedRows(), 20)
		runs, err := s.Runs(t.Context(), store.RunFilter{Limit: 100})
		testkit.Check(t, err)
		testkit.Equal(t, len(runs), 20)
	})
}

func TestAHandleGoesOnAfterACommitFails(t *testing.T) {
	for after, rows := range map[bool]int64{false: 1, true: 2} {
		onEachDatabase(t, func(t *testing.T, s *suite) {
			failure := errors.New("disk full")
			flaky := s.open(store.Options{Commit: func(_ store.Durability, commit func() error) error {
				if failure == nil || after {
					return errors.Join(commit(), failure)
				}
				return failure
			}})
			testkit.Is(t, flaky.Update(store.Synced, add("run_1", shopRun)), store.ErrCommit)
			failure = nil
			testkit.Check(t, flaky.Update(store.Synced, add("run_2", shopRun)))
			testkit.Equal(t, s.verifiedRows(), rows)
		})
	}
}

func TestEventsAreReadBackByConversation(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		s.update(add("run_1", shopRun))
		s.update(add("run_2", shopRun))
		s.update(add("run_1", &event.Stopped{Reason: event.ReasonAnswered, Detail: "<é\x00>"}))
		events, err := s.Events(t.Context(), "run_1", 0)
		testkit.Check(t, err)
		testkit.Equal(t, len(events), 1)
		testkit.Equal(t, events[0].At.Equal(s.now), true)
		testkit.Equal(t, events[0].Body.(*event.Stopped).Detail, "<é\x00>")
	})
}

func TestAPolicyIsRecordedOnce(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		for _, digest := range []string{"a", "a", "b"} {
			s.update(func(tx *store.Tx) error { return tx.RecordPolicy(&event.Policy{Digest: digest, Agent: "shop"}) })
		}
		testkit.Equal(t, s.verifiedRows(), 2)
		agents, err := s.AgentNames(t.Context())
		testkit.Check(t, err)
		testkit.Equal(t, len(agents), 1)
		testkit.Equal(t, agents[0], "shop")
	})
}

func TestSlowExportsLeaveReadersForEverythingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSuite(t, databases["sqlite"](t))
		downloaded := make(chan struct{})
		var group sync.WaitGroup
		for range 20 {
			group.Go(func() {
				testkit.Check(t, s.Snapshot(t.Context(), func(ledger.Source) error { <-downloaded; return nil }))
			})
		}
		synctest.Wait()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := s.Watch(ctx)
		close(downloaded)
		group.Wait()
		testkit.Check(t, err)
	})
}

func TestAnUpdateThatIgnoresARefusedStatementIsNotRecorded(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		err := s.Update(store.Unsynced, func(tx *store.Tx) error {
			_ = add("run_1", shopRun, shopRun)(tx) // The database refuses a run that starts twice.
			return nil
		})
		testkit.Equal(t, err != nil, true)
		testkit.Equal(t, s.verifiedRows(), 0)
	})
}
