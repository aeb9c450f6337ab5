package store

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/ledger"
)

// Rotation is what a change of signing key came to.
type Rotation struct {
	// Previous and Key are public keys.
	Previous string `json:"previous"`
	Key      string `json:"key"`
	// File holds the new private key.
	File string `json:"file"`
}

// Rotate gives the store a new signing key, in a new file: no file is changed, so no failure can lose a key.
// Every process that has the store open, this one too, must open it again to record anything.
func (s *Store) Rotate(by event.Person) (Rotation, error) {
	old, err := s.keys()
	if err != nil {
		return Rotation{}, err
	}
	private, err := ledger.GenerateKey()
	if err != nil {
		return Rotation{}, err
	}
	next, err := newKeys(private)
	if err != nil {
		return Rotation{}, err
	}
	rotation := Rotation{old.signer.Key(), next.signer.Key(), rotatedKeyPath(s.location, next.signer.Key())}
	like, _ := os.Stat(old.file) // A key from the environment has none.
	if err := createOnce(rotation.File, private+"\n", like); err != nil {
		return Rotation{}, err
	}
	err = s.Update(Synced, func(tx *Tx) error {
		if err := tx.checkIdle(tx.ctx); err != nil {
			return err
		}
		if _, err := tx.Append(event.Event{Body: &event.Rotated{Previous: rotation.Previous, Key: rotation.Key, Person: by}}); err != nil {
			return err
		}
		if err := tx.exec("UPDATE chain SET verifier_key = $1", rotation.Key); err != nil {
			return err
		}
		if err := tx.resealTokens(old, next); err != nil {
			return err
		}
		tx.signer = next.signer // If the update fails, it is put back.
		return tx.exec("UPDATE instance SET pseudonym_key = $1", next.wrap(old.pseudonyms))
	})
	switch {
	case errors.Is(err, ErrCommit):
		return Rotation{}, fmt.Errorf("%w; keep %s until `bridle ledger key` shows whether %s is in force", err, rotation.File, rotation.Key)
	case err != nil:
		return Rotation{}, errors.Join(err, os.Remove(rotation.File))
	}
	return rotation, nil
}

// checkIdle refuses a change after which a driver could not record what came of its write.
func (r Reader) checkIdle(ctx context.Context) error {
	var run string
	driven, err := r.one(ctx, "SELECT run FROM leases WHERE expires_ms > $1", []any{r.store.Now().UnixMilli()}, &run)
	if driven {
		err = fmt.Errorf("%s is being driven; stop whatever uses the store, and try again in 10 s", run)
	}
	return err
}
