package sqltool

import (
	"context"
	"database/sql/driver"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
)

func bindSQLite(bound []exact.Field) ([]driver.NamedValue, error) {
	values := make([]driver.NamedValue, len(bound))
	for i, field := range bound {
		value, ok := toSQLite(field.Value)
		if !ok {
			return nil, fmt.Errorf("%s has more digits than SQLite keeps in a number; round it, or pass it as text", field.Name)
		}
		values[i] = driver.NamedValue{Ordinal: i + 1, Value: value}
	}
	return values, nil
}

// toSQLite fails for a number that would lose a digit. Binding that as text would be worse than rounding it:
// SQLite holds any text to be greater than any number, so a negative amount would pass ":amount > 0".
func toSQLite(value exact.Value) (driver.Value, bool) {
	switch value.Kind {
	case exact.Absent, exact.Null:
		return nil, true
	case exact.Bool:
		return value.IsTrue(), true
	case exact.Number:
		if n, ok := wholeNumber(value); ok {
			return n, true
		}
		return losslessFloat(value.Text)
	default:
		return value.Plain(), true
	}
}

func losslessFloat(digits string) (float64, bool) {
	float, rangeErr := strconv.ParseFloat(digits, 64)
	given, givenErr := exact.ParseDecimal(digits)
	kept, keptErr := exact.ParseDecimal(formatFloat(float))
	return float, errors.Join(rangeErr, givenErr, keptErr) == nil && given.Cmp(kept) == 0
}

// formatFloat gives the fewest digits that mean this float, which are the digits that were stored.
func formatFloat(float float64) string { return strconv.FormatFloat(float, 'f', -1, 64) }

func readSQLite(ctx context.Context, rows driver.Rows, out *table) error {
	names := rows.Columns()
	if len(names) == 0 {
		return nil
	}
	columns, declared := make([]column, len(names)), make([]string, len(names))
	for i, name := range names {
		if typed, ok := rows.(driver.RowsColumnTypeDatabaseTypeName); ok {
			declared[i] = typed.ColumnTypeDatabaseTypeName(i)
		}
		columns[i] = column{name, declared[i] == "JSON" || declared[i] == "JSONB"}
	}
	keepDatesAsText(rows)
	defer interruptWhenDone(ctx, rows)()
	row := make([]driver.Value, len(names))
	err := out.setColumns(columns)
	for err == nil && ctx.Err() == nil {
		err = rows.Next(row)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = out.addRow(func(i int) exact.Value { return fromSQLite(row[i], declared[i]) })
		}
	}
	return errors.Join(err, ctx.Err())
}

func fromSQLite(value driver.Value, declared string) exact.Value {
	isBoolean := declared == "BOOLEAN" || declared == "BOOL"
	switch value := value.(type) {
	case int64:
		if isBoolean {
			return exact.NewBool(value != 0)
		}
		return exact.NewInt(value)
	case float64:
		return number(formatFloat(value))
	case string:
		if truth, err := strconv.ParseBool(strings.ToLower(value)); isBoolean && err == nil {
			return exact.NewBool(truth)
		}
		return exact.NewString(value)
	case []byte:
		return exact.NewString(`\x` + hex.EncodeToString(value)) // As PostgreSQL writes bytes.
	case time.Time: // From a version of the driver that keepDatesAsText does not know.
		return exact.NewString(value.Format(time.RFC3339Nano))
	}
	return exact.NullValue()
}
