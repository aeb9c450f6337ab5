package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// dialect is what differs between the databases.
type dialect interface {
	// begin opens a transaction that has the store's one write lock, and returns the time at which it got it.
	// What first sends has been answered by then. It may be called again, for another connection.
	begin(ctx context.Context, c *connection, durability Durability, first func() error) (time.Time, error)
	// now is the clock that every process on the store shares.
	now() time.Time
	// version is the store's format, or 0 where there is no store yet.
	version(ctx context.Context, c *connection) (int, error)
	// prepare makes what the migrations need, and cannot make in their transaction. It may be repeated.
	prepare(ctx context.Context) error
	// isAllSynced reports whether every commit so far is sure to survive a loss of power.
	isAllSynced() bool
	// migration makes a script of statements that are written for SQLite, which also records the new version.
	migration(statements string, version int) string
	snapshot() *sql.TxOptions
	// scrub runs an erasure, and reports whether the database's files are then rid of all that any erasure has removed.
	scrub(ctx context.Context, s *Store, erase func() error) (bool, error)
	// close comes after the database has been closed.
	close() error
}

// connection is the one that writes. It prepares each statement once.
type connection struct {
	db       *sql.DB
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
	// pipelines says that send may leave statements unsent.
	pipelines bool
	unsent    pgx.Batch
	lost      error
	update    openUpdate
	// lockWait is how long the last transaction waited for the write lock, on PostgreSQL.
	lockWait time.Duration
	memory   memory
}

// connect takes a connection, in place of any that the writer had. If it cannot, the old one stays, closed.
func (c *connection) connect(ctx context.Context) error {
	c.close()
	conn, err := c.db.Conn(ctx)
	if err != nil {
		return err
	}
	c.conn = conn
	return nil
}

// destroy keeps the connection from going back to the pool.
func (c *connection) destroy() {
	_ = c.conn.Raw(func(any) error { return driver.ErrBadConn })
}

func (c *connection) statement(ctx context.Context, query string) (*sql.Stmt, error) {
	if err := c.flush(ctx); err != nil {
		return nil, err
	}
	if c.prepared[query] == nil {
		statement, err := c.conn.PrepareContext(ctx, query)
		if err != nil {
			return nil, err
		}
		c.prepared[query] = statement
	}
	return c.prepared[query], nil
}

func (c *connection) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	c.memory.forgetChangedBy(query)
	statement, err := c.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}

// change runs a statement and returns how many rows it changed.
func (c *connection) change(ctx context.Context, query string, args ...any) (int64, error) {
	statement, err := c.statement(ctx, query)
	if err != nil {
		return 0, err
	}
	result, err := statement.ExecContext(ctx, storable(args)...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (c *connection) exec(ctx context.Context, query string, args ...any) error {
	_, err := c.change(ctx, query, args...)
	return err
}

// script runs statements that have no parameters, without preparing them.
func (c *connection) script(ctx context.Context, statements string) error {
	if err := c.flush(ctx); err != nil {
		return err
	}
	_, err := c.conn.ExecContext(ctx, statements)
	return err
}

// rollback reports nothing: it fails only where the database has rolled back by itself, or hung up.
func (c *connection) rollback(ctx context.Context) {
	c.discard()
	_ = c.script(context.WithoutCancel(ctx), "ROLLBACK")
}

// close reports nothing, because all that was committed is kept, and a connection that was lost cannot close cleanly.
func (c *connection) close() {
	for _, statement := range c.prepared {
		_ = statement.Close()
	}
	c.prepared = map[string]*sql.Stmt{}
	if c.conn != nil {
		_ = c.conn.Close()
	}
}

// storable replaces what PostgreSQL cannot hold in text. That reaches the indexes alone: a body is JSON, which escapes it.
func storable(args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = storableText(text)
		}
	}
	return args
}

func storableText(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
}
