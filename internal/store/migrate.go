package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/ledger"
)

// maxWaitForWrites is long enough for a dead process's lease to lapse.
const maxWaitForWrites = 2 * LeaseTime

var errWriteUnderWay = errors.New("an earlier bridle is sending a write, whose end it could not record after an upgrade; stop it, and try again")

// migrate makes a store that is new, and brings one of an earlier format up to date.
func (s *Store) migrate(ctx context.Context) error {
	format, err := s.readFormat(ctx)
	switch {
	case err != nil:
		return err
	case format == Format():
		return nil
	case format == 0 && !s.options.Create:
		return ErrNoStore
	case s.options.ledgerOnly:
		return nil
	}
	if err := s.dialect.prepare(ctx); err != nil {
		return upgradeFailure(format, err)
	}
	deadline := time.Now().Add(maxWaitForWrites)
	for {
		err := s.exclusively(ctx, s.runMigrations)
		if err == nil {
			return nil
		}
		if !errors.Is(err, errWriteUnderWay) || time.Now().After(deadline) {
			return upgradeFailure(format, err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func upgradeFailure(format int, err error) error {
	if format == 0 {
		return err
	}
	return fmt.Errorf("it could not be upgraded from format %d to %d: %w", format, Format(), err)
}

// readFormat returns 0 where there is no store yet.
func (s *Store) readFormat(ctx context.Context) (int, error) {
	format, err := s.dialect.version(ctx, s.writer)
	if err != nil {
		return 0, err
	}
	if format > Format() {
		return 0, fmt.Errorf("its format is version %d, and this bridle reads up to %d; upgrade bridle", format, Format())
	}
	return format, nil
}

func (s *Store) runMigrations(tx *Tx) error {
	format, err := s.readFormat(tx.ctx) // Another process may have got here first.
	if err != nil {
		return err
	}
	isCopy := s.options.ReadOnly && !IsServer(s.location)
	if format > 0 && format < Format() && !isCopy {
		if err := tx.checkNoWriteUnderWay(); err != nil {
			return err
		}
	}
	for next := format; next < Format(); next++ {
		if err := s.writer.script(tx.ctx, s.dialect.migration(migrations[next], next+1)); err != nil {
			return err
		}
	}
	if (format == 1 || format == 2) && !isCopy {
		if err := errors.Join(tx.nameOldDoubts(), tx.tallyOldEvents(), tx.keyOldCustomers()); err != nil {
			return err
		}
	}
	switch format {
	case 0:
		return tx.initialize()
	case 1:
		return tx.recordFirstPlace()
	}
	return nil
}

func (tx *Tx) checkNoWriteUnderWay() error {
	found, err := tx.one(tx.ctx, "SELECT 1 FROM locks JOIN leases USING (run) WHERE status = $1 AND expires_ms > $2",
		[]any{event.Running, tx.store.Now().UnixMilli()}, new(int))
	if found {
		return errWriteUnderWay
	}
	return err
}

// initialize gives a new store its key, its empty chain and its place.
func (tx *Tx) initialize() error {
	if err := tx.recordPlace(); err != nil {
		return err
	}
	keys, err := tx.store.keysForNewStore()
	if err != nil {
		return err
	}
	salt := rand.Text()
	checkpoint, err := keys.signer.Checkpoint(salt, ledger.Genesis())
	if err != nil {
		return err
	}
	return tx.exec("INSERT INTO chain (salt, verifier_key, checkpoint, synced_commits) VALUES ($1, $2, $3, 0)", salt, keys.signer.Key(), checkpoint)
}

// recordFirstPlace is for a store of format 1, which had none. If the witness knows of a store that was upgraded
// before, this is a backup from before that: it gets no place, and the next commit notices the restore.
func (tx *Tx) recordFirstPlace() error {
	seen, err := tx.askWitness()
	if err != nil {
		return err
	}
	if seen.Era > 0 {
		return nil
	}
	return tx.beginEra(seen)
}
