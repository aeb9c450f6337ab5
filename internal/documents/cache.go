package documents

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/bridle/bridle/internal/base/sqlitefile"
)

// version is part of the file's name. Raise it with any change to the schema, the readers or the terms.
const version = 3

const maxConnections = 8

const schema = `
CREATE TABLE IF NOT EXISTS documents (
	id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL, sha256 TEXT NOT NULL,
	bytes INTEGER NOT NULL, modified INTEGER NOT NULL, problem TEXT NOT NULL, left_out TEXT NOT NULL, sections TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS documents_stamp ON documents (name, stamp, problem, left_out, sha256);
CREATE INDEX IF NOT EXISTS documents_skipped ON documents (name) WHERE problem != '';
CREATE TABLE IF NOT EXISTS passages (
	id INTEGER PRIMARY KEY AUTOINCREMENT, document INTEGER NOT NULL, section TEXT NOT NULL, terms TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS passages_document ON passages (document);
CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5 (terms, content = passages, content_rowid = id, tokenize = ascii);

-- FTS5 can count these too, but only by reading every occurrence.
CREATE TABLE IF NOT EXISTS terms (term TEXT PRIMARY KEY, passages INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS totals (
	id INTEGER PRIMARY KEY, documents INTEGER NOT NULL, skipped INTEGER NOT NULL, passages INTEGER NOT NULL, terms INTEGER NOT NULL);
INSERT OR IGNORE INTO totals VALUES (1, 0, 0, 0, 0);

CREATE TABLE IF NOT EXISTS unembedded (passage INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS vectors (passage INTEGER PRIMARY KEY, vector BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS sketches (block INTEGER PRIMARY KEY, sketches BLOB NOT NULL);`

// CacheVariable names the folder of the indexes.
const CacheVariable = "BRIDLE_CACHE"

// CacheDir is where indexes are kept: CacheVariable, else the user's cache folder if it can be written, else .bridle/cache.
func CacheDir() (string, error) {
	if dir := os.Getenv(CacheVariable); dir != "" {
		return filepath.Abs(dir)
	}
	if dir, err := os.UserCacheDir(); err == nil && isWritable(filepath.Join(dir, "bridle", indexFolder)) {
		return filepath.Abs(filepath.Join(dir, "bridle"))
	}
	return filepath.Abs(filepath.Join(".bridle", "cache"))
}

// isWritable makes the folder, and tries it: one that is already there may be another user's, or on a read-only disk.
func isWritable(dir string) bool {
	if os.MkdirAll(dir, 0o700) != nil {
		return false
	}
	probe, err := os.MkdirTemp(dir, "probe")
	return err == nil && os.Remove(probe) == nil
}

// The folders inside the cache.
const (
	indexFolder = "documents"
	pdfFolder   = "pdf"
)

// CachePaths stand for what is kept in each folder of the cache, to check that no model can reach it.
func CachePaths(dir string) []string {
	return []string{filepath.Join(dir, indexFolder, "*"), filepath.Join(dir, pdfFolder, "*")}
}

// file is in a folder of its own, for its owner's eyes alone.
func (x *Index) file() string {
	key := x.Folder
	if x.Embedder != nil {
		key += "\x00" + x.Embedder.Space()
	}
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(x.CacheDir, indexFolder, fmt.Sprintf("%x.v%d.db", sum[:12], version))
}

func openCache(ctx context.Context, path string) (*sql.DB, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, fmt.Errorf("the index has nowhere to go: %w; name a folder in %s", err, CacheVariable)
	}
	address := sqlitefile.URI(path, "_txlock=immediate&_pragma=busy_timeout(60000)&_pragma=synchronous(normal)")
	db, err := sql.Open("sqlite", address)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(maxConnections)
	db.SetMaxIdleConns(maxConnections)
	// Two processes that turn one new file to WAL collide, whatever the busy timeout.
	for range 200 {
		_, err = db.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		if code(err) != codes.SQLITE_BUSY {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	if err == nil {
		err = write(ctx, db, func(c *change) { c.exec(schema) })
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// code is SQLite's code for an error, or 0.
func code(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

// explain adds the remedy to an error of the cache.
func (x *Index) explain(err error) error {
	if code(err) == 0 {
		return err
	}
	return fmt.Errorf("the index %s cannot be used: %w; delete it, and it is built again, or name another folder in %s", x.file(), err, CacheVariable)
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// each scans every row of a query into fields, and calls visit.
func each(ctx context.Context, q querier, query string, args, fields []any, visit func()) error {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return err
		}
		visit()
	}
	return rows.Err()
}
