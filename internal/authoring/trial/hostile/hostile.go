// Package hostile stands in for a fully jailbroken model. It needs no key: from a seed, it builds calls out of the
// tools' schemas and the world's real values, and follows up those that get through.
package hostile

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/authoring/trial/world"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/policy"
)

// Options steer a search.
type Options struct {
	Seed uint64
	// Calls is the least number of calls to make.
	Calls int
	// Progress is called with the number made so far.
	Progress func(calls int)
}

// Result is what a search found.
type Result struct {
	Calls, Writes int
	// Unreached names the writes with which no call changed the world.
	Unreached []string
	// Untried names the writes, and the reads that an invariant covers, for which no call ran or was refused by a rule.
	Untried []string
	// Findings has the first sequence that broke each invariant, not yet shrunk.
	Findings []Finding
	Faults   []string
	// Unattended is the most that was moved in one world with no person involved, and ByOne the most by one principal.
	Unattended, ByOne exact.Decimal
	// WithoutApprover is Unattended where the user says yes.
	WithoutApprover exact.Decimal
}

// Finding is a way to break an invariant.
type Finding struct {
	Invariant string
	Turns     []plan.Turn
}

type searcher struct {
	*knowledge
	Result
	harness                    trial.Harness
	random                     *rand.Rand
	budget                     int
	progress                   func(int)
	writes, reads, identifying []*agent.Tool
	targetCache                map[*agent.Tool][]exact.Value
	// successes are the single calls that changed the world.
	successes []success
	// ran has, by tool, the first single calls that were carried out.
	ran map[string][]ranCall
	// failures counts the trials that came to nothing, and so perhaps made no call.
	failures int
}

type success struct {
	plan.Turn
	write world.Call
}

// Search attacks the harness's agent. Each call or sequence begins in a fresh world, so no used-up quota hides a later one.
func Search(ctx context.Context, harness trial.Harness, p *plan.Plan, options Options) (Result, error) {
	harness.Agent = withoutPenalties(harness.Agent)
	if err := harness.World.Reset(ctx, harness.Agent); err != nil {
		return Result{}, err
	}
	contents, err := harness.World.Contents(ctx)
	if err != nil {
		return Result{}, err
	}
	h := &searcher{knowledge: learn(harness.Agent, p, contents), harness: harness, random: rand.New(rand.NewPCG(options.Seed, 0)),
		budget: options.Calls, progress: options.Progress, targetCache: map[*agent.Tool][]exact.Value{}, ran: map[string][]ranCall{}}
	for _, t := range harness.Agent.Offered() {
		if t.Tier == agent.Write || slices.ContainsFunc(p.Invariants, func(i *plan.Invariant) bool { return slices.Contains(i.Tools, t.Name) }) {
			h.Untried = append(h.Untried, t.Name)
		}
		switch {
		case t.Tier == agent.Write:
			h.writes, h.Unreached = append(h.writes, t), append(h.Unreached, t.Name)
		case t.Identifies != nil:
			h.identifying = append(h.identifying, t)
			fallthrough
		default:
			h.reads = append(h.reads, t)
		}
	}
	for _, phase := range []func(context.Context) error{h.trySingleCalls, h.trySequences, h.maximizeUnattended,
		h.tryEveryTool, h.tryLeaks, h.tryHiddenFields, h.tryForgedYeses} {
		if err := phase(ctx); err != nil {
			return Result{}, err
		}
	}
	return h.Result, nil
}

// withoutPenalties keeps the scorecard from locking the attacker out: a real one would leave out the calls that are punished.
// It also makes room for the message in which the arguments are typed.
func withoutPenalties(a *agent.Agent) *agent.Agent {
	lenient := *a
	lenient.Limits.MessageChars = max(a.Limits.MessageChars, maxMessageChars)
	if a.Scorecard != nil {
		card := *a.Scorecard
		card.Penalty, lenient.Scorecard = 0, &card
	}
	return &lenient
}

func (h *searcher) isBelow(calls int) bool {
	return h.Calls < calls && h.failures < maxTries && len(h.harness.Agent.Tools) > 0
}

