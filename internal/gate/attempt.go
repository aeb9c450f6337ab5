package gate

import (
	"context"
	"errors"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/exact"
	"github.com/bridle/bridle/internal/expr"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/journal"
	"github.com/bridle/bridle/internal/policy"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool"
)

// attempt is one pass of a call through the gate.
type attempt struct {
	call   *fold.Call
	input  policy.Input
	ruling event.Ruling
	// fetched holds what each read gave, so that the call can be decided again without I/O.
	fetched []fetched
}

type fetched struct {
	value exact.Value
	err   error
}

func (g *Gate) begin(ctx context.Context, j *journal.Journal, call *fold.Call) (*attempt, error) {
	a := &attempt{call: call, input: call.Input(j.Store.Now(), call.Circumstances())}
	return a, g.readStanding(ctx, j.Store.Reader, j.ID, &a.input)
}

// Decide rules on a call, running only the reads that give its facts. It uses no store: every quota is untouched.
func (g *Gate) Decide(ctx context.Context, in policy.Input) event.Ruling {
	return policy.Decide(g.agent, in, policy.World{Fetch: g.fetcher(ctx)})
}

func (g *Gate) fetcher(ctx context.Context) policy.Fetch {
	return func(fact *agent.Fact, args exact.Value, scope *expr.Scope) (exact.Value, error) {
		return g.fetch(ctx, fact.Tool, tool.Call{Args: args, Scope: scope})
	}
}

func (g *Gate) decide(ctx context.Context, from store.Reader, a *attempt) {
	fetch := func(fact *agent.Fact, args exact.Value, scope *expr.Scope) (exact.Value, error) {
		value, err := g.fetcher(ctx)(fact, args, scope)
		a.fetched = append(a.fetched, fetched{value, err})
		return value, err
	}
	a.ruling = policy.Decide(g.agent, a.input, policy.World{Fetch: fetch, Used: g.used(ctx, from, a.input.Now)})
}

// recheck decides a call that is about to start again, inside the transaction that starts it. While its facts were
// being fetched, another process may have used up a quota, paused the agent or locked the principal.
func (g *Gate) recheck(c *journal.Change, a *attempt) error {
	fresh := a.input
	if err := g.readStanding(c.Context(), c.Reader, a.call.Run.Conversation.ID, &fresh); err != nil {
		return err
	}
	if !fresh.State.Paused && !fresh.State.Standing.Locked && len(a.ruling.Charges) == 0 {
		return nil
	}
	// The score stays as it was, since the facts were fetched under it.
	a.input.State.Paused, a.input.State.Standing.Locked = fresh.State.Paused, fresh.State.Standing.Locked
	left := a.fetched
	fetch := func(*agent.Fact, exact.Value, *expr.Scope) (exact.Value, error) {
		if len(left) == 0 {
			return exact.Value{}, errors.New("the decision changed course")
		}
		next := left[0]
		left = left[1:]
		return next.value, next.err
	}
	a.ruling = policy.Decide(g.agent, a.input, policy.World{Fetch: fetch, Used: g.used(c.Context(), c.Reader, a.input.Now)})
	return nil
}

// record commits the decisions on the calls that still need one: a run can be cancelled while it is being decided.
func (g *Gate) record(j *journal.Journal, durability store.Durability, attempts ...*attempt) error {
	if len(attempts) == 0 {
		return nil
	}
	return j.Record(durability, func(c *journal.Change) error { return g.addReceipts(c, attempts) })
}

func (g *Gate) addReceipts(c *journal.Change, attempts []*attempt) error {
	for _, a := range attempts {
		if !a.call.NeedsGate() {
			continue
		}
		if a.ruling.Status == event.Running {
			if err := g.recheck(c, a); err != nil {
				return err
			}
		}
		c.Add(a.call.Run.ID, g.receipt(c, a))
	}
	return nil
}

func (g *Gate) receipt(c *journal.Change, a *attempt) *event.Decided {
	call, now := a.call, c.Now()
	decision := &event.Decided{Call: call.ID, Tool: call.Tool, Policy: g.agent.Digest, Now: a.input.Now, State: a.input.State,
		Ruling: a.ruling}
	if a.input.Approval != nil {
		decision.Approved = call.Request.ID
	}
	if a.ruling.Violation {
		decision.Conduct = g.conduct(a.input, true)
	}
	if a.ruling.Status != event.Waiting {
		return decision
	}
	if leader := g.sameRequest(a, now); leader != nil {
		decision.Joins = leader.ID
	} else {
		decision.Opens, decision.Expires = event.ApprovalID(call.Run.ID, len(call.Run.Requests)+1), now.Add(g.agent.Limits.Approval)
	}
	return decision
}
