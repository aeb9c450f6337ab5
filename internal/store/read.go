package store

import (
	"context"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/ledger"
)

// ErrNotFound marks an id that names nothing in the store.
var ErrNotFound = errors.New("not found")

// Reader reads the store, inside a transaction or outside one.
type Reader struct {
	from interface {
		QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	}
	store *Store
}

// one scans the first row into columns, and reports whether there was one.
func (r Reader) one(ctx context.Context, query string, args []any, columns ...any) (bool, error) {
	for _, err := range rows(ctx, r, func(row *sql.Rows) (struct{}, error) { return struct{}{}, row.Scan(columns...) }, query, args...) {
		return err == nil, err
	}
	return false, nil
}

// rows yields each row as scan reads it, and stops at the first error.
func rows[T any](ctx context.Context, r Reader, scan func(*sql.Rows) (T, error), query string, args ...any) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var zero T
		result, err := r.from.QueryContext(ctx, query, storable(args)...)
		if err != nil {
			yield(zero, err)
			return
		}
		defer result.Close()
		for result.Next() {
			if value, err := scan(result); !yield(value, err) || err != nil {
				return
			}
		}
		if err := result.Err(); err != nil {
			yield(zero, err)
		}
	}
}

func scanOne[T any](row *sql.Rows) (value T, err error) {
	err = row.Scan(&value)
	return value, err
}

// placeholders lists a statement's parameters from one number to another, as in "$3, $4, $5".
func placeholders(first, last int) string {
	var places []string
	for n := first; n <= last; n++ {
		places = append(places, fmt.Sprintf("$%d", n))
	}
	return strings.Join(places, ", ")
}

func collect[T any](values iter.Seq2[T, error]) ([]T, error) {
	var all []T
	for value, err := range values {
		if err != nil {
			return nil, err
		}
		all = append(all, value)
	}
	return all, nil
}

const selectEntries = "SELECT seq, ts, type, run, body_hash, prev_hash, hash, nonce, body FROM events "

func scanEntry(row *sql.Rows) (ledger.Entry, error) { return scanEntryAnd(row) }

// scanEntryAnd reads further columns too.
func scanEntryAnd(row *sql.Rows, more ...any) (ledger.Entry, error) {
	var e ledger.Entry
	var bodyHash, prevHash, hash []byte
	err := row.Scan(append([]any{&e.Seq, &e.TS, &e.Type, &e.Run, &bodyHash, &prevHash, &hash, &e.Nonce, &e.Body}, more...)...)
	e.BodyHash, e.PrevHash, e.Hash = hex.EncodeToString(bodyHash), hex.EncodeToString(prevHash), hex.EncodeToString(hash)
	return e, err
}

// scanEvent reads an entry that is to be acted on, and so checks it against its hashes.
func (r Reader) scanEvent(row *sql.Rows) (event.Event, error) {
	entry, err := scanEntry(row)
	if err != nil {
		return event.Event{}, err
	}
	if entry.Body == nil || entry.Check(r.store.chain.salt) != nil {
		return event.Event{}, fmt.Errorf("row %d does not match its hash, so the ledger has been changed; "+
			"run `bridle ledger verify`, and restore a backup", entry.Seq)
	}
	return event.Decode(entry)
}

// Events returns a conversation's events after a row.
func (r Reader) Events(ctx context.Context, conversation string, after int64) ([]event.Event, error) {
	return collect(rows(ctx, r, r.scanEvent, selectEntries+"WHERE conversation = $1 AND seq > $2 ORDER BY seq", conversation, after))
}

// HasRow reports whether a conversation has a row with that hash.
func (r Reader) HasRow(ctx context.Context, conversation string, seq int64, hash string) (bool, error) {
	return r.one(ctx, "SELECT seq FROM events WHERE conversation = $1 AND seq = $2 AND hash = $3 AND body IS NOT NULL",
		[]any{conversation, seq, raw(hash)}, new(int64))
}

func (r Reader) header(ctx context.Context) (ledger.Header, error) {
	var h ledger.Header
	found, err := r.one(ctx, "SELECT salt, verifier_key, checkpoint FROM chain", nil, &h.Salt, &h.Key, &h.Checkpoint)
	if err != nil {
		return h, err
	}
	if !found {
		return h, &ledger.Broken{Seq: -1, Cause: "the store has no checkpoint"}
	}
	return h, nil
}

type snapshot struct {
	header  ledger.Header
	entries iter.Seq2[ledger.Entry, error]
}

func (s snapshot) Header() ledger.Header                   { return s.header }
func (s snapshot) Entries() iter.Seq2[ledger.Entry, error] { return s.entries }

// ReadLedger gives use the ledger of the store at a location. It upgrades nothing, so a backup stays as it is.
func ReadLedger(ctx context.Context, location string, use func(ledger.Source) error) error {
	s, err := Open(ctx, location, Options{ReadOnly: true, ledgerOnly: true})
	if err != nil {
		return err
	}
	defer s.Close()
	return s.Snapshot(ctx, use)
}

// Snapshot gives use the whole ledger as it stands, however much is appended meanwhile.
func (s *Store) Snapshot(ctx context.Context, use func(ledger.Source) error) error {
	select {
	case s.snapshots <- struct{}{}:
		defer func() { <-s.snapshots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	tx, err := s.db.BeginTx(ctx, s.dialect.snapshot())
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	r := Reader{tx, s}
	header, err := r.header(ctx)
	if err != nil {
		return err
	}
	// A checkpoint that is handed out must outlive a loss of power. One who may only read cannot see to that.
	// It is no Update, which would add to a backup that is only being checked.
	if !s.dialect.isAllSynced() {
		_ = s.exclusively(context.WithoutCancel(ctx), func(tx *Tx) error { return tx.exec("UPDATE chain SET synced_commits = synced_commits + 1") })
	}
	return use(snapshot{header, rows(ctx, r, scanEntry, selectEntries+"ORDER BY seq")})
}
