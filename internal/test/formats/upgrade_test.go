package formats

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestABackupFromBeforeAnUpgradeIsHeldWhenRestored(t *testing.T) {
	backup, err := os.ReadFile("testdata/1/ledger.db")
	testkit.Check(t, err)
	w, want := open(t, "testdata/1", store.Options{Now: written})
	waiting := w.Must(w.Read(t.Context(), want.Runs["waiting"].Get("run").Text))
	testkit.Expect(t, w.Approve(waiting, ""), "answered: executed")
	testkit.Check(t, errors.Join(w.Store.Close(), os.WriteFile(w.Path, backup, 0o600)))
	w.Process = w.Spawn(store.Options{Now: written})
	testkit.Expect(t, w.Must(w.Resume(t.Context(), waiting.ID, 0)), "restored: waiting/R1")
}

func TestReadingABackupLeavesItAsItIs(t *testing.T) {
	originals, _ := filepath.Glob("testdata/*/ledger.db")
	for _, original := range originals {
		folder := t.TempDir()
		copied, vacuumed := filepath.Join(folder, "copied.db"), filepath.Join(folder, "vacuumed.db")
		content, err := os.ReadFile(original)
		testkit.Check(t, errors.Join(err, os.WriteFile(copied, content, 0o600)))
		db, err := sql.Open("sqlite", copied)
		testkit.Check(t, err)
		_, err = db.Exec("VACUUM INTO $1", vacuumed) // which has no write-ahead log
		testkit.Check(t, errors.Join(err, db.Close()))

		checkUnchangedByReading(t, copied)
		checkUnchangedByReading(t, vacuumed)
		testkit.Check(t, errors.Join(os.Chmod(copied, 0o400), os.Chmod(folder, 0o500)))
		checkUnchangedByReading(t, copied)
		testkit.Check(t, os.Chmod(folder, 0o700))
	}
}

func checkUnchangedByReading(t *testing.T, path string) {
	before, err := os.ReadFile(path)
	testkit.Check(t, err)
	testkit.Check(t, store.ReadLedger(t.Context(), path, func(source ledger.Source) error {
		_, err := ledger.Verify(source, ledger.Pins{})
		return err
	}))
	s, err := store.Open(t.Context(), path, store.Options{ReadOnly: true})
	testkit.Check(t, err)
	keys, err := s.Keys(t.Context())
	testkit.Check(t, err)
	testkit.Equal(t, len(keys), 1)
	testkit.Is(t, s.NoticeRestore(), store.ErrCommit)
	testkit.Check(t, s.Close())
	after, err := os.ReadFile(path)
	testkit.Check(t, err)
	testkit.Equal(t, bytes.Equal(before, after), true)
	beside, _ := filepath.Glob(path + "-*")
	testkit.Equal(t, len(beside), 0)
}

func TestAnEarlierBridleThatIsStillRunningRecordsNothing(t *testing.T) {
	w, _ := open(t, "testdata/2", store.Options{Now: written})
	db, err := sql.Open("sqlite", w.Path)
	testkit.Check(t, err)
	defer db.Close()
	for format, statement := range map[int]string{1: "UPDATE chain SET syncs = syncs + 1", 2: "SELECT place, era FROM chain, custody"} {
		if _, err := db.Exec(statement); err == nil {
			t.Errorf("a commit of format %d can still run %s", format, statement)
		}
	}
}

func TestAnUpgradeWaitsForAWriteThatAnEarlierBridleIsSending(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "ledger.db")
		testkit.Check(t, os.CopyFS(filepath.Dir(path), os.DirFS("testdata/2")))
		db, err := sql.Open("sqlite", path)
		testkit.Check(t, err)
		_, err = db.Exec("INSERT INTO locks VALUES ('ann', 'run_1', 'call_1', 'running'); INSERT INTO leases VALUES ('run_1', 'old', $1)",
			time.Now().Add(20*time.Second).UnixMilli())
		testkit.Check(t, errors.Join(err, db.Close()))
		_, err = store.Open(t.Context(), path, store.Options{})
		testkit.Contains(t, fmt.Sprint(err), "an earlier bridle is sending a write")
		s, err := store.Open(t.Context(), path, store.Options{}) // Its lease lapses meanwhile.
		testkit.Check(t, err)
		testkit.Check(t, s.Close())
	})
}

func TestADoubtFromAnEarlierFormatStopsTheSameWriteByAnybody(t *testing.T) {
	for _, fixture := range []string{"testdata/1", "testdata/2"} {
		w, want := open(t, fixture, store.Options{Now: written})
		testkit.Expect(t, w.Propose("bob", refund("5")), "answered: denied/in_doubt")
		testkit.Expect(t, w.Propose("bob", refund("6")), "answered: executed")
		w.Must(w.Resolve(t.Context(), w.Must(w.Read(t.Context(), want.Runs["in_doubt"].Get("run").Text)).Calls[0].ID, false))
		testkit.Expect(t, w.Propose("bob", refund("5")), "answered: executed")
	}
}

func TestAVisitorsDoubtFromAnEarlierFormatStopsOnlyItsConversation(t *testing.T) {
	w, want := open(t, "testdata/2", store.Options{Now: written})
	doubt := w.Must(w.Read(t.Context(), want.Runs["in_doubt"].Get("run").Text))
	shared := sharedLockKey(t, w)

	dir := t.TempDir()
	testkit.Check(t, os.CopyFS(dir, os.DirFS("testdata/2")))
	w.Path = filepath.Join(dir, "ledger.db")
	db, err := sql.Open("sqlite", w.Path)
	testkit.Check(t, err)
	_, err = db.Exec("UPDATE locks SET name = $1", shared)
	testkit.Check(t, errors.Join(err, db.Close()))
	w.Process = w.Spawn(store.Options{Now: written})

	testkit.Check(t, w.Store.Update(store.Unsynced, func(tx *store.Tx) error {
		ofAll, err := tx.HolderOf(store.Lock{Kind: store.OwnLock})
		testkit.Equal(t, ofAll, nil)
		own, ownErr := tx.HolderOf(store.Lock{Kind: store.OwnLock, Name: doubt.Conversation.ID})
		testkit.Equal(t, own != nil && own.Run == doubt.ID, true)
		return errors.Join(err, ownErr)
	}))
}

// sharedLockKey is how the store spells the lock that all writes with no principal shared before format 3.
func sharedLockKey(t *testing.T, w *testkit.World) (key string) {
	testkit.Check(t, w.Store.Update(store.Unsynced, func(tx *store.Tx) error {
		_, err := tx.Lock("run", "call", store.Lock{Kind: store.OwnLock})
		return err
	}))
	db, err := sql.Open("sqlite", w.Path)
	testkit.Check(t, err)
	defer db.Close()
	testkit.Check(t, db.QueryRow("SELECT name FROM locks WHERE call_id = 'call'").Scan(&key))
	return key
}
