package store_test

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/reporting/replay"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

const payer = `version: 1
name: payer
quotas: [{id: Q1, per: principal.id, sum: args.amount, max: 1000, then: deny}]
tools:
  pay: {tier: write, trusted: true, function: f, rules: [{id: R1, when: args.amount > 500, then: ask}, {id: R2, then: allow}]}
`

var dana = event.Person{By: "dana"}

func pay(amount string) model.Call { return testkit.Call("pay", `{"amount": `+amount+`}`) }

// whilePaying has something happen while the backend has a payment.
func whilePaying(w *testkit.World, happen func()) {
	w.Backend.On("pay", func(context.Context, tool.Call) (tool.Result, error) {
		happen()
		return testkit.JSON("{}"), nil
	})
}

func payerOn(t *testing.T, location string) *testkit.World {
	w := testkit.New(t, payer)
	w.Path = location
	w.Reload(payer)
	return w
}

func release(w *testkit.World, run *fold.Run) error {
	j, run, err := journal.OpenRun(context.Background(), w.Store, run.ID)
	if err != nil {
		return err
	}
	return loop.Release(j, run, dana)
}

func replaysUnchanged(t *testing.T, s *store.Store) {
	t.Helper()
	testkit.Check(t, s.Snapshot(t.Context(), func(source ledger.Source) error {
		report, err := replay.Run(t.Context(), source, replay.Options{})
		testkit.Equal(t, len(report.Changed)+len(report.Unknown), 0)
		return err
	}))
}

// A backup is taken by calling it. What it returns restores it, and says where the store then is.
type backup func(t *testing.T, location string) (restore func() string)

func sqliteCopy(t *testing.T, location string) string {
	db, err := sql.Open("sqlite", location)
	testkit.Check(t, err)
	defer db.Close()
	file := filepath.Join(filepath.Dir(location), "backup.db")
	_, err = db.ExecContext(t.Context(), "VACUUM INTO ?", file)
	testkit.Check(t, err)
	return file
}

func dump(t *testing.T, location string) (restoreTo func(string) string) {
	if _, err := exec.LookPath("pg_dump"); err != nil {
		t.Skip("put pg_dump and pg_restore on the PATH to run this")
	}
	run := func(program string, args ...string) {
		if out, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", program, err, out)
		}
	}
	file := filepath.Join(t.TempDir(), "dump")
	run("pg_dump", "--schema", "bridle", "--format", "custom", "--file", file, location)
	return func(target string) string {
		run("pg_restore", "--clean", "--if-exists", "--single-transaction", "--dbname", target, file)
		return target
	}
}

var backups = map[string]map[string]backup{
	"sqlite": {
		"over the file": func(t *testing.T, location string) func() string {
			file := sqliteCopy(t, location)
			return func() string {
				testkit.Check(t, os.Rename(file, location))
				return location
			}
		},
		"under another name": func(t *testing.T, location string) func() string {
			file := sqliteCopy(t, location)
			return func() string { return file }
		},
	},
	"postgres": {
		"over the schema": func(t *testing.T, location string) func() string {
			restoreTo := dump(t, location)
			return func() string { return restoreTo(location) }
		},
		"in another database": func(t *testing.T, location string) func() string {
			restoreTo := dump(t, location)
			return func() string {
				withKey, err := os.Getwd()
				testkit.Check(t, err)
				defer t.Chdir(withKey)
				return restoreTo(testkit.Postgres(t))
			}
		},
	},
}

func TestARestoredStoreHoldsItsUnfinishedRunsUntilAPersonReleasesThem(t *testing.T) {
	for database, ways := range backups {
		for name, take := range ways {
			t.Run(database+" "+name, func(t *testing.T) { checkRestore(t, payerOn(t, databases[database](t)), take) })
		}
	}
}

