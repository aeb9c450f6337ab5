package sqltool

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/base/exact"
)

// errFull stops a read whose result is already too large.
var errFull = errors.New("the result is too large")

type column struct {
	name   string
	isJSON bool
}

// table gathers the rows of one statement. The zero table counts them and keeps none.
type table struct {
	keeps bool
	// json names further columns whose text is JSON.
	json []string
	// room is how many more bytes of rows to keep.
	room          int
	stopsWhenFull bool

	columns []column
	rows    []exact.Value
	count   int64
}

func (t *table) isFull() bool { return t.room < 0 }

func (t *table) setColumns(columns []column) error {
	if !t.keeps {
		return nil
	}
	position := make(map[string]int, len(columns))
	for i, c := range columns {
		if _, repeated := position[c.name]; repeated {
			return fmt.Errorf("two columns are named %q; the tool's SQL must rename one with AS", c.name)
		}
		position[c.name] = i
	}
	t.columns = slices.Clone(columns)
	for _, name := range t.json {
		i, found := position[name]
		if !found {
			return fmt.Errorf("the tool lists %q under json, but its SQL gives no such column", name)
		}
		t.columns[i].isJSON = true
	}
	return nil
}

// addRow asks cell for the value in each column, if the row is to be kept.
func (t *table) addRow(cell func(column int) exact.Value) error {
	t.count++
	if !t.keeps || t.isFull() {
		return nil
	}
	fields := make([]exact.Field, len(t.columns))
	for i, c := range t.columns {
		value := cell(i)
		if c.isJSON && value.Kind == exact.String {
			var err error
			if value, err = exact.Parse(value.Text); err != nil {
				return fmt.Errorf("the column %q does not hold valid JSON: %w", c.name, err)
			}
		}
		fields[i] = exact.Field{Name: c.name, Value: value}
	}
	row := exact.NewObject(fields...)
	t.room -= len(row.String()) + min(len(t.rows), 1)
	if !t.isFull() {
		t.rows = append(t.rows, row)
	} else if t.stopsWhenFull {
		return errFull
	}
	return nil
}
