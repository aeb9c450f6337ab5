package store

import (
	"context"
	"iter"
	"slices"
	"strings"
)

// A lookup is a read of at most one row by its key. Within a commit, each is made once and then remembered. On
// PostgreSQL, those that the updates have announced are all made in the round trip that takes the write lock.
//
// Any statement that changes one of its tables makes the commit forget it, unless that is sent with execKnown.
type lookup[V any] struct {
	tables []string
	// query has the key as $1, and perhaps $2.
	query   string
	columns func(*V) []any
}

type lookupKey [2]string

// anyLookup is a lookup, whatever its rows are.
type anyLookup interface {
	reads(table string) bool
	queueAll(ctx context.Context, c *connection, keys []lookupKey) error
}

func (l *lookup[V]) reads(table string) bool { return slices.Contains(l.tables, table) }

// find returns nil if there is no such row. The row must not be changed.
func (l *lookup[V]) find(ctx context.Context, r Reader, key lookupKey) (*V, error) {
	switch from := r.from.(type) {
	case *announcement:
		from.wanted = append(from.wanted, wantedRow{l, key})
		return nil, nil
	case *connection:
		if row, isKnown := from.memory.rows[l][key]; isKnown {
			return row.(*V), nil
		}
		row, err := l.read(ctx, r, key)
		if err != nil {
			return nil, err
		}
		from.memory.set(l, key, row)
		return row, nil
	}
	return l.read(ctx, r, key)
}

// announce is find for a Reader that has been given to Reads.
func (l *lookup[V]) announce(r Reader, key lookupKey) { _, _ = l.find(context.Background(), r, key) }

func (l *lookup[V]) read(ctx context.Context, r Reader, key lookupKey) (*V, error) {
	args := []any{key[0]}
	if strings.Contains(l.query, "$2") {
		args = append(args, key[1])
	}
	row := new(V)
	found, err := r.one(ctx, l.query, args, l.columns(row)...)
	if err != nil || !found {
		return nil, err
	}
	return row, nil
}

var keyColumns = strings.NewReplacer("$1", "wanted.first", "$2", "wanted.second")

// queueAll reads many keys in one statement, on PostgreSQL. Its LIMIT keeps the planner to the index.
func (l *lookup[V]) queueAll(ctx context.Context, c *connection, keys []lookupKey) error {
	firsts, seconds := make([]string, len(keys)), make([]string, len(keys))
	for i, key := range keys {
		firsts[i], seconds[i] = storableText(key[0]), storableText(key[1])
	}
	query := `SELECT wanted.place, found.* FROM unnest($1::text[], $2::text[]) WITH ORDINALITY wanted (first, second, place),
		LATERAL (SELECT * FROM (` + keyColumns.Replace(l.query) + `) one LIMIT 1) found`
	return c.sendQuery(ctx, func(rows rowSource) error {
		for _, key := range keys {
			c.memory.set(l, key, (*V)(nil))
		}
		for rows.Next() {
			place, row := 0, new(V)
			if err := rows.Scan(append([]any{&place}, l.columns(row)...)...); err != nil {
				return err
			}
			c.memory.set(l, keys[place-1], row)
		}
		return rows.Err()
	}, query, firsts, seconds)
}

// set notes what a statement has made of a row. Nil means that there is none.
func (l *lookup[V]) set(tx *Tx, key lookupKey, row *V) { tx.conn.memory.set(l, key, row) }

// recall is find without asking the database.
func (l *lookup[V]) recall(tx *Tx, key lookupKey) (row *V, isKnown bool) {
	row, isKnown = tx.conn.memory.rows[l][key].(*V)
	return row, isKnown
}

// forget has a row read again if it is needed.
func (l *lookup[V]) forget(tx *Tx, key lookupKey) { tx.conn.memory.forget(l, key) }

// remembered yields the keys that the commit knows of, with nil for those that have no row.
func (l *lookup[V]) remembered(tx *Tx) iter.Seq2[lookupKey, *V] {
	return func(yield func(lookupKey, *V) bool) {
		for key, row := range tx.conn.memory.rows[l] {
			if !yield(key, row.(*V)) {
				return
			}
		}
	}
}

// exists is a lookup that only finds whether its query has a row, whose one column is a number.
func exists(table, query string) *lookup[int64] {
	return &lookup[int64]{[]string{table}, query, oneColumn[int64]}
}

func oneColumn[V any](value *V) []any { return []any{value} }
