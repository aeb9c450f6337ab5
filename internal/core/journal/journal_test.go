package journal_test

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func addWait(j *journal.Journal) error {
	return j.RecordUnlessCancelled(j.Runs[0], store.Unsynced, &event.Waited{})
}

func twoJournals(t *testing.T, options store.Options) (w *testkit.World, first, second *journal.Journal) {
	w = testkit.New(t, "{version: 1, name: shop}")
	id, s := w.Play(testkit.Turn("ann", "Hello")).Conversation.ID, w.Spawn(options).Store
	first, errFirst := journal.Open(t.Context(), s, id)
	second, errSecond := journal.Open(t.Context(), s, id)
	testkit.Check(t, errors.Join(errFirst, errSecond))
	return w, first, second
}

func TestAChangeSeesWhatOthersHaveRecorded(t *testing.T) {
	_, first, second := twoJournals(t, store.Options{})
	testkit.Check(t, errors.Join(addWait(first), addWait(second)))
	testkit.Equal(t, len(second.Runs[0].Waits), 2)
}

func TestAJournalDoesNotBuildOnEventsThatWereRolledBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		commits, proceed := 0, make(chan struct{})
		w, first, second := twoJournals(t, store.Options{Commit: func(_ store.Durability, commit func() error) error {
			<-proceed
			if commits++; commits == 2 {
				return errors.New("disk full")
			}
			return commit()
		}})
		// Both queue behind the first commit, so they share the second, in which one folds in the other's event.
		var group sync.WaitGroup
		group.Go(func() { _ = first.Store.Update(store.Unsynced, func(*store.Tx) error { return nil }) })
		for _, j := range []*journal.Journal{first, second} {
			synctest.Wait()
			group.Go(func() { testkit.Equal(t, errors.Is(addWait(j), store.ErrCommit), true) })
		}
		synctest.Wait()
		close(proceed)
		group.Wait()

		testkit.Is(t, addWait(second), store.ErrCommit)
		testkit.Check(t, addWait(first))
		testkit.Equal(t, len(w.Fresh(first.Runs[0]).Waits), 1)
	})
}
