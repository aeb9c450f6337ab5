package store_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestProcessesThatStartAtOnceMakeOneStore(t *testing.T) {
	location := testkit.Postgres(t)
	_, err := store.Open(t.Context(), location, store.Options{})
	testkit.Is(t, err, store.ErrNoStore)
	failures := make([]error, 6)
	var group sync.WaitGroup
	for i := range failures {
		group.Go(func() {
			s, err := store.Open(t.Context(), location, store.Options{Create: true})
			if failures[i] = err; err == nil {
				failures[i] = errors.Join(s.Update(store.Synced, add("", &event.Unlocked{})), s.Close())
			}
		})
	}
	group.Wait()
	testkit.Check(t, errors.Join(failures...))
	testkit.Equal(t, newSuite(t, location).verifiedRows(), 6)
}

func TestNothingIsRecordedWhileTheDatabaseIsDownAndThenAllIsWell(t *testing.T) {
	location := testkit.Postgres(t)
	s := newSuite(t, location)
	address, err := url.Parse(location)
	testkit.Check(t, err)
	name := strings.TrimPrefix(address.Path, "/")
	testkit.Administer(t, "ALTER DATABASE "+name+" ALLOW_CONNECTIONS false")
	testkit.Administer(t, "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '"+name+"'")
	for range 2 {
		testkit.Is(t, s.Update(store.Synced, add("", &event.Unlocked{})), store.ErrCommit)
	}
	testkit.Administer(t, "ALTER DATABASE "+name+" ALLOW_CONNECTIONS true")
	s.update(add("", &event.Unlocked{}))
	testkit.Equal(t, s.verifiedRows(), 1)
}

func TestARoleThatMayNotRecordIsToldWhatToDo(t *testing.T) {
	location := testkit.Postgres(t)
	owner := newSuite(t, location)
	for setting, remedy := range map[string]string{
		"role=pg_monitor":                  "grant this role rights", // It cannot read the store either.
		"role=pg_read_all_data":            "grant this role rights",
		"default_transaction_read_only=on": "connect to the primary server",
	} {
		address, err := url.Parse(location)
		testkit.Check(t, err)
		address.RawQuery = strings.TrimPrefix(address.RawQuery+"&"+setting, "&")
		s, err := store.Open(t.Context(), address.String(), store.Options{})
		if err == nil {
			err = errors.Join(s.Update(store.Synced, add("", &event.Unlocked{})), s.Close())
		}
		if err == nil || !strings.Contains(err.Error(), remedy) {
			t.Errorf("with %s: got %v, want an error that says %q", setting, err, remedy)
		}
	}
	testkit.Equal(t, owner.verifiedRows(), 0)
}

func TestAProcessFrozenWithTheWriteLockIsCutOff(t *testing.T) {
	s := newSuite(t, testkit.Postgres(t))
	holding, wake, result := make(chan struct{}), make(chan struct{}), make(chan error)
	frozen := s.open(store.Options{Commit: func(_ store.Durability, commit func() error) error {
		close(holding)
		<-wake
		return commit()
	}})
	go func() { result <- frozen.Update(store.Synced, add("", &event.Unlocked{}, &event.Unlocked{})) }()
	<-holding
	s.update(add("", &event.Unlocked{}))
	close(wake)
	testkit.Is(t, <-result, store.ErrCommit)
	testkit.Equal(t, s.verifiedRows(), 1)
}

func TestAProcessFrozenWhileItSendsACommitIsCutOff(t *testing.T) {
	s := newSuite(t, testkit.Postgres(t))
	frozen, err := pgx.Connect(t.Context(), s.location)
	testkit.Check(t, err)
	defer frozen.Close(t.Context())
	_, err = frozen.Exec(t.Context(), "BEGIN; SELECT pg_advisory_xact_lock(108243400158309)")
	testkit.Check(t, err)
	unfinished := frozen.PgConn().StartPipeline(t.Context())
	unfinished.SendQueryParams("SELECT 1", nil, nil, nil, nil)
	testkit.Check(t, unfinished.Flush())

	s.update(add("", &event.Unlocked{}))
	testkit.Equal(t, s.verifiedRows(), 1)
	testkit.Equal(t, errors.Join(unfinished.Sync(), unfinished.Close()) != nil, true)
}

func TestTextThatPostgresCannotHoldIsStillAPrincipal(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		s.update(func(tx *store.Tx) error {
			_, err := tx.Append(event.Event{Run: "r", Envelope: event.Envelope{Conversation: "c", Principal: "a\x00b"}, Body: &event.Started{}})
			return err
		})
		runs, err := s.Runs(t.Context(), store.RunFilter{Principal: "a\x00b", Limit: 1})
		testkit.Check(t, err)
		testkit.Equal(t, len(runs), 1)
		_, err = s.FindRun(t.Context(), "\xff\x00")
		testkit.Is(t, err, store.ErrNotFound)
	})
}

func TestAMovedStoreCanOnlyBeReadAndMovesNowhereInUse(t *testing.T) {
	used, empty := testkit.Postgres(t), testkit.Postgres(t)
	newSuite(t, used).update(add("", &event.Unlocked{}))
	s := newSuite(t, filepath.Join(t.TempDir(), "ledger.db"))
	_, err := s.Move(context.Background(), used)
	testkit.Contains(t, err.Error(), "in use")
	s.update(add("", &event.Unlocked{}, &event.Unlocked{}))

	rows, err := s.Move(t.Context(), empty)
	testkit.Check(t, err)
	testkit.Equal(t, rows, 2)
	testkit.Contains(t, s.Update(store.Unsynced, add("", &event.Unlocked{})).Error(), "moved to PostgreSQL")
	testkit.Equal(t, s.verifiedRows(), 2)
}

