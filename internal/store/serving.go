package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/bridle/bridle/internal/core/event"
)

// ReadyRun is a run that could go on.
type ReadyRun struct{ ID, Principal string }

// ReadyRuns lists the server's runs of these agents that could go on and have no driver. Each principal's oldest comes
// before anybody's second, so that one principal's backlog cannot fill the list.
func (s *Store) ReadyRuns(ctx context.Context, agents []string, limit int) ([]ReadyRun, error) {
	scan := func(row *sql.Rows) (run ReadyRun, err error) {
		err = row.Scan(&run.ID, &run.Principal)
		return run, err
	}
	args := []any{s.Now().UnixMilli(), limit}
	for _, name := range agents {
		args = append(args, name)
	}
	// Appending '' stops the planner from using runs_by_principal, and reading every run at each poll.
	return collect(rows(ctx, s.Reader, scan, `SELECT id, principal FROM runs WHERE ready AND agent IN (`+placeholders(3, len(args))+`)
		AND NOT EXISTS (SELECT 1 FROM leases WHERE run = id AND expires_ms > $1)
		ORDER BY row_number() OVER (PARTITION BY principal || '' ORDER BY seq), seq LIMIT $2`, args...))
}

// IsMoving reports whether a run is being driven, or is a server's and is about to be.
func (s *Store) IsMoving(ctx context.Context, run string) (bool, error) {
	return s.one(ctx, `SELECT id FROM runs WHERE id = $1 AND
		(ready OR (state = $2 AND EXISTS (SELECT 1 FROM leases WHERE run = $1 AND expires_ms > $3)))`,
		[]any{run, event.StateRunning, s.Now().UnixMilli()}, new(string))
}

// MovingRuns lists the runs of which IsMoving is true, some of them twice.
func (s *Store) MovingRuns(ctx context.Context) ([]string, error) {
	return collect(rows(ctx, s.Reader, scanOne[string], `SELECT id FROM runs WHERE ready
		UNION ALL SELECT run FROM leases WHERE expires_ms > $2 AND (SELECT state FROM runs WHERE id = run) = $1`,
		event.StateRunning, s.Now().UnixMilli()))
}

// OverdueRuns lists runs that have a request or a permit which should have expired.
func (s *Store) OverdueRuns(ctx context.Context, limit int) ([]string, error) {
	return collect(rows(ctx, s.Reader, scanOne[string], `SELECT run FROM (SELECT run, expires_ms AS due_ms FROM open_approvals WHERE expires_ms <= $1
		UNION ALL SELECT run, due_ms FROM permits WHERE due_ms <= $1) overdue ORDER BY due_ms LIMIT $2`, s.Now().UnixMilli(), limit))
}

// LastSeq is the ledger's last row, or -1.
func (r Reader) LastSeq(ctx context.Context) (seq int64, err error) {
	_, err = r.one(ctx, "SELECT coalesce(max(seq), -1) FROM events", nil, &seq)
	return seq, err
}

// EventsAfter returns the next events of the whole store, but for those that were erased.
func (r Reader) EventsAfter(ctx context.Context, after int64, limit int) ([]event.Event, error) {
	return collect(rows(ctx, r, r.scanEvent, selectEntries+"WHERE seq > $1 AND body IS NOT NULL ORDER BY seq LIMIT $2", after, limit))
}

// ErrKeyReused means that an idempotency key came with another request than it did before.
var ErrKeyReused = errors.New("this Idempotency-Key was used for a different request; use a new one for each")

// RequestKey is a caller's idempotency key, and the request that it came with.
type RequestKey struct{ Caller, Key, Request string }

func (r Reader) hashed(key RequestKey) (name, fingerprint string, err error) {
	if name, err = r.pseudonym("request", key.Caller, key.Key); err == nil {
		fingerprint, err = r.pseudonym("request", key.Request)
	}
	return name, fingerprint, err
}

type requestRow struct{ run, fingerprint string }

var requestRows = &lookup[requestRow]{[]string{"request_keys"}, "SELECT run, fingerprint FROM request_keys WHERE name = $1",
	func(row *requestRow) []any { return []any{&row.run, &row.fingerprint} }}

// RunOfRequest returns the run that a request has already started, or "".
func (r Reader) RunOfRequest(ctx context.Context, key RequestKey) (string, error) {
	name, fingerprint, err := r.hashed(key)
	if err != nil {
		return "", err
	}
	earlier, err := requestRows.find(ctx, r, lookupKey{name})
	if earlier == nil {
		return "", err
	}
	if earlier.fingerprint != fingerprint {
		return "", ErrKeyReused
	}
	return earlier.run, nil
}

// KeepRequest notes the run that a request starts.
func (tx *Tx) KeepRequest(key RequestKey, run string) error {
	name, fingerprint, err := tx.hashed(key)
	if err != nil {
		return err
	}
	requestRows.set(tx, lookupKey{name}, &requestRow{run, fingerprint})
	return tx.execKnown("INSERT INTO request_keys VALUES ($1, $2, $3) ON CONFLICT (name) DO UPDATE SET fingerprint = $2, run = $3", name, fingerprint, run)
}
