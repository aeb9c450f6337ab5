package journal

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/store"
)

const (
	// A conversation that has fewer events and bytes than these is as cheap to read again as to check.
	longEvents, longBytes = 32, 64 << 10
	// maxRecentBytes bounds the rows whose folds are kept. A fold takes a few times its rows' size.
	maxRecentBytes = 32 << 20
	// maxCopies is for one conversation. A request and its run's driver each have their own.
	maxCopies = 4
	keepFor   = 2 * time.Minute
)

// Recent keeps the folds of long conversations that have just been used, so that the next use reads only the new rows.
// A fold is with one goroutine at a time, and is checked against the ledger when it is taken. The zero Recent is ready.
type Recent struct {
	mu sync.Mutex
	// kept is oldest first.
	kept  []*keptFold
	bytes int
	users map[string]*users
}

type keptFold struct {
	*fold.Conversation
	store  *store.Store
	expiry *time.Timer
}

// loans are the folds that one piece of work has opened.
type loans struct {
	recent *Recent
	mu     sync.Mutex
	opened []*keptFold
	// bytes is their size when they were opened.
	bytes  int
	isOver bool
}

type loansKey struct{}

// Lend returns a context under which Open uses the kept folds. Nothing that was opened under it may be used after giveBack.
func (r *Recent) Lend(ctx context.Context) (_ context.Context, giveBack func()) {
	l := &loans{recent: r}
	return context.WithValue(ctx, loansKey{}, l), func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		for _, f := range l.opened {
			r.keep(f)
		}
		l.opened, l.isOver = nil, true
	}
}

// borrow returns a kept fold that the ledger still bears out, or else an empty one.
func borrow(ctx context.Context, s *store.Store, id string) (*fold.Conversation, error) {
	l, _ := ctx.Value(loansKey{}).(*loans)
	if l == nil {
		return fold.New(id), nil
	}
	f := l.recent.take(func(f *keptFold) bool { return f.ID == id && f.store == s })
	if f == nil {
		return fold.New(id), nil
	}
	// The hash covers every earlier row. It is gone after an erasure, a restore, or a commit that failed.
	isKept, err := s.HasRow(ctx, id, f.LastSeq, f.LastHash)
	if err != nil || !isKept {
		return fold.New(id), err
	}
	return f.Conversation, nil
}

// noteLoan has a journal's fold kept when the work that opened it is over.
func noteLoan(ctx context.Context, j *Journal) {
	l, _ := ctx.Value(loansKey{}).(*loans)
	if l == nil || (j.Events < longEvents && j.Bytes < longBytes) {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.isOver && l.bytes+j.Bytes <= maxRecentBytes {
		l.bytes += j.Bytes
		l.opened = append(l.opened, &keptFold{Conversation: j.Conversation, store: j.Store})
	}
}

func (r *Recent) keep(f *keptFold) {
	if f.Bytes > maxRecentBytes {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	copies := 0
	for i, other := range slices.Backward(r.kept) {
		if other.ID != f.ID {
			continue
		}
		if copies++; copies == maxCopies {
			r.remove(i)
			break
		}
	}
	for r.bytes+f.Bytes > maxRecentBytes {
		r.remove(0)
	}
	f.expiry = time.AfterFunc(keepFor, func() { r.take(func(other *keptFold) bool { return other == f }) })
	r.kept, r.bytes = append(r.kept, f), r.bytes+f.Bytes
}

// take removes the newest fold that is wanted, or returns nil.
func (r *Recent) take(isWanted func(*keptFold) bool) *keptFold {
	r.mu.Lock()
	defer r.mu.Unlock()
	for i, f := range slices.Backward(r.kept) {
		if isWanted(f) {
			r.remove(i)
			return f
		}
	}
	return nil
}

func (r *Recent) remove(i int) {
	r.kept[i].expiry.Stop()
	r.bytes -= r.kept[i].Bytes
	r.kept = slices.Delete(r.kept, i, i+1)
}