func TestAStoresNameHoldsNoPassword(t *testing.T) {
	for _, location := range []string{"postgres://u:hunter2@h/d", "postgres://h/d?sslmode=disable&password=hunter2",
		"postgres://u:hunter2%zz@h/d", "postgres://u:123/hunter2@h/d", "mysql://u:hunter2@h/d"} {
		if name := store.Name(location); strings.Contains(name, "hunter2") {
			t.Errorf("%s is shown as %s", location, name)
		}
	}
	testkit.Equal(t, store.SameServer("postgres://a@localhost/d", "postgresql://b:c@127.0.0.1:5432/d?sslmode=disable"), true)
	testkit.Equal(t, store.SameServer("postgres://a@localhost/d", "postgres://a@localhost/e"), false)
	testkit.Equal(t, store.SameServer("postgres://a@one:5432,two:5433/d", "postgres://a@two:5433/d"), true)
	testkit.Equal(t, store.Name("postgres://a:hunter2@one:5432,two:5433/d"), "postgres://a:xxxxx@one:5432,two:5433/d")
}

func TestAnUpdateThatIgnoresAFailedReadIsNotTakenForRecorded(t *testing.T) {
	location := testkit.Postgres(t)
	s := newSuite(t, location)
	owner, err := pgx.Connect(t.Context(), location)
	testkit.Check(t, err)
	defer owner.Close(t.Context())
	_, err = owner.Exec(t.Context(), "DROP TABLE bridle.pauses")
	testkit.Check(t, err)

	err = s.Update(store.Unsynced, func(tx *store.Tx) error {
		_, err := tx.Lock("run_1", "call_1", store.Lock{Kind: store.OwnLock, Name: "ann"})
		_, _ = tx.IsPaused(tx.Context(), "shop", "refund")
		return err
	})
	testkit.Equal(t, err != nil && strings.Contains(err.Error(), "refused a read"), true)
	s.update(add("run_2", shopRun))
	testkit.Equal(t, s.verifiedRows(), 1)
}

func TestTheLongestPrincipalFitsTheIndexes(t *testing.T) {
	s := newSuite(t, testkit.Postgres(t))
	id := ""
	for len(id) <= 1000 {
		id += rand.Text() + "\x00" // PostgreSQL compresses a key, and a NUL takes three bytes there.
	}
	_, err := event.ParsePrincipal(id)
	testkit.Contains(t, fmt.Sprint(err), "longer than 1000 bytes")
	longest, err := event.ParsePrincipal(id[:1000])
	testkit.Check(t, err)
	s.update(func(tx *store.Tx) error {
		_, err := tx.Append(event.Event{Run: "run_1", Envelope: event.Envelope{Conversation: "c", Principal: longest.ID}, Body: shopRun})
		return err
	})
	testkit.Equal(t, s.verifiedRows(), 1)
}

func TestARunGetsAJobWhenItIsWokenOrItsLeaseLapses(t *testing.T) {
	s := newSuite(t, testkit.Postgres(t))
	owner, err := pgx.Connect(t.Context(), s.location)
	testkit.Check(t, err)
	defer owner.Close(t.Context())
	jobs := func() (runs string) {
		const query = "SELECT coalesce(string_agg(args->>'run', ' ' ORDER BY id), '') FROM bridle.river_job"
		testkit.Check(t, owner.QueryRow(t.Context(), query).Scan(&runs))
		return runs
	}
	started, queued := &event.Started{Agent: "shop", Launch: event.Launch{Driver: event.ByQueue}}, &event.Stopped{Reason: event.ReasonQueued}
	lease := s.NewLease("stranded", func() {})
	s.update(func(tx *store.Tx) error { return errors.Join(add("stranded", started)(tx), tx.TakeLease(lease)) })
	lease.StopRenewing()
	s.update(add("resumed", started, &event.Stopped{Reason: event.ReasonStepLimit}))
	s.update(add("resumed", &event.Resumed{}, queued))
	testkit.Check(t, s.Requeue(t.Context()))
	testkit.Equal(t, jobs(), "resumed")

	s.now = s.now.Add(store.LeaseTime + time.Second)
	testkit.Check(t, s.Requeue(t.Context()))
	testkit.Equal(t, jobs(), "resumed stranded")
}

func TestATurnReadsNoMoreRunsAsANewStoreAndItsConversationGrow(t *testing.T) {
	const runs = 300
	location := testkit.Postgres(t)
	s, err := store.Open(t.Context(), location, store.Options{Create: true})
	testkit.Check(t, err)
	for i := range runs {
		run := event.Event{Run: fmt.Sprint("run", i), Envelope: event.Envelope{Conversation: "long", Principal: "ann"}}
		for _, run.Body = range []event.Body{&event.Started{Agent: "shop", Turn: i + 1, Message: "Hello"}, &event.Stopped{Reason: event.ReasonAnswered}} {
			testkit.Check(t, s.Update(store.Unsynced, func(tx *store.Tx) error {
				_, err := tx.Append(run)
				return err
			}))
		}
	}
	testkit.Check(t, s.Close()) // A session reports its counts when it ends.

	owner, err := pgx.Connect(t.Context(), location)
	testkit.Check(t, err)
	defer owner.Close(t.Context())
	var updated, read int
	for ; updated < runs; time.Sleep(10 * time.Millisecond) {
		const counts = "SELECT n_tup_upd, seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables WHERE relname = 'runs'"
		testkit.Check(t, owner.QueryRow(t.Context(), counts).Scan(&updated, &read))
	}
	if read > 5*runs {
		t.Errorf("%d runs read %d rows of their table", runs, read)
	}
}
