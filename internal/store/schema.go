package store

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/bridle/bridle/internal/ledger"
)

// migrations[i] takes a store from version i to i+1. A released one is never edited.
var migrations = []string{`
	CREATE TABLE chain (
		salt TEXT NOT NULL, verifier_key TEXT NOT NULL, checkpoint TEXT NOT NULL, syncs BIGINT NOT NULL);
	CREATE TABLE events (
		seq INTEGER PRIMARY KEY, ts TEXT NOT NULL, type TEXT NOT NULL, run TEXT NOT NULL,
		body_hash BLOB NOT NULL, prev_hash BLOB NOT NULL, hash BLOB NOT NULL,
		conversation TEXT NOT NULL, nonce BLOB, body TEXT);
	CREATE INDEX events_by_conversation ON events (conversation, seq);

	CREATE TABLE policies (digest TEXT PRIMARY KEY, agent TEXT NOT NULL, seq BIGINT NOT NULL);
	CREATE TABLE runs (
		seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, conversation TEXT NOT NULL, turn INTEGER NOT NULL,
		agent TEXT NOT NULL, principal TEXT NOT NULL, state TEXT NOT NULL, reason TEXT NOT NULL,
		started_ms BIGINT NOT NULL, updated_ms BIGINT NOT NULL, door TEXT NOT NULL, ready BOOLEAN NOT NULL);
	CREATE INDEX runs_ready ON runs (seq) WHERE ready;
	CREATE INDEX runs_by_conversation ON runs (conversation);
	CREATE INDEX runs_by_state ON runs (state, seq);
	CREATE INDEX runs_by_principal ON runs (principal, seq);
	CREATE TABLE open_approvals (
		seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, run TEXT NOT NULL, expires_ms BIGINT NOT NULL);
	CREATE INDEX open_approvals_by_run ON open_approvals (run);
	CREATE INDEX open_approvals_by_expiry ON open_approvals (expires_ms);

	CREATE TABLE leases (run TEXT PRIMARY KEY, holder TEXT NOT NULL, expires_ms BIGINT NOT NULL);
	CREATE TABLE locks (name TEXT PRIMARY KEY, run TEXT NOT NULL, call_id TEXT NOT NULL UNIQUE, status TEXT NOT NULL);

	CREATE TABLE charges (
		bucket TEXT NOT NULL, at_ms BIGINT NOT NULL, seq BIGINT NOT NULL, call_id TEXT NOT NULL,
		amount TEXT NOT NULL, total TEXT NOT NULL, PRIMARY KEY (bucket, at_ms, seq));
	CREATE INDEX charges_by_call ON charges (call_id);
	CREATE TABLE standings (subject TEXT PRIMARY KEY, principal TEXT NOT NULL, lost BIGINT NOT NULL, locked BOOLEAN NOT NULL);
	CREATE TABLE pauses (agent TEXT NOT NULL, tool TEXT NOT NULL, PRIMARY KEY (agent, tool));

	CREATE TABLE api_keys (
		id TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE, name TEXT NOT NULL, role TEXT NOT NULL,
		created_ms BIGINT NOT NULL, revoked_ms BIGINT NOT NULL);
	CREATE TABLE request_keys (name TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, run TEXT NOT NULL UNIQUE);
	CREATE TABLE cursors (name TEXT PRIMARY KEY, seq BIGINT NOT NULL);
	CREATE TABLE outbox (
		target TEXT NOT NULL, seq BIGINT NOT NULL, run TEXT NOT NULL, attempts INTEGER NOT NULL, due_ms BIGINT NOT NULL,
		PRIMARY KEY (target, seq));
	CREATE INDEX outbox_by_due ON outbox (target, due_ms);
`, `
	CREATE TABLE custody (place TEXT NOT NULL, era BIGINT NOT NULL, pseudonym_key TEXT NOT NULL);
	INSERT INTO custody VALUES ('', 0, '');
	-- Once runs have been held, this stops a process that still runs a bridle which knows nothing of that.
	ALTER TABLE chain ADD COLUMN fence TEXT NOT NULL DEFAULT ''
		CONSTRAINT upgrade_bridle_to_go_on_after_a_restore CHECK (fence = '' OR fence = checkpoint)
`}

// custodyFormat is the earliest in which a store knows its place.
const custodyFormat = 2

// Format is the version of the stores that this bridle writes.
func Format() int { return len(migrations) }

// readFormat makes a store that is new. One of an earlier format is left as it is until something is to be recorded,
// so that reading a backup does not keep the bridle that made it from opening it. Until then, reads must do with its tables.
func (s *Store) readFormat(ctx context.Context) error {
	version, err := s.dialect.version(ctx, s.writer)
	switch {
	case err != nil:
	case version > len(migrations):
		err = fmt.Errorf("its format is version %d, and this bridle reads up to %d; upgrade bridle", version, len(migrations))
	case version > 0:
		s.outdated.Store(version < len(migrations))
	case !s.options.Create && IsServer(s.location):
		err = ErrNoStore
	default:
		err = s.migrate(ctx)
	}
	if err != nil {
		return err
	}
	header, err := Reader{s.writer, s}.header(ctx)
	s.chain.salt, s.chain.key = header.Salt, header.Key
	return err
}

func (s *Store) migrate(ctx context.Context) error {
	err := s.dialect.prepare(ctx)
	if err == nil {
		err = s.exclusively(ctx, s.upgrade)
	}
	return err
}

// bringUpToDate comes before every commit.
func (s *Store) bringUpToDate() error {
	if !s.outdated.Load() {
		return nil
	}
	s.upgrading.Lock()
	defer s.upgrading.Unlock()
	_, err := s.keys()
	if err == nil && s.outdated.Load() {
		if err = s.migrate(context.Background()); err != nil {
			err = fmt.Errorf("it could not be upgraded to format %d, which takes its owner's rights: %w", len(migrations), err)
		}
		s.outdated.Store(err != nil)
	}
	return err
}

func (s *Store) upgrade(tx *Tx) error {
	ctx := tx.ctx
	version, err := s.dialect.version(ctx, s.writer) // Another process may have got here first.
	if err != nil || version >= len(migrations) {
		return err
	}
	for i, migration := range migrations[version:] {
		if err := s.writer.script(ctx, s.dialect.migration(migration, version+i+1)); err != nil {
			return err
		}
	}
	if version < custodyFormat {
		err = tx.adopt(version > 0)
	}
	if version > 0 || err != nil {
		return err
	}
	keys, err := s.loadKeys(true)
	if err != nil {
		return err
	}
	salt := rand.Text()
	checkpoint, err := keys.signer.Checkpoint(salt, ledger.Genesis())
	if err != nil {
		return err
	}
	return s.writer.exec(ctx, "INSERT INTO chain (salt, verifier_key, checkpoint, syncs) VALUES ($1, $2, $3, 0)", salt, keys.signer.Key(), checkpoint)
}
