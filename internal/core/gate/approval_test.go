package gate_test

import (
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func yes(name string, groups ...string) event.Reviewed {
	return event.Reviewed{Answer: event.Approve, Person: event.Person{By: name, Verified: true, Also: groups}}
}

func TestAnApprovalSendsTheShownArgumentsOnce(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		run := w.Propose("ann", refund("600"), testkit.Call("read_review", "{}"))
		testkit.Expect(t, run, "approval: waiting/large executed")
		request := run.OpenRequests()[0]
		w.Reload(shop)
		testkit.Expect(t, w.Approve(run, ""), "answered: executed executed")
		testkit.Equal(t, w.Backend.Received("refund")[0].Args.String(), request.Decision.Args.String())
		_, err := w.Review(t.Context(), request.ID, yes("eve"))
		testkit.Is(t, err, gate.ErrTooLate)
		testkit.Contains(t, err.Error(), "dana already approved")
		testkit.Equal(t, w.Backend.Count("refund"), 1)
	})
}

func TestAnApprovalDoesNotOutliveWhatWasShown(t *testing.T) {
	for name, c := range map[string]struct{ order, file, want string }{
		"another amount":     {`{"amount":700}`, shop, "approval: waiting/large"},
		"now allowed":        {`{"amount":5}`, shop, "approval: waiting/stale_approval"},
		"now denied":         {`{"amount":600,"closed":true}`, shop, "answered: denied/closed"},
		"another definition": {`{"amount":600}`, refundWith("timeout: 1s"), "approval: waiting/large"},
		"another reason":     {`{"amount":600}`, strings.Replace(shop, "Over 500.", "Large.", 1), "approval: waiting/large"},
		"a new guard":        {`{"amount":600}`, shop + "guards: [{id: all, then: ask}]", "approval: waiting/large"},
	} {
		t.Run(name, func(t *testing.T) {
			inShop(t, shop, func(t *testing.T, w *testkit.World) {
				run := w.Propose("ann", refund("600"))
				w.Backend.Returns("get_order", c.order)
				w.Reload(c.file)
				run = w.Approve(run, "")
				testkit.Expect(t, run, c.want)
				testkit.Equal(t, w.Backend.Count("refund"), 0)
				if len(run.OpenRequests()) > 0 {
					testkit.Expect(t, w.Approve(run, ""), "answered: executed")
				}
			})
		})
	}
}

func TestAnEditIsGatedLikeAnyProposal(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		run := w.Approve(w.Propose("ann", refund("600")), `{"order":"700"}`)
		testkit.Expect(t, run, "approval: waiting/large") // Nobody has seen the amount 700.
		testkit.Equal(t, run.Calls[0].Decision.State.Seen["order"][0], agent.FromReviewer)
		if gate.CheckEdit(w.Agent, run.OpenRequests()[0], exact.MustParse(`{"amount":1}`)) == nil {
			t.Error("an edit that does not fit was accepted")
		}
		testkit.Expect(t, w.Approve(run, `{"order":"7"}`), "answered: executed")
		testkit.Equal(t, w.Backend.Received("refund")[0].Args.String(), `{"order":"7","amount":7}`)
		testkit.Contains(t, w.Model.Heard(), `"reviewer_edited_arguments_to":{"order":"7"}`)
	})
}

func TestARejectionAndAnExpiryAreToldToTheModel(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		run := w.Propose("ann", refund("600"))
		no := event.Reviewed{Answer: event.Reject, Person: event.Person{By: "dana", Note: "wrong account"}}
		testkit.Expect(t, w.Must(w.Review(t.Context(), run.OpenRequests()[0].ID, no)), "answered: rejected")
		testkit.Contains(t, w.Model.Heard(), "wrong account")

		answered, unanswered := w.Propose("ann", refund("600")), w.Propose("ann", refund("600"))
		time.Sleep(72 * time.Hour)
		_, err := w.Review(t.Context(), answered.OpenRequests()[0].ID, yes("dana"))
		testkit.Is(t, err, gate.ErrTooLate)
		for _, run := range []*fold.Run{answered, unanswered} {
			testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "answered: expired")
		}
		testkit.Equal(t, w.Backend.Count("refund"), 0)
	})
}