func checkRestore(t *testing.T, w *testkit.World, take backup) {
	ctx := t.Context()
	done, paidSince, untouched := w.Propose("a", pay("1")), w.Propose("b", pay("600")), w.Propose("c", pay("600"))
	j, approved, err := gate.FindRequest(ctx, w.Store, w.Propose("d", pay("600")).OpenRequests()[0].ID)
	testkit.Check(t, err)
	testkit.Check(t, gate.Review(j, approved, event.Reviewed{Answer: event.Approve, Person: dana}))
	var restore func() string
	whilePaying(w, func() { restore = take(t, w.Path) })
	underWay := w.Propose("e", pay("2"))
	w.Backend.Returns("pay", "{}")
	w.Approve(paidSince, "")
	w.Must(w.Resume(ctx, approved.Call.Run.ID, 0))
	testkit.Equal(t, w.Backend.Count("pay"), 4)

	testkit.Check(t, w.Store.Close())
	w.Path = restore()
	w.Reload(payer)
	_, err = w.Review(ctx, paidSince.Requests[0].ID, event.Reviewed{Answer: event.Approve, Person: dana})
	testkit.Is(t, err, gate.ErrTooLate)
	testkit.Expect(t, w.Must(w.Resume(ctx, approved.Call.Run.ID, 0)), "restored: waiting/R1")
	testkit.Expect(t, w.Must(w.Resume(ctx, underWay.ID, 0)), "restored: in_doubt")
	testkit.Expect(t, w.Fresh(done), "answered: executed")
	testkit.Is(t, release(w, done), gate.ErrTooLate)
	testkit.Equal(t, w.Backend.Count("pay"), 4)

	testkit.Contains(t, view.Unmasked.Actions(w.Must(w.Cancel(ctx, paidSince.ID)))[0], "Unknown whether it happened")
	testkit.Check(t, release(w, untouched))
	testkit.Check(t, release(w, underWay))
	testkit.Contains(t, view.Unmasked.Actions(w.Fresh(untouched))[0], "Waiting for approval")
	fresh := w.Propose("f", pay("600"))
	w.Reload(payer) // The restore is noticed once.
	testkit.Expect(t, w.Must(w.Resume(ctx, underWay.ID, 0)), "in_doubt: in_doubt")
	testkit.Expect(t, w.Approve(w.Fresh(untouched), ""), "answered: executed")
	testkit.Expect(t, w.Approve(fresh, ""), "answered: executed")
	testkit.Equal(t, w.Backend.Count("pay"), 6)
	replaysUnchanged(t, w.Store)
}

func TestADriverThatLivesThroughARestoreRecordsNothing(t *testing.T) {
	w := payerOn(t, testkit.Postgres(t))
	other := w.Spawn(store.Options{})
	whilePaying(w, func() { dump(t, w.Path)(w.Path) })
	w.Model.Add(testkit.Step(pay("1")))
	run, err := w.Start(t.Context(), testkit.Turn("a", "Pay."))
	testkit.Is(t, err, store.ErrLeaseLost)
	testkit.Check(t, release(w, run))
	testkit.Expect(t, w.Must(other.Resume(t.Context(), run.ID, 0)), "in_doubt: in_doubt")
	replaysUnchanged(t, w.Store)
}

func TestAServerNoticesThatRowsWhichItOnlySawAreGone(t *testing.T) {
	w := payerOn(t, testkit.Postgres(t))
	waiting, watcher := w.Propose("a", pay("600")), w.Spawn(store.Options{}).Store
	db, err := sql.Open("pgx", w.Path)
	testkit.Check(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), "CREATE TABLE public.backup AS SELECT checkpoint, (SELECT max(seq) FROM bridle.events) FROM bridle.chain")
	testkit.Check(t, errors.Join(err, gate.Pause(w.Store, event.Paused{Agent: "other", On: true})))
	_, err = watcher.Watch(t.Context())
	testkit.Check(t, err)

	_, err = db.ExecContext(t.Context(), `DELETE FROM bridle.events WHERE seq > (SELECT max FROM public.backup);
		UPDATE bridle.chain SET checkpoint = (SELECT checkpoint FROM public.backup)`) // as if the disk had been put back
	testkit.Check(t, err)
	_, err = watcher.Watch(t.Context())
	testkit.Check(t, err)
	testkit.Expect(t, w.Fresh(waiting), "restored: waiting/R1")
}

func TestARestoredFolderLeavesNoSignSoAPersonSaysSo(t *testing.T) {
	w := testkit.New(t, payer)
	waiting := w.Propose("a", pay("600"))
	testkit.Check(t, w.Store.Close())
	moved := t.TempDir()
	testkit.Check(t, os.CopyFS(moved, os.DirFS(filepath.Dir(w.Path))))
	w.Path = filepath.Join(moved, "ledger.db")
	w.Reload(payer)
	testkit.Equal(t, w.Store.LooksRestored(t.Context()), false)
	testkit.Check(t, w.Store.NoticeRestore())
	testkit.Expect(t, w.Fresh(waiting), "approval: waiting/R1")

	for range 2 {
		held, err := w.Store.DeclareRestored(dana)
		testkit.Check(t, err)
		testkit.Equal(t, held, 1)
	}
	testkit.Expect(t, w.Fresh(waiting), "restored: waiting/R1")
	testkit.Check(t, release(w, waiting))
	testkit.Expect(t, w.Fresh(waiting), "approval: waiting/R1")
}

func TestCheckingABackupAddsNothingToIt(t *testing.T) {
	w := testkit.New(t, payer)
	waiting := w.Propose("a", pay("600"))
	rows := newSuite(t, w.Path).verifiedRows()
	copied := newSuite(t, sqliteCopy(t, w.Path))
	testkit.Equal(t, copied.verifiedRows(), rows)
	testkit.Equal(t, copied.LooksRestored(t.Context()), true)
	testkit.Equal(t, copied.verifiedRows(), rows)

	testkit.Check(t, copied.NoticeRestore())
	entry, err := copied.FindRun(t.Context(), waiting.ID)
	testkit.Check(t, err)
	testkit.Equal(t, entry.Reason, event.ReasonRestored)
}
