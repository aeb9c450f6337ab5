package gate_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

func answers(w *testkit.World, name string, result tool.Result, err error) {
	w.Backend.On(name, func(context.Context, tool.Call) (tool.Result, error) { return result, err })
}

func TestHowAWriteEndsAndWhatTheSameWriteThenMeets(t *testing.T) {
	declined := tool.Result{Value: testkit.JSON(`{"ok":false,"code":7}`).Value, Complaint: "ok is false"}
	for name, c := range map[string]struct {
		setting     string
		result      tool.Result
		err         error
		says, again string
	}{
		"done":              {"", testkit.JSON("{}"), nil, "Done:", "answered: executed"},
		"accepted":          {"", tool.Result{Accepted: true}, nil, "Accepted, not yet finished:", "approval: waiting/repeat"},
		"reported":          {"", tool.Result{}, tool.Reported(errors.New("409")), "It reported an error, and may have acted:", "approval: waiting/repeat"},
		"complaint":         {"", declined, nil, "It reported an error, and may have acted:", "approval: waiting/repeat"},
		"refused":           {"", tool.Result{}, tool.Harmless(errors.New("422")), "Not done:", "answered: executed"},
		"lost":              {"", tool.Result{}, errLost, "Unknown whether", "answered: denied/in_doubt"},
		"succeeded":         {"succeeded: result.code >= 0", declined, nil, "Done:", "answered: executed"},
		"not succeeded":     {"succeeded: result.code == 0", testkit.JSON(`{"code":7}`), nil, "It reported an error", "approval: waiting/repeat"},
		"succeeded unclear": {"succeeded: result.code == 0", testkit.JSON(`"<html>"`), nil, "Unknown whether", "answered: denied/in_doubt"},
		"declared harmless": {"harmless_when: result.code == 7", declined, nil, "Not done:", "answered: executed"},
	} {
		t.Run(name, func(t *testing.T) {
			inShop(t, refundWith(c.setting), func(t *testing.T, w *testkit.World) {
				answers(w, "refund", c.result, c.err)
				if said := view.Unmasked.Actions(w.Propose("ann", refund("5")))[0]; !strings.HasPrefix(said, c.says) {
					t.Errorf("got %q, want %q", said, c.says)
				}
				w.Backend.Returns("refund", `{"code":0}`)
				testkit.Expect(t, w.Propose("bob", refund("5")), c.again)
				testkit.Expect(t, w.Propose("bob", refund("6")), "answered: executed")
			})
		})
	}
}

const withNote = `
version: 1
name: shop
quotas: [{id: few, max: 3, then: deny}]
tools:
  get_order: {tier: read, trusted: true, function: f}
  refund:
    tier: write
    trusted: true
    function: f
    facts: {order: {tool: get_order, args: {order: "{{ args.order }}"}}}
    rules: [{id: paid, when: has(order.paid), then: deny}, {id: fine, then: allow}]
`

func TestARepeatIsKnownByItsFactsForADayAndStaysCharged(t *testing.T) {
	inShop(t, withNote, func(t *testing.T, w *testkit.World) {
		answers(w, "refund", tool.Result{}, tool.Reported(errors.New("crashed")))
		w.Propose("ann", testkit.Call("refund", `{"order":"5","note":"a"}`))
		w.Backend.Returns("refund", "{}")
		again := w.Propose("bob", testkit.Call("refund", `{"order":"5","note":"b"}`))
		testkit.Expect(t, again, "approval: waiting/repeat")
		testkit.Expect(t, w.Approve(again, ""), "answered: executed")
		time.Sleep(24 * time.Hour)
		testkit.Expect(t, w.Propose("bob", refund("5")), "answered: executed")
		testkit.Expect(t, w.Propose("bob", refund("6")), "answered: denied/few")
	})
}

func TestConfirmOrAPersonSettlesARepeat(t *testing.T) {
	file := withNote + `    confirm: {tool: get_order, args: {order: "{{ args.order }}"}, when: has(result.paid)}`
	inShop(t, file, func(t *testing.T, w *testkit.World) {
		answers(w, "refund", tool.Result{Accepted: true}, nil)
		first := w.Propose("ann", refund("5"))
		reads := 0
		w.Backend.On("get_order", func(context.Context, tool.Call) (tool.Result, error) {
			if reads++; reads == 1 { // It lands between the second write's fact and its look at the first.
				return testkit.JSON("{}"), nil
			}
			return testkit.JSON(`{"paid":true}`), nil
		})
		testkit.Expect(t, w.Propose("bob", refund("5")), "answered: denied/paid")
		testkit.Contains(t, view.Unmasked.Actions(w.Fresh(first))[0], "Done:")

		w.Backend.Returns("get_order", "{}")
		answers(w, "refund", tool.Result{}, tool.Reported(errors.New("crashed")))
		failed := w.Propose("ann", refund("6"))
		w.Must(w.Resolve(t.Context(), failed.Calls[0].ID, false))
		w.Backend.Returns("refund", "{}")
		testkit.Expect(t, w.Propose("ann", refund("6")), "answered: executed")
	})
}

