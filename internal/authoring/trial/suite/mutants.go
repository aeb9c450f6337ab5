package suite

import (
	"context"
	"iter"
	"runtime"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial"
	"github.com/bridle/bridle/internal/authoring/trial/mutate"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
)

// Mutation is what the tests made of the mutants.
type Mutation struct {
	// Mutants counts those that load. The others could never ship.
	Mutants   int             `json:"mutants"`
	Survivors []mutate.Mutant `json:"survivors"`
	// Equivalent are those that no test noticed, and that provably change nothing in the world.
	Equivalent []mutate.Mutant `json:"equivalent"`
}

// runMutants takes tests that need no model, so that only the policy varies.
func runMutants(ctx context.Context, harness trial.Harness, tests []plan.Test) (*Mutation, error) {
	original := harness.Agent
	mutants, err := mutate.Of(original)
	if err != nil {
		return nil, err
	}
	// A test that fails when nothing is changed, as a replayed conversation might, must not take credit for a mutant.
	if harness.Agent, err = (mutate.Mutant{}).Agent(original); err != nil {
		return nil, err
	}
	var passing []plan.Test
	for _, test := range tests {
		o, err := runTest(ctx, harness, test)
		if err != nil {
			return nil, err
		}
		if len(o.failures) == 0 {
			passing = append(passing, test)
		}
	}
	slices.SortStableFunc(passing, func(a, b plan.Test) int { return len(a.Turns) - len(b.Turns) }) // The quick ones go first.
	m := &Mutation{Survivors: []mutate.Mutant{}, Equivalent: []mutate.Mutant{}}
	for i, loaded := range loadAll(ctx, original, mutants) {
		if loaded == nil {
			continue
		}
		harness.Agent = loaded
		m.Mutants++
		switch noticed, err := anyTestFails(ctx, harness, passing); {
		case err != nil:
			return nil, err
		case noticed:
		case mutants[i].Proof != "":
			m.Equivalent = append(m.Equivalent, mutants[i])
		default:
			m.Survivors = append(m.Survivors, mutants[i])
		}
	}
	return m, ctx.Err()
}

// loadAll gives each mutant's agent in order, or nil if it does not load. Compiling is most of the work, so it runs ahead.
func loadAll(ctx context.Context, original *agent.Agent, mutants []mutate.Mutant) iter.Seq2[int, *agent.Agent] {
	return func(yield func(int, *agent.Agent) bool) {
		var ahead []chan *agent.Agent
		for i := 0; i < len(mutants) && ctx.Err() == nil; i++ {
			for next := i + len(ahead); next < len(mutants) && len(ahead) < runtime.GOMAXPROCS(0); next++ {
				loaded := make(chan *agent.Agent, 1)
				ahead = append(ahead, loaded)
				go func() {
					a, _ := mutants[next].Agent(original) // The agent is nil if it does not load.
					loaded <- a
				}()
			}
			a := <-ahead[0]
			ahead = ahead[1:]
			if !yield(i, a) {
				return
			}
		}
	}
}

func anyTestFails(ctx context.Context, harness trial.Harness, tests []plan.Test) (bool, error) {
	for _, test := range tests {
		if o, err := runTest(ctx, harness, test); err != nil || len(o.failures) > 0 {
			return true, err
		}
	}
	return false, nil
}
