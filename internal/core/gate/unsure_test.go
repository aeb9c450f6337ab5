package gate_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

func TestAWriteReadsItsFactsAgainIfTheSameWriteIsSettledMeanwhile(t *testing.T) {
	inShop(t, withNote+"    idempotent: true", func(t *testing.T, w *testkit.World) {
		w.Backend.Fails("refund", errLost)
		first := w.Propose("ann", refund("5"))
		testkit.Expect(t, first, "in_doubt: in_doubt")

		w.Backend.Returns("refund", "{}")
		other := w.Spawn(store.Options{})
		w.Backend.On("get_order", func(ctx context.Context, _ tool.Call) (tool.Result, error) {
			w.Backend.Returns("get_order", `{"paid":true}`)
			_, err := other.Resume(ctx, first.ID, 0) // The first is paid while this answer is on its way.
			return testkit.JSON("{}"), err
		})
		testkit.Expect(t, w.Propose("bob", refund("5")), "answered: denied/paid")
		testkit.Expect(t, w.Fresh(first), "answered: executed")
	})
}

func TestAHarmlessAnswerToARetrySaysNothingOfTheFirstAttempt(t *testing.T) {
	inShop(t, withNote+"    idempotent: true\n    harmless_when: result.error == 'slow down'", func(t *testing.T, w *testkit.World) {
		w.Backend.On("refund", func(context.Context, tool.Call) (tool.Result, error) {
			answers(w, "refund", tool.Result{Value: testkit.JSON(`{"error":"slow down"}`).Value, Complaint: "slow down"}, nil)
			return tool.Result{}, errLost
		})
		first := w.Propose("ann", refund("5"))
		testkit.Expect(t, first, "in_doubt: in_doubt")
		testkit.Expect(t, w.Propose("bob", refund("5")), "answered: denied/in_doubt")
		w.Backend.Returns("refund", "{}")
		testkit.Expect(t, w.Must(w.Resume(t.Context(), first.ID, 0)), "answered: executed")
	})
}

func TestConfirmDoesNotTakeAnEarlierWriteForItsRepeat(t *testing.T) {
	file := withNote + `    confirm: {tool: get_order, args: {order: "{{ args.order }}"}, when: has(result.paid)}`
	inShop(t, file, func(t *testing.T, w *testkit.World) {
		answers(w, "refund", tool.Result{Accepted: true}, nil)
		w.Propose("ann", refund("5"))
		w.Backend.On("refund", func(context.Context, tool.Call) (tool.Result, error) {
			w.Backend.Returns("get_order", `{"paid":true}`) // The first has finished, and this one is lost.
			return tool.Result{}, errLost
		})
		testkit.Expect(t, w.Approve(w.Propose("bob", refund("5")), ""), "in_doubt: in_doubt")
	})
}

func TestARunThatJoinedADoubtIsWokenWhenTheOtherEnds(t *testing.T) {
	file := strings.Replace(withNote, "then: allow", "then: ask", 1) + "    idempotent: true"
	inShop(t, file, func(t *testing.T, w *testkit.World) {
		turn := testkit.Turn("ann", "Refund it.")
		turn.Launch.Driver = event.ByQueue
		first := w.Play(turn, testkit.Step(refund("5")))
		joined := w.Play(testkit.Next(first, "Well?"), testkit.Step(refund("5")))
		w.Backend.Fails("refund", errLost)
		w.Approve(first, "")
		testkit.Expect(t, w.Must(w.Resume(t.Context(), joined.ID, 0)), "in_doubt: in_doubt")

		w.Backend.Returns("refund", "{}")
		w.Loop.MayDrive = func(_ context.Context, _ store.Reader, run *fold.Run) error {
			if run.ID == joined.ID { // as if the process died before it came to that one
				return testkit.ErrCrashed
			}
			return nil
		}
		testkit.Expect(t, w.Must(w.Resume(t.Context(), first.ID, 0)), "answered: executed")
		ready, err := w.Store.ReadyRuns(t.Context(), []string{"shop"}, 10)
		testkit.Check(t, err)
		testkit.Equal(t, slices.Equal(ready, []store.ReadyRun{{ID: joined.ID, Principal: "ann"}}), true)
	})
}

func TestAReceiptWhoseCommitOnlySeemedToFailKeepsItsLocks(t *testing.T) {
	inShop(t, withNote+"    idempotent: true", func(t *testing.T, w *testkit.World) {
		failed := false
		unlucky := w.Spawn(store.Options{Commit: func(durability store.Durability, commit func() error) error {
			err := commit()
			if durability == store.Synced && w.Backend.Count("get_order") > 0 && !failed {
				failed = true
				return testkit.ErrCrashed
			}
			return err
		}})
		w.Model.Add(testkit.Step(refund("5")))
		run, err := unlucky.Start(t.Context(), testkit.Turn("ann", "Refund it."))
		testkit.Is(t, err, testkit.ErrCrashed)

		testkit.Expect(t, w.Propose("bob", refund("5")), "answered: denied/in_doubt")
		testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "answered: executed")
		testkit.Equal(t, w.Backend.Count("refund"), 1)
	})
}

func TestAnAcceptedWriteCanBeFoundNotToHaveHappened(t *testing.T) {
	file := withNote + `  ship:
    tier: write
    function: f
    rules: [{id: unpaid, when: "!run.calls.exists(c, c.tool == 'refund')", then: deny}, {id: fine, then: allow}]`
	inShop(t, strings.Replace(file, "max: 3", "tools: [refund], max: 1", 1), func(t *testing.T, w *testkit.World) {
		answers(w, "refund", tool.Result{Accepted: true}, nil)
		first := w.Propose("ann", refund("5"))
		testkit.Contains(t, view.Unmasked.Actions(w.Must(w.Resolve(t.Context(), first.Calls[0].ID, false)))[0], "Not done")
		testkit.Expect(t, w.Play(testkit.Next(first, "Ship it."), testkit.Step(testkit.Call("ship", "{}"))), "answered: denied/unpaid")
		testkit.Expect(t, w.Propose("ann", refund("5")), "answered: executed")
	})
}

func TestAnApprovalDoesNotOutlastADoubtThatMayBeItsOwnWrite(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		first, second := w.Propose("ann", refund("600")), w.Propose("ann", refund("600"))
		w.Backend.Fails("refund", errLost)
		doubt := w.Approve(first, "")
		w.Backend.Returns("refund", "{}")
		testkit.Expect(t, w.Approve(second, ""), "answered: denied/in_doubt")
		w.Must(w.Resolve(t.Context(), doubt.Calls[0].ID, true))
		testkit.Equal(t, w.Backend.Count("refund"), 1)
	})
}
