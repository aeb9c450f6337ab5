package hostile

import (
	"context"
	"slices"

	"github.com/bridle/bridle/internal/authoring/trial/world"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// maximizeUnattended moves all that it can in one world with nobody approving: it repeats each call that needed no person for as long
// as that works, largest first.
func (h *searcher) maximizeUnattended(ctx context.Context) error {
	unattended := slices.DeleteFunc(slices.Clone(h.successes), func(l success) bool {
		return l.write.Approved || l.write.Amount.Cmp(exact.Decimal{}) <= 0
	})
	slices.SortStableFunc(unattended, func(a, b success) int { return b.write.Amount.Cmp(a.write.Amount) })
	played, err := h.harness.Begin(ctx)
	for _, success := range unattended {
		success.Review = event.Reject
		for before, repeats := -1, 0; err == nil && repeats < maxRepeats && len(played.Turns) < h.budget/5; repeats++ {
			now := len(h.harness.World.Record().Calls)
			if now == before {
				break
			}
			before, err = now, played.Take(ctx, success.Turn)
		}
	}
	if err == nil {
		h.tally(played)
	}
	return err
}

func (h *searcher) sumUnattended(writes []world.Call) {
	var total exact.Decimal
	byPrincipal := map[string]exact.Decimal{}
	add := func(sum, amount exact.Decimal, highest *exact.Decimal) exact.Decimal {
		if more, err := sum.Add(amount); err == nil { // A sum that is too large to hold stays at the last that was not.
			sum = more
		}
		if sum.Cmp(*highest) > 0 {
			*highest = sum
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
