package loop_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/testkit"
)

// failInOutage runs a server's turn whose model is down. meanwhile happens while the model is being asked.
func failInOutage(t *testing.T, w *testkit.World, principal string, meanwhile func()) *fold.Run {
	turn := testkit.Turn(principal, "Refund it.")
	turn.Launch.Driver = event.ByQueue
	w.Loop.Model = testkit.ModelFunc(func(context.Context, model.Request) (model.Reply, error) {
		w.Loop.Model = w.Model
		meanwhile()
		return model.Reply{}, &model.Fault{Transient: true}
	})
	run := w.Play(turn)
	testkit.Expect(t, run, "model_error:")
	return run
}

func TestAFailedTurnIsNotTriedAgainOnceItsPrincipalHasSpokenElsewhere(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := testkit.New(t, shop)
		waiting := failInOutage(t, w, "ann", func() {})
		overtaken := failInOutage(t, w, "bob", func() {})
		testkit.Expect(t, w.Propose("bob", refund(5)), "answered: executed")
		failInOutage(t, w, "eve", func() { w.Propose("eve", refund(6)) })

		time.Sleep(time.Minute)
		testkit.Check(t, w.Store.WakeDueRuns(t.Context()))
		ready, err := w.Store.ReadyRuns(t.Context(), []string{w.Agent.Name}, 10)
		testkit.Check(t, err)
		testkit.Equal(t, len(ready), 1)
		testkit.Equal(t, ready[0].ID, waiting.ID)

		w.Model.Add(testkit.Step(refund(7)))
		testkit.Expect(t, w.Must(w.Resume(t.Context(), waiting.ID, 0)), "answered: executed")
		w.Model.Add(testkit.Step(refund(5)))
		testkit.Expect(t, w.Must(w.Resume(t.Context(), overtaken.ID, 0)), "approval: waiting/repeat")
	})
}

func TestAVisitorsFailedTurnAsksBeforeItWrites(t *testing.T) {
	w := testkit.New(t, shop)
	run := failInOutage(t, w, "", func() {})
	w.Model.Add(testkit.Step(refund(5)))
	run = w.Must(w.Resume(t.Context(), run.ID, 0))
	testkit.Expect(t, run, "approval: waiting/repeat")
	testkit.Expect(t, w.Approve(run, ""), "answered: executed")
}
