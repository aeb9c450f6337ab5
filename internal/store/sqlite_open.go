package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/bridle/bridle/internal/base/sqlitefile"
)

// Every table and index takes a page, so small pages keep a small store small. An existing file keeps its own size.
const sqliteSettings = "_pragma=busy_timeout(30000)&_pragma=page_size(2048)&_pragma=fullfsync(1)&_pragma=synchronous(normal)"

func (s *Store) openSQLite(ctx context.Context) error {
	if err := ensureFile(s.location, s.options.Create); err != nil {
		return err
	}
	d := &sqliteDialect{path: resolved(s.location)}
	var err error
	switch {
	case s.options.ledgerOnly:
		s.db, _, err = d.openAsItIs(ctx)
	case s.options.ReadOnly:
		s.db, err = d.openOrCopy(ctx)
	default:
		s.db, err = d.openInWALMode(ctx)
	}
	if err != nil {
		return errors.Join(err, d.close())
	}
	s.dialect, s.witness = d, fileWitness{d.path}
	return nil
}

// ensureFile makes the file for its owner's eyes alone, which SQLite would not.
func ensureFile(path string, create bool) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return errors.New("it is a folder; name a file in it, such as ledger.db")
	case !errors.Is(err, fs.ErrNotExist):
		return err
	case !create:
		return ErrNoStore
	}
	// By a link, because closing any handle on the file would drop this process's SQLite locks on it.
	return createOnce(path, "", nil)
}

func resolved(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path
}

// sqliteCode is SQLite's primary result code for an error, or 0.
func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

func (d *sqliteDialect) openInWALMode(ctx context.Context) (*sql.DB, error) {
	db, err := sql.Open("sqlite", sqlitefile.URI(d.path, sqliteSettings))
	if err != nil {
		return nil, err
	}
	// Two processes that turn one new file to WAL collide, whatever the busy timeout.
	for range 200 {
		_, err = db.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		if sqliteCode(err) != codes.SQLITE_BUSY {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// openAsItIs also reads a file in a folder where SQLite cannot make its log, if no log there holds a commit.
func (d *sqliteDialect) openAsItIs(ctx context.Context) (*sql.DB, int, error) {
	db, format, err := openAndReadFormat(ctx, sqlitefile.URI(d.path, sqliteSettings))
	cannotMakeLog := sqliteCode(err) == codes.SQLITE_READONLY || sqliteCode(err) == codes.SQLITE_CANTOPEN
	if cannotMakeLog && d.isAllSynced() {
		return openAndReadFormat(ctx, sqlitefile.URI(d.path, "immutable=1"))
	}
	return db, format, err
}

func openAndReadFormat(ctx context.Context, uri string) (*sql.DB, int, error) {
	db, err := sql.Open("sqlite", uri)
	if err != nil {
		return nil, 0, err
	}
	var format int
	if err := db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&format); err != nil {
		return nil, 0, errors.Join(err, db.Close())
	}
	return db, format, nil
}

// openOrCopy opens a temporary copy of a file that needs an upgrade, so that the upgrade happens to the copy.
func (d *sqliteDialect) openOrCopy(ctx context.Context) (*sql.DB, error) {
	db, format, err := d.openAsItIs(ctx)
	if err != nil || format == 0 || format >= Format() {
		return db, err
	}
	defer db.Close()
	d.temporary, err = os.MkdirTemp("", "bridle-store-")
	if err != nil {
		return nil, err
	}
	witness, _ := os.ReadFile(fileWitness{d.path}.path()) // A backup has none.
	d.path = filepath.Join(d.temporary, "ledger.db")
	if len(witness) > 0 {
		if err := os.WriteFile(fileWitness{d.path}.path(), witness, 0o600); err != nil {
			return nil, err
		}
	}
	if _, err := db.ExecContext(ctx, "VACUUM INTO $1", d.path); err != nil {
		return nil, fmt.Errorf("it has format %d, and the copy that is upgraded to read it could not be made in %s: %w", format, os.TempDir(), err)
	}
	return d.openInWALMode(ctx)
}
