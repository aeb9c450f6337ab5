package store

import (
	"context"
	"database/sql"
	"errors"
)

// Reads announces what an update will read, by making the same calls beforehand. They find nothing, and are only noted.
// On PostgreSQL, a read that was not announced costs a round trip under the write lock, and is as right as any other.
type Reads func(Reader)

// announcement is what a Reader reads from while it is given to Reads.
type announcement struct{ wanted []wantedRow }

type wantedRow struct {
	lookup anyLookup
	key    lookupKey
}

func (*announcement) QueryContext(context.Context, string, ...any) (*sql.Rows, error) {
	return nil, errors.New("internal error: this read cannot be announced")
}

// announce notes nothing for SQLite, where a read costs the same at any time.
func (s *Store) announce(all []Reads) []wantedRow {
	if !s.writer.pipelines {
		return nil
	}
	var noted announcement
	for _, reads := range all {
		if reads != nil {
			reads(Reader{&noted, s})
		}
	}
	return noted.wanted
}

// queueAnnounced reads what a batch has announced, in one statement for each lookup.
func (tx *Tx) queueAnnounced(batch []*update) error {
	keys, seen := map[anyLookup][]lookupKey{}, map[wantedRow]bool{}
	for _, u := range batch {
		for _, row := range u.wanted {
			if !seen[row] {
				seen[row], keys[row.lookup] = true, append(keys[row.lookup], row.key)
			}
		}
	}
	for l := range keys {
		if err := l.queueAll(tx.ctx, tx.conn, keys[l]); err != nil {
			return err
		}
	}
	return nil
}
