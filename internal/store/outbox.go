package store

import (
	"context"
	"database/sql"
	"time"
)

// Delivery is an event that is yet to be delivered to a target. Its text stays in the ledger.
type Delivery struct {
	Target string
	Seq    int64
	Run    string
	// Attempts counts those that have begun.
	Attempts int
}

// OpenCursor makes a new target begin at the ledger's end.
func (s *Store) OpenCursor(target string) error {
	return s.Update(Synced, func(tx *Tx) error {
		return tx.exec("INSERT INTO cursors VALUES ($1, $2) ON CONFLICT DO NOTHING", target, tx.head.Size-1)
	})
}

// Cursor is the last row that has been looked at for a target.
func (r Reader) Cursor(ctx context.Context, target string) (seq int64, err error) {
	_, err = r.one(ctx, "SELECT seq FROM cursors WHERE name = $1", []any{target}, &seq)
	return seq, err
}

// AddDeliveries moves a target's cursor on, and puts those rows in its outbox, unless another process has got there first.
func (s *Store) AddDeliveries(target string, from, to int64, seqs []int64) error {
	// Nobody is told of a row that a loss of power could take back.
	return s.Update(Durability(len(seqs) > 0), func(tx *Tx) error {
		moved, err := tx.change("UPDATE cursors SET seq = $1 WHERE name = $2 AND seq = $3", to, target, from)
		if err != nil || moved == 0 {
			return err
		}
		for _, seq := range seqs {
			err := tx.exec("INSERT INTO outbox SELECT $1, seq, run, 0, $2 FROM events WHERE seq = $3 AND body IS NOT NULL",
				target, tx.now.UnixMilli(), seq)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// ClaimDeliveries begins an attempt at the deliveries that are due. No process is given them again for that long.
func (s *Store) ClaimDeliveries(ctx context.Context, target string, limit int, claimFor time.Duration) (deliveries []Delivery, err error) {
	const due = "SELECT seq FROM outbox WHERE target = $1 AND due_ms <= $2 ORDER BY due_ms, seq LIMIT $3"
	found, err := s.one(ctx, due, []any{target, s.Now().UnixMilli(), 1}, new(int64))
	if err != nil || !found {
		return nil, err // An idle server takes no write lock.
	}
	scan := func(row *sql.Rows) (d Delivery, err error) {
		err = row.Scan(&d.Target, &d.Seq, &d.Run, &d.Attempts)
		return d, err
	}
	err = s.Update(Unsynced, func(tx *Tx) (err error) {
		deliveries, err = collect(rows(tx.ctx, tx.Reader, scan, "UPDATE outbox SET attempts = attempts + 1, due_ms = $4 WHERE target = $1 AND seq IN ("+
			due+") RETURNING target, seq, run, attempts", target, tx.now.UnixMilli(), limit, tx.now.Add(claimFor).UnixMilli()))
		return err
	})
	if err != nil {
		return nil, err
	}
	return deliveries, nil
}

// RetryDelivery says when a delivery is next due.
func (s *Store) RetryDelivery(d Delivery, wait time.Duration) error {
	return s.Update(Unsynced, func(tx *Tx) error {
		return tx.exec("UPDATE outbox SET due_ms = $1 WHERE target = $2 AND seq = $3", tx.now.Add(wait).UnixMilli(), d.Target, d.Seq)
	})
}

// RemoveDelivery takes a delivery out of the outbox.
func (s *Store) RemoveDelivery(d Delivery) error {
	return s.Update(Unsynced, func(tx *Tx) error {
		return tx.exec("DELETE FROM outbox WHERE target = $1 AND seq = $2", d.Target, d.Seq)
	})
}
