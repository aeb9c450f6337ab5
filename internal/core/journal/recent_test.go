package journal_test

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

// longConversation has 40 events or more.
func longConversation(t *testing.T) (*testkit.World, string) {
	w := testkit.New(t, "{version: 1, name: shop}")
	run := w.Play(testkit.Turn("ann", "Hello"))
	for range 13 {
		run = w.Play(testkit.Next(run, "And?"))
	}
	return w, run.Conversation.ID
}

func borrow(t *testing.T, recent *journal.Recent, s *store.Store, id string) (*journal.Journal, func()) {
	ctx, giveBack := recent.Lend(t.Context())
	j, err := journal.Open(ctx, s, id)
	testkit.Check(t, err)
	return j, giveBack
}

func TestAKeptFoldIsWithOneUserAtATimeAndCatchesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, id := longConversation(t)
		var recent journal.Recent
		first, giveBack := borrow(t, &recent, w.Store, id)
		other, _ := borrow(t, &recent, w.Store, id)
		testkit.Equal(t, other.Conversation == first.Conversation, false)
		giveBack()
		testkit.Check(t, addWait(other))

		again, giveBack := borrow(t, &recent, w.Store, id)
		testkit.Equal(t, again.Conversation == first.Conversation, true)
		testkit.Equal(t, len(again.Runs[0].Waits), 1)
		giveBack()

		time.Sleep(3 * time.Minute)
		late, _ := borrow(t, &recent, w.Store, id)
		testkit.Equal(t, late.Conversation == first.Conversation, false)
	})
}

func TestACrowdSharesAFewCopies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, id := longConversation(t)
		var recent journal.Recent
		var crowd sync.WaitGroup
		used := make([]*fold.Conversation, 20)
		for i := range used {
			crowd.Go(func() {
				testkit.Check(t, recent.Use(t.Context(), w.Store, id, func(j *journal.Journal) error {
					used[i] = j.Conversation
					time.Sleep(time.Millisecond)
					return nil
				}))
			})
		}
		crowd.Wait()
		copies := map[*fold.Conversation]bool{}
		for _, conversation := range used {
			copies[conversation] = true
		}
		testkit.Equal(t, len(copies), 2)
	})
}

func TestAKeptFoldDoesNotOutliveItsRows(t *testing.T) {
	w, id := longConversation(t)
	var recent journal.Recent
	j, giveBack := borrow(t, &recent, w.Store, id)
	// This event is in the fold alone, as after a commit that failed. Another then takes its row.
	lost := event.Event{Seq: j.LastSeq + 1, Hash: "00", Run: j.Runs[0].ID, Envelope: event.Envelope{Conversation: id, N: j.Events + 1},
		Body: &event.Waited{Cause: "lost"}}
	testkit.Check(t, j.Apply(lost))
	giveBack()
	other, err := journal.Open(t.Context(), w.Store, id)
	testkit.Check(t, errors.Join(err, addWait(other)))
	j, giveBack = borrow(t, &recent, w.Store, id)
	testkit.Equal(t, j.Runs[0].Waits[0].Cause, "")
	giveBack()

	_, err = w.Store.Forget(t.Context(), "ann", event.Person{})
	testkit.Check(t, err)
	ctx, giveBack := recent.Lend(t.Context())
	defer giveBack()
	_, err = journal.Open(ctx, w.Store, id)
	testkit.Is(t, err, store.ErrNotFound)
}
