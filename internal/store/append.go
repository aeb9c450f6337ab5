package store

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/ledger"
)

const nonceBytes = 16

// Tx is the store inside one Update.
type Tx struct {
	Reader
	ctx   context.Context
	conn  *connection
	now   time.Time
	clock clockReading
	outcome
	// update is the present one, and failed is why a statement of it failed.
	update *update
	failed error
}

// outcome is what the updates so far have come to, apart from the database. One that fails leaves it as it was.
type outcome struct {
	head   ledger.Head
	signer *ledger.Signer
	place  string
	era    int64
}

// Now is the time of every row that the transaction appends.
func (tx *Tx) Now() time.Time { return tx.now }

// EndsWith reports whether the ledger's last row has that hash.
func (tx *Tx) EndsWith(hash string) bool { return tx.head.Hash == hash }

// Context is for the transaction's reads. It never ends.
func (tx *Tx) Context() context.Context { return tx.ctx }

// change runs nothing after a failure. On a full disk SQLite may have rolled back, and would commit the next statement alone.
func (tx *Tx) change(query string, args ...any) (changed int64, err error) {
	if tx.failed == nil {
		tx.conn.memory.forgetChangedBy(query)
		changed, tx.failed = tx.conn.change(tx.ctx, query, args...)
	}
	return changed, tx.failed
}

func (tx *Tx) exec(query string, args ...any) error {
	tx.conn.memory.forgetChangedBy(query)
	return tx.execKnown(query, args...)
}

// execKnown is for a caller who tells the lookups what the statement changes.
func (tx *Tx) execKnown(query string, args ...any) error {
	if tx.failed == nil {
		tx.failed = tx.conn.send(tx.ctx, query, args...)
	}
	return tx.failed
}

// Append adds an event to the chain and the indexes, and returns it with its row and time.
func (tx *Tx) Append(e event.Event) (event.Event, error) {
	body, err := e.Encode()
	if err != nil {
		return e, err
	}
	thread := e.Conversation
	if thread == "" && e.Principal != "" { // so that erasure can find it
		if thread, err = tx.subject(e.Principal, ""); err != nil {
			return e, err
		}
	}
	nonce := make([]byte, nonceBytes)
	rand.Read(nonce)
	entry := ledger.Seal(tx.store.chain.salt, tx.head, tx.now, e.Body.Type(), e.Run, nonce, body)
	err = tx.execKnown("INSERT INTO events VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)", entry.Seq, entry.TS, entry.Type, entry.Run,
		raw(entry.BodyHash), raw(entry.PrevHash), raw(entry.Hash), thread, nonce, string(body))
	if err != nil {
		return e, err
	}
	lastRows.set(tx, lookupKey{thread}, &entry.Seq)
	tx.head = ledger.Head{Size: entry.Seq + 1, Hash: entry.Hash}
	e.Seq, e.At, e.Hash, e.Size = entry.Seq, tx.now, entry.Hash, len(body)
	return e, tx.index(e)
}

func raw(hash string) []byte {
	bytes, _ := hex.DecodeString(hash) // The ledger has just written it.
	return bytes
}

var (
	lastRows   = &lookup[int64]{[]string{"events"}, "SELECT coalesce(max(seq), -1) FROM events WHERE conversation = $1", oneColumn[int64]}
	policyRows = exists("policies", "SELECT seq FROM policies WHERE digest = $1")
)

// LastRowOf is the last row of a conversation, or -1.
func (r Reader) LastRowOf(ctx context.Context, conversation string) (int64, error) {
	last, err := lastRows.find(ctx, r, lookupKey{conversation})
	if last == nil {
		return -1, err
	}
	return *last, nil
}

// HasPolicy reports whether the ledger has a version of an agent file.
func (r Reader) HasPolicy(ctx context.Context, digest string) (bool, error) {
	seq, err := policyRows.find(ctx, r, lookupKey{digest})
	return seq != nil, err
}

// RecordPolicy appends a version of an agent file unless the ledger has it.
func (tx *Tx) RecordPolicy(policy *event.Policy) error {
	known, err := tx.HasPolicy(tx.ctx, policy.Digest)
	if err != nil || known {
		return err
	}
	_, err = tx.Append(event.Event{Body: policy})
	return err
}
