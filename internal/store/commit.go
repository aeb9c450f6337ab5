package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/store/jobs"
)

// Durability says whether a commit must survive a loss of power. Every commit survives a killed process.
type Durability bool

// The durabilities.
const (
	Unsynced Durability = false
	Synced   Durability = true
)

// maxBatchTime is how long a commit takes on more updates. A process with a backlog must leave the write lock to the
// others in time for them to renew their leases.
const maxBatchTime = 250 * time.Millisecond

// ErrCommit marks the failure of a whole commit, and not of an update's own work. It may have been recorded all the same.
var ErrCommit = errors.New("cannot write to the store")

type update struct {
	durability Durability
	work       func(*Tx) error
	wanted     []wantedRow
	// urgent puts it ahead of those that wait.
	urgent bool
	done   bool
	err    error
	// woken has the runs that it has made ready, once it is committed.
	woken []jobs.Job
}

// Update runs work in a transaction that no other overlaps, in any process. If work fails, it leaves no trace.
// Updates that arrive together share a commit, so work must be quick and must not call the Store.
// An update is never abandoned half way: nobody could then say whether it had been recorded.
func (s *Store) Update(durability Durability, work func(*Tx) error, reads ...Reads) error {
	u := &update{durability: durability, work: work, wanted: s.announce(reads)}
	if err := s.submit(u); err != nil {
		return err
	}
	_ = s.enqueue(context.Background(), u.woken) // Requeue finds a run that is ready and has no job.
	return nil
}

// submit queues an update, and commits what is queued until that one is done.
func (s *Store) submit(u *update) error {
	if s.options.ReadOnly {
		return s.commitFailure(errors.New("it was opened only to be read"))
	}
	s.queueing.Lock()
	if u.urgent {
		s.queue = slices.Insert(s.queue, 0, u)
	} else {
		s.queue = append(s.queue, u)
	}
	s.queueing.Unlock()

	s.writing.Lock()
	defer s.writing.Unlock()
	for !u.done {
		s.commitQueued()
	}
	return withRemedy(u.err)
}

func (s *Store) commitQueued() {
	s.gathering.wait()
	defer func() { s.gathering.after(s.writer.lockWait) }()

	s.queueing.Lock()
	batch := slices.Clone(s.queue)
	s.queueing.Unlock()

	if err := s.commit(context.Background(), batch); err != nil {
		s.health.failed.Store(true)
		for _, u := range batch {
			u.done, u.err = true, s.commitFailure(err)
		}
	}

	s.queueing.Lock()
	s.queue = slices.DeleteFunc(s.queue, func(u *update) bool { return u.done })
	s.queueing.Unlock()
}

func (s *Store) commitFailure(err error) error {
	return fmt.Errorf("%w %s: %w", ErrCommit, Name(s.location), err)
}

// commit does as many of the batch as maxBatchTime allows, and marks them done.
func (s *Store) commit(ctx context.Context, batch []*update) error {
	durability := Durability(slices.ContainsFunc(batch, func(u *update) bool { return u.durability == Synced }))
	keys, err := s.keys()
	if err != nil {
		return err
	}
	tx := &Tx{Reader: Reader{s.writer, s}, ctx: ctx, conn: s.writer, outcome: outcome{signer: keys.signer}}
	defer func() { s.writer.memory = memory{} }()
	var state storedState
	now, err := s.dialect.begin(ctx, s.writer, durability, func() error {
		s.writer.memory = newMemory()
		return errors.Join(tx.askState(&state), tx.queueAnnounced(batch))
	})
	if err != nil {
		return err
	}
	tx.now = s.timeOf(now)
	tx.clock = newClockReading(tx.now)
	if err := tx.run(state, batch, durability); err != nil {
		s.chain.checkpoint = "" // The next commit takes nothing as known.
		s.writer.rollback(ctx)
		return err
	}
	s.clock = tx.clock
	if durability == Synced || IsServer(s.location) {
		s.witness.remember(progress{tx.era, tx.head.Size})
	}
	return nil
}

func (tx *Tx) run(state storedState, batch []*update, durability Durability) error {
	if err := tx.prepare(state, durability); err != nil {
		return err
	}
	began := time.Now()
	for _, u := range batch {
		if err := tx.attempt(u); err != nil {
			return err
		}
		u.done = true
		if time.Since(began) > maxBatchTime {
			break
		}
	}
	if err := tx.signHead(durability); err != nil {
		return err
	}
	return tx.store.options.Commit(durability, func() error { return tx.conn.commit(tx.ctx) })
}

// prepare deals with what has happened to the store since this process last wrote.
func (tx *Tx) prepare(state storedState, durability Durability) error {
	s := tx.store
	isAsLeft := state.checkpoint == s.chain.checkpoint
	if err := s.chain.verifyHead(state); err != nil {
		return err
	}
	tx.head, tx.place, tx.era = state.head, state.place, state.era
	if err := tx.correctClockJump(state); err != nil {
		return err
	}
	// Asking can cost a read of a file, and a chain that ends where this process left it is in order until something is acted on.
	if durability == Synced || IsServer(s.location) || !isAsLeft {
		return tx.noticeRestore()
	}
	return nil
}

// attempt does an update, or leaves no trace of it. Its error is the whole commit's.
func (tx *Tx) attempt(u *update) error {
	if err := tx.conn.beginUpdate(tx.ctx); err != nil {
		return err
	}
	before := tx.outcome
	tx.update = u
	u.err = tx.doWork(u.work)
	if u.err == nil {
		return tx.conn.keepUpdate(tx.ctx)
	}
	if tx.failed != nil {
		tx.store.health.failed.Store(true)
	}
	tx.outcome, tx.failed = before, nil
	if tx.conn.lost != nil {
		return tx.conn.lost
	}
	if err := tx.conn.undoUpdate(tx.ctx); err != nil {
		return errors.Join(u.err, err)
	}
	return nil
}

// doWork also fails if work has ignored a failed statement. A panic must not leave the transaction open for all the others.
func (tx *Tx) doWork(work func(*Tx) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	if err := work(tx); err != nil {
		return err
	}
	if tx.failed != nil {
		return tx.failed
	}
	return tx.conn.checkReads()
}

// exclusively runs work under the write lock, apart from the chain: it needs no key, and must append nothing.
func (s *Store) exclusively(ctx context.Context, work func(*Tx) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if _, err := s.dialect.begin(ctx, s.writer, Synced, func() error { return nil }); err != nil {
		return err
	}
	if err := work(&Tx{Reader: Reader{s.writer, s}, ctx: ctx, conn: s.writer}); err != nil {
		s.writer.rollback(ctx)
		return err
	}
	if err := s.writer.commit(context.WithoutCancel(ctx)); err != nil {
		s.writer.rollback(ctx)
		return err
	}
	return nil
}
