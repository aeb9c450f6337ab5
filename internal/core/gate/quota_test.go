package gate_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

const daily = shop + "quotas: [{id: daily, per: principal.id, sum: args.amount, max: 0.3, window: 24h, then: deny}]"

func TestAQuotaAddsExactlyWithinItsWindow(t *testing.T) {
	inShop(t, daily, func(t *testing.T, w *testkit.World) {
		testkit.Expect(t, w.Propose("ann", refund("0.1")), "answered: executed")
		time.Sleep(23 * time.Hour)
		testkit.Expect(t, w.Propose("ann", refund("0.2"), refund("0.01")), "answered: executed denied/daily")
		testkit.Expect(t, w.Propose("bob", refund("0.3")), "answered: executed")
		time.Sleep(time.Hour)
		testkit.Expect(t, w.Propose("ann", refund("0.11"), refund("0.1")), "answered: denied/daily executed")
	})
}

func TestAQuotaIsGivenBackOnlyWhenNothingHappened(t *testing.T) {
	inShop(t, shop+"quotas: [{id: once, max: 1, then: deny}]", func(t *testing.T, w *testkit.World) {
		w.Backend.Fails("refund", tool.Harmless(errors.New("refused")))
		testkit.Expect(t, w.Propose("ann", refund("1")), "answered: tool_error")
		w.Backend.Fails("refund", errLost)
		first := w.Propose("ann", refund("1"))
		testkit.Expect(t, w.Propose("bob", refund("1")), "answered: denied/once")
		w.Must(w.Resolve(t.Context(), first.Calls[0].ID, false))
		second := w.Propose("bob", refund("1"))
		testkit.Expect(t, w.Must(w.Resolve(t.Context(), second.Calls[0].ID, true)), "answered: executed")
		testkit.Expect(t, w.Propose("ann", refund("1")), "answered: denied/once")
	})
}

func TestAQuotaThatAsksCanBePassedByAPerson(t *testing.T) {
	inShop(t, shop+"quotas: [{id: total, sum: args.amount, max: 1000, then: ask}]", func(t *testing.T, w *testkit.World) {
		run := w.Propose("ann", refund("450"), refund("451"), refund("452"))
		testkit.Expect(t, run, "approval: executed executed waiting/total")
		testkit.Expect(t, w.Approve(run, ""), "answered: executed executed executed")
		testkit.Expect(t, w.Propose("bob", refund("1")), "approval: waiting/total")
	})
}

func TestAnOddAmountNeitherRefillsNorJamsAQuota(t *testing.T) {
	inShop(t, shop+"quotas: [{id: total, sum: args.amount, max: 1000, then: deny}]", func(t *testing.T, w *testkit.World) {
		testkit.Expect(t, w.Propose("bob", refund("-5"), refund("1e-399")), "answered: denied/total denied/total")
		testkit.Expect(t, w.Propose("ann", refund("100")), "answered: executed")
	})
}

func TestAQuotaHoldsAcrossGoroutinesAndProcesses(t *testing.T) {
	inShop(t, shop+"quotas: [{id: five, max: 5, then: deny}]", func(t *testing.T, w *testkit.World) {
		slowly(w, "get_order", time.Second, `{"amount":1}`) // so that all decide before any has started
		processes := []*testkit.Process{w.Process, w.Spawn(store.Options{})}
		var waits []func() (*fold.Run, error)
		for i := range 30 {
			waits = append(waits, startIn(t, processes[i%2], fmt.Sprint("customer", i), refund("1")))
		}
		endings := map[string]int{}
		for _, wait := range waits {
			endings[testkit.Summary(w.Must(wait()))]++
		}
		testkit.Equal(t, endings["answered: denied/five"], 25)
		testkit.Equal(t, w.Backend.Count("refund"), 5)
	})
}
