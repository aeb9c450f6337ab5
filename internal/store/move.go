package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/bridle/bridle/internal/core/ledger"
)

// refuseCommits makes a SQLite store refuse every commit that would record anything, in any process.
const refuseCommits = `CREATE TRIGGER IF NOT EXISTS moved BEFORE UPDATE ON chain
	BEGIN SELECT RAISE(ABORT, 'it has been moved to PostgreSQL, and can only be read; name that store with --store'); END`

// Move copies a SQLite store, whole, into a PostgreSQL database whose store has no rows, and returns how many rows
// it has. The file can then only be read: two stores that both drove a run could each send its write.
func (s *Store) Move(ctx context.Context, to string) (int64, error) {
	if IsServer(s.location) || !IsServer(to) {
		return 0, errors.New("a store moves from a SQLite file to a postgres:// URL; name the one as FILE and the other with --store")
	}
	keys, err := s.keys()
	if err != nil {
		return 0, err
	}
	target, err := Open(ctx, to, Options{Create: true, SigningKey: keys.private})
	if err != nil {
		return 0, err
	}
	defer target.Close()
	if err := errors.Join(target.checkUnused(ctx), s.Snapshot(ctx, verify)); err != nil {
		return 0, err
	}
	if err := s.NoticeRestore(); err != nil {
		return 0, err
	}
	if err := s.exclusively(ctx, s.markMoved); err != nil {
		return 0, err
	}
	if err := target.exclusively(ctx, s.copyInto); err != nil {
		return 0, fmt.Errorf("%w; nothing is lost, and the file can only be read until this is run again", err)
	}
	last, err := target.LastSeq(ctx)
	return last + 1, err
}

func verify(source ledger.Source) error {
	_, err := ledger.Verify(source, ledger.Pins{})
	return err
}

func (r Reader) checkUnused(ctx context.Context) error {
	used, err := r.one(ctx, "SELECT 1 FROM events UNION ALL SELECT 1 FROM api_keys LIMIT 1", nil, new(int))
	if used {
		return errors.New("that database already has a store in use; name an empty one")
	}
	return err
}

func (s *Store) markMoved(tx *Tx) error {
	if err := tx.checkIdle(tx.ctx); err != nil {
		return err
	}
	return s.writer.script(tx.ctx, refuseCommits)
}

func (s *Store) copyInto(target *Tx) error {
	ctx := target.ctx
	if err := target.checkUnused(ctx); err != nil {
		return err
	}
	tables, err := collect(rows(ctx, s.Reader, scanOne[string], "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"))
	if err != nil {
		return err
	}
	for _, table := range tables {
		if err := s.copyTable(ctx, table, target.conn); err != nil {
			return fmt.Errorf("cannot copy the table %s: %w", table, err)
		}
	}
	return target.recordPlace()
}

func (s *Store) copyTable(ctx context.Context, table string, to *connection) error {
	if err := to.script(ctx, "DELETE FROM "+table); err != nil {
		return err
	}
	for values, err := range rows(ctx, s.Reader, scanAny, "SELECT * FROM "+table) {
		if err != nil {
			return err
		}
		if err := to.exec(ctx, "INSERT INTO "+table+" VALUES ("+placeholders(1, len(values))+")", values...); err != nil {
			return err
		}
	}
	return nil
}

// scanAny reads a row of any table. SQLite keeps a boolean as a number.
func scanAny(row *sql.Rows) ([]any, error) {
	columns, err := row.ColumnTypes()
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i, column := range columns {
		targets[i] = &values[i]
		if column.DatabaseTypeName() == "BOOLEAN" {
			values[i] = new(bool)
			targets[i] = values[i]
		}
	}
	return values, errors.Join(err, row.Scan(targets...))
}
