package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"time"
)

// APIKey is a key of the HTTP API. The store has only a hash of its secret.
type APIKey struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	Role      string    `json:"role"`
	Agents    Scope     `json:"agents,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	RevokedAt time.Time `json:"revoked_at,omitzero"`
	Hash      string    `json:"-"`
}

const selectKeys = "SELECT id, hash, name, role, agents, created_ms, revoked_ms FROM api_keys "

func scanKey(row *sql.Rows) (APIKey, error) {
	var key APIKey
	var agents string // No agent's name holds a space.
	var created, revoked int64
	err := row.Scan(&key.ID, &key.Hash, &key.Name, &key.Role, &agents, &created, &revoked)
	key.Agents, key.CreatedAt = strings.Fields(agents), time.UnixMilli(created).UTC()
	if revoked != 0 {
		key.RevokedAt = time.UnixMilli(revoked).UTC()
	}
	return key, err
}

// AddKey stores a new key.
func (s *Store) AddKey(key APIKey) error {
	return s.Update(Synced, func(tx *Tx) error {
		return tx.exec("INSERT INTO api_keys (id, hash, name, role, agents, created_ms, revoked_ms) VALUES ($1, $2, $3, $4, $5, $6, 0)",
			key.ID, key.Hash, key.Name, key.Role, strings.Join(key.Agents, " "), tx.now.UnixMilli())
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
