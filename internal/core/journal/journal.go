// Package journal keeps a conversation's fold in step with the store.
//
// Every change is made the same way: take the store's write lock, fold in what others have recorded, check that the
// change still makes sense, and append it. So no race between processes needs a mechanism of its own.
package journal

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/store"
)

// Journal is one goroutine's view of a conversation.
type Journal struct {
	Store *store.Store
	*fold.Conversation
	// Lease, if set, must still be held for anything to be recorded.
	Lease *store.Lease
	// Observe, if set, hears of each event that this journal records, once it is committed and folded.
	Observe func(*fold.Run, event.Body)
	// spoiled is set once the fold may hold events that the ledger does not.
	spoiled error
}

// Begin returns the journal of a new conversation.
func Begin(s *store.Store) *Journal {
	return &Journal{Store: s, Conversation: fold.New(event.NewConversationID())}
}

// Open reads a conversation.
func Open(ctx context.Context, s *store.Store, conversation string) (*Journal, error) {
	known, err := borrow(ctx, s, conversation)
	if err != nil {
		return nil, err
	}
	j := &Journal{Store: s, Conversation: known}
	if conversation != "" {
		if err := j.catchUp(ctx, s.Reader); err != nil {
			return nil, err
		}
	}
	if len(j.Runs) == 0 {
		return nil, fmt.Errorf("the conversation %q was %w in this store; leave it out to begin a new one", conversation, store.ErrNotFound)
	}
	noteLoan(ctx, j)
	return j, nil
}

// OpenEachOnce returns an Open for one page of a list, in which a conversation may come up many times.
func OpenEachOnce(ctx context.Context, s *store.Store) func(conversation string) (*Journal, error) {
	opened := map[string]func() (*Journal, error){}
	return func(conversation string) (*Journal, error) {
		if opened[conversation] == nil {
			opened[conversation] = sync.OnceValues(func() (*Journal, error) { return Open(ctx, s, conversation) })
		}
		return opened[conversation]()
	}
}

// OpenRun reads the conversation of a run.
func OpenRun(ctx context.Context, s *store.Store, id string) (*Journal, *fold.Run, error) {
	entry, err := s.FindRun(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	return OpenEntry(ctx, s, entry)
}

// OpenEntry is OpenRun for a run that has been found.
func OpenEntry(ctx context.Context, s *store.Store, entry store.RunEntry) (*Journal, *fold.Run, error) {
	j, err := Open(ctx, s, entry.Conversation)
	if err != nil {
		return nil, nil, err
	}
	if j.Run(entry.ID) == nil {
		return nil, nil, fmt.Errorf("the run %s is in the index but not in the ledger; run `bridle ledger verify`", entry.ID)
	}
	return j, j.Run(entry.ID), nil
}

func (j *Journal) catchUp(ctx context.Context, from store.Reader) error {
	events, err := from.Events(ctx, j.ID, j.LastSeq)
	for i := 0; err == nil && i < len(events); i++ {
		err = j.Apply(events[i])
	}
	return err
}

// Change is a transaction on a conversation. The fold shows what is added only after the commit.
type Change struct {
	*store.Tx
	journal *Journal
	added   []event.Event
	err     error
}

// Add appends an event to a run. If that fails, so does the whole change.
func (c *Change) Add(run string, body event.Body) {
	if c.err != nil {
		return
	}
	e := event.Event{Run: run, Body: body,
		Envelope: event.Envelope{Conversation: c.journal.ID, Principal: c.journal.Principal.ID, N: c.journal.Events + len(c.added) + 1}}
	if started, ok := body.(*event.Started); ok && c.journal.Events == 0 {
		e.Principal = started.Caller.ID
	} else if len(c.added) > 0 {
		e.Principal = c.added[0].Principal
	}
	e, c.err = c.Append(e)
	c.added = append(c.added, e)
}

// Record runs work on the conversation as it now stands, and commits what it adds.
func (j *Journal) Record(durability store.Durability, work func(*Change) error, reads ...store.Reads) error {
	if j.spoiled != nil {
		return j.spoiled
	}
	change, before := &Change{journal: j}, j.Events
	err := j.Store.Update(durability, func(tx *store.Tx) error {
		change.Tx = tx
		if err := j.enter(tx, durability); err != nil {
			return err
		}
		if err := work(change); err != nil {
			return err
		}
		return change.err
	}, append(reads, j.announce)...)
	if errors.Is(err, store.ErrCommit) && j.Events != before {
		j.spoiled = err // What was folded in may have shared the commit that failed.
	}
	for i := 0; err == nil && i < len(change.added); i++ {
		e := change.added[i]
		if err = j.Apply(e); err == nil && j.Observe != nil {
			j.Observe(j.Run(e.Run), e.Body)
		}
	}
	return err
}

// announce names what enter reads. A journal with no lease most often goes on to ask who drives the last run.
func (j *Journal) announce(r store.Reader) {
	if len(j.Runs) == 0 {
		return
	}
	run := j.Runs[len(j.Runs)-1].ID
	if j.Lease != nil {
		run = j.Lease.Run()
	}
	_, _ = r.IsDriven(context.Background(), run, time.Time{})
	_, _ = r.LastRowOf(context.Background(), j.ID)
}

// enter proves that the journal may still record, and folds in what others have.
func (j *Journal) enter(tx *store.Tx, durability store.Durability) error {
	if err := j.proveLease(tx, durability); err != nil {
		return err
	}
	if j.Events == 0 || tx.EndsWith(j.LastHash) { // Nobody else knows of it yet, or has recorded anything since.
		return nil
	}
	last, err := tx.LastRowOf(tx.Context(), j.ID)
	if err != nil || last == j.LastSeq {
		return err
	}
	if j.Lease == nil { // A lease would have kept the conversation from being erased, or gone with it.
		if err := j.checkKept(tx); err != nil {
			return err
		}
	}
	return j.catchUp(tx.Context(), tx.Reader)
}

// checkKept fails if the last row that was read has since been erased, or lost in a restore.
func (j *Journal) checkKept(tx *store.Tx) error {
	isKept, err := tx.HasRow(tx.Context(), j.ID, j.LastSeq, j.LastHash)
	if err != nil || isKept {
		return err
	}
	return fmt.Errorf("the conversation %q was %w in this store, because it has just been erased or restored; begin a new one", j.ID, store.ErrNotFound)
}

func (j *Journal) proveLease(tx *store.Tx, durability store.Durability) error {
	switch {
	case j.Lease == nil:
		return nil
	case durability == store.Synced: // A write may be sent for a whole lease after its receipt.
		return tx.RenewLease(j.Lease)
	}
	return tx.VerifyLease(j.Lease)
}

// IsSpoiled reports whether the journal must be opened again before it can record anything.
func (j *Journal) IsSpoiled() bool { return j.spoiled != nil }

// Sync makes all that has been recorded durable, before somebody is told of it.
func (j *Journal) Sync() error { return j.Record(store.Synced, func(*Change) error { return nil }) }

// RecordUnlessCancelled adds one event to a run that is still wanted.
func (j *Journal) RecordUnlessCancelled(run *fold.Run, durability store.Durability, body event.Body) error {
	return j.Record(durability, func(c *Change) error {
		if run.Stop.Reason != event.ReasonCancelled {
			c.Add(run.ID, body)
		}
		return nil
	})
}
