package store_test

import (
	"database/sql"
	"fmt"
	"os"
	"testing"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func behindItsBack(t *testing.T, path, statement string) {
	db, err := sql.Open("sqlite", path)
	testkit.Check(t, err)
	defer db.Close()
	_, err = db.Exec(statement)
	testkit.Check(t, err)
}

func TestAChangedLedgerIsNeitherActedOnNorSigned(t *testing.T) {
	s := newSuite(t, databases["sqlite"](t))
	s.update(add("run_1", shopRun, &event.Resumed{}))
	behindItsBack(t, s.location, "UPDATE events SET body = replace(body, 'shop', 'shoq')")
	_, err := s.Events(t.Context(), "run_1", -1)
	testkit.Contains(t, fmt.Sprint(err), "row 0 does not match its hash")
	behindItsBack(t, s.location, "DELETE FROM events WHERE seq = 1")
	testkit.Contains(t, fmt.Sprint(s.Update(store.Synced, add("run_2", shopRun))), "does not end where its signed checkpoint says")
}

func TestOpenRefusesWhatIsNotItsStore(t *testing.T) {
	_, err := store.Open(t.Context(), databases["sqlite"](t), store.Options{})
	testkit.Is(t, err, store.ErrNoStore)
	for statement, want := range map[string]string{"CREATE TABLE orders (id)": "some other database", "PRAGMA user_version = 999": "upgrade bridle"} {
		path := databases["sqlite"](t)
		behindItsBack(t, path, statement)
		_, err := store.Open(t.Context(), path, store.Options{Create: true})
		testkit.Contains(t, fmt.Sprint(err), want)
	}
}

func TestWithoutItsKeyAStoreCanBeReadButNotWritten(t *testing.T) {
	s := newSuite(t, databases["sqlite"](t))
	s.update(add("run_1", shopRun))
	testkit.Check(t, os.Remove(store.KeyPath(s.location)))
	s.Store = s.open(store.Options{})
	testkit.Equal(t, s.verifiedRows(), 1)
	testkit.Contains(t, fmt.Sprint(s.Update(store.Synced, add("run_2", shopRun))), "signing key is missing")
}

func TestNoLaterSignatureCoversAChangedRow(t *testing.T) {
	s := newSuite(t, databases["sqlite"](t))
	s.update(add("run_1", shopRun, &event.Resumed{}))
	behindItsBack(t, s.location, "UPDATE events SET ts = '2001-01-01T00:00:00.000Z' WHERE seq = 0")
	s.update(add("run_2", shopRun))
	err := s.Snapshot(t.Context(), func(source ledger.Source) error {
		_, err := ledger.Verify(source, ledger.Pins{})
		return err
	})
	testkit.Contains(t, fmt.Sprint(err), "BROKEN AT seq=0")
	behindItsBack(t, s.location, "UPDATE events SET hash = prev_hash WHERE seq = 2") // as it must be, to hide the change
	testkit.Contains(t, fmt.Sprint(s.Update(store.Synced, add("run_3", shopRun))), "does not end where its signed checkpoint says")
}
