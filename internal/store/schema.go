package store

// migrations[i] takes a store from version i to i+1. A released one is never edited.
// They are written for SQLite, with a semicolon after each statement, and dialect.migration adapts them.
// None may change what ReadLedger reads: the table events, and the salt, key and checkpoint in chain.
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
`, `
	-- Each commit of an earlier bridle uses one of these names, so one that is still running records nothing more.
	ALTER TABLE chain DROP COLUMN fence;
	ALTER TABLE chain RENAME COLUMN syncs TO synced_commits;
	ALTER TABLE custody RENAME TO instance;

	ALTER TABLE api_keys ADD COLUMN agents TEXT NOT NULL DEFAULT '';
	CREATE TABLE sessions (id TEXT PRIMARY KEY, claims TEXT NOT NULL, expires_ms BIGINT NOT NULL) WITHOUT ROWID;
	ALTER TABLE instance ADD COLUMN quota_offset_ms BIGINT NOT NULL DEFAULT 0;
	ALTER TABLE instance ADD COLUMN filler TEXT NOT NULL DEFAULT '';
	CREATE INDEX charges_by_time ON charges (at_ms);

	CREATE TABLE write_locks (
		name TEXT PRIMARY KEY, run TEXT NOT NULL, call_id TEXT NOT NULL, status TEXT NOT NULL, kind TEXT NOT NULL) WITHOUT ROWID;
	CREATE INDEX write_locks_by_call ON write_locks (call_id);
	CREATE INDEX write_locks_by_run ON write_locks (run);
	INSERT INTO write_locks SELECT name, run, call_id, status, 'lock' FROM locks;
	DROP TABLE locks;
	ALTER TABLE write_locks RENAME TO locks;
	CREATE TABLE unsure_writes (
		name TEXT NOT NULL, call_id TEXT NOT NULL, status TEXT NOT NULL, at_ms BIGINT NOT NULL, PRIMARY KEY (name, call_id)) WITHOUT ROWID;
	CREATE INDEX unsure_writes_by_call ON unsure_writes (call_id);
	CREATE INDEX unsure_writes_by_time ON unsure_writes (at_ms);

	ALTER TABLE runs ADD COLUMN queued BOOLEAN NOT NULL DEFAULT FALSE;
	UPDATE runs SET queued = TRUE WHERE door = 'server';
	ALTER TABLE runs ADD COLUMN retry_ms BIGINT NOT NULL DEFAULT 0;
	CREATE INDEX runs_to_retry ON runs (retry_ms) WHERE retry_ms > 0;
	CREATE INDEX runs_unanswered ON runs (conversation, reason) WHERE reason NOT IN ('', 'answered');
	ALTER TABLE open_approvals ADD COLUMN for_approver BOOLEAN NOT NULL DEFAULT TRUE;
	-- A yes is a request of its own, and has the run whose question it answers.
	CREATE TABLE keyed_requests (name TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, run TEXT NOT NULL) WITHOUT ROWID;
	CREATE INDEX keyed_requests_by_run ON keyed_requests (run);
	INSERT INTO keyed_requests SELECT name, fingerprint, run FROM request_keys;
	DROP TABLE request_keys;
	ALTER TABLE keyed_requests RENAME TO request_keys;
	CREATE TABLE hand_offs (seq INTEGER PRIMARY KEY, conversation TEXT NOT NULL UNIQUE, run TEXT NOT NULL);
	CREATE TABLE guest_runs (run TEXT PRIMARY KEY, guest TEXT NOT NULL) WITHOUT ROWID;
	CREATE INDEX guest_runs_by_guest ON guest_runs (guest);
	ALTER TABLE leases ADD COLUMN draft BLOB;
	CREATE TABLE unguarded_servers (agent TEXT PRIMARY KEY, until_ms BIGINT NOT NULL) WITHOUT ROWID;
	CREATE TABLE credentials (
		run TEXT NOT NULL, name TEXT NOT NULL, sealed TEXT NOT NULL, until_ms BIGINT NOT NULL, PRIMARY KEY (run, name)) WITHOUT ROWID;
	CREATE INDEX credentials_by_age ON credentials (until_ms);
	CREATE TABLE permits (call_id TEXT PRIMARY KEY, run TEXT NOT NULL, due_ms BIGINT NOT NULL) WITHOUT ROWID;
	CREATE TABLE setups (digest TEXT PRIMARY KEY, seq BIGINT NOT NULL) WITHOUT ROWID;

	CREATE TABLE tainted_callers (name TEXT PRIMARY KEY, until_ms BIGINT NOT NULL) WITHOUT ROWID;
	INSERT INTO tainted_callers SELECT substr(name, 9), seq FROM cursors WHERE substr(name, 1, 8) = 'gateway_';
	DELETE FROM cursors WHERE substr(name, 1, 8) = 'gateway_';

	CREATE TABLE rulings (
		run TEXT NOT NULL, call_id TEXT NOT NULL, verdict TEXT NOT NULL, rule TEXT NOT NULL, tool TEXT NOT NULL,
		is_write BOOLEAN NOT NULL, outcome TEXT NOT NULL, request TEXT NOT NULL, at_ms BIGINT NOT NULL,
		PRIMARY KEY (run, call_id, verdict, rule)) WITHOUT ROWID;
	CREATE TABLE tallies (
		at_ms BIGINT NOT NULL, agent TEXT NOT NULL, kind TEXT NOT NULL, tool TEXT NOT NULL, detail TEXT NOT NULL,
		is_write BOOLEAN NOT NULL, total BIGINT NOT NULL, PRIMARY KEY (at_ms, agent, kind, tool, detail, is_write)) WITHOUT ROWID;
	ALTER TABLE runs ADD COLUMN customer TEXT NOT NULL DEFAULT '';
	UPDATE runs SET customer = lower(principal);
	CREATE INDEX runs_by_customer ON runs (customer, seq);
	ALTER TABLE pauses ADD COLUMN set_by TEXT NOT NULL DEFAULT '';
	ALTER TABLE pauses ADD COLUMN note TEXT NOT NULL DEFAULT '';
	ALTER TABLE pauses ADD COLUMN at_ms BIGINT NOT NULL DEFAULT 0;
`}

// Format is the version of the stores that this bridle writes.
func Format() int { return len(migrations) }
