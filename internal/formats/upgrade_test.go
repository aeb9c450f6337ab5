package formats

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/bridle/bridle/internal/ledger"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/testkit"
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

func TestReadingTheLedgerOfABackupLeavesItAsItIs(t *testing.T) {
	originals, _ := filepath.Glob("testdata/*/ledger.db")
	for _, original := range originals {
		backup, err := os.ReadFile(original)
		testkit.Check(t, err)
		path := filepath.Join(t.TempDir(), "monday.db")
		testkit.Check(t, os.WriteFile(path, backup, 0o600))
		testkit.Check(t, store.ReadLedger(t.Context(), path, func(source ledger.Source) error {
			_, err := ledger.Verify(source, ledger.Pins{})
			return err
		}))
		read, err := os.ReadFile(path)
		testkit.Check(t, err)
		testkit.Equal(t, bytes.Equal(read, backup), true)
	}
}
