package formats

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

// dumpFile holds the same store as a fixture's ledger.db, in the tables that its version made in PostgreSQL.
const dumpFile = "postgres.sql"

// onPostgres gives the world an empty database, which fill fills before it is opened with the fixture's key.
func onPostgres(t *testing.T, w *testkit.World, fill func(location string) error) {
	files, _ := filepath.Glob(filepath.Join(filepath.Dir(w.Path), "signing*.key"))
	key, err := os.ReadFile(files[0])
	w.Path = testkit.Postgres(t)
	testkit.Check(t, errors.Join(err, fill(w.Path)))
	w.Process = w.Spawn(store.Options{Now: written, SigningKey: string(key)})
}

func move(t *testing.T, w *testkit.World) {
	onPostgres(t, w, func(location string) error {
		_, err := w.Store.Move(t.Context(), location)
		return err
	})
}

func load(t *testing.T, w *testkit.World) {
	statements, err := os.ReadFile(filepath.Join(filepath.Dir(w.Path), dumpFile))
	testkit.Check(t, err)
	onPostgres(t, w, func(location string) error {
		conn, err := pgx.Connect(t.Context(), location)
		testkit.Check(t, err)
		_, err = conn.Exec(t.Context(), string(statements))
		return errors.Join(err, conn.Close(t.Context()))
	})
}

// Comments, psql's commands and the session's settings differ between versions of PostgreSQL.
var notTheStore = regexp.MustCompile(`(?m)^(--.*|\\.*|SET .*)\n`)

func writeDump(t *testing.T) {
	file, err := filepath.Abs(filepath.Join(*write, dumpFile))
	testkit.Check(t, err)
	w, _ := open(t, *write, store.Options{Now: written})
	move(t, w)
	dump, err := exec.CommandContext(t.Context(), "pg_dump", "--schema", "bridle", "--inserts", "--no-owner", w.Path).Output()
	testkit.Check(t, err)
	testkit.Check(t, os.WriteFile(file, notTheStore.ReplaceAll(dump, nil), 0o600))
}
