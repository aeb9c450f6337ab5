package store

import (
	"context"
	"fmt"

	"github.com/bridle/bridle/internal/core/event"
)

var setupRows = exists("setups", "SELECT seq FROM setups WHERE digest = $1")

// HasSetup reports whether the ledger has the setup with that digest.
func (r Reader) HasSetup(ctx context.Context, digest string) (bool, error) {
	seq, err := setupRows.find(ctx, r, lookupKey{digest})
	return seq != nil, err
}

// RecordSetup appends a setup unless the ledger has it.
func (tx *Tx) RecordSetup(setup *event.Setup) error {
	known, err := tx.HasSetup(tx.ctx, setup.Digest)
	if err != nil || known {
		return err
	}
	_, err = tx.Append(event.Event{Body: setup})
	return err
}

// PolicyText returns the recorded version of an agent file that has that digest.
func (r Reader) PolicyText(ctx context.Context, digest string) (string, error) {
	for e, err := range rows(ctx, r, r.scanEvent, selectEntries+"WHERE seq = (SELECT seq FROM policies WHERE digest = $1)", digest) {
		if err != nil {
			return "", err
		}
		if policy, ok := e.Body.(*event.Policy); ok && policy.Digest == digest {
			return policy.Text, nil
		}
	}
	return "", fmt.Errorf("the ledger has no record of the policy %s; run `bridle ledger verify`", digest)
}

// Setup returns the one with that digest.
func (r Reader) Setup(ctx context.Context, digest string) (*event.Setup, error) {
	for e, err := range rows(ctx, r, r.scanEvent, selectEntries+"WHERE seq = (SELECT seq FROM setups WHERE digest = $1)", digest) {
		if err != nil {
			return nil, err
		}
		if setup, ok := e.Body.(*event.Setup); ok && setup.Digest == digest {
			return setup, nil
		}
	}
	return nil, fmt.Errorf("the ledger has no record of the backends %s; run `bridle ledger verify`", digest)
}
