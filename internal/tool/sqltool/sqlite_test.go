package sqltool_test

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/sqltool"
)

func newSQLite(t *testing.T) *sqltool.DB {
	t.Helper()
	db, _ := newSQLiteFile(t)
	return db
}

func newSQLiteFile(t *testing.T) (db *sqltool.DB, path string) {
	t.Helper()
	spec := tool.Database{Dir: t.TempDir(), Location: "data/shop #1%.db", Init: shop}
	return open(t, spec), filepath.Join(spec.Dir, spec.Location)
}

func wantFiles(t *testing.T, dir string, want int) {
	t.Helper()
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != want {
		t.Errorf("the folder holds %v, %v; want %d files", entries, err, want)
	}
}

// Each DB stands for a process: they share nothing but the folder.
func TestRacingInitsLoseNoWrite(t *testing.T) {
	for _, prelude := range []string{"", "PRAGMA journal_mode = WAL;"} {
		spec := tool.Database{Dir: t.TempDir(), Location: "shop.db", Init: prelude + shop}
		last := open(t, spec)
		wantFiles(t, spec.Dir, 0)
		var group sync.WaitGroup
		for range 8 {
			db := open(t, spec)
			group.Go(func() { write(t, db, "INSERT INTO refunds VALUES (1)", `{}`, `{"rows_changed":1}`) })
		}
		group.Wait()
		read(t, last, "SELECT count(*) AS n FROM refunds", `[{"n":8}]`)
		_, err := os.Stat(filepath.Join(spec.Dir, "shop.db"))
		tooltest.Must(t, err)
	}
}

func TestAFailedInitLeavesNothing(t *testing.T) {
	for init, want := range map[string]string{
		"": "its file does not exist", shop + "OOPS": "syntax error", "BEGIN;" + shop: "end it with COMMIT",
	} {
		dir := t.TempDir()
		write(t, open(t, tool.Database{Dir: dir, Location: "shop.db", Init: init}), "SELECT 1", `{}`,
			"harmless: the database shop could not be opened: ..."+want)
		wantFiles(t, dir, 0)
	}
}

func TestSQLiteValues(t *testing.T) {
	db := newSQLite(t)
	for _, seen := range []string{"2026-08-30", "2026-08-30T14:00:00.500Z", "2026-08-30 14:00:00+02:00"} {
		write(t, db, "UPDATE orders SET seen = :seen; SELECT seen FROM orders LIMIT 1", `{"seen": "`+seen+`"}`, `[{"seen":"`+seen+`"}]`)
	}
	tooltest.Want(t, toolOf(t, db, "SELECT :n AS n, x'00ff' AS b, 9e999 AS i", tool.SQL{}), tooltest.Read(`{"n": 0.30000000000000004}`),
		`[{"n":0.30000000000000004,"b":"\\x00ff","i":"+Inf"}]`)
	write(t, db, "UPDATE orders SET note = :n WHERE id = 1 RETURNING note", `{"n": 0.30000000000000004}`, `[{"note":"0.30000000000000004"}]`)
	for _, digits := range []string{"-5.00000000000000000001", "9999999999999999999", "1e400"} {
		write(t, db, "SELECT :n > 0", `{"n": `+digits+`}`, "harmless: ...n has more digits")
	}
}

func TestAWriteThroughATriggerIsDone(t *testing.T) {
	db := open(t, tool.Database{Dir: t.TempDir(), Location: "shop.db", Init: shop + `CREATE VIEW asked AS SELECT order_id FROM refunds;
		CREATE TRIGGER ask INSTEAD OF INSERT ON asked BEGIN INSERT INTO refunds VALUES (new.order_id); END;`})
	write(t, db, "INSERT INTO asked VALUES (1)", `{}`, `{"rows_changed":0}`)
	read(t, db, "SELECT * FROM refunds", `[{"order_id":1}]`)
}

// hold leaves another connection in the middle of a transaction.
func hold(t *testing.T, path, statements string) {
	t.Helper()
	other, err := sql.Open("sqlite", path)
	tooltest.Must(t, err)
	t.Cleanup(func() { tooltest.Must(t, other.Close()) })
	_, err = other.ExecContext(t.Context(), statements)
	tooltest.Must(t, err)
}

func TestWaitingForALockTimesOutHarmlessly(t *testing.T) {
	// A writer holds up the start, and a reader the commit.
	for _, statements := range []string{"BEGIN IMMEDIATE", "BEGIN; SELECT * FROM orders"} {
		db, path := newSQLiteFile(t)
		wantUnchanged(t, db)
		hold(t, path, statements)
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		subject := toolOf(t, db, "INSERT INTO refunds VALUES (1)", tool.SQL{})
		tooltest.Match(t, tooltest.Outcome(ctx, subject, tooltest.Write(`{}`)), "temporary: ...the time ran out")
		cancel()
		wantUnchanged(t, db)
	}
}

// A copy of the files in the middle of a write is what a killed writer leaves.
func TestAReadRecoversFromAKilledWriter(t *testing.T) {
	db, path := newSQLiteFile(t)
	dir := t.TempDir()
	wantUnchanged(t, db)
	hold(t, path, "PRAGMA cache_size = 1; BEGIN; INSERT INTO refunds VALUES (1); UPDATE orders SET note = zeroblob(500000)")
	tooltest.Must(t, os.CopyFS(dir, os.DirFS(filepath.Dir(path))))
	wantFiles(t, dir, 2)
	wantUnchanged(t, open(t, tool.Database{Dir: dir, Location: filepath.Base(path)}))
	wantFiles(t, dir, 1)
}
