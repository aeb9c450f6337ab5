// Package sqltool is the tool kind that runs SQL statements in one transaction, on SQLite or PostgreSQL.
package sqltool

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/sqltext"
)

// maxConnections bounds each pool.
const maxConnections = 8

// An engine is one make of database. Its errors name no host, path or login.
type engine interface {
	// session lends use a connection, which is outside any transaction.
	session(ctx context.Context, write bool, use func(session)) error
	close() error
}

// A session is one connection, for the length of one transaction.
type session interface {
	begin(ctx context.Context) error
	// run gives a statement's columns and rows to out, and returns how many rows it changed itself.
	run(ctx context.Context, statement sqltext.Statement, args exact.Value, out *table) (int64, error)
	// totalChanges moves whenever a row is changed on this connection, even by a trigger or a function.
	totalChanges(ctx context.Context) (string, error)
	// commit marks its error Harmless if the transaction is known to have been rolled back.
	commit(ctx context.Context) error
	// rollback drops the connection if it must, which ends the transaction too.
	rollback(ctx context.Context)
}

// DB is an entry of `databases`. It is safe for concurrent use.
type DB struct {
	name   string
	engine engine
}

// Open checks spec and expands its references. The first call of a tool connects, and builds a missing SQLite file.
func Open(spec tool.Database, env *secret.Env) (*DB, error) {
	location, err := env.Expand(spec.Location)
	if err != nil {
		return nil, err
	}
	db := &DB{name: spec.Name}
	switch {
	case strings.HasPrefix(location, "postgres://"), strings.HasPrefix(location, "postgresql://"):
		db.engine, err = openPostgres(location)
	case location == "", location == ":memory:", strings.HasPrefix(location, "file:"), strings.Contains(location, "://"):
		err = errors.New("the location must be the path of a SQLite file, or a postgres:// URL")
	default:
		if !filepath.IsAbs(location) {
			location = filepath.Join(spec.Dir, location)
		}
		if location, err = filepath.Abs(location); err == nil {
			db.engine, err = openSQLite(location, spec.Init)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the database %s: %w", spec.Name, err)
	}
	return db, nil
}

// Tool returns the tool that runs these statements.
func (db *DB) Tool(spec tool.SQL) tool.Tool { return &transaction{db, spec} }

// Close closes the connections.
func (db *DB) Close() error { return db.engine.close() }

func limitPool(pool *sql.DB) *sql.DB {
	pool.SetMaxOpenConns(maxConnections)
	pool.SetMaxIdleConns(maxConnections)
	pool.SetConnMaxIdleTime(5 * time.Minute)
	return pool
}

// borrow lends use one of the driver's own connections, and drops it unless use reports that it is fit for more.
// database/sql serves as a pool and no more: it would convert values, and run some failed statements again.
func borrow[Conn any](ctx context.Context, pool *sql.DB, use func(Conn) (fit bool)) error {
	conn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	used := false
	err = conn.Raw(func(raw any) error {
		typed, ok := raw.(Conn)
		used = ok
		if !ok || !use(typed) {
			return driver.ErrBadConn
		}
		return nil
	})
	if used {
		return nil
	}
	return err
}
