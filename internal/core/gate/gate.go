// Package gate is the only caller of a tool. For every call it decides, records the decision, runs the tool and records
// the result, in that order. If recording fails, nothing runs.
//
// Start at Advance. A read then goes through read.go, and a write through write.go and send.go. For a tool that
// the caller runs, the receipt is a permit, and permit.go has the rest.
package gate

import (
	"context"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/tool"
)

// Gate guards one agent's tools. It is safe for concurrent use.
type Gate struct {
	agent   *agent.Agent
	tools   map[string]tool.Tool
	secrets *secret.Env
	// backends names the backend of each tool whose results can hold somebody's data.
	backends map[string]string
	queue    lockQueue
}

// New returns the gate for an agent's tools, by name. Their results and errors are redacted by secrets.
// A tool that backends lacks has none, and only computes.
func New(a *agent.Agent, tools map[string]tool.Tool, backends map[string]string, secrets *secret.Env) *Gate {
	return &Gate{agent: a, tools: tools, backends: backends, secrets: secrets}
}

// Decide rules on a call, running only the reads that give its facts. It uses no store: every quota is untouched.
func (g *Gate) Decide(ctx context.Context, in policy.Input) event.Ruling {
	if in.State.Tainted && in.History != nil {
		var seen []string
		for _, call := range in.History().Items {
			seen = append(seen, call.Get("tool").Text)
		}
		in.State.Foreign = g.foreignReads(in.Tool, func() []string { return seen })
	}
	return policy.Decide(g.agent, in, policy.World{Fetch: g.fetcher(ctx)})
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
		a, err := g.newAttempt(ctx, j, call)
		if err != nil {
			return err
		}
		locks := g.firstLocks(a)
		if len(locks) == 0 {
			reads = append(reads, a)
			continue
		}
		if err := g.readAll(ctx, j, reads); err != nil {
			return err
		}
		if err := g.write(ctx, j, a, locks, earlierWrites); err != nil {
			return err
		}
		reads, earlierWrites = nil, append(earlierWrites, call)
	}
	return g.readAll(ctx, j, reads)
}

// sleep reports whether it waited the whole time.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
