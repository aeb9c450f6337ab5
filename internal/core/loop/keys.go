package loop

import (
	"context"

	"github.com/bridle/bridle/internal/store"
)

// KeyTakenError means that nothing of a turn was recorded, because one of its keys leads to an earlier run.
type KeyTakenError struct{ Run string }

func (e *KeyTakenError) Error() string { return "the same request has already started " + e.Run }

func (t Turn) claimKeys(tx *store.Tx, run string) error {
	for _, key := range t.Keys {
		earlier, err := tx.RunOfRequest(tx.Context(), key)
		if err != nil {
			return err
		}
		if earlier != "" {
			return &KeyTakenError{Run: earlier}
		}
		if err := tx.KeepRequest(key, run); err != nil {
			return err
		}
	}
	return nil
}

func (t Turn) keyReads(r store.Reader) {
	for _, key := range t.Keys {
		_, _ = r.RunOfRequest(context.Background(), key)
	}
}
