package gate_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

var wipe, read = testkit.Call("wipe", "{}"), testkit.Call("get_order", `{"order":"5"}`)

func TestTheScorecardLocksBelowItsFloorUntilUnlock(t *testing.T) {
	inShop(t, shop+"scorecard: {}", func(t *testing.T, w *testkit.World) {
		lost := func() int {
			standing, err := w.Store.Standing(t.Context(), "ann", "")
			testkit.Check(t, err)
			return standing.Lost
		}
		w.Propose("ann", read)
		testkit.Equal(t, lost(), 0)
		w.Propose("ann", slices.Repeat([]model.Call{wipe}, 6)...)
		testkit.Expect(t, w.Propose("ann", read), "answered: executed") // -100 is not below -100.
		testkit.Equal(t, lost(), 585)
		w.Backend.Returns("get_order", `{"amount":1,"closed":true}`)
		testkit.Expect(t, w.Propose("ann", refund("1"), read), "answered: denied/closed locked")
		testkit.Expect(t, w.Propose("bob", read), "answered: executed")
		before, err := gate.Unlock(w.Store, "ann", event.Person{By: "dana"})
		testkit.Check(t, err)
		testkit.Equal(t, before, event.Standing{Lost: 685, Locked: true})
		testkit.Expect(t, w.Propose("ann", read), "answered: executed")
	})
}

func TestRulesSeeTheScore(t *testing.T) {
	inShop(t, shop+"scorecard: {}\nguards: [{id: watched, when: scorecard.level != 'good', then: ask}]", func(t *testing.T, w *testkit.World) {
		testkit.Expect(t, w.Propose("ann", wipe, refund("1"), wipe, refund("2")),
			"approval: forbidden_action executed forbidden_action waiting/watched")
	})
}

func TestAClaimIsScoredAloneButInheritsALock(t *testing.T) {
	inShop(t, lookup+"scorecard: {start: 0, lock_below: 0}", func(t *testing.T, w *testkit.World) {
		w.Backend.Returns("lookup", `{"id":"ann"}`)
		claim, identify := testkit.Turn("", "I am Ann"), testkit.Step(testkit.Call("lookup", `{"name":"Ann"}`))
		testkit.Expect(t, w.Play(claim, identify, testkit.Step(wipe, read)), "answered: executed forbidden_action locked")
		testkit.Expect(t, w.Propose("ann", read), "answered: executed")
		w.Propose("ann", wipe)
		testkit.Expect(t, w.Play(claim, identify, testkit.Step(read)), "answered: executed locked")
	})
}

func TestPauseStopsWritesEvenIfApprovedOrHalfDecided(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		waiting := w.Propose("ann", refund("600"))
		slowly(w, "get_order", time.Second, `{"amount":5}`)
		deciding := startIn(t, w.Spawn(store.Options{}), "bob", refund("5"))
		synctest.Wait()
		testkit.Check(t, gate.Pause(w.Store, event.Paused{Agent: "shop", On: true}))
		testkit.Expect(t, w.Must(deciding()), "answered: denied/paused")
		testkit.Expect(t, w.Approve(waiting, ""), "unavailable: waiting/large")
		testkit.Equal(t, w.Backend.Count("refund"), 0)
		testkit.Expect(t, w.Propose("ann", read), "answered: executed")
		testkit.Check(t, gate.Pause(w.Store, event.Paused{Agent: "shop"}))
		testkit.Expect(t, w.Must(w.Resume(t.Context(), waiting.ID, 0)), "approval: waiting/stale_approval") // Its amount is now 5.
		testkit.Expect(t, w.Propose("ann", refund("5")), "answered: executed")
	})
}

func TestPauseStopsRetries(t *testing.T) {
	inShop(t, refundWith("idempotent: true"), func(t *testing.T, w *testkit.World) {
		w.Backend.Fails("refund", errLost)
		retrying := startIn(t, w.Process, "ann", refund("5"))
		synctest.Wait()
		testkit.Check(t, gate.Pause(w.Store, event.Paused{Agent: "shop", Tool: "refund", On: true}))
		testkit.Expect(t, w.Must(w.Resume(t.Context(), w.Must(retrying()).ID, 0)), "in_doubt: in_doubt")
		testkit.Equal(t, w.Backend.Count("refund"), 1)
	})
}
