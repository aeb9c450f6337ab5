package webhook

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/server/scheduler"
	"github.com/bridle/bridle/internal/store"
)

const (
	pollInterval = 200 * time.Millisecond
	eventBatch   = 500
	// maxEventAge is the age from which an event is no news, as for a target that comes back after months.
	maxEventAge = 7 * 24 * time.Hour
)

// Sender delivers to one target. Several, in any processes, may share a store and a target.
type Sender struct {
	store     *store.Store
	recent    *journal.Recent
	target    *Target
	publicURL string
	log       *slog.Logger
	// name stands for the target in the store, and says nothing of its URL.
	name string

	mu sync.Mutex
	// pausedUntil is until when the target has asked to be left alone, and gone that it wants no more at all.
	pausedUntil time.Time
	gone        bool
}

// NewSender takes up a target where it was left, or begins a new one at the ledger's end.
func NewSender(s *store.Store, recent *journal.Recent, target *Target, publicURL string, log *slog.Logger) (*Sender, error) {
	name, err := s.Alias(target.kind, target.url)
	if err != nil {
		return nil, err
	}
	return &Sender{store: s, recent: recent, target: target, publicURL: publicURL, log: log.With("target", target.kind), name: name}, s.OpenCursor(name)
}

// Run delivers until ctx ends. It logs a failure of the store once for as long as it stays the same.
func (c *Sender) Run(ctx context.Context) {
	scheduler.Repeat(ctx, pollInterval, c.log, "the outbox could not be tended", c.sendAllDue)
}

// sendAllDue does all that is due.
func (c *Sender) sendAllDue(ctx context.Context) error {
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
func (c *Sender) collect(ctx context.Context) (bool, error) {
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
		if slices.Contains(c.target.types, typeOf(e.Body)) && c.store.Now().Sub(e.At) < maxEventAge {
			wanted = append(wanted, e.Seq)
		}
	}
	return len(events) == eventBatch, c.store.AddDeliveries(c.name, from, events[len(events)-1].Seq, wanted)
}

// deliverDue makes one attempt at each of a few deliveries, and reports whether there were any.
func (c *Sender) deliverDue(ctx context.Context) (bool, error) {
	if c.gone || c.store.Now().Before(c.pausedUntil) { // No attempt is under way to change them.
		return false, nil
	}
	deliveries, err := c.store.ClaimDeliveries(ctx, c.name, c.target.concurrency, timeout+5*time.Second)
	failures := make([]error, len(deliveries))
	var group sync.WaitGroup
	for i, delivery := range deliveries {
		group.Go(func() { failures[i] = c.attempt(ctx, delivery) })
	}
	group.Wait()
	return len(deliveries) > 0, errors.Join(append(failures, err)...)
}
