package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// On PostgreSQL, each round trip is spent under the store's one write lock. So a statement whose result is not needed
// at once waits to go with others, and a commit makes two round trips however many updates share it.

// aborted is the protocol's status for a transaction in which a statement has failed.
const aborted = 'E'

// rowSource is the rows of either driver.
type rowSource interface {
	Next() bool
	Scan(columns ...any) error
	Err() error
}

// send runs a statement, now or with the next flush. A failure may therefore come from that.
func (c *connection) send(ctx context.Context, query string, args ...any) error {
	if !c.pipelines {
		return c.exec(ctx, query, args...)
	}
	c.unsent.Queue(query, storable(args)...)
	return nil
}

// sendQuery is send for a statement with rows, which read is given when they come.
func (c *connection) sendQuery(ctx context.Context, read func(rowSource) error, query string, args ...any) error {
	if c.pipelines {
		c.unsent.Queue(query, storable(args)...).Query(func(rows pgx.Rows) error { return read(rows) })
		return nil
	}
	statement, err := c.statement(ctx, query)
	if err != nil {
		return err
	}
	rows, err := statement.QueryContext(ctx, storable(args)...)
	if err != nil {
		return err
	}
	defer rows.Close()
	return read(rows)
}

// scanFirst reads a statement's first row, if it has one, into columns.
func scanFirst(columns ...any) func(rowSource) error {
	return func(rows rowSource) error {
		if !rows.Next() {
			return rows.Err()
		}
		return rows.Scan(columns...)
	}
}

// scanAll reads each of a statement's rows into the columns of a V.
func scanAll[V any](rows rowSource, columns func(*V) []any) ([]V, error) {
	var all []V
	for rows.Next() {
		var row V
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// flush comes before anything that needs an answer. It goes on failing until the transaction is rolled back: the
// statement that failed may be an earlier update's, on which later ones have built.
func (c *connection) flush(ctx context.Context) error {
	if c.update.isOpen && !c.update.hasSavepoint && c.pipelines {
		c.unsent.QueuedQueries = slices.Insert(c.unsent.QueuedQueries, c.update.first, &pgx.QueuedQuery{SQL: "SAVEPOINT attempt"})
		c.update.hasSavepoint = true
	}
	if c.lost == nil && c.unsent.Len() > 0 {
		c.lost = withNative(c.conn, func(conn *pgx.Conn) error { return conn.SendBatch(ctx, &c.unsent).Close() })
		c.unsent = pgx.Batch{}
	}
	return c.lost
}

// openUpdate is the update whose statements can still be taken back.
type openUpdate struct {
	isOpen bool
	// first is the place of its first statement among the unsent, until it has a savepoint.
	first        int
	hasSavepoint bool
}

// beginUpdate sets no savepoint on PostgreSQL, where most updates send nothing before they end.
func (c *connection) beginUpdate(ctx context.Context) error {
	c.memory.beginUpdate()
	c.update = openUpdate{isOpen: true, first: c.unsent.Len(), hasSavepoint: !c.pipelines}
	if c.pipelines {
		return nil
	}
	return c.exec(ctx, "SAVEPOINT attempt")
}

// keepUpdate ends an update that has succeeded.
func (c *connection) keepUpdate(ctx context.Context) error {
	c.update.isOpen = false
	if !c.update.hasSavepoint {
		return nil
	}
	return c.send(ctx, "RELEASE attempt")
}

// undoUpdate ends an update that has failed. Its own failure is the whole commit's.
func (c *connection) undoUpdate(ctx context.Context) error {
	c.memory.undoUpdate()
	c.update.isOpen = false
	if !c.update.hasSavepoint {
		c.unsent.QueuedQueries = c.unsent.QueuedQueries[:c.update.first]
		return nil
	}
	c.unsent = pgx.Batch{}
	return c.script(ctx, "ROLLBACK TO attempt; RELEASE attempt")
}

// checkReads fails if a read has failed unheeded. PostgreSQL would answer COMMIT by rolling back, with no error.
func (c *connection) checkReads() error {
	if c.lost != nil || !c.pipelines {
		return c.lost
	}
	return withNative(c.conn, func(conn *pgx.Conn) error {
		if conn.PgConn().TxStatus() == aborted {
			return errors.New("the store refused a read, so nothing of this change was recorded")
		}
		return nil
	})
}

// commit goes with whatever is unsent, and is not carried out if any of that fails.
func (c *connection) commit(ctx context.Context) error {
	if err := c.send(ctx, "COMMIT"); err != nil {
		return err
	}
	return c.flush(ctx)
}

// discard comes before a rollback.
func (c *connection) discard() { c.unsent, c.lost, c.update = pgx.Batch{}, nil, openUpdate{} }

// native lends a PostgreSQL connection from the pool.
func (s *Store) native(ctx context.Context, use func(*pgx.Conn) error) error {
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return withNative(conn, use)
}

func withNative(conn *sql.Conn, use func(*pgx.Conn) error) error {
	return conn.Raw(func(driver any) error {
		postgres, ok := driver.(*stdlib.Conn)
		if !ok {
			return errors.New("internal error: the store is not on PostgreSQL")
		}
		return use(postgres.Conn())
	})
}
