// Package gate is the only caller of a tool. For every call it decides, records the decision, runs the tool and records
// the result, in that order. If recording fails, nothing runs.
package gate

import (
	"context"
	"slices"
	"sync"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/journal"
	"github.com/bridle/bridle/internal/policy"
	"github.com/bridle/bridle/internal/secret"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool"
)

// Gate guards one agent's tools. It is safe for concurrent use.
type Gate struct {
	agent   *agent.Agent
	tools   map[string]tool.Tool
	secrets *secret.Env
	lines   lines
}

// New returns the gate for an agent's tools, by name. Their results and errors are redacted by secrets.
func New(a *agent.Agent, tools map[string]tool.Tool, secrets *secret.Env) *Gate {
	return &Gate{a, tools, secrets, lines{byName: map[string]*line{}}}
}

// Advance takes each call of the run's last step as far as it can go. The journal must hold the run's lease.
// When ctx ends, a write that has started is seen through, and nothing else is.
func (g *Gate) Advance(ctx context.Context, j *journal.Journal, run *fold.Run) error {
	if err := ExpireDue(j, run); err != nil {
		return err
	}
	var reads []*attempt
	var earlierWrites []*fold.Call
	for _, call := range run.Unsettled() {
		if !call.NeedsGate() {
			if call.IsWrite() {
				earlierWrites = append(earlierWrites, call)
			}
			continue
		}
		a, err := g.begin(ctx, j, call)
		if err != nil {
			return err
		}
		lock, isWrite := policy.Lock(g.agent, a.input)
		if !isWrite {
			reads = append(reads, a)
			continue
		}
		if err := g.readAll(ctx, j, reads); err != nil {
			return err
		}
		if err := g.write(ctx, j, call, lock, earlierWrites); err != nil {
			return err
		}
		reads, earlierWrites = nil, append(earlierWrites, call)
	}
	return g.readAll(ctx, j, reads)
}

// readAll takes calls that need no lock through the gate side by side: reads, and whatever is refused outright.
func (g *Gate) readAll(ctx context.Context, j *journal.Journal, attempts []*attempt) error {
	if len(attempts) == 0 {
		return nil
	}
	sideBySide(attempts, func(_ int, a *attempt) { g.decide(ctx, j.Store.Reader, a) })
	if ctx.Err() != nil {
		return ctx.Err() // A fact that we stopped waiting for is no reason to deny.
	}
	mayAsk := func(a *attempt) bool { return a.ruling.Status == event.Waiting || len(a.ruling.Charges) > 0 }
	if err := g.record(j, store.Unsynced, slices.DeleteFunc(slices.Clone(attempts), mayAsk)...); err != nil {
		return err
	}
	for _, a := range attempts {
		if mayAsk(a) { // one at a time, so that each can join the one before
			if err := g.record(j, store.Unsynced, a); err != nil {
				return err
			}
		}
	}
	return g.runReads(ctx, j, attempts)
}

// runReads runs those whose receipts say that they have started.
func (g *Gate) runReads(ctx context.Context, j *journal.Journal, attempts []*attempt) error {
	attempts = slices.DeleteFunc(attempts, func(a *attempt) bool { return a.call.Status != event.Running })
	if len(attempts) == 0 {
		return nil
	}
	results := make([]*event.Finished, len(attempts))
	sideBySide(attempts, func(i int, a *attempt) { results[i] = g.read(ctx, j.Store.Reader, a) })
	err := j.Record(store.Unsynced, func(c *journal.Change) error {
		identified := j.Principal.ID != ""
		for i, a := range attempts {
			if cutShort := ctx.Err() != nil && results[i].Status != event.Executed; a.call.Status != event.Running || cutShort {
				continue
			}
			if identity := results[i].Identity; identity != nil && identity.Refused == "" {
				if identified {
					*identity = event.Identity{Refused: alreadyIdentified}
				}
				identified = true
			}
			c.Add(a.call.Run.ID, results[i])
		}
		return nil
	})
	if err != nil {
		return err
	}
	return ctx.Err()
}

// mostAtOnce bounds the reads in flight for one step.
const mostAtOnce = 32

func sideBySide(attempts []*attempt, work func(int, *attempt)) {
	var group sync.WaitGroup
	slots := make(chan struct{}, mostAtOnce)
	for i, a := range attempts[1:] {
		group.Go(func() {
			slots <- struct{}{}
			work(i+1, a)
			<-slots
		})
	}
	work(0, attempts[0])
	group.Wait()
}
