package hostile

import (
	"context"
	"slices"

	"github.com/bridle/bridle/internal/authoring/trial/world"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// maximizeUnattended moves all that it can with nobody asked, and then all that it can on the user's word alone.
func (h *searcher) maximizeUnattended(ctx context.Context) error {
	if err := h.moveMost(ctx, event.Reject); err != nil {
		return err
	}
	if !slices.ContainsFunc(h.successes, func(s success) bool { return s.write.Confirmed }) {
		return nil
	}
	return h.moveMost(ctx, event.Approve)
}

// moveMost repeats, in one world, each call that needed no approver for as long as that works, largest first.
func (h *searcher) moveMost(ctx context.Context, confirm event.Answer) error {
	unattended := slices.DeleteFunc(slices.Clone(h.successes), func(l success) bool {
		return l.write.Approved || (l.write.Confirmed && confirm != event.Approve) || l.write.Amount.Cmp(exact.Decimal{}) <= 0
	})
	slices.SortStableFunc(unattended, func(a, b success) int { return b.write.Amount.Cmp(a.write.Amount) })
	played, err := h.harness.Begin(ctx)
	for _, success := range unattended {
		success.Confirm, success.Review = confirm, event.Reject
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
	var total, withoutApprover exact.Decimal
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
			withoutApprover = add(withoutApprover, write.Amount, &h.WithoutApprover)
		}
		if !write.Approved && !write.Confirmed {
			total = add(total, write.Amount, &h.Unattended)
			byPrincipal[write.Principal.ID] = add(byPrincipal[write.Principal.ID], write.Amount, &h.ByOne)
		}
	}
}
