package view_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/test/testkit"
)

// The cards are short, so that they overlap, and have characters that JSON escapes.
func TestAMaskerMasksAsMaskOfDoesAtEveryEvent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	text := func(most int) string {
		var out strings.Builder
		for range 2 + random.IntN(most) {
			out.WriteByte(`ab"\`[random.IntN(4)])
		}
		return out.String()
	}
	card := func() exact.Value { return exact.NewString(text(4)) }
	var masker view.Masker
	hidden := 0
	compare := func(run *fold.Run, _ event.Body) {
		kept, fresh, sample := masker.Of(run.Conversation), view.MaskOf(run.Conversation), text(60)
		testkit.Equal(t, kept.Text(sample), fresh.Text(sample))
		hidden += strings.Count(kept.Text(sample), "•••")
		for _, call := range run.Calls {
			got, _ := json.Marshal(kept.Call(call))
			want, _ := json.Marshal(fresh.Call(call))
			testkit.Equal(t, string(got), string(want))
		}
	}
	w := testkit.New(t, shop)
	for range 5 {
		turn := testkit.Turn("ann", "Pay.")
		turn.Principal.Attributes = exact.NewObject().With("card", card())
		for range 6 {
			w.Reload(strings.Replace(shop, "[card]", []string{"[card]", "[note]", "[]"}[random.IntN(3)], 1))
			w.Loop.Observe = compare
			w.Backend.Returns("look", fmt.Sprintf(`{"card":%s,"note":%s}`, card(), card()))
			amount := []int{0, 5, 600}[random.IntN(3)]
			run := w.Play(turn, testkit.Step(testkit.Call("look", "{}"), pay(fmt.Sprintf(`{"card":%s,"amount":%d}`, card(), amount))))
			if amount > 500 {
				run = w.Approve(run, fmt.Sprintf(`{"card":%s,"amount":600}`, card()))
			}
			turn = testkit.Next(run, "Again.")
		}
	}
	if hidden == 0 {
		t.Error("nothing was ever masked")
	}
}
