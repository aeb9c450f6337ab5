package store

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
)

const (
	// probeEvery bounds the commits that callers of CheckWritable can cause while all is well.
	probeEvery = time.Second
	// fillerBytes is more than the first commit of a run takes.
	fillerBytes = 128 << 10
)

type health struct {
	// failed says that a write has failed since the last probe.
	failed   atomic.Bool
	probedAt atomic.Pointer[time.Time]
	probes   singleflight.Group
}

// CheckWritable reports why nothing can be recorded just now, or nil. It finds out by a commit that appends nothing.
func (s *Store) CheckWritable(ctx context.Context) error {
	probedAt := s.health.probedAt.Load()
	if probedAt != nil && time.Since(*probedAt) < probeEvery && !s.health.failed.Load() {
		return nil
	}
	select {
	case result := <-s.health.probes.DoChan("", func() (any, error) { return nil, s.probe() }):
		return result.Err
	case <-ctx.Done():
		return s.commitFailure(fmt.Errorf("it did not take a commit in time: %w", ctx.Err()))
	}
}

func (s *Store) probe() error {
	s.health.probedAt.Store(nil)
	if s.health.failed.Swap(false) { // A full disk may still have room for a small commit.
		filler := make([]byte, fillerBytes/2)
		rand.Read(filler)
		if err := s.setFiller(hex.EncodeToString(filler)); err != nil {
			return err
		}
	}
	if err := s.setFiller(""); err != nil {
		return err
	}
	s.health.probedAt.Store(new(time.Now()))
	return nil
}

func (s *Store) setFiller(filler string) error {
	return s.submit(&update{durability: Synced, urgent: true, work: func(tx *Tx) error {
		return tx.exec("UPDATE instance SET filler = $1", filler)
	}})
}
