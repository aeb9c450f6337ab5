package sqltool

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/sqltext"
)

const (
	outsideTransaction = 'I'
	readOnly           = "25006"
	rollbackTimeout    = time.Second
)

type postgres struct{ pool *sql.DB }

func openPostgres(location string) (*postgres, error) {
	config, err := pgx.ParseConfig(location)
	if err != nil {
		return nil, errors.New("the URL is malformed, or names a file that cannot be read; " +
			"write it like postgres://user:password@host:5432/name")
	}
	config.RuntimeParams["client_encoding"] = "UTF8"
	config.RuntimeParams["datestyle"] = "ISO"
	return &postgres{limitPool(stdlib.OpenDB(*config))}, nil
}

func (p *postgres) close() error { return p.pool.Close() }

func (p *postgres) session(ctx context.Context, write bool, use func(session)) error {
	err := borrow(ctx, p.pool, func(pooled *stdlib.Conn) bool {
		conn := pooled.Conn().PgConn()
		use(postgresSession{conn, write})
		return !conn.IsClosed() && conn.TxStatus() == outsideTransaction
	})
	if err == nil {
		return nil
	}
	refusal, answered := errors.AsType[*pgconn.PgError](err)
	switch {
	case !answered:
		return tool.Temporary(errors.New("its server could not be reached"))
	case strings.HasPrefix(refusal.Code, "28"):
		return errors.New("its server refused the login")
	case refusal.Code == "3D000":
		return errors.New("its server has no database of that name")
	}
	return markIfTemporary(fmt.Errorf("its server refused the connection (SQLSTATE %s)", refusal.Code), refusal.Code)
}

// postgresSession sends and receives every value as text, so no digit passes through a float.
type postgresSession struct {
	conn  *pgconn.PgConn
	write bool
}

func (s postgresSession) begin(ctx context.Context) error {
	command := "BEGIN READ ONLY"
	if s.write {
		command = "BEGIN"
	}
	return explainPostgres(s.conn.Exec(ctx, command).Close())
}

func (s postgresSession) run(ctx context.Context, statement sqltext.Statement, args exact.Value, out *table) (int64, error) {
	text, values, err := statement.Bind(sqltext.PostgreSQL, args)
	if err != nil {
		return 0, err
	}
	encoded, err := s.encode(ctx, text, values)
	if err != nil {
		return 0, err
	}
	reader := s.conn.ExecParams(ctx, text, encoded, nil, nil, nil)
	if err := readPostgres(reader, out); err != nil {
		_ = s.conn.Close(ctx) // Closing the reader would first fetch every row that is left.
		return 0, err
	}
	hasColumns := len(reader.FieldDescriptions()) > 0
	tag, err := reader.Close()
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == readOnly && s.write {
		_ = s.conn.Close(ctx) // The server has become a standby, and a new connection may find the primary.
		return 0, tool.Temporary(explainPostgres(err))
	}
	if tag.Select() && hasColumns {
		return 0, explainPostgres(err)
	}
	return tag.RowsAffected(), explainPostgres(err)
}

// totalChanges makes do, on a server that keeps no counts, with whether the transaction has written or locked anything.
func (s postgresSession) totalChanges(ctx context.Context) (string, error) {
	return s.ask(ctx, `SELECT CASE WHEN pg_catalog.current_setting('track_counts')::boolean THEN
		pg_catalog.sum(pg_catalog.pg_stat_get_xact_tuples_inserted(oid) + pg_catalog.pg_stat_get_xact_tuples_updated(oid) +
			pg_catalog.pg_stat_get_xact_tuples_deleted(oid))::text
		ELSE COALESCE(pg_catalog.txid_current_if_assigned(), 0)::text END
		FROM pg_catalog.pg_class WHERE relkind = 'r'`)
}

// ask runs a query of bridle's own, and gives its first value.
func (s postgresSession) ask(ctx context.Context, query string) (string, error) {
	result := s.conn.ExecParams(ctx, query, nil, nil, nil, nil).Read()
	if result.Err != nil || len(result.Rows) == 0 {
		return "", explainPostgres(result.Err)
	}
	return string(result.Rows[0][0]), nil
}

func readPostgres(reader *pgconn.ResultReader, out *table) error {
	fields := reader.FieldDescriptions()
	if len(fields) == 0 {
		return nil
	}
	columns := make([]column, len(fields))
	for i, field := range fields {
		columns[i] = column{field.Name, field.DataTypeOID == pgtype.JSONOID || field.DataTypeOID == pgtype.JSONBOID}
	}
	err := out.setColumns(columns)
	for err == nil && reader.NextRow() {
		err = out.addRow(func(i int) exact.Value { return fromPostgres(reader.Values()[i], fields[i].DataTypeOID) })
	}
	return err
}

func (s postgresSession) commit(ctx context.Context) error {
	err := s.conn.Exec(ctx, "COMMIT").Close()
	switch {
	case err == nil:
		return nil
	case provesRollback(err):
		return rolledBack(explainPostgres(err))
	case ctx.Err() != nil:
		return unconfirmed(tool.Interrupted(ctx))
	}
	return unconfirmed(explainPostgres(err))
}

// provesRollback knows the ways in which a server declines to commit: bad data, a deferred constraint or trigger,
// or a conflict. Other errors, such as a shutdown or a pooler's, can follow a commit that held.
func provesRollback(err error) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refusal.SeverityUnlocalized == "ERROR" && hasClass(refusal.Code, "22", "23", "P0", "40001", "40002", "40P01")
}

func (s postgresSession) rollback(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rollbackTimeout)
	defer cancel()
	if s.conn.Exec(ctx, "ROLLBACK").Close() == nil || !s.conn.IsClosed() {
		return
	}
	// pgx cancels an abandoned statement in the background. Were bridle to exit first, it would run on with its locks.
	select {
	case <-s.conn.CleanupDone():
	case <-ctx.Done():
	}
}

func explainPostgres(err error) error {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return markIfTemporary(fmt.Errorf("%s (SQLSTATE %s)", refusal.Message, refusal.Code), refusal.Code)
	}
	return tool.Temporary(errors.New("the connection to the database was lost"))
}

// markIfTemporary knows the codes of a lost connection, a conflict, a lack of resources, a busy lock, and a shutdown or time-out.
func markIfTemporary(err error, code string) error {
	if hasClass(code, "08", "40001", "40P01", "53", "55P03", "57") {
		return tool.Temporary(err)
	}
	return err
}

func hasClass(code string, classes ...string) bool {
	return slices.ContainsFunc(classes, func(class string) bool { return strings.HasPrefix(code, class) })
}
