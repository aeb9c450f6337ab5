// Package sqlitefile names SQLite files for the driver, and builds new ones from scripts.
package sqlitefile

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver
)

// URI escapes a ?, # or % in an absolute path.
func URI(path, options string) string {
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return uri.String()
}

// Build runs scripts on a file, and syncs nothing. If confine is set, it is given the connection before they run.
func Build(ctx context.Context, path string, confine func(*sql.Conn) error, scripts ...string) (err error) {
	db, err := sql.Open("sqlite", URI(path, "_pragma=synchronous(0)&_pragma=foreign_keys(1)"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if confine != nil {
		if err := confine(conn); err != nil {
			return err
		}
	}
	for _, script := range scripts {
		if _, err := conn.ExecContext(ctx, script); err != nil {
			return err
		}
	}
	if _, err := conn.ExecContext(ctx, "ROLLBACK"); err == nil {
		return errors.New("it leaves a transaction open; end it with COMMIT")
	}
	return ctx.Err()
}
