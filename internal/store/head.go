package store

import (
	"encoding/hex"
	"errors"

	"github.com/bridle/bridle/internal/core/ledger"
)

var errHeadChanged = errors.New("the ledger does not end where its signed checkpoint says; run `bridle ledger verify`, and restore a backup")

// chain is what this process knows of the ledger as a whole.
type chain struct {
	salt, key string
	// checkpoint is the last that was signed or verified here, and head is what it says.
	checkpoint string
	head       ledger.Head
}

// storedState is what every commit reads first, in one statement.
type storedState struct {
	checkpoint, key string
	head            ledger.Head
	place           string
	era             int64
	// lastRowTime is "" in an empty ledger. lastCharge is by the quota clock.
	lastRowTime               string
	lastCharge, quotaOffsetMS int64
}

func (tx *Tx) askState(state *storedState) error {
	return tx.conn.sendQuery(tx.ctx, func(rows rowSource) error {
		var lastSeq *int64
		var lastHash []byte
		err := scanFirst(&state.checkpoint, &state.key, &state.place, &state.era, &state.quotaOffsetMS, &state.lastCharge,
			&lastSeq, &lastHash, &state.lastRowTime)(rows)
		state.head = ledger.Genesis()
		if lastSeq != nil {
			state.head = ledger.Head{Size: *lastSeq + 1, Hash: hex.EncodeToString(lastHash)}
		}
		return err
	}, `SELECT checkpoint, verifier_key, place, era, quota_offset_ms,
		(SELECT coalesce(max(at_ms), 0) FROM charges), last.seq, last.hash, coalesce(last.ts, '')
		FROM chain CROSS JOIN instance LEFT JOIN (SELECT seq, hash, ts FROM events ORDER BY seq DESC LIMIT 1) last ON TRUE`)
}

// verifyHead refuses to build on any last hash but the one that was signed. That hash covers every earlier row as it
// was written, so no later signature covers a change to one, and verification goes on finding it.
func (c *chain) verifyHead(state storedState) error {
	if state.key != "" && state.key != c.key {
		return ErrRotated
	}
	if state.checkpoint != c.checkpoint || state.checkpoint == "" {
		signed, err := ledger.OpenCheckpoint(state.checkpoint, c.key, c.salt)
		if err != nil {
			return errHeadChanged
		}
		c.checkpoint, c.head = state.checkpoint, signed
	}
	if state.head != c.head {
		return errHeadChanged
	}
	return nil
}

// signHead stores a checkpoint for the rows that the transaction has appended.
func (tx *Tx) signHead(durability Durability) error {
	chain := &tx.store.chain
	if tx.head == chain.head && durability == Unsynced {
		return nil
	}
	if tx.head != chain.head {
		checkpoint, err := tx.signer.Checkpoint(chain.salt, tx.head)
		if err != nil {
			return err
		}
		chain.checkpoint, chain.head = checkpoint, tx.head
	}
	if durability == Unsynced {
		return tx.exec("UPDATE chain SET checkpoint = $1", chain.checkpoint)
	}
	// The count makes a synced commit write something, without which it would sync nothing.
	return tx.exec("UPDATE chain SET checkpoint = $1, synced_commits = synced_commits + 1", chain.checkpoint)
}
