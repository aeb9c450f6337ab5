package gate

import (
	"context"
	"errors"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool"
)

// attempt is one pass of a call through the gate.
type attempt struct {
	call   *fold.Call
	input  policy.Input
	ruling event.Ruling
	// fetched holds what each read gave, so that the call can be decided again without I/O.
	fetched []fetchedFact
	// quotasRead are read again in the transaction that starts the call.
	quotasRead []quotaRead
}

type quotaRead struct {
	quota *agent.Quota
	per   string
}

type fetchedFact struct {
	fact        *agent.Fact
	args, value exact.Value
	err         error
}

func (g *Gate) newAttempt(ctx context.Context, j *journal.Journal, call *fold.Call) (*attempt, error) {
	a := g.attemptWithoutStanding(j, call)
	return a, g.readStanding(ctx, j.Store.Reader, &a.input)
}

func (g *Gate) attemptWithoutStanding(j *journal.Journal, call *fold.Call) *attempt {
	a := &attempt{call: call, input: call.Input(j.Store.Now(), call.Circumstances())}
	a.input.Checked = new(policy.CheckedArguments)
	a.input.State.NoCaller = call.Run.Proposer == "" && g.IsCallers(call.Tool)
	if a.input.State.Tainted {
		a.input.State.Foreign = g.foreignReads(call.Tool, func() []string { return g.toolsHeardFrom(call) })
	}
	return a
}

func (g *Gate) fetcher(ctx context.Context) policy.Fetch {
	return func(fact *agent.Fact, args exact.Value, scope *expr.Scope) (exact.Value, error) {
		return g.fetch(ctx, fact.Tool, tool.Call{Args: args, IsFact: true, Scope: scope})
	}
}

// decide rules on an attempt, and keeps the facts that it fetches.
func (g *Gate) decide(ctx context.Context, from store.Reader, a *attempt, fetch policy.Fetch) {
	keep := func(fact *agent.Fact, args exact.Value, scope *expr.Scope) (exact.Value, error) {
		value, err := fetch(fact, args, scope)
		a.fetched = append(a.fetched, fetchedFact{fact, args, value, err})
		return value, err
	}
	used := func(quota *agent.Quota, per string) (exact.Decimal, error) {
		a.quotasRead = append(a.quotasRead, quotaRead{quota, per})
		return g.quotaReader(ctx, from, a.input.Now)(quota, per)
	}
	a.ruling = policy.Decide(g.agent, a.input, policy.World{Fetch: keep, Used: used})
}

// decideAgain rules on an attempt inside a transaction, on the facts that it already has.
func (g *Gate) decideAgain(c *journal.Change, a *attempt) {
	left := a.fetched
	fetch := func(*agent.Fact, exact.Value, *expr.Scope) (exact.Value, error) {
		if len(left) == 0 {
			return exact.Value{}, errors.New("the decision changed course")
		}
		next := left[0]
		left = left[1:]
		return next.value, next.err
	}
	a.ruling = policy.Decide(g.agent, a.input, policy.World{Fetch: fetch, Used: g.quotaReader(c.Context(), c.Reader, a.input.Now)})
}

// recheck is for a call that is about to start, inside the transaction that starts it. While its facts were being
// fetched, another process may have used up a quota, paused the agent or locked the principal.
func (g *Gate) recheck(c *journal.Change, a *attempt) error {
	fresh := a.input
	if err := g.readStanding(c.Context(), c.Reader, &fresh); err != nil {
		return err
	}
	if !fresh.State.Paused && !fresh.State.Standing.Locked && len(a.ruling.Charges) == 0 {
		return nil
	}
	// The score stays as it was, since the facts were fetched under it.
	a.input.State.Paused, a.input.State.Standing.Locked = fresh.State.Paused, fresh.State.Standing.Locked
	g.decideAgain(c, a)
	return nil
}

// mayStart reports whether the call is allowed, or could be once somebody has said yes.
func (a *attempt) mayStart() bool {
	return a.ruling.Verdict != string(agent.Deny) && a.ruling.ThenDenied == nil
}

// metPassingFault reports whether the call was denied for something that says nothing against it: a pause, a lock
// that stayed busy, or a fact that could not be fetched. A write in doubt is not one: it may turn out to have done this very
// thing, which the approver did not know.
func (a *attempt) metPassingFault() bool {
	state := a.input.State
	switch {
	case a.ruling.Status != event.Denied:
		return false
	case state.Paused:
		return true
	case state.Obstacle != nil:
		return state.Obstacle.Rule == policy.RuleLock
	case a.ruling.Error == "" || len(a.fetched) == 0:
		return false
	}
	last := a.fetched[len(a.fetched)-1]
	return last.err != nil && !tool.IsNotFound(last.err) && a.ruling.Rule == policy.RuleFact+last.fact.Key
}
