package server

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/scheduler"
)

const (
	// maxBatchesBehind is how far a listener may fall behind before it is dropped.
	maxBatchesBehind = 32
	// The reader rests after each batch, and longer the more streams that went to, so that they take a bounded share of the CPU.
	minRest, restPerStream, maxRest = 20 * time.Millisecond, time.Millisecond, time.Second
	// recheckPerCredential does the same for the checks of quiet streams.
	recheckPerCredential = 10 * time.Millisecond
)

// broadcast reads new rows once for all the streams of the whole store, and checks each credential once for all its streams.
// It never waits for a listener. One that is slow, whose credential has ended, or that it cannot serve, is dropped: that stream
// then reads for itself, and so finds out whether it can go on.
type broadcast struct {
	scheduler *scheduler.Scheduler
	// readers is waited for when the server stops.
	readers *sync.WaitGroup

	mu sync.Mutex
	// reader is nil while nobody listens.
	reader *broadcastReader
}

type broadcastReader struct {
	*broadcast
	stop context.CancelFunc
	// listeners is guarded by the broadcast.
	listeners map[*listener]bool
	// after is the last row that has been handed out.
	after int64
}

// listener is one stream's place in the broadcast.
type listener struct {
	reader *broadcastReader
	caller auth.Caller
	// batches has each that holds a row within the caller's scope. It is closed once droppedAfter is set.
	batches      chan []encodedNotice
	droppedAfter int64
}

// join returns a listener that is given every row recorded from now on, and perhaps some earlier ones. It must leave.
func (b *broadcast) join(ctx context.Context, c auth.Caller) (*listener, error) {
	last, err := b.scheduler.Store.LastSeq(ctx)
	if err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.reader == nil {
		reading, stop := context.WithCancel(context.Background())
		r := &broadcastReader{broadcast: b, stop: stop, listeners: map[*listener]bool{}, after: last}
		b.reader = r
		b.readers.Go(func() { r.run(reading) })
	}
	l := &listener{reader: b.reader, caller: c, batches: make(chan []encodedNotice, maxBatchesBehind)}
	b.reader.listeners[l] = true
	return l, nil
}

func (b *broadcast) leave(l *listener) {
	b.mu.Lock()
	defer b.mu.Unlock()
	l.reader.remove(l)
}

// remove needs the lock. The reader ends with its last listener.
func (r *broadcastReader) remove(l *listener) {
	if delete(r.listeners, l); len(r.listeners) == 0 && r.reader == r {
		r.reader = nil
		r.stop()
	}
}

// drop needs the lock.
func (r *broadcastReader) drop(l *listener) {
	if r.listeners[l] {
		r.remove(l)
		l.droppedAfter = r.after
		close(l.batches)
	}
}

func (r *broadcastReader) run(ctx context.Context) {
	follower := r.scheduler.Follow("", "")
	defer follower.Close()
	defer func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		for l := range r.listeners {
			r.drop(l)
		}
	}()
	for canGoOn, recheck := r.catchUp(ctx), time.After(recheckEvery); canGoOn; {
		select {
		case <-follower.Rows:
			canGoOn = r.catchUp(ctx)
		case <-recheck:
			checked := r.dropEndedCredentials(ctx, r.allListeners())
			recheck = time.After(max(recheckEvery, time.Duration(checked)*recheckPerCredential))
		case <-ctx.Done():
			return
		}
	}
}

// catchUp hands out the new rows, and rests. It reports false if they cannot be read, or a restore has taken rows away.
func (r *broadcastReader) catchUp(ctx context.Context) (canGoOn bool) {
	for ledger := r.scheduler.Store; ; {
		events, err := ledger.EventsAfter(ctx, r.after, eventBatch)
		if err != nil {
			return false
		}
		if len(events) == 0 {
			last, err := ledger.LastSeq(ctx)
			return err == nil && last >= r.after
		}
		listeners := r.allListeners() // Whoever joins later reads these rows for themselves.
		notices, err := encodeNotices(ctx, ledger, events, slices.ContainsFunc(listeners, func(l *listener) bool { return l.caller.Scope().IsLimited() }))
		if err != nil {
			return false
		}
		listeners = slices.DeleteFunc(listeners, func(l *listener) bool { return !hasAnyInScope(notices, l.caller.Scope()) })
		r.dropEndedCredentials(ctx, listeners) // No row goes to a credential that ended before it.
		r.handOut(notices, listeners)
		if len(events) == eventBatch {
			continue
		}
		select {
		case <-time.After(min(minRest+time.Duration(len(listeners))*restPerStream, maxRest)):
		case <-ctx.Done():
		}
		return true
	}
}

func (r *broadcastReader) allListeners() []*listener {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.AppendSeq(make([]*listener, 0, len(r.listeners)), maps.Keys(r.listeners))
}

// dropEndedCredentials returns how many it checked.
func (r *broadcastReader) dropEndedCredentials(ctx context.Context, listeners []*listener) int {
	isGood := map[[2]string]bool{}
	for _, l := range listeners {
		credential := [2]string{l.caller.Key, l.caller.Session} // These streams take no tokens.
		if _, isChecked := isGood[credential]; !isChecked {
			isGood[credential] = auth.Recheck(ctx, r.scheduler.Store, l.caller) == nil
		}
		if !isGood[credential] {
			r.mu.Lock()
			r.drop(l)
			r.mu.Unlock()
		}
	}
	return len(isGood)
}

func (r *broadcastReader) handOut(notices []encodedNotice, listeners []*listener) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, l := range listeners {
		if !r.listeners[l] {
			continue
		}
		select {
		case l.batches <- notices:
		default:
			r.drop(l)
		}
	}
	r.after = notices[len(notices)-1].seq
}
