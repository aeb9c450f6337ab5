package store_test

import (
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestLeasesOutlastABacklog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "ledger.db"), store.Options{Create: true})
		testkit.Check(t, err)
		defer s.Close()
		for i := range 70 {
			lease := s.NewLease(fmt.Sprint("run_", i), func() { t.Error("a lease was revoked") })
			testkit.Check(t, s.Update(store.Unsynced, func(tx *store.Tx) error { return tx.TakeLease(lease) }))
			defer lease.Release()
		}
		var backlog sync.WaitGroup
		for i := range 210 {
			backlog.Go(func() {
				testkit.Check(t, s.Update(store.Unsynced, func(tx *store.Tx) error {
					time.Sleep(store.LeaseTime / 70)
					driven, err := tx.IsDriven(tx.Context(), fmt.Sprint("run_", i%70), time.Now())
					testkit.Equal(t, driven, true)
					return err
				}))
			})
		}
		backlog.Wait()
	})
}

// A trigger stands in for the full disk, on which SQLite may roll a whole transaction back.
func TestNothingIsCommittedAfterSQLiteHasRolledBack(t *testing.T) {
	s := newSuite(t, filepath.Join(t.TempDir(), "ledger.db"))
	db, err := sql.Open("sqlite", s.location)
	testkit.Check(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), "CREATE TRIGGER no_room BEFORE INSERT ON runs BEGIN SELECT RAISE(ROLLBACK, 'full'); END")
	testkit.Check(t, err)
	testkit.Is(t, s.Update(store.Synced, func(tx *store.Tx) error {
		return errors.Join(add("run_1", shopRun)(tx), add("", &event.Unlocked{})(tx))
	}), store.ErrCommit)
	s.update(add("", &event.Unlocked{}))
	testkit.Equal(t, s.verifiedRows(), 1)
}
