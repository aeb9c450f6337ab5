// Package store keeps the ledger and its indexes in a database, and the leases and locks that processes share.
// Its statements are written to run unchanged on SQLite and PostgreSQL; a dialect holds what differs.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// Options are what a store is opened with.
type Options struct {
	// Create makes a store that does not exist.
	Create bool
	// ReadOnly refuses every update, and leaves a SQLite file as it is, whatever its format.
	ReadOnly bool
	// SigningKey is the private key, or "" for the file beside the database.
	SigningKey string
	// Now is the clock, or nil for the database's.
	Now func() time.Time
	// Commit, if set, is given each commit to carry out, so that a test can fail it before or after.
	Commit func(durability Durability, commit func() error) error

	// ledgerOnly leaves the store in its format, for ReadLedger.
	ledgerOnly bool
	// nowCanJump has a change of Now taken as a jump of the clock, and not as time passing.
	nowCanJump bool
}

// ErrNoStore means that nothing has been recorded at that location.
var ErrNoStore = errors.New("there is no store")

// Store is safe for concurrent use, by goroutines and by processes.
type Store struct {
	Reader
	location string
	dialect  dialect
	options  Options
	db       *sql.DB

	// writing guards the connection that writes, and what is known of the chain and the clock.
	writing   channelMutex
	writer    *connection
	chain     chain
	clock     clockReading
	witness   witness
	gathering gathering

	// loaded is nil until the keys are needed: one who only reads may not have them.
	loaded atomic.Pointer[keys]

	snapshots chan struct{}

	queueing sync.Mutex
	queue    []*update

	leases leaseKeeper
	drafts draftKeeper
	health health
}

// channelMutex is a mutex that testing/synctest can see through: its holder may sleep while another process has the database.
type channelMutex chan struct{}

func (m channelMutex) Lock()   { m <- struct{}{} }
func (m channelMutex) Unlock() { <-m }

const (
	maxReaders = 8
	// maxSnapshots leaves readers for everything else: a snapshot keeps one for as long as a download takes.
	maxSnapshots = maxReaders / 2
)

// Open opens the SQLite file or the postgres:// URL at location, and upgrades a store of an earlier format.
func Open(ctx context.Context, location string, options Options) (*Store, error) {
	if options.Commit == nil {
		options.Commit = func(_ Durability, commit func() error) error { return commit() }
	}
	s := &Store{location: location, options: options, writing: make(channelMutex, 1), snapshots: make(chan struct{}, maxSnapshots)}
	err := s.open(ctx)
	if errors.Is(err, ErrNoStore) {
		return nil, fmt.Errorf("%w at %s; run an agent here, or name another with --store", ErrNoStore, Name(location))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the store %s: %w", Name(location), withRemedy(err))
	}
	return s, nil
}

func (s *Store) open(ctx context.Context) error {
	openDatabase := s.openSQLite
	if IsServer(s.location) {
		openDatabase = s.openPostgres
	}
	if err := openDatabase(ctx); err != nil {
		return err
	}
	s.db.SetMaxOpenConns(1 + maxReaders)
	s.db.SetMaxIdleConns(maxReaders)
	s.Reader = Reader{s.db, s}
	s.writer = &connection{db: s.db, pipelines: IsServer(s.location)}
	if err := s.load(ctx); err != nil {
		return errors.Join(err, s.Close())
	}
	return nil
}

func (s *Store) load(ctx context.Context) error {
	if err := s.writer.connect(ctx); err != nil {
		return err
	}
	if err := s.migrate(ctx); err != nil {
		return err
	}
	writer := Reader{s.writer, s}
	header, err := writer.header(ctx)
	if err != nil {
		return err
	}
	s.chain.salt, s.chain.key = header.Salt, header.Key
	if s.options.ReadOnly {
		return nil
	}
	s.clock, err = writer.readClock(ctx)
	return err
}

// Now is the time by the store's clock, as finely as rows record it.
func (s *Store) Now() time.Time { return s.timeOf(s.dialect.now()) }

func (s *Store) timeOf(database time.Time) time.Time {
	if s.options.Now != nil {
		database = s.options.Now()
	}
	return database.UTC().Truncate(time.Millisecond)
}

// Close waits for a commit in progress.
func (s *Store) Close() error {
	s.leases.stop()
	s.writing.Lock()
	defer s.writing.Unlock()
	s.writer.close()
	return errors.Join(s.db.Close(), s.dialect.close())
}
