package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/bridle/bridle/internal/jobs"
)

const (
	connectPatience = 5 * time.Second
	// beginPatience is past the wait for the write lock. A connection that has gone silent is then given up for a new one.
	beginPatience = 35 * time.Second
)

// postgresDialect keeps the store in the schema `bridle` of a database that many machines share.
type postgresDialect struct {
	// ahead is how far the database's clock is ahead of this machine's. Leases are sound only on one clock.
	ahead   atomic.Int64
	config  *pgx.ConnConfig
	witness serverWitness
}

func (d *postgresDialect) open(location string) (db *sql.DB, err error) {
	if d.config, err = postgresConfig(location); err != nil {
		return nil, err
	}
	return stdlib.OpenDB(*d.config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, "SET search_path = bridle") // PgBouncer refuses it as a parameter of the connection.
		return err
	})), nil
}

func postgresConfig(location string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(location)
	if err != nil || !strings.HasPrefix(location, "postgres") { // The driver's words could quote the password.
		return nil, errors.New("write it like postgres://USER:PASSWORD@HOST/DATABASE, with special characters percent-encoded")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectPatience
	}
	return config, nil
}

// remedies are for PostgreSQL's refusals, by their codes.
var remedies = map[string]string{
	"42501": "connect as the owner of the schema `bridle`, or grant this role rights on it, its tables and its sequences",
	"25006": "connect to the primary server, as a role whose transactions are not read-only",
}

func withRemedy(err error) error {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && remedies[refusal.Code] != "" {
		return fmt.Errorf("%w; %s", err, remedies[refusal.Code])
	}
	return err
}

// A process that freezes with the write lock is cut off well within a lease, so the others lose none of theirs.
// Every commit is synced. If the database lost one in a crash, processes that lived on would build on what is not there.
const postgresBegin = `BEGIN ISOLATION LEVEL READ COMMITTED;
	SET LOCAL idle_in_transaction_session_timeout = '4s';
	SET LOCAL lock_timeout = '30s';
	SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off';
	SELECT pg_advisory_xact_lock(108243400158309)`

func (d *postgresDialect) begin(ctx context.Context, c *connection, _ Durability) (time.Time, error) {
	ctx, cancel := context.WithTimeout(ctx, beginPatience)
	defer cancel()
	err := c.script(ctx, postgresBegin)
	if err != nil && c.script(ctx, "ROLLBACK") != nil { // The connection has been lost, with nothing done on it.
		d.witness.place = ""
		if err = c.connect(ctx); err == nil {
			err = c.script(ctx, postgresBegin)
		}
	}
	var now time.Time
	if err == nil {
		now, err = d.readClock(ctx, c)
	}
	if err != nil {
		return now, c.end(context.WithoutCancel(ctx), err)
	}
	return now, nil
}

// readClock errs towards a later time, at which a stalled write is withheld.
func (d *postgresDialect) readClock(ctx context.Context, c *connection) (now time.Time, err error) {
	asked := time.Now()
	table := d.witness.table
	err = c.conn.QueryRowContext(ctx, "SELECT clock_timestamp(), coalesce(to_regclass('instance')::oid::bigint, 0)").Scan(&now, &d.witness.table)
	if d.witness.table != table {
		d.witness.place = ""
	}
	if err == nil && time.Since(asked) < time.Second {
		d.ahead.Store(int64(now.Sub(asked)))
	}
	return now, err
}

func (d *postgresDialect) now() time.Time { return time.Now().Add(time.Duration(d.ahead.Load())) }

func (d *postgresDialect) version(ctx context.Context, c *connection) (version int, err error) {
	var exists bool
	// The catalog is queried, since to_regclass can miss a table that another process has made during this transaction.
	err = c.conn.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM pg_tables WHERE schemaname = 'bridle' AND tablename = 'format')").Scan(&exists)
	if err == nil && exists {
		err = c.conn.QueryRowContext(ctx, "SELECT max(version) FROM bridle.format").Scan(&version)
	}
	if err == nil {
		_, err = d.readClock(ctx, c)
	}
	return version, err
}

// Times and ids are compared as text, so the server's language must not order them.
var postgresTypes = strings.NewReplacer("INTEGER PRIMARY KEY", "BIGINT PRIMARY KEY", "BLOB", "BYTEA", "TEXT", `TEXT COLLATE "C"`)

func (d *postgresDialect) prepare(ctx context.Context) error { return jobs.Migrate(ctx, d.config) }

func (*postgresDialect) migration(statements string, version int) string {
	if statements = postgresTypes.Replace(statements); version == 1 {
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
	_, err := s.db.ExecContext(ctx, "VACUUM (ANALYZE) events, runs, standings")
	return false, err
}