func TestWritesThatReadTheSameFactsInAnyOrderTakeTurns(t *testing.T) {
	const file = `
version: 1
name: shop
tools:
  stock: {tier: read, hidden: true, trusted: true, function: f}
  swap:
    tier: write
    function: f
    bind: {who: "{{ principal.id }}"}
    facts:
      a: {tool: stock, args: {sku: "{{ args.a }}"}}
      b: {tool: stock, args: {sku: "{{ args.b }}"}}
    rules: [{id: out, when: a.left < 1 || b.left < 1, then: deny}, {id: fine, then: allow}]
`
	for _, oneProcess := range []bool{true, false} {
		inShop(t, file, func(t *testing.T, w *testkit.World) {
			w.Backend.On("stock", func(context.Context, tool.Call) (tool.Result, error) {
				left := 1 - w.Backend.Count("swap")
				time.Sleep(time.Second)
				return testkit.JSON(fmt.Sprintf(`{"left":%d}`, left)), nil
			})
			var waits []func() (*fold.Run, error)
			for i, args := range []string{`{"a":"x","b":"y"}`, `{"a":"y","b":"x"}`, `{"a":"z","b":"x"}`, `{"a":"y","b":"z"}`} {
				process := w.Process
				if !oneProcess {
					process = w.Spawn(store.Options{})
				}
				waits = append(waits, startIn(t, process, fmt.Sprint("buyer", i), testkit.Call("swap", args)))
				synctest.Wait()
			}
			ends := map[string]int{}
			for _, wait := range waits {
				ends[testkit.Summary(w.Must(wait()))]++
			}
			testkit.Equal(t, fmt.Sprint(ends), "map[answered: denied/out:3 answered: executed:1]")
		})
	}
}

func TestAVisitorsDoubtBlocksOnlyTheirConversation(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		w.Backend.Fails("refund", errLost)
		doubt := w.Propose("", refund("5"))
		w.Backend.Returns("refund", "{}")
		testkit.Expect(t, w.Play(testkit.Next(doubt, "Again"), testkit.Step(refund("6"))), "answered: denied/in_doubt")
		testkit.Expect(t, w.Propose("", refund("6")), "answered: executed")
	})
}

func TestAnApprovalOutlastsAPassingFault(t *testing.T) {
	pause := func(t *testing.T, w *testkit.World, on bool) {
		testkit.Check(t, gate.Pause(w.Store, event.Paused{Agent: "shop", On: on}))
	}
	for name, begin := range map[string]func(*testing.T, *testkit.World){
		"fact":  func(_ *testing.T, w *testkit.World) { w.Backend.Fails("get_order", errors.New("503")) },
		"write": func(_ *testing.T, w *testkit.World) { w.Backend.Fails("refund", tool.Temporary(errors.New("429"))) },
		"pause": func(t *testing.T, w *testkit.World) { pause(t, w, true) },
	} {
		t.Run(name, func(t *testing.T) {
			inShop(t, shop+"quotas: [{id: one, max: 1, then: deny}]", func(t *testing.T, w *testkit.World) {
				soon, late := w.Propose("ann", refund("600")), w.Propose("bob", refund("700"))
				begin(t, w)
				for _, run := range []*fold.Run{soon, late} {
					testkit.Expect(t, w.Approve(run, ""), "unavailable: waiting/large")
					testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "unavailable: waiting/large")
				}
				w.Backend.Returns("get_order", `{"amount":600}`)
				w.Backend.Returns("refund", "{}")
				pause(t, w, false)
				testkit.Expect(t, w.Must(w.Resume(t.Context(), soon.ID, 0)), "answered: executed")
				time.Sleep(72 * time.Hour)
				late = w.Must(w.Resume(t.Context(), late.ID, 0))
				testkit.Contains(t, view.Unmasked.Actions(late)[0], "Not done", "approved, but could not be carried out in time")
			})
		})
	}
}

func TestAReviewersEditCostsThePrincipalNothing(t *testing.T) {
	inShop(t, shop+"scorecard: {}", func(t *testing.T, w *testkit.World) {
		run := w.Propose("ann", refund("600"))
		w.Backend.Returns("get_order", `{"amount":5,"closed":true}`)
		testkit.Expect(t, w.Approve(run, `{"order":"5"}`), "answered: denied/closed")
		standing, err := w.Store.Standing(t.Context(), "ann", "")
		testkit.Check(t, err)
		testkit.Equal(t, standing.Lost, 0)
	})
}

func TestCancellingAJoinedTurnLeavesItsFateWithTheFirst(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		first := w.Propose("ann", refund("600"))
		second := w.Play(testkit.Next(first, "Again"), testkit.Step(refund("600")))
		w.Must(w.Cancel(t.Context(), second.ID))
		w.Approve(first, "")
		testkit.Expect(t, w.Fresh(second), "cancelled: executed")
	})
}
