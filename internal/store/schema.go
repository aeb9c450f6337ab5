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
	INSERT INTO custody VALUES ('', 0, '')
`}

// custodyFormat is the earliest in which a store knows its place.
const custodyFormat = 2

// Format is the version of the stores that this bridle writes.
func Format() int { return len(migrations) }

// migrate brings the store to this version's format, and begins the chain of a new one.
func (s *Store) migrate(ctx context.Context) error {
	version, err := s.dialect.version(ctx, s.writer)
	if err == nil && version == 0 && !s.options.Create && IsServer(s.location) {
		return ErrNoStore
	}
	if err == nil && version < len(migrations) {
		if err = s.dialect.prepare(ctx); err == nil {
			err = s.exclusively(ctx, s.upgrade)
		}
		if version > 0 && s.dialect.isReadOnly(err) {
			s.readOnly, err = fmt.Errorf("it must be upgraded from format %d by somebody who may change it: %w", version, err), nil
		}
	}
	if err != nil {
		return err
	}
	if version > len(migrations) {
		return fmt.Errorf("its format is version %d, and this bridle reads up to %d; upgrade bridle", version, len(migrations))
	}
	inside := Reader{s.writer, s}
	header, err := inside.header(ctx)
	s.chain.salt, s.chain.key = header.Salt, header.Key
	if err == nil && s.readOnly == nil {
		_, err = inside.one(ctx, "SELECT verifier_key, pseudonym_key FROM chain, custody", nil, &s.chain.key, &s.chain.wrapped)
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
		err = s.adopt(tx)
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
	return s.writer.exec(ctx, "INSERT INTO chain VALUES ($1, $2, $3, 0)", salt, keys.signer.Key(), checkpoint)
}
