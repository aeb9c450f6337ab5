package store

import (
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"
	codes "modernc.org/sqlite/lib"
)

// withRemedy adds what to do about a database's refusal.
func withRemedy(err error) error {
	code := ""
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		code = refusal.Code
	}
	switch {
	case code == "42501":
		return fmt.Errorf("%w; connect as the owner of the schema `bridle`, or grant this role rights on it, its tables and its sequences", err)
	case code == "25006" || errors.Is(err, pgconn.ErrReadOnlyConnection):
		return fmt.Errorf("%w; connect to the primary server, as a role whose transactions are not read-only", err)
	case sqliteCode(err) == codes.SQLITE_READONLY:
		return fmt.Errorf("%w; this command needs the right to write the file and its folder", err)
	}
	return err
}
