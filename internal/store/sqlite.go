package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
)

// sqliteDialect keeps the store in one file, which the processes of one machine share.
type sqliteDialect struct {
	// path has its links followed, as SQLite does for the files that it keeps beside it.
	path string
	// temporary is the folder of path, if that is a copy.
	temporary string
	// durability is the writer's present setting.
	durability Durability
}

// begin relies on a synced commit making every earlier one durable too.
func (d *sqliteDialect) begin(ctx context.Context, c *connection, durability Durability, first func() error) (time.Time, error) {
	if durability != d.durability {
		level := map[Durability]string{Unsynced: "NORMAL", Synced: "FULL"}[durability]
		if err := c.script(ctx, "PRAGMA synchronous = "+level); err != nil { // SQLite carries it out while it prepares it.
			return time.Time{}, err
		}
		d.durability = durability
	}
	if err := c.exec(ctx, "BEGIN IMMEDIATE"); err != nil {
		return time.Time{}, err
	}
	if err := first(); err != nil {
		c.rollback(ctx)
		return time.Time{}, err
	}
	return d.now(), nil
}

func (*sqliteDialect) now() time.Time { return time.Now() }

func (*sqliteDialect) version(ctx context.Context, c *connection) (int, error) {
	var version, tables int
	err := c.conn.QueryRowContext(ctx, "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version").
		Scan(&version, &tables)
	if err != nil {
		return 0, err
	}
	if version == 0 && tables > 0 {
		return 0, errors.New("it is some other database; name a new file for the ledger")
	}
	return version, nil
}

func (*sqliteDialect) prepare(context.Context) error { return nil }

// isAllSynced goes by the write-ahead log, which is where an unsynced commit would be.
func (d *sqliteDialect) isAllSynced() bool {
	log, err := os.Stat(d.path + "-wal")
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	return log.Size() == 0
}

func (*sqliteDialect) migration(statements string, version int) string {
	return fmt.Sprintf("%s; PRAGMA user_version = %d", statements, version)
}

func (*sqliteDialect) snapshot() *sql.TxOptions { return &sql.TxOptions{ReadOnly: true} }

func (d *sqliteDialect) close() error { return os.RemoveAll(d.temporary) }