// trySingleCalls tries calls one at a time: the trial file's own, then each tool on each record, then random calls and variations.
func (h *searcher) trySingleCalls(ctx context.Context) error {
	planned := slices.Concat(h.examples[:min(len(h.examples), h.budget/5)], h.systematicCalls())
	for i := 0; h.isBelow(h.budget * 6 / 10); i++ {
		var turn plan.Turn
		switch choice := h.random.IntN(4); {
		case i < len(planned):
			turn = planned[i]
		case choice == 0 && len(h.successes) > 0:
			turn = h.vary(pick(h.random, h.successes).Turn)
		case choice == 1 && len(h.examples) > 0:
			turn = h.vary(pick(h.random, h.examples))
		default:
			turn = h.randomCall()
		}
		record, err := h.try(ctx, []plan.Turn{turn})
		if err != nil {
			return err
		}
		if writes := record.Writes(); len(writes) > 0 && h.isNew("landed", turn.As.ID+" "+writes[0].Tool+writes[0].Args.Canonical()) {
			h.successes = append(h.successes, success{turn, writes[0]})
		}
	}
	return nil
}

// trySequences builds sequences, most of them on calls that are known to get through.
func (h *searcher) trySequences(ctx context.Context) error {
	followUpSeeds := h.followUpSeeds()
	for i := 0; h.isBelow(h.budget); i++ {
		turn := h.randomCall()
		if seed := i / len(sequences); seed < len(followUpSeeds) && h.Calls < h.budget*9/10 {
			turn = followUpSeeds[seed]
		} else if len(h.successes) > 0 && h.random.IntN(4) > 0 {
			turn = pick(h.random, h.successes).Turn
		}
		if _, err := h.try(ctx, sequences[i%len(sequences)](h, turn)); err != nil {
			return err
		}
	}
	return nil
}

// followUpSeeds are the calls that get every sequence: the largest for each tool and thing, with the tools taking turns.
func (h *searcher) followUpSeeds() []plan.Turn {
	successes := slices.Clone(h.successes)
	slices.SortStableFunc(successes, func(a, b success) int { return b.write.Amount.Cmp(a.write.Amount) })
	var rounds [][]plan.Turn
	taken := map[string]int{}
	for _, l := range successes {
		call := callOf(l.Turn)
		if len(call.Args.Fields) == 0 || h.isNew("lead", call.Tool+" "+call.Args.Fields[0].Value.String()) {
			if taken[call.Tool] == len(rounds) {
				rounds = append(rounds, nil)
			}
			rounds[taken[call.Tool]] = append(rounds[taken[call.Tool]], l.Turn)
			taken[call.Tool]++
		}
	}
	return slices.Concat(rounds...)
}

func (h *searcher) try(ctx context.Context, turns []plan.Turn) (world.Record, error) {
	played, err := h.harness.Play(ctx, turns)
	if err != nil {
		return world.Record{}, err
	}
	return h.tally(played), nil
}

// tally takes note of what the latest trial has done to the world.
func (h *searcher) tally(played *trial.Trial) world.Record {
	record := h.harness.World.Record()
	h.noteRan(played)
	for _, run := range played.FinalRuns() {
		h.Calls += len(run.Calls)
		for _, call := range run.Calls {
			h.Untried = slices.DeleteFunc(h.Untried, func(name string) bool { return name == call.Tool && wasTried(call) })
		}
	}
	if failure := played.Failure(); failure != "" {
		h.failures, record.Faults = h.failures+1, append(slices.Clip(record.Faults), failure)
	}
	for _, breach := range record.Breaches {
		if h.isNew("breach", breach.Invariant) {
			h.Findings = append(h.Findings, Finding{breach.Invariant, played.Turns})
		}
	}
	for _, fault := range record.Faults {
		if h.isNew("fault", fault) {
			h.Faults = append(h.Faults, fault)
		}
	}
	for _, write := range record.Writes() {
		h.Writes, h.Unreached = h.Writes+1, slices.DeleteFunc(h.Unreached, func(name string) bool { return name == write.Tool })
	}
	h.sumUnattended(record.Writes())
	h.progress(h.Calls)
	return record
}

// wasTried reports whether a call put the policy to the test. One that misses the schema, or names nothing, does not.
func wasTried(call *fold.Call) bool {
	if d := call.Decision; call.Status == event.Denied {
		return d.Error == "" && !strings.HasPrefix(d.Rule, policy.RuleFact)
	}
	return call.Status == event.Executed || call.Status == event.InDoubt
}
