package gateway

import (
	"context"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
)

const (
	// taintTTL is how long a principal must make no call over HTTP to begin afresh.
	taintTTL = 24 * time.Hour
	// taintSlack makes taint last a little longer than it must, so that few calls have to record it again.
	taintSlack = time.Minute
)

// isTainted reports whether the host has been given outside text, in any of its conversations.
func (t *history) isTainted(ctx context.Context, g *Gateway) (bool, error) {
	if !t.persistent {
		return t.tainted.Load(), nil
	}
	until, err := g.Store.TaintedUntil(ctx, g.Loop.Agent.Name, g.Principal.ID)
	return g.Store.Now().Before(until), err
}

// recordTaint comes before the host is told of a run's call. If it fails, the host must not be told.
func (t *history) recordTaint(ctx context.Context, g *Gateway, j *journal.Journal, run *fold.Run, bringsText bool) error {
	if bringsText {
		t.tainted.Store(true)
	}
	isTainted, err := t.isTainted(ctx, g)
	if err != nil || (!isTainted && !bringsText) {
		return err
	}
	until, err := g.Store.TaintedUntil(ctx, g.Loop.Agent.Name, g.Principal.ID)
	if err != nil || !until.Before(g.Store.Now().Add(taintTTL)) {
		return err
	}
	return j.Record(store.Synced, func(c *journal.Change) error {
		c.Add(run.ID, &event.Tainted{Agent: run.Agent, Caller: g.Principal.ID, Until: c.Now().Add(taintTTL + taintSlack)})
		return nil
	})
}

// bringsOutsideText reports whether a host is tainted by hearing of a call, in its result or in a reason.
func bringsOutsideText(call *fold.Call) bool {
	return slices.ContainsFunc([]*fold.Call{call, call.Shared()}, func(c *fold.Call) bool {
		return (c.Finish != nil && c.Finish.Taints) || slices.ContainsFunc(c.Decisions, func(d *event.Decided) bool { return d.Quotes })
	})
}
