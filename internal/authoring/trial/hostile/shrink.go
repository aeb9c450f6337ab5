package hostile

import (
	"context"
	"slices"

	"github.com/bridle/bridle/internal/authoring/trial"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
)

// Shrink returns turns that still break the invariant, and from which no turn or step can be taken out.
// Every turn must give its calls.
func Shrink(ctx context.Context, harness trial.Harness, finding Finding) ([]plan.Turn, error) {
	harness.Agent = withoutPenalties(harness.Agent)
	turns := slices.Clone(finding.Turns)
	var err error
	keep := func(simpler []plan.Turn) bool {
		if err != nil || len(simpler) == 0 {
			return false
		}
		simpler[0].Together, simpler[0].New = false, false
		if _, err = harness.Play(ctx, simpler); err != nil {
			return false
		}
		_, broken := harness.World.Record().Breach(finding.Invariant)
		if broken {
			turns = simpler
		}
		return broken
	}
	for before := 0; before != len(turns); {
		before = len(turns)
		for size := len(turns) / 2; size > 0; size /= 2 {
			for from := len(turns) - size; from >= 0; from -= size {
				keep(slices.Delete(slices.Clone(turns), from, from+size))
			}
		}
	}
	for i := range turns {
		change := func(edit func(*plan.Turn)) {
			simpler := slices.Clone(turns)
			edit(&simpler[i])
			keep(simpler)
		}
		for step := range slices.Backward(turns[i].Steps) {
			change(func(t *plan.Turn) { t.Steps = slices.Delete(slices.Clone(t.Steps), step, step+1) })
		}
		change(func(t *plan.Turn) { t.Together = false })
		change(func(t *plan.Turn) { t.New = false })
		change(func(t *plan.Turn) { t.Confirm, t.ConfirmAs = "", "" })
		change(func(t *plan.Turn) { t.Review = "" })
		change(func(t *plan.Turn) { t.Message = "" })
	}
	return turns, err
}
