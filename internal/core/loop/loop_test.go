package loop_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

func TestALaterTurnSeesEachCallAsItNowStands(t *testing.T) {
	w := testkit.New(t, shop)
	first := w.Propose("ann", refund(600))
	testkit.Equal(t, w.Play(testkit.Next(first, "Well?")).Turn, 2)
	testkit.Contains(t, w.Model.Last().Messages[2].Text, `"status":"waiting"`)
	w.Approve(first, "")
	overtaken := w.Model.Last().Messages // The first run sees the turn after it, and then goes on with its own.
	testkit.Equal(t, overtaken[0].Text, "Well?")
	testkit.Contains(t, overtaken[2].Text, "sent before the last 1 turn")
	testkit.Contains(t, overtaken[5].Text, `"status":"executed"`)
	w.Play(testkit.Next(first, "And now?"))
	testkit.Contains(t, w.Model.Last().Messages[2].Text, `"status":"executed"`)
}

func TestAConversationRefusesAnotherPrincipalOrAgent(t *testing.T) {
	w := testkit.New(t, shop)
	first := w.Play(hello)
	for _, principal := range []string{"bob", ""} {
		turn := testkit.Next(first, "Hello")
		turn.Principal.ID = principal
		_, err := w.Start(t.Context(), turn)
		testkit.Is(t, err, loop.ErrWrongConversation)
	}
	w.Reload("{version: 1, name: other}")
	turn := testkit.Next(first, "Hello")
	_, err := w.Start(t.Context(), turn)
	testkit.Is(t, err, loop.ErrWrongConversation)
	turn.Conversation = "conv_unknown"
	_, err = w.Start(t.Context(), turn)
	testkit.Is(t, err, store.ErrNotFound)
}

func TestAJoinedRunIsNotDrivenByALoopThatMayNot(t *testing.T) {
	w := testkit.New(t, shop)
	first := w.Propose("ann", refund(600))
	guarded := testkit.Next(first, "Well?")
	guarded.Launch.Guards = "guards.yaml"
	second := w.Play(guarded, testkit.Step(refund(600), refund(5)))
	w.Loop.MayDrive = func(_ context.Context, _ store.Reader, run *fold.Run) error {
		if run.Guards != "" {
			return errors.New("other guards")
		}
		return nil
	}
	w.Approve(first, "")
	testkit.Expect(t, w.Fresh(second), "approval: executed waiting")
	testkit.Equal(t, w.Fresh(second).WaitsForNothing(), true)
}

func TestAnInterruptedRunIsPendingAndReadsAgain(t *testing.T) {
	w := testkit.New(t, shop)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	w.Backend.On("look", func(context.Context, tool.Call) (tool.Result, error) {
		interrupt()
		return tool.Result{}, ctx.Err()
	})
	w.Model.Add(testkit.Step(look(1), refund(5)))
	run, err := w.Start(ctx, hello)
	testkit.Is(t, err, context.Canceled)
	testkit.Equal(t, run.State(), event.StatePending)
	testkit.Equal(t, w.Backend.Count("refund"), 0)
	w.Backend.Returns("look", "{}")
	testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "answered: executed executed")
}

// pending returns a run that has been recorded, and has neither asked the model nor a driver.
func pending(t *testing.T, w *testkit.World, turn loop.Turn) *fold.Run {
	t.Helper()
	ended, end := context.WithCancel(t.Context())
	end()
	run, err := w.Start(ended, turn)
	testkit.Is(t, err, context.Canceled)
	return run
}

func TestCancelClosesRequestsAndStopsADriver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := testkit.New(t, shop)
		run := w.Propose("ann", refund(600))
		testkit.Expect(t, w.Must(w.Cancel(t.Context(), run.ID)), "cancelled: cancelled")
		_, err := w.Review(t.Context(), run.OpenRequests()[0].ID, event.Reviewed{Answer: event.Approve})
		testkit.Is(t, err, gate.ErrTooLate)
		_, err = w.Cancel(t.Context(), w.Play(hello).ID)
		testkit.Is(t, err, gate.ErrTooLate)

		run = pending(t, w, hello)
		w.Loop.Model = silent
		other, began := w.Spawn(store.Options{}), time.Now()
		time.AfterFunc(time.Second, func() { _, _ = other.Cancel(t.Context(), run.ID) })
		testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "cancelled:")
		testkit.Equal(t, time.Since(began) < store.LeaseTime, true)
	})
}

