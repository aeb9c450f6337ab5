package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/bridle/bridle/internal/store/jobs"
)

// beginTimeout is past the wait for the write lock. A connection that has gone silent is then given up for a new one.
const beginTimeout = 35 * time.Second

// writeLockKey names the write lock among the database's advisory locks. Every version of bridle uses it.
const writeLockKey = "108243400158309"

// postgresDialect keeps the store in the schema `bridle` of a database that many machines share.
type postgresDialect struct {
	location string
	// ahead is how far the database's clock is ahead of this machine's. Leases are sound only on one clock.
	ahead atomic.Int64
	// needsPrimary is set once the store has been on the primary, or has been asked to write. Until then it may read a standby.
	needsPrimary atomic.Bool
	witness      serverWitness
}

// A process that freezes with the write lock is cut off well within a lease, so the others lose none of theirs.
// Every commit is synced. If the database lost one in a crash, processes that lived on would build on what is not there.
const postgresSettings = `SELECT set_config('idle_in_transaction_session_timeout', '4s', true), set_config('lock_timeout', '30s', true),
	CASE WHEN current_setting('synchronous_commit') = 'off' THEN set_config('synchronous_commit', 'on', true) END`

// begin replaces a connection that has been lost, or that does not lead to the primary. The pool's may be as bad.
func (d *postgresDialect) begin(ctx context.Context, c *connection, _ Durability, first func() error) (time.Time, error) {
	ctx, cancel := context.WithTimeout(ctx, beginTimeout)
	defer cancel()
	defer watchForFrozenHolder(ctx, c.db)()
	d.needsPrimary.Store(true)
	for replaced := 0; ; replaced++ {
		now, err := d.tryBegin(ctx, c, first)
		if err == nil {
			return now, nil
		}
		c.discard()
		isAlive := c.script(ctx, "ROLLBACK") == nil
		if isAlive && !errors.Is(err, pgconn.ErrReadOnlyConnection) {
			return time.Time{}, err
		}
		c.destroy()
		d.witness.place = ""
		if replaced > maxReaders {
			return time.Time{}, err
		}
		if err := c.connect(ctx); err != nil {
			return time.Time{}, err
		}
	}
}

// tryBegin makes one round trip. Each statement after the lock sees all that its last holder committed.
func (d *postgresDialect) tryBegin(ctx context.Context, c *connection, first func() error) (now time.Time, err error) {
	var server serverState
	err = errors.Join(
		c.send(ctx, "BEGIN ISOLATION LEVEL READ COMMITTED"),
		c.send(ctx, postgresSettings),
		d.askServer(ctx, c, &server),
		c.send(ctx, "SELECT pg_advisory_xact_lock("+writeLockKey+")"),
		c.sendQuery(ctx, scanFirst(&now), "SELECT clock_timestamp()"),
		first(),
		c.flush(ctx))
	if server.isReadOnly {
		return time.Time{}, pgconn.ErrReadOnlyConnection
	}
	c.lockWait = now.Sub(server.now)
	return now, err
}

type serverState struct {
	now        time.Time
	isReadOnly bool
}

// askServer sets the clock when it is answered. That errs towards a later time, at which a stalled write is withheld.
func (d *postgresDialect) askServer(ctx context.Context, c *connection, server *serverState) error {
	asked := time.Now()
	return c.sendQuery(ctx, func(rows rowSource) error {
		var table int64
		if err := scanFirst(&server.now, &server.isReadOnly, &table)(rows); err != nil {
			return err
		}
		if table != d.witness.table {
			d.witness.table, d.witness.place = table, ""
		}
		if !server.isReadOnly {
			d.needsPrimary.Store(true)
		}
		if time.Since(asked) < time.Second {
			d.ahead.Store(int64(server.now.Sub(asked)))
		}
		return nil
	}, `SELECT clock_timestamp(), current_setting('transaction_read_only') = 'on', coalesce(to_regclass('instance')::oid::bigint, 0)`)
}

func (d *postgresDialect) now() time.Time { return time.Now().Add(time.Duration(d.ahead.Load())) }

func (d *postgresDialect) version(ctx context.Context, c *connection) (int, error) {
	if err := errors.Join(d.askServer(ctx, c, new(serverState)), c.flush(ctx)); err != nil {
		c.discard()
		return 0, err
	}
	var exists bool
	// The catalog is queried, since to_regclass can miss a table that another process has made during this transaction.
	err := c.conn.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM pg_tables WHERE schemaname = 'bridle' AND tablename = 'format')").Scan(&exists)
	if err != nil || !exists {
		return 0, err
	}
	var version int
	err = c.conn.QueryRowContext(ctx, "SELECT max(version) FROM bridle.format").Scan(&version)
	return version, err
}

func (d *postgresDialect) prepare(ctx context.Context) error {
	config, err := jobsConfig(d.location)
	if err != nil {
		return err
	}
	return jobs.Migrate(ctx, config)
}

// Times and ids are compared as text, so the server's language must not order them.
var postgresTypes = strings.NewReplacer("INTEGER PRIMARY KEY", "BIGINT PRIMARY KEY", "BLOB", "BYTEA", "TEXT", `TEXT COLLATE "C"`, " WITHOUT ROWID", "")

func (*postgresDialect) migration(statements string, version int) string {
	statements = postgresTypes.Replace(statements)
	if version == 1 {
		statements = "CREATE TABLE format (version INTEGER NOT NULL);" + statements
	}
	return fmt.Sprintf("%s;\nINSERT INTO format VALUES (%d)", statements, version)
}

func (*postgresDialect) isAllSynced() bool { return true }

func (*postgresDialect) snapshot() *sql.TxOptions {
	return &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead}
}

// scrub frees the erased rows' space. Their bytes stay in the files and the log until PostgreSQL reuses them.
func (*postgresDialect) scrub(ctx context.Context, s *Store, erase func() error) (bool, error) {
	if err := erase(); err != nil {
		return false, err
	}
	_, err := s.db.ExecContext(ctx, "VACUUM (ANALYZE) leases, events, runs, standings")
	return false, err
}

func (*postgresDialect) close() error { return nil }
