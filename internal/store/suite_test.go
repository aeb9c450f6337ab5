package store_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

// databases gives the location of an empty store in each kind of database. Add one here, and the whole suite runs on it.
var databases = map[string]func(testing.TB) string{
	"sqlite":   func(t testing.TB) string { return filepath.Join(t.TempDir(), "ledger.db") },
	"postgres": testkit.Postgres,
}

// suite is an empty store, on a clock that the test moves.
type suite struct {
	*store.Store
	t        testing.TB
	location string
	now      time.Time
}

func newSuite(t testing.TB, location string) *suite {
	s := &suite{t: t, location: location, now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}
	s.Store = s.open(store.Options{})
	return s
}

func onEachDatabase(t *testing.T, test func(*testing.T, *suite)) {
	for name, location := range databases {
		t.Run(name, func(t *testing.T) { test(t, newSuite(t, location(t))) })
	}
}

// open returns another handle, as another process would have.
func (s *suite) open(options store.Options) *store.Store {
	options.Create, options.Now = true, func() time.Time { return s.now }
	opened, err := store.Open(s.t.Context(), s.location, options)
	testkit.Check(s.t, err)
	s.t.Cleanup(func() { testkit.Check(s.t, opened.Close()) })
	return opened
}

func (s *suite) update(work func(*store.Tx) error) {
	s.t.Helper()
	testkit.Check(s.t, s.Update(store.Unsynced, work))
}

// add appends to a run of Ann's, whose conversation has the same id.
func add(run string, bodies ...event.Body) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		for _, body := range bodies {
			if _, err := tx.Append(event.Event{Run: run, Envelope: event.Envelope{Conversation: run, Principal: "ann"}, Body: body}); err != nil {
				return err
			}
		}
		return nil
	}
}

func (s *suite) verifiedRows() (rows int64) {
	s.t.Helper()
	testkit.Check(s.t, s.Snapshot(s.t.Context(), func(source ledger.Source) error {
		report, err := ledger.Verify(source, ledger.Pins{})
		rows = report.Rows
		return err
	}))
	return rows
}

var shopRun = &event.Started{Agent: "shop"}
