package store

import (
	"context"
	"errors"

	"github.com/bridle/bridle/internal/core/event"
)

// ErrRotated means that this process can record nothing more.
var ErrRotated = errors.New("the store's signing key has been rotated; start this process again with the new one")

// Status is what a server keeps an eye on.
type Status struct {
	// LastSeq is the ledger's last row, or -1.
	LastSeq int64
	// Era changes when a restore is noticed.
	Era int64
}

// Watch reads how the store stands. It remembers what others have recorded, so as to notice if that goes missing.
func (s *Store) Watch(ctx context.Context) (Status, error) {
	server, remembers := s.witness.(*serverWitness)
	var known, reached progress
	if remembers {
		known = server.reached()
	}
	var key string
	_, err := s.one(ctx, "SELECT verifier_key, era, (SELECT coalesce(max(seq) + 1, 0) FROM events) FROM chain, instance",
		nil, &key, &reached.Era, &reached.Rows)
	if err != nil {
		return Status{}, err
	}
	status := Status{LastSeq: reached.Rows - 1, Era: reached.Era}
	if key != s.chain.key {
		return status, ErrRotated
	}
	if known.isPast(reached) {
		return status, s.NoticeRestore()
	}
	if remembers {
		server.remember(reached)
	}
	return status, nil
}

// HeldRuns counts the runs that wait for a person after a restore.
func (r Reader) HeldRuns(ctx context.Context) (held int, err error) {
	_, err = r.one(ctx, "SELECT count(*) FROM runs WHERE state = $1 AND reason = $2", []any{event.StateBlocked, event.ReasonRestored}, &held)
	return held, err
}
