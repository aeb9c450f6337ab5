package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func header(t *testing.T, s *store.Store) (h ledger.Header) {
	testkit.Check(t, s.Snapshot(t.Context(), func(source ledger.Source) error {
		h = source.Header()
		return nil
	}))
	return h
}

func TestARotatedStoreKeepsItsChainLocksAndQuotas(t *testing.T) {
	for name, location := range databases {
		t.Run(name, func(t *testing.T) {
			w := payerOn(t, location(t))
			waiting := w.Propose("waiting", pay("600"))
			w.Approve(w.Propose("spent", pay("999")), "")
			w.Backend.Fails("pay", errors.New("timed out"))
			w.Propose("doubted", pay("1"))
			w.Backend.Returns("pay", "{}")
			kept := header(t, w.Store)
			alias, _ := w.Store.Alias("p", "t")
			seal, _ := w.Store.Seal("p", "t")
			original, err := os.ReadFile(store.KeyPath(w.Path))
			testkit.Check(t, err)

			var rotation store.Rotation
			for range 2 {
				bystander := w.Spawn(store.Options{})
				rotation, err = w.Store.Rotate(dana)
				testkit.Check(t, err)
				_, err = bystander.Start(t.Context(), testkit.Turn("a", "Hello."))
				testkit.Contains(t, err.Error(), "start this process again")
				w.Reload(payer)
			}
			_, err = w.Spawn(store.Options{SigningKey: string(original)}).Start(t.Context(), testkit.Turn("a", "Hello."))
			testkit.Contains(t, err.Error(), "is not the key that signs this store")
			private, err := os.ReadFile(rotation.File)
			testkit.Check(t, errors.Join(err, os.RemoveAll(store.KeyPath(w.Path)), os.Remove(rotation.File)))
			w.Process = w.Spawn(store.Options{SigningKey: string(private)})

			testkit.Expect(t, w.Propose("spent", pay("2")), "answered: denied/Q1")
			testkit.Expect(t, w.Propose("doubted", pay("1")), "answered: denied/in_doubt")
			testkit.Expect(t, w.Approve(waiting, ""), "answered: executed")
			aliasNow, _ := w.Store.Alias("p", "t")
			sealNow, _ := w.Store.Seal("p", "t")
			testkit.Equal(t, aliasNow, alias)
			testkit.Equal(t, sealNow != seal && sealNow != "", true)
			testkit.Check(t, w.Store.Snapshot(t.Context(), func(source ledger.Source) error {
				_, err := ledger.Verify(source, ledger.Pins{Key: kept.Key})
				testkit.Contains(t, err.Error(), "not the pinned key")
				_, err = ledger.Verify(source, ledger.Pins{Key: rotation.Key, Since: kept.Checkpoint, SinceKey: kept.Key})
				return err
			}))
			replaysUnchanged(t, w.Store)
		})
	}
}

func TestTheKeyIsNotRotatedUnderAWrite(t *testing.T) {
	w := testkit.New(t, payer)
	whilePaying(w, func() {
		_, err := w.Spawn(store.Options{}).Store.Rotate(dana)
		testkit.Contains(t, err.Error(), "is being driven")
	})
	testkit.Expect(t, w.Propose("a", pay("1")), "answered: executed")
	files, _ := filepath.Glob(filepath.Join(filepath.Dir(w.Path), "*.key"))
	testkit.Equal(t, len(files), 1)
}

func TestARotationWhoseCommitIsUnclearLosesNoKey(t *testing.T) {
	for _, recorded := range []bool{false, true} {
		w := testkit.New(t, payer)
		before := header(t, w.Store).Key
		_, err := w.Spawn(store.Options{Commit: func(_ store.Durability, commit func() error) error {
			if recorded {
				testkit.Check(t, commit())
			}
			return testkit.ErrCrashed
		}}).Store.Rotate(dana)
		testkit.Is(t, err, store.ErrCommit)
		w.Reload(payer)
		testkit.Expect(t, w.Propose("a", pay("1")), "answered: executed")
		testkit.Equal(t, header(t, w.Store).Key != before, recorded)
	}
}
