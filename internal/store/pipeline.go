package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// aborted is the protocol's status for a transaction in which a statement has failed.
const aborted = 'E'

// send runs a statement whose result is not needed. On PostgreSQL, where each round trip is spent under the store's one
// write lock, it waits to go with others: a failure then comes from flush, or from the connection's next use.
func (c *connection) send(ctx context.Context, query string, args ...any) error {
	if !c.pipelines {
		return c.exec(ctx, query, args...)
	}
	c.unsent.Queue(query, storable(args)...)
	return nil
}

// flush goes on failing until discard, so that nothing is committed without a statement that came before it.
func (c *connection) flush(ctx context.Context) error {
	if c.lost == nil && c.unsent.Len() > 0 {
		c.lost = withNative(c.conn, func(conn *pgx.Conn) error { return conn.SendBatch(ctx, &c.unsent).Close() })
		c.unsent = pgx.Batch{}
	}
	return c.lost
}

// flushAndCheck is flush, which also fails if a read has failed unheeded. PostgreSQL would answer COMMIT by rolling back, with no error.
func (c *connection) flushAndCheck(ctx context.Context) error {
	if err := c.flush(ctx); err != nil || !c.pipelines {
		return err
	}
	return withNative(c.conn, func(conn *pgx.Conn) error {
		if conn.PgConn().TxStatus() == aborted {
			return errors.New("the store refused a read, so nothing of this change was recorded")
		}
		return nil
	})
}

// discard comes before a rollback.
func (c *connection) discard() { c.unsent, c.lost = pgx.Batch{}, nil }

// native lends the PostgreSQL connection of the reader's transaction, or else one from the pool.
func (r Reader) native(ctx context.Context, use func(*pgx.Conn) error) error {
	if writer, ok := r.from.(*connection); ok {
		if err := writer.flush(ctx); err != nil {
			return err
		}
		return withNative(writer.conn, use)
	}
	conn, err := r.store.db.Conn(ctx)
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
