package sqltool

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"slices"

	modernc "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/sqlitefile"
	"github.com/bridle/bridle/internal/tool/sqltext"
)

// The call's context is what ends a wait for a lock, so the busy time-out is out of reach.
const sqliteOptions = "mode=rw&_pragma=busy_timeout(86400000)&_pragma=foreign_keys(1)"

type sqlite struct {
	file             *sqliteFile
	readers, writers *sql.DB
}

func openSQLite(path, init string) (*sqlite, error) {
	// Not mode=ro, which cannot recover the journal of a writer that was killed, and so could read nothing after one.
	readers, err := sql.Open("sqlite", sqlitefile.URI(path, sqliteOptions+"&_pragma=query_only(1)"))
	if err != nil {
		return nil, err
	}
	writers, err := sql.Open("sqlite", sqlitefile.URI(path, sqliteOptions))
	if err != nil {
		return nil, errors.Join(err, readers.Close())
	}
	// SQLite has one writer at a time, and a queue is fairer and faster than polling for its lock.
	limitPool(writers).SetMaxOpenConns(1)
	return &sqlite{&sqliteFile{path: path, init: init}, limitPool(readers), writers}, nil
}

func (s *sqlite) close() error { return errors.Join(s.readers.Close(), s.writers.Close()) }

func (s *sqlite) session(ctx context.Context, write bool, use func(session)) error {
	if err := s.file.ensure(ctx); err != nil {
		return err
	}
	pool := s.readers
	if write {
		pool = s.writers
	}
	return borrow(ctx, pool, func(conn driver.QueryerContext) bool {
		session := &sqliteSession{conn: conn, write: write}
		use(session)
		return session.ended
	})
}

type sqliteSession struct {
	conn  driver.QueryerContext
	write bool
	// ended says that a COMMIT or ROLLBACK succeeded.
	ended bool
}

func (s *sqliteSession) begin(ctx context.Context) error {
	if s.write {
		return s.scan(ctx, "BEGIN IMMEDIATE", nil)
	}
	return s.scan(ctx, "BEGIN", nil)
}

func (s *sqliteSession) run(ctx context.Context, statement sqltext.Statement, args exact.Value, out *table) (int64, error) {
	text, bound, err := statement.Bind(sqltext.SQLite, args)
	if err != nil {
		return 0, err
	}
	values, err := bindSQLite(bound)
	if err != nil {
		return 0, err
	}
	before, after := make([]driver.Value, 1), make([]driver.Value, 2)
	if err := s.scan(ctx, "SELECT total_changes()", before); err != nil {
		return 0, err
	}
	rows, err := s.conn.QueryContext(ctx, text, values)
	if err != nil {
		return 0, err
	}
	if err := cmp.Or(readSQLite(ctx, rows, out), rows.Close()); err != nil {
		return 0, err
	}
	// After a statement that is not an INSERT, UPDATE or DELETE, changes() still tells of an earlier one.
	if err := s.scan(ctx, "SELECT total_changes(), changes()", after); err != nil || after[0] == before[0] {
		return 0, err
	}
	changed, _ := after[1].(int64)
	return changed, nil
}

func (s *sqliteSession) totalChanges(ctx context.Context) (string, error) {
	row := make([]driver.Value, 1)
	err := s.scan(ctx, "SELECT total_changes()", row)
	return fmt.Sprint(row[0]), err
}

// isBusy reports whether SQLite gave up on a lock without waiting, as it does to avoid a deadlock.
func isBusy(err error) bool {
	failure, ok := errors.AsType[*modernc.Error](err)
	return ok && slices.Contains([]int{sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED}, failure.Code()&0xff)
}

func (s *sqliteSession) commit(ctx context.Context) error {
	err := s.scan(ctx, "COMMIT", nil)
	s.ended = err == nil
	if s.ended {
		return nil
	}
	err = cmp.Or(interrupted(ctx), err)
	// ROLLBACK succeeds only in a transaction, which proves that the commit did not end this one.
	s.rollback(ctx)
	if s.ended {
		return rolledBack(err)
	}
	return unconfirmed(err)
}

func (s *sqliteSession) rollback(ctx context.Context) {
	s.ended = s.scan(context.WithoutCancel(ctx), "ROLLBACK", nil) == nil
}

// scan runs a statement of bridle's own, and reads its row, if it has one.
func (s *sqliteSession) scan(ctx context.Context, text string, row []driver.Value) error {
	rows, err := s.conn.QueryContext(ctx, text, nil)
	if err != nil {
		return err
	}
	err = rows.Next(row)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return cmp.Or(err, rows.Close())
}
