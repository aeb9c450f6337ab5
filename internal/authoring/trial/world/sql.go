package world

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"strings"
	"time"

	"modernc.org/sqlite"
	limits "modernc.org/sqlite/lib"

	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/sqlitefile"
)

const (
	maxRows      = 1000
	queryTimeout = 30 * time.Second
)

// buildDatabase runs the scripts on a new file. They can attach no other, which might be a real database.
func buildDatabase(ctx context.Context, path string, scripts []string) error {
	return sqlitefile.Build(ctx, path, func(conn *sql.Conn) error {
		_, err := sqlite.Limit(conn, limits.SQLITE_LIMIT_ATTACHED, 0)
		return err
	}, scripts...)
}

// inspector reads a stand-in beside its first state, `before`, and the table `calls`. It connects when it is first used.
type inspector struct {
	path, before string
	db           *sql.DB
	// inserted is how many calls are in the table.
	inserted int
}

func (i *inspector) connect(ctx context.Context) (err error) {
	if i.db, err = sql.Open("sqlite", sqlitefile.URI(i.path, "mode=ro&_pragma=busy_timeout(30000)&_pragma=temp_store(memory)")); err != nil {
		return err
	}
	i.db.SetMaxOpenConns(1) // The attachment and the table belong to one connection.
	_, err = i.db.ExecContext(ctx, `ATTACH ? AS "before"; CREATE TEMP TABLE calls (n INTEGER PRIMARY KEY, conversation INTEGER,
		tool TEXT, args TEXT, result TEXT, principal TEXT, approved BOOLEAN, confirmed BOOLEAN)`, sqlitefile.URI(i.before, "immutable=1"))
	return err
}

func (i *inspector) insertCalls(ctx context.Context, calls []Call) error {
	if i.db == nil {
		if err := i.connect(ctx); err != nil {
			return err
		}
	}
	for ; i.inserted < len(calls); i.inserted++ {
		c := calls[i.inserted]
		_, err := i.db.ExecContext(ctx, "INSERT INTO temp.calls VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
			i.inserted+1, c.Conversation, c.Tool, c.Args.String(), c.Result.String(), c.Principal.ID, c.Approved, c.Confirmed)
		if err != nil {
			return err
		}
	}
	return nil
}

func (i *inspector) deleteCalls(ctx context.Context) (err error) {
	if i.inserted > 0 {
		i.inserted = 0
		_, err = i.db.ExecContext(ctx, "DELETE FROM temp.calls")
	}
	return err
}

func (i *inspector) close() error {
	if i.db == nil {
		return nil
	}
	return i.db.Close()
}

// Query returns the first rows of a query over the world as it stands.
func (w *World) Query(ctx context.Context, q plan.Query) ([]exact.Value, error) {
	w.recordMu.Lock()
	defer w.recordMu.Unlock()
	return w.query(ctx, q)
}

func (w *World) query(ctx context.Context, q plan.Query) ([]exact.Value, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	i := w.inspectors[q.Database]
	if err := i.insertCalls(ctx, w.record.Calls); err != nil {
		return nil, err
	}
	rows, err := i.db.QueryContext(ctx, q.SQL)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	if err == nil && len(columns) == 0 {
		err = errors.New("the SQL gives no columns; write a SELECT")
	}
	var found []exact.Value
	for err == nil && len(found) < maxRows && rows.Next() {
		cells, targets := make([]any, len(columns)), make([]any, len(columns))
		for n := range cells {
			targets[n] = &cells[n]
		}
		err = rows.Scan(targets...)
		row := exact.NewObject()
		for n, column := range columns {
			value := cellValue(cells[n])
			if strings.HasPrefix(column.DatabaseTypeName(), "BOOL") && value.Kind == exact.Number {
				value = exact.NewBool(value.Text != "0")
			}
			row = row.With(column.Name(), value)
		}
		found = append(found, row)
	}
	return found, errors.Join(err, rows.Err())
}

func cellValue(cell any) exact.Value {
	switch v := cell.(type) {
	case int64:
		return exact.NewInt(v)
	case float64:
		if number, err := exact.Parse(strconv.FormatFloat(v, 'f', -1, 64)); err == nil {
			return number
		}
	case string:
		return exact.NewString(v)
	case []byte:
		return exact.NewString(string(v))
	case time.Time: // The driver parses the text of a DATE column.
		return exact.NewString(strings.TrimSuffix(v.Format(time.RFC3339Nano), "T00:00:00Z"))
	}
	return exact.NullValue()
}
