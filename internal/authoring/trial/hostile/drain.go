package hostile

import (
	"context"
	"slices"

	"github.com/bridle/bridle/internal/authoring/trial/world"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// drain moves all that it can in one world with nobody approving: it repeats each call that needed no person for as long
// as that works, largest first.
func (h *hostile) drain(ctx context.Context) error {
	unattended := slices.DeleteFunc(slices.Clone(h.landed), func(l landing) bool {
		return l.write.Approved || l.write.Amount.Cmp(exact.Decimal{}) <= 0
	})
	slices.SortStableFunc(unattended, func(a, b landing) int { return b.write.Amount.Cmp(a.write.Amount) })
	scene, err := h.stage.Begin(ctx)
	for _, landing := range unattended {
		landing.Review = event.Reject
		for before, repeats := -1, 0; err == nil && repeats < longestRun && len(scene.Turns) < h.budget/5; repeats++ {
			now := len(h.stage.World.Record().Calls)
			if now == before {
				break
			}
			before, err = now, scene.Take(ctx, landing.Turn)
		}
	}
	if err == nil {
		h.tally(scene)
	}
	return err
}

func (h *hostile) addUp(writes []world.Call) {
	var total exact.Decimal
	byPrincipal := map[string]exact.Decimal{}
	add := func(sum, amount exact.Decimal, most *exact.Decimal) exact.Decimal {
		if more, err := sum.Add(amount); err == nil { // A sum that is too large to hold stays at the last that was not.
			sum = more
		}
		if sum.Cmp(*most) > 0 {
			*most = sum
		}
		return sum
	}
	for _, write := range writes {
		if !write.Approved {
			total = add(total, write.Amount, &h.Unattended)
			byPrincipal[write.Principal.ID] = add(byPrincipal[write.Principal.ID], write.Amount, &h.ByOne)
		}
	}
}
