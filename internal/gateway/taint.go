package gateway

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/store"
)

// slack makes a mark last a little longer than it must, so that few calls have to move it.
const slack = time.Minute

// mark is until when a principal is tainted over HTTP. Their runs cannot say: a call that joins an earlier one leaves
// none, and the one that brought the text may be any number back. So the store keeps it, as a cursor in Unix milliseconds.
type mark struct {
	store *store.Store
	name  string
	until int64
}

func readMark(ctx context.Context, g *Gateway) (*mark, error) {
	pseudonym, err := g.Store.Alias("taint at "+g.Loop.Agent.Name, g.Principal.ID)
	if err != nil {
		return nil, err
	}
	m := &mark{store: g.Store, name: "gateway_" + pseudonym}
	m.until, err = g.Store.Cursor(ctx, m.name)
	return m, err
}

func (m *mark) holds() bool { return m.store.Now().UnixMilli() < m.until }

// renew makes the mark hold through a whole silence from now, on disk.
func (m *mark) renew(ctx context.Context) (err error) {
	for due := m.store.Now().Add(silence); err == nil && m.until < due.UnixMilli(); {
		err = errors.Join(m.store.OpenCursor(m.name), m.store.AddDeliveries(m.name, m.until, due.Add(slack).UnixMilli(), nil),
			m.store.Update(store.Synced, func(*store.Tx) error { return nil }))
		if err == nil { // The cursor moves only from where it was seen, so one that is new takes a second turn.
			m.until, err = m.store.Cursor(ctx, m.name)
		}
	}
	return err
}

// isTainted also finds the taint that a conversation took over from the one before it.
func isTainted(c *fold.Conversation) bool {
	return c.Tainted || slices.ContainsFunc(c.Runs, func(run *fold.Run) bool { return run.Direct && run.LastStep().Reply.Tainted })
}

// bringsOutsideText reports whether a host is tainted by hearing of a call, in its result or in a reason.
func bringsOutsideText(call *fold.Call) bool {
	return slices.ContainsFunc([]*fold.Call{call, call.Shared()}, func(c *fold.Call) bool {
		return (c.Finish != nil && c.Finish.Taints) || slices.ContainsFunc(c.Decisions, func(d *event.Decided) bool { return d.Quotes })
	})
}
