package webhook

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/store"
)

const (
	beat       = 200 * time.Millisecond
	eventBatch = 500
	// stale is the age from which an event is no news, as for a target that comes back after months.
	stale = 7 * 24 * time.Hour
)

// Courier delivers to one target. Several, in any processes, may share a store and a target.
type Courier struct {
	store     *store.Store
	target    *Target
	publicURL string
	log       *slog.Logger
	// name stands for the target in the store, and says nothing of its URL.
	name string

	mu sync.Mutex
	// resting is until when the target has asked to be left alone, and gone that it wants no more at all.
	resting time.Time
	gone    bool
}

// NewCourier takes up a target where it was left, or begins a new one at the ledger's end.
func NewCourier(s *store.Store, target *Target, publicURL string, log *slog.Logger) (*Courier, error) {
	name, err := s.Alias(target.kind, target.url)
	if err != nil {
		return nil, err
	}
	return &Courier{store: s, target: target, publicURL: publicURL, log: log.With("target", target.kind), name: name}, s.OpenCursor(name)
}

// Run delivers until ctx ends. It logs a failure of the store once for as long as it stays the same.
func (c *Courier) Run(ctx context.Context) {
	logged := ""
	for ticks := time.Tick(beat); ctx.Err() == nil; {
		if err := c.round(ctx); err == nil {
			logged = ""
		} else if err.Error() != logged && ctx.Err() == nil {
			logged = err.Error()
			c.log.Error("the outbox could not be tended", "error", err)
		}
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}

// round does all that is due.
func (c *Courier) round(ctx context.Context) error {
	for ctx.Err() == nil {
		behind, collecting := c.collect(ctx)
		sent, sending := c.deliverDue(ctx)
		if err := errors.Join(collecting, sending); err != nil || (!behind && !sent) {
			return err
		}
	}
	return nil
}

// collect moves a batch of events from the ledger to the outbox, and reports whether more may wait.
func (c *Courier) collect(ctx context.Context) (bool, error) {
	from, err := c.store.Cursor(ctx, c.name)
	if err != nil {
		return false, err
	}
	events, err := c.store.EventsAfter(ctx, from, eventBatch)
	if len(events) == 0 {
		return false, err
	}
	var wanted []int64
	for _, e := range events {
		if slices.Contains(c.target.types, typeOf(e.Body)) && c.store.Now().Sub(e.At) < stale {
			wanted = append(wanted, e.Seq)
		}
	}
	return len(events) == eventBatch, c.store.AddDeliveries(c.name, from, events[len(events)-1].Seq, wanted)
}

// deliverDue makes one attempt at each of a few letters, and reports whether there were any.
func (c *Courier) deliverDue(ctx context.Context) (bool, error) {
	if c.gone || c.store.Now().Before(c.resting) { // No attempt is under way to change them.
		return false, nil
	}
	letters, err := c.store.ClaimDeliveries(ctx, c.name, c.target.atOnce, timeout+5*time.Second)
	failures := make([]error, len(letters))
	var group sync.WaitGroup
	for i, letter := range letters {
		group.Go(func() { failures[i] = c.attempt(ctx, letter) })
	}
	group.Wait()
	return len(letters) > 0, errors.Join(append(failures, err)...)
}
