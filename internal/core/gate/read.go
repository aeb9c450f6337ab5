package gate

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool"
)

// maxReadsAtOnce bounds the reads in flight for one step.
const maxReadsAtOnce = 32

// readAll takes calls that need no lock through the gate side by side: reads, and whatever is refused outright.
func (g *Gate) readAll(ctx context.Context, j *journal.Journal, attempts []*attempt) error {
	if len(attempts) == 0 {
		return nil
	}
	sideBySide(attempts, func(_ int, a *attempt) { g.decide(ctx, j.Store.Reader, a, g.fetcher(ctx)) })
	if ctx.Err() != nil {
		return ctx.Err() // A fact that we stopped waiting for is no reason to deny.
	}
	for _, batch := range receiptBatches(attempts) {
		err := j.Record(store.Unsynced, func(c *journal.Change) error { return g.addReceipts(c, batch...) }, g.receiptReads(batch...))
		if err != nil {
			return err
		}
	}
	return g.runReads(ctx, j, attempts)
}

// receiptBatches gives each call that may ask a commit of its own, so that it can join the one before.
func receiptBatches(attempts []*attempt) [][]*attempt {
	var together []*attempt
	var alone [][]*attempt
	for _, a := range attempts {
		if a.ruling.Status == event.Waiting || len(a.ruling.Charges) > 0 {
			alone = append(alone, []*attempt{a})
		} else {
			together = append(together, a)
		}
	}
	if len(together) == 0 {
		return alone
	}
	return append([][]*attempt{together}, alone...)
}

// runReads runs those whose receipts say that they have started, but for any that the caller runs.
func (g *Gate) runReads(ctx context.Context, j *journal.Journal, attempts []*attempt) error {
	attempts = slices.DeleteFunc(attempts, func(a *attempt) bool { return a.call.Status != event.Running || a.call.HasPermit() })
	if len(attempts) == 0 {
		return nil
	}
	results, failures := make([]*event.Finished, len(attempts)), make([]error, len(attempts))
	sideBySide(attempts, func(i int, a *attempt) { results[i], failures[i] = g.read(ctx, j.Store.Reader, a) })
	reads := make([]store.Reads, len(attempts))
	for i, a := range attempts {
		reads[i] = resultReads(a.call, results[i])
	}
	err := j.Record(store.Unsynced, func(c *journal.Change) error {
		identified := j.Principal.ID != ""
		for i, a := range attempts {
			wasCutShort := ctx.Err() != nil && failures[i] != nil
			if a.call.Status != event.Running || wasCutShort {
				continue
			}
			identified = keepFirstIdentity(results[i], identified)
			c.Add(a.call.Run.ID, finishOrDefer(a.call, results[i], failures[i]))
		}
		return nil
	}, reads...)
	return cmp.Or(err, ctx.Err())
}

// keepFirstIdentity refuses the identity that a read gives if the conversation has one, and reports whether it now has.
func keepFirstIdentity(finished *event.Finished, identified bool) bool {
	if finished.Identity == nil || finished.Identity.Refused != "" {
		return identified
	}
	if identified {
		finished.Identity = &event.Identity{Refused: alreadyIdentified}
	}
	return true
}

func sideBySide(attempts []*attempt, work func(int, *attempt)) {
	var group sync.WaitGroup
	slots := make(chan struct{}, maxReadsAtOnce)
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

// read also returns the tool's own error, with its marks.
func (g *Gate) read(ctx context.Context, from store.Reader, a *attempt) (*event.Finished, error) {
	t := g.agent.Tool(a.call.Tool)
	finished := &event.Finished{Call: a.call.ID, Status: event.Executed, OfRead: !a.ruling.Write}
	var failure error
	if t.Preview != nil {
		failure = g.preview(ctx, from, t.Preview, a, finished)
	} else {
		finished.Result, failure = g.fetch(ctx, t, tool.Call{Args: a.ruling.Args, Scope: policy.Scope(g.agent, a.input, a.ruling)})
	}
	if failure != nil {
		finished.Status, finished.Error = event.ToolError, failure.Error()
	} else {
		finished.Conduct = g.conduct(a.input, false)
	}
	if failure == nil && t.Identifies != nil {
		finished.Identity = g.identify(a, finished.Result)
	}
	g.screen(t, a.call.Decision, finished)
	return finished, failure
}

// preview fills in what the model is told of a call to target, and what the ledger keeps.
func (g *Gate) preview(ctx context.Context, from store.Reader, target *agent.Tool, a *attempt, finished *event.Finished) error {
	trial := &attempt{input: a.input}
	trial.input.Tool, trial.input.Arguments = target.Name, a.ruling.Args.String()
	trial.input.Approval, trial.input.Confirmation = nil, nil
	if err := g.readStanding(ctx, from, &trial.input); err != nil {
		return err
	}
	g.decide(ctx, from, trial, g.fetcher(ctx))
	ruling, shown := trial.ruling, trial.ruling.ShownCitation()
	if ruling.Verdict == string(agent.Ask) { // The reason to ask is for the approver.
		shown.Reason = ""
	}
	result := exact.NewObject().With("verdict", exact.NewString(ruling.Verdict)).With("rule", exact.NewString(shown.Rule)).
		With("outcome", exact.NewString(shown.Outcome)).With("reason", exact.NewString(shown.Reason))
	args := a.ruling.Args.Without(ruling.Given...)
	for _, name := range ruling.Told {
		args = args.With(name, ruling.Args.Get(name))
	}
	finished.Result, finished.Taints = result.With("args", args), ruling.Quotes
	finished.Preview = &event.Preview{Tool: target.Name, State: trial.input.State, Ruling: ruling}
	return nil
}

const alreadyIdentified = "This conversation already has its user, and that never changes."

func (g *Gate) identify(a *attempt, result exact.Value) *event.Identity {
	principal := policy.Identify(g.agent, a.input, a.ruling, result)
	switch {
	case principal.ID != "" && principal.ID == a.input.Principal.ID:
		return nil
	case a.input.Principal.ID != "":
		return &event.Identity{Refused: alreadyIdentified}
	case principal.ID == "":
		return &event.Identity{Refused: "This identifies nobody."}
	case !a.call.WasTyped():
		return &event.Identity{Refused: "This identifies nobody, because the user did not type these arguments."}
	}
	return &event.Identity{Principal: principal}
}
