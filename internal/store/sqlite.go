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

	"github.com/bridle/bridle/internal/sqlitefile"
)

// sqliteDialect keeps the store in one file, which the processes of one machine share.
type sqliteDialect struct {
	// path has its links followed, as SQLite does for the files that it keeps beside it.
	path string
	// durability is the writer's present setting.
	durability Durability
}

func openSQLite(ctx context.Context, path string, create bool) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err == nil {
		err = ensureFile(path, create)
	}
	if err != nil {
		return nil, err
	}
	// Every table and index takes a page, so small pages keep a small store small. An existing file keeps its own size.
	address := sqlitefile.URI(path, "_pragma=busy_timeout(30000)&_pragma=page_size(2048)&_pragma=fullfsync(1)&_pragma=synchronous(normal)")
	db, err := sql.Open("sqlite", address)
	if err != nil {
		return nil, err
	}
	// Two processes that turn one new file to WAL collide, whatever the busy timeout.
	for attempt := 0; ; attempt++ {
		_, err = db.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		failure, ok := errors.AsType[*sqlite.Error](err)
		if !ok || failure.Code()&0xff != codes.SQLITE_BUSY || attempt == 200 {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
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

// begin relies on a synced commit making every earlier one durable too.
func (d *sqliteDialect) begin(ctx context.Context, c *connection, durability Durability) (time.Time, error) {
	if durability != d.durability {
		level := map[Durability]string{Unsynced: "NORMAL", Synced: "FULL"}[durability]
		if err := c.script(ctx, "PRAGMA synchronous = "+level); err != nil { // SQLite carries it out while it prepares it.
			return time.Time{}, err
		}
		d.durability = durability
	}
	err := c.exec(ctx, "BEGIN IMMEDIATE")
	return d.now(), err
}

func (*sqliteDialect) now() time.Time { return time.Now() }

func (*sqliteDialect) version(ctx context.Context, c *connection) (int, error) {
	var version, tables int
	err := c.conn.QueryRowContext(ctx, "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version").
		Scan(&version, &tables)
	if err == nil && version == 0 && tables > 0 {
		err = errors.New("it is some other database; name a new file for the ledger")
	}
	return version, err
}

func (*sqliteDialect) prepare(context.Context) error { return nil }

// isAllSynced goes by the write-ahead log, which is where an unsynced commit would be.
func (d *sqliteDialect) isAllSynced() bool {
	log, err := os.Stat(d.path + "-wal")
	return err == nil && log.Size() == 0
}

func (*sqliteDialect) migration(statements string, version int) string {
	return fmt.Sprintf("%s; PRAGMA user_version = %d", statements, version)
}

func (*sqliteDialect) snapshot() *sql.TxOptions { return &sql.TxOptions{ReadOnly: true} }
