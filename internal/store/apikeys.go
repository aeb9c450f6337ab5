package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

// APIKey is a key of the HTTP API. The store has only a hash of its secret.
type APIKey struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	Role      string    `json:"role"`
	CreatedAt time.Time `json:"created_at"`
	RevokedAt time.Time `json:"revoked_at,omitzero"`
	Hash      string    `json:"-"`
}

const selectKeys = "SELECT id, hash, name, role, created_ms, revoked_ms FROM api_keys "

func scanKey(row *sql.Rows) (APIKey, error) {
	var key APIKey
	var created, revoked int64
	err := row.Scan(&key.ID, &key.Hash, &key.Name, &key.Role, &created, &revoked)
	if key.CreatedAt = time.UnixMilli(created).UTC(); revoked != 0 {
		key.RevokedAt = time.UnixMilli(revoked).UTC()
	}
	return key, err
}

// AddKey stores a new key.
func (s *Store) AddKey(key APIKey) error {
	return s.Update(Synced, func(tx *Tx) error {
		return tx.exec("INSERT INTO api_keys VALUES ($1, $2, $3, $4, $5, 0)", key.ID, key.Hash, key.Name, key.Role, tx.now.UnixMilli())
	})
}

// Key returns the key with that id, revoked or not.
func (r Reader) Key(ctx context.Context, id string) (APIKey, error) {
	for key, err := range rows(ctx, r, scanKey, selectKeys+"WHERE id = $1", id) {
		return key, err
	}
	return APIKey{}, fmt.Errorf("the key was %w in this store; `bridle keys list` gives their ids", ErrNotFound)
}

// Keys lists every key, oldest first.
func (r Reader) Keys(ctx context.Context) ([]APIKey, error) {
	return collect(rows(ctx, r, scanKey, selectKeys+"ORDER BY created_ms, id"))
}

// RevokeKey ends a key's use.
func (s *Store) RevokeKey(id string) error {
	return s.Update(Synced, func(tx *Tx) error {
		if _, err := tx.Key(tx.ctx, id); err != nil {
			return err
		}
		return tx.exec("UPDATE api_keys SET revoked_ms = $1 WHERE id = $2 AND revoked_ms = 0", tx.now.UnixMilli(), id)
	})
}