func TestOfManyApprovalsAtOnceOneWins(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		id := w.Propose("ann", refund("600")).OpenRequests()[0].ID
		errs := make([]error, 4)
		var group sync.WaitGroup
		for i := range errs {
			p := w.Spawn(store.Options{})
			group.Go(func() { _, errs[i] = p.Review(t.Context(), id, yes("dana")) })
		}
		group.Wait()
		testkit.Equal(t, strings.Count(errors.Join(errs...).Error(), gate.ErrTooLate.Error()), 3)
		testkit.Equal(t, w.Backend.Count("refund"), 1)
	})
}

func TestAWriteWaitsBehindAnUnsettledOne(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		run := w.Propose("ann", refund("600"), refund("5"), refund("700"))
		testkit.Expect(t, run, "approval: waiting/large waiting waiting/large")
		run = w.Must(w.Review(t.Context(), run.OpenRequests()[1].ID, yes("dana")))
		testkit.Equal(t, w.Backend.Count("refund"), 0)
		testkit.Expect(t, w.Approve(run, ""), "answered: executed executed executed")
		testkit.Equal(t, w.Backend.Received("refund")[2].Args.Get("order").Text, "700")
	})
}

func TestTheSameProposalJoinsTheRequest(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		first := w.Propose("ann", refund("600"), refund("600"))
		second := w.Play(testkit.Next(first, "Well?"), testkit.Step(refund("600")))
		testkit.Equal(t, second.OpenRequests()[0].ID, first.OpenRequests()[0].ID)
		testkit.Expect(t, w.Approve(first, ""), "answered: executed executed")
		testkit.Expect(t, w.Fresh(second), "answered: executed")
		testkit.Equal(t, w.Backend.Count("refund"), 1)
	})
}

func TestACallDoesNotJoinOneThatWaitsForIt(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		run := w.Approve(w.Propose("ann", refund("600"), refund("700")), `{"order":"700"}`)
		for len(run.OpenRequests()) > 0 {
			run = w.Approve(run, "")
		}
		testkit.Expect(t, run, "answered: executed executed")
	})
}

func TestNobodyApprovesTheirOwnCall(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		run := w.Propose("ann", refund("600"))
		for _, own := range []event.Reviewed{yes("ANN"), yes("ann@example.com", "ann")} {
			_, err := w.Review(t.Context(), run.OpenRequests()[0].ID, own)
			testkit.Is(t, err, gate.ErrNotYours)
		}
		testkit.Expect(t, w.Approve(run, ""), "answered: executed")
	})
}

func TestARuleCanNeedTwoOfItsApprovers(t *testing.T) {
	file := strings.Replace(shop, "then: ask,", "then: ask, approvers: [group:finance], people: 2,", 1)
	inShop(t, file, func(t *testing.T, w *testkit.World) {
		id := w.Propose("ann", refund("600")).OpenRequests()[0].ID
		typed, edit := yes("dana", "group:finance"), yes("eve", "group:finance")
		typed.Verified, edit.Edit = false, exact.MustParse(`{"order":"600"}`)
		for _, c := range []struct {
			review event.Reviewed
			want   error
		}{
			{typed, gate.ErrNotYours}, {yes("sam"), gate.ErrNotYours}, {yes("dana", "group:finance"), nil},
			{yes("Dana", "group:finance"), gate.ErrTooLate}, {edit, nil}, // An edit voids Dana's approval.
		} {
			run, err := w.Review(t.Context(), id, c.review)
			testkit.Is(t, err, c.want)
			id = run.OpenRequests()[0].ID
		}
		testkit.Expect(t, w.Must(w.Review(t.Context(), id, yes("eve", "group:finance"))), "approval: waiting/large")
		testkit.Expect(t, w.Must(w.Review(t.Context(), id, yes("dana", "group:finance"))), "answered: executed")
	})
}

func TestAGatewayApprovalThatNobodyUsesExpires(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		turn := testkit.Turn("ann", "")
		turn.Call, turn.Launch.Driver = new(refund("600")), event.ByCaller
		run := w.Play(turn)
		j, request, err := gate.FindRequest(t.Context(), w.Store, run.OpenRequests()[0].ID)
		testkit.Check(t, err)
		testkit.Check(t, gate.Review(j, request, yes("dana")))
		time.Sleep(72 * time.Hour)
		turn.Conversation = run.Conversation.ID
		testkit.Expect(t, w.Play(turn), "approval: waiting/large") // It asks afresh, and does not join the lapsed request.
		testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "answered: expired")
		testkit.Equal(t, w.Backend.Count("refund"), 0)
	})
}
