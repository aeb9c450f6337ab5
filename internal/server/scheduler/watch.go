package scheduler

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/store"
)

// ErrStoreSilent means that the database holds its connections open and does not answer.
var ErrStoreSilent = errors.New("the store does not answer; try again shortly")

const silentAfter = 5 * time.Second

// Trouble is why nothing should be asked of the store just now, or nil. Any other failure shows at once by itself.
func (h *Host) Trouble() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.trouble
}

func (h *Host) watchLedger(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, silentAfter)
	defer cancel()
	status, err := h.Store.Watch(ctx)
	var trouble error
	if errors.Is(err, store.ErrRotated) {
		trouble = store.ErrRotated
	} else if err != nil && (errors.Is(ctx.Err(), context.DeadlineExceeded) || errors.Is(h.Trouble(), ErrStoreSilent)) {
		trouble, err = ErrStoreSilent, ErrStoreSilent
	}
	h.mu.Lock()
	h.trouble = trouble
	h.mu.Unlock()
	if err == nil && status.Era != h.feed.last.Era {
		err = h.warnOfHeldRuns(ctx)
	}
	if err == nil && status != h.feed.last {
		h.feed.last = status
		h.feed.announce()
	}
	return err
}

func (h *Host) warnOfHeldRuns(ctx context.Context) error {
	held, err := h.Store.HeldRuns(ctx)
	if held > 0 {
		h.options.Log.Warn("the store was restored, and runs are held until a person releases or cancels them; see `bridle help release`", "runs", held)
	}
	return err
}

// feed wakes those who follow the ledger. They read it for themselves, so none of them can hold up a run.
type feed struct {
	// last belongs to watchLedger.
	last store.Status
	mu   sync.Mutex
	grew chan struct{}
}

func (f *feed) announce() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.grew != nil {
		close(f.grew)
		f.grew = nil
	}
}

// Grew returns a channel that is closed when the ledger next grows. Ask for it before reading.
func (h *Host) Grew() <-chan struct{} {
	h.feed.mu.Lock()
	defer h.feed.mu.Unlock()
	if h.feed.grew == nil {
		h.feed.grew = make(chan struct{})
	}
	return h.feed.grew
}
