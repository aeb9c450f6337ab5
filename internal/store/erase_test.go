package store_test

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/replaytest"
)

// tracesOf returns those of the texts that are in the store's files.
func tracesOf(s *replaytest.Shop, texts ...string) []string {
	var all []byte
	for _, suffix := range []string{"", "-wal"} {
		content, err := os.ReadFile(s.Path + suffix)
		s.Must(err)
		all = append(all, content...)
	}
	return slices.DeleteFunc(texts, func(text string) bool { return !bytes.Contains(all, []byte(text)) })
}

func erasedBodies(s *replaytest.Shop) int {
	var report ledger.Report
	s.Must(s.Store.Snapshot(s.Context(), func(source ledger.Source) (err error) {
		report, err = ledger.Verify(source, ledger.Pins{})
		return err
	}))
	return int(report.Erased)
}

func TestForgetLeavesNoTrace(t *testing.T) {
	s := replaytest.Open(t, "", "scorecard: {}")
	own := s.Run("quince", "get_order "+strings.Repeat("long-text ", 1500), "drop 1")
	for i := range 20 {
		s.Run("medlar", fmt.Sprint("refund ", i+20))
		s.Next(own, fmt.Sprint("get_order secret-", i))
	}
	s.Next(own, "drop 1")
	_, err := gate.Unlock(s.Store, "quince", event.Person{Note: "unlock-note"})
	s.Must(err)
	s.Run("quince", "drop 1")
	claimed := s.Run("", "get_order before-login")
	s.Next(claimed, "login quince", "drop 1")
	texts := []string{"quince", "long-text", "secret-", "unlock-note", "before-login", own.Conversation.ID, claimed.Conversation.ID}
	if found := tracesOf(s, slices.Clone(texts)...); len(found) != len(texts) {
		t.Fatalf("only %q were there to erase", found)
	}
	done, err := s.Store.Forget(t.Context(), "quince", event.Person{By: "dana"})
	if s.Must(err); done.Conversations != 3 || !done.Scrubbed || done.Bodies != erasedBodies(s) {
		t.Errorf("%+v", done)
	}
	if found := tracesOf(s, append(texts, "medlar")...); !slices.Equal(found, []string{"medlar"}) {
		t.Errorf("the files hold %q", found)
	}
	if runs, err := s.Store.Runs(t.Context(), store.RunFilter{Limit: 100}); err != nil || len(runs) != 20 {
		t.Errorf("%d runs are left (%v)", len(runs), err)
	}
	err = (&journal.Journal{Store: s.Store, Conversation: own.Conversation}).Sync()
	if !errors.Is(err, store.ErrNotFound) {
		t.Errorf("an erased conversation gave %v", err)
	}
}

func TestQuotasAndLockoutsOutliveErasure(t *testing.T) {
	s := replaytest.Open(t, "", "scorecard: {penalty: 700}\nquotas: [{id: Q, per: principal.id, max: 1, then: deny}]")
	s.Run("C1", "refund 20")
	s.Run("C2", "drop 1")
	for principal, want := range map[string]event.Status{"C1": event.Denied, "C2": event.Locked} {
		_, err := s.Store.Forget(t.Context(), principal, event.Person{})
		if s.Must(err); s.Run(principal, "refund 21").Calls[0].Status != want {
			t.Errorf("%s was not %s", principal, want)
		}
	}
}

func TestForgetRefusesWhatIsUnfinished(t *testing.T) {
	s := replaytest.Open(t)
	s.Run("C1", "refund 20")
	waiting, doubted := s.Run("C1", "refund 600"), s.Run("C1", "refund 13")
	s.Cancel(doubted)
	done, err := s.Store.Forget(t.Context(), "C1", event.Person{})
	want := []store.Unfinished{{Run: waiting.ID, State: event.StateBlocked}, {Run: doubted.ID, State: event.StateCancelled, InDoubt: doubted.Calls[0].ID}}
	if !errors.Is(err, store.ErrUnfinished) || !slices.Equal(done.Unfinished, want) || done.Bodies+erasedBodies(s) != 0 {
		t.Fatalf("%+v, %v", done, err)
	}
	s.Cancel(waiting)
	j, call, err := gate.FindCall(t.Context(), s.Store, doubted.Calls[0].ID)
	s.Must(err)
	s.Must(gate.Resolve(t.Context(), j, call, event.Resolved{Happened: true}))
	if done, err := s.Store.Forget(t.Context(), "C1", event.Person{}); err != nil || done.Conversations != 3 {
		t.Errorf("%+v, %v", done, err)
	}
}

