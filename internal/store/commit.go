package store

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/ledger"
)

// Durability says whether a commit must survive a loss of power. Every commit survives a killed process.
type Durability bool

// The durabilities.
const (
	Unsynced Durability = false
	Synced   Durability = true
)

// longestTurn is how long a commit takes on more updates. A process with a backlog must leave the write lock to the
// others in time for them to renew their leases.
const longestTurn = 250 * time.Millisecond

// ErrCommit marks the failure of a whole commit, and not of an update's own work. It may have been recorded all the same.
var ErrCommit = errors.New("cannot write to the store")

// chain is what this process knows of the ledger as a whole.
type chain struct {
	salt, key string
	// checkpoint is the last that was signed or verified here, and head is what it says.
	checkpoint string
	head       ledger.Head
}

type update struct {
	durability Durability
	work       func(*Tx) error
	// urgent puts it ahead of those that wait.
	urgent bool
	done   bool
	err    error
}

// Update runs work in a transaction that no other overlaps, in any process. If work fails, it leaves no trace.
// Updates that arrive together share a commit, so work must be quick and must not call the Store.
// An update is never abandoned half way: nobody could then say whether it had been recorded.
func (s *Store) Update(durability Durability, work func(*Tx) error) error {
	return s.await(&update{durability: durability, work: work})
}

func (s *Store) await(u *update) error {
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
		s.queueing.Lock()
		batch := slices.Clone(s.queue)
		s.queueing.Unlock()

		if err := s.commit(context.Background(), batch); err != nil {
			for _, member := range batch {
				member.done, member.err = true, s.commitFailure(err)
			}
		}
		s.queueing.Lock()
		s.queue = slices.DeleteFunc(s.queue, func(member *update) bool { return member.done })
		s.queueing.Unlock()
	}
	return withRemedy(u.err)
}

func (s *Store) commitFailure(err error) error {
	return fmt.Errorf("%w %s: %w", ErrCommit, Name(s.location), err)
}

// commit does as many of the batch as one turn allows, and marks them done.
func (s *Store) commit(ctx context.Context, batch []*update) error {
	durability := Durability(slices.ContainsFunc(batch, func(u *update) bool { return u.durability == Synced }))
	keys, err := s.keys()
	if err != nil {
		return err
	}
	now, err := s.dialect.begin(ctx, s.writer, durability)
	if err != nil {
		return err
	}
	tx := &Tx{Reader: Reader{s.writer, s}, ctx: ctx, conn: s.writer, now: s.timeOf(now), outcome: outcome{signer: keys.signer}}
	if err = s.runAll(tx, batch, durability); err == nil {
		err = s.options.Commit(durability, func() error { return s.writer.exec(ctx, "COMMIT") })
	}
	if err != nil {
		s.chain.checkpoint = "" // The next commit takes nothing as known.
		return s.writer.end(ctx, err)
	}
	if durability == Synced || IsServer(s.location) {
		s.witness.remember(progress{tx.era, tx.head.Size})
	}
	return nil
}

// exclusively runs work under the write lock, apart from the chain: it needs no key, and must append nothing.
func (s *Store) exclusively(ctx context.Context, work func(*Tx) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if _, err := s.dialect.begin(ctx, s.writer, Synced); err != nil {
		return err
	}
	return s.writer.end(context.WithoutCancel(ctx), work(&Tx{Reader: Reader{s.writer, s}, ctx: ctx, conn: s.writer}))
}

// end commits, or rolls back if there was an error.
func (c *connection) end(ctx context.Context, err error) error {
	if err == nil {
		err = c.exec(ctx, "COMMIT")
	}
	if err != nil {
		c.discard()
		_ = c.script(ctx, "ROLLBACK") // It fails only where the database has rolled back by itself, or hung up.
	}
	return err
}

func (s *Store) runAll(tx *Tx, batch []*update, durability Durability) error {
	known := s.chain.checkpoint
	err := s.readHead(tx)
	// Asking can cost a read of a file, and a chain that ends where this process left it is in order until something is acted on.
	if err == nil && (durability == Synced || IsServer(s.location) || s.chain.checkpoint != known) {
		err = tx.noticeRestore()
	}
	if err == nil {
		err = tx.conn.exec(tx.ctx, "SAVEPOINT attempt")
	}
	if err != nil {
		return err
	}
	began := time.Now()
	for i, u := range batch {
		if err := tx.attempt(u, i == len(batch)-1); err != nil {
			return err
		}
		if u.done = true; time.Since(began) > longestTurn {
			break
		}
	}
	if err := tx.enqueue(); err != nil {
		return err
	}
	if tx.head != s.chain.head {
		checkpoint, err := tx.signer.Checkpoint(s.chain.salt, tx.head)
		if err != nil {
			return err
		}
		s.chain.checkpoint, s.chain.head = checkpoint, tx.head
	} else if durability == Unsynced {
		return nil
	}
	// The count makes a synced commit write something, without which it would sync nothing.
	return tx.exec("UPDATE chain SET checkpoint = $1, synced_commits = synced_commits + $2",
		s.chain.checkpoint, map[Durability]int{Synced: 1}[durability])
}

// attempt does an update since the savepoint, and leaves one for the next. Its error is the whole commit's.
func (tx *Tx) attempt(u *update, isLast bool) error {
	before := tx.outcome
	if u.err = tx.guarded(u.work); u.err == nil && !isLast {
		_, _ = tx.exec("RELEASE attempt"), tx.exec("SAVEPOINT attempt") // A failure is kept in tx.failed.
	}
	if u.err = cmp.Or(u.err, tx.failed); u.err == nil {
		u.err = tx.conn.conclude(tx.ctx)
	}
	if u.err == nil {
		return nil
	}
	tx.outcome, tx.failed = before, nil
	tx.conn.discard()
	if err := tx.conn.exec(tx.ctx, "ROLLBACK TO attempt"); err != nil {
		return errors.Join(u.err, err)
	}
	return nil
}

// guarded keeps one update's panic from leaving the transaction open for all the others.
func (tx *Tx) guarded(work func(*Tx) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work(tx)
}

// readHead refuses to build on a chain that is not the one last signed, which would put our signature on the change.
func (s *Store) readHead(tx *Tx) error {
	var checkpoint, key string
	var last *int64
	var hash []byte
	_, err := tx.one(tx.ctx, `SELECT checkpoint, verifier_key, place, era, (SELECT max(seq) FROM events),
		(SELECT hash FROM events ORDER BY seq DESC LIMIT 1) FROM chain, instance`, nil, &checkpoint, &key, &tx.place, &tx.era, &last, &hash)
	if err != nil {
		return err
	}
	if key != "" && key != s.chain.key {
		return ErrRotated
	}
	if tx.head = ledger.Genesis(); last != nil {
		tx.head = ledger.Head{Size: *last + 1, Hash: hex.EncodeToString(hash)}
	}
	signed := s.chain.head
	if checkpoint != s.chain.checkpoint || checkpoint == "" {
		signed, err = ledger.OpenCheckpoint(checkpoint, s.chain.key, s.chain.salt)
	}
	if err != nil || signed != tx.head {
		return errors.New("the ledger does not end where its signed checkpoint says; run `bridle ledger verify`, and restore a backup")
	}
	s.chain.checkpoint, s.chain.head = checkpoint, signed
	return nil
}