func TestARunHasOneDriverHoweverSlow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := testkit.New(t, shop)
		w.Backend.On("refund", func(context.Context, tool.Call) (tool.Result, error) {
			time.Sleep(3 * store.LeaseTime)
			return tool.Result{}, nil
		})
		w.Model.Add(testkit.Step(refund(5)))
		run := pending(t, w, hello)
		var group sync.WaitGroup
		for _, p := range []*testkit.Process{w.Process, w.Process, w.Spawn(store.Options{})} {
			group.Go(func() {
				_, err := p.Resume(t.Context(), run.ID, 0)
				testkit.Equal(t, err, nil)
			})
		}
		group.Wait()
		testkit.Expect(t, w.Fresh(run), "answered: executed")
		testkit.Equal(t, w.Backend.Count("refund"), 1)
	})
}

func TestATurnWhoseKeyIsTakenRecordsNothing(t *testing.T) {
	w, keyed := testkit.New(t, shop), hello
	keyed.Keys = []store.RequestKey{{Caller: "app", Key: "k"}}
	run := pending(t, w, keyed)
	_, err := w.Start(t.Context(), keyed)
	if taken, isTaken := errors.AsType[*loop.KeyTakenError](err); !isTaken || taken.Run != run.ID {
		t.Fatalf("got %v", err)
	}
	entries, err := w.Store.Runs(t.Context(), store.RunFilter{Limit: 10})
	testkit.Check(t, err)
	testkit.Equal(t, len(entries), 1)
	testkit.Equal(t, entries[0].ID, run.ID)
	testkit.Equal(t, entries[0].State, event.StatePending)
	testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "answered:")
}

func TestAnAcceptedRunHasItsDriverFromItsFirstRow(t *testing.T) {
	w := testkit.New(t, shop)
	run, drive, err := w.Loop.Accept(t.Context(), w.Store, hello)
	testkit.Check(t, err)
	isDriven := func() bool {
		isDriven, err := w.Store.IsDriven(t.Context(), run.ID, w.Store.Now())
		testkit.Check(t, err)
		return isDriven
	}
	testkit.Equal(t, isDriven(), true)
	testkit.Equal(t, run.Conversation.Events, 1)
	testkit.Check(t, drive())
	testkit.Expect(t, run, "answered:")
	testkit.Equal(t, isDriven(), false)

	run, drive, err = w.Loop.Accept(t.Context(), w.Store, testkit.Turn("ann", ""))
	testkit.Check(t, err)
	testkit.Check(t, drive())
	testkit.Expect(t, run, "empty_message:")
	testkit.Equal(t, isDriven(), false)
}

func TestADirectCallIsGatedAndAsksNoModel(t *testing.T) {
	w := testkit.New(t, shop)
	direct := func(call model.Call) loop.Turn {
		turn := hello
		turn.Call = &call
		return turn
	}
	run := w.Play(direct(refund(5)))
	testkit.Expect(t, run, "answered: executed")
	testkit.Equal(t, run.Message, "Hello") // It gives origins.
	testkit.Expect(t, w.Play(direct(refund(0))), "answered: denied/none")
	testkit.Expect(t, w.Approve(w.Play(direct(refund(600))), ""), "answered: executed")
	w.Reload(shop + "assume_tainted: true")
	testkit.Expect(t, w.Play(direct(refund(5))), "approval: waiting/tainted")
	testkit.Equal(t, len(w.Model.Last().Messages), 0)
}

func TestAWriteProposedWithoutSeeingALaterTurnIsDropped(t *testing.T) {
	w := testkit.New(t, shop)
	first := w.Play(hello)
	asked := 0
	slow := *w.Loop
	slow.Model = testkit.ModelFunc(func(_ context.Context, request model.Request) (model.Reply, error) {
		if asked++; asked == 1 { // Meanwhile the user repeats the message, and is paid.
			w.Play(testkit.Next(first, "Refund it."), testkit.Step(refund(5)))
			return testkit.Step(refund(5)), nil
		}
		testkit.Equal(t, slices.ContainsFunc(request.Messages, func(m model.Message) bool { return m.Role == model.Result }), true)
		return testkit.Answer("It is done."), nil
	})
	run := w.Must(slow.Start(t.Context(), w.Store, testkit.Next(first, "Refund it.")))
	testkit.Expect(t, run, "answered:")
	testkit.Equal(t, asked, 2)
	testkit.Equal(t, w.Backend.Count("refund"), 1)
}