func TestForgetBeforeTakesWholeFinishedConversations(t *testing.T) {
	s := replaytest.Open(t, "", "scorecard: {}")
	s.Run("quince", "drop 1")
	_, err := gate.Unlock(s.Store, "quince", event.Person{})
	s.Must(err)
	s.Run("quince", "drop 1")
	for range 500 {
		s.Run("", " ")
	}
	waiting, revived := s.Run("medlar", "refund 600"), s.Run("sloe", "get_order old-turn")
	s.Wait(time.Hour)
	s.Next(revived, "get_order 1")
	if _, err := s.Store.ForgetBefore(t.Context(), s.Store.Now().Add(time.Second), event.Person{}); !errors.Is(err, store.ErrFutureDate) {
		t.Errorf("a future date gave %v", err)
	}
	planned, err := s.Store.PreviewForgetBefore(t.Context(), s.Store.Now())
	s.Must(err)
	if erasedBodies(s) != 0 {
		t.Error("a refusal or a preview erased something")
	}
	done, err := s.Store.ForgetBefore(t.Context(), s.Store.Now(), event.Person{})
	if planned.Conversations != done.Conversations || planned.Bodies != done.Bodies || !slices.Equal(planned.Unfinished, done.Unfinished) {
		t.Errorf("the preview was %+v, and the erasure %+v", planned, done)
	}
	if s.Must(err); done.Conversations != 502 || done.Bodies != erasedBodies(s) || len(done.Unfinished) != 1 || done.Unfinished[0].Run != waiting.ID {
		t.Errorf("%+v", done)
	}
	if found := tracesOf(s, "quince", "medlar", "old-turn"); !slices.Equal(found, []string{"medlar", "old-turn"}) {
		t.Errorf("the files hold %q", found)
	}
}

func TestAScrubThatAReaderHeldUpIsFinishedLater(t *testing.T) {
	t.Parallel()
	s := replaytest.Open(t)
	s.Run("quince", "refund 20")
	db, err := sql.Open("sqlite", filepath.ToSlash(s.Path))
	s.Must(err)
	defer db.Close()
	reading, err := db.Begin()
	s.Must(err)
	s.Must(reading.QueryRow("SELECT count(*) FROM events").Scan(new(int)))
	if done, err := s.Store.Forget(t.Context(), "quince", event.Person{}); !errors.Is(err, store.ErrNotScrubbed) || done.Scrubbed || done.Conversations != 1 {
		t.Fatalf("%+v, %v", done, err)
	}
	s.Must(reading.Rollback())
	if done, err := s.Store.Forget(t.Context(), "quince", event.Person{}); err != nil || done.Bodies != 0 || len(tracesOf(s, "quince")) > 0 {
		t.Errorf("%+v, %v", done, err)
	}
}

func TestATurnThatRacesAnErasureFails(t *testing.T) {
	s := replaytest.Open(t)
	j, err := journal.Open(t.Context(), s.Store, s.Run("quince", "get_order 1").Conversation.ID)
	s.Must(err)
	_, err = s.Store.Forget(t.Context(), "quince", event.Person{})
	s.Must(err)
	err = j.Record(store.Unsynced, func(c *journal.Change) error {
		c.Add(event.NewRunID(), &event.Started{Turn: 2})
		return nil
	})
	if !errors.Is(err, store.ErrNotFound) || len(tracesOf(s, "quince")) > 0 {
		t.Errorf("the turn gave %v", err)
	}
}
