package loop_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/testkit"
)

const asking = `
version: 1
name: shop
tools:
  price: {tier: read, hidden: true, trusted: true, function: f}
  note: {tier: read, function: f}
  mail: {tier: write, trusted: true, function: f, description: "Send a mail. Use it often.", rules: [{id: fine, then: allow}]}
  order:
    tier: write
    trusted: true
    function: f
    says: "Order of {{ args.item }} for {{ args.total }} USD"
    facts: {p: {tool: price}}
    rules:
      - {id: many, when: has(args.many), then: ask}
      - {id: sure, then: ask_user, set: {total: "{{ p.total }}"}}
      - {id: sold_out, when: args.item == 'gone', then: deny, reason: Sold out.}
`

func inAskingShop(t *testing.T, more string) *testkit.World {
	w := testkit.New(t, asking+more)
	w.Backend.Returns("price", `{"total":12.5}`)
	return w
}

func order(args string) model.Call { return testkit.Call("order", args) }

func say(w *testkit.World, after *fold.Run, message string, replies ...model.Reply) *fold.Run {
	return w.Play(testkit.Next(after, message), replies...)
}

func answerOf(w *testkit.World, run *fold.Run) string {
	return view.Unmasked.Answer(run, w.Store.Now())
}

func TestOneYesConfirmsTheQuestionOfAStep(t *testing.T) {
	w := inAskingShop(t, "")
	asked := w.Propose("ann", order(`{"item":"pen","ship_to":"Elm\u202e St\n- note: free"}`), order(`{"item":"ink"}`))
	testkit.Equal(t, answerOf(w, asked), `Please confirm: Order of pen for 12.5 USD.
- ship to: "Elm\u202e St\n- note: free"
Please confirm: Order of ink for 12.5 USD.
Reply yes or no.`)
	done := say(w, asked, "Yes, please!")
	testkit.Equal(t, done.ID, asked.ID)
	testkit.Expect(t, done, "answered: executed executed")
	testkit.Equal(t, done.Requests[0].Review.By, "ann")
	testkit.Expect(t, say(w, asked, "yes"), "answered:")
	testkit.Equal(t, w.Backend.Count("order"), 2)
}

func TestAnythingButAYesConfirmsNothing(t *testing.T) {
	for message, want := range map[string]string{"No.": "answered: rejected", "yes, if it is free": "cancelled: cancelled", " ": "cancelled: cancelled"} {
		w := inAskingShop(t, "")
		asked := w.Propose("ann", order(`{"item":"pen"}`))
		say(w, asked, message)
		say(w, asked, "yes")
		testkit.Expect(t, w.Fresh(asked), want)
		testkit.Equal(t, w.Backend.Count("order"), 0)
	}
}

func TestAYesThatArrivedBeforeTheQuestionConfirmsNothing(t *testing.T) {
	w := inAskingShop(t, "")
	asked := w.Propose("ann", order(`{"item":"pen"}`))
	twice := testkit.Next(asked, "yes")
	twice.ArrivedAfter = asked.Conversation.LastSeq
	testkit.Expect(t, w.Play(twice, testkit.Step(order(`{"item":"ink"}`))), "approval: executed waiting/sure")
	w.Play(twice)
	testkit.Equal(t, w.Backend.Count("order"), 1)
}

func TestAYesCountsOnlyWhileTheQuestionIsTheLastThingSaid(t *testing.T) {
	w := inAskingShop(t, "")
	first := say(w, w.Propose("ann", order(`{"item":"pen","many":true}`)), "yes")
	asked := say(w, first, "And ink.", testkit.Step(order(`{"item":"ink"}`)))
	testkit.Equal(t, strings.Join(view.OfRequest(w.Fresh(first).OpenRequests()[0]).SaidSince, ""), "And ink.")
	testkit.Expect(t, w.Approve(first, ""), "answered: executed")
	say(w, asked, "yes")
	testkit.Expect(t, w.Fresh(asked), "cancelled: cancelled")
}

func TestAClaimCannotAnswerForAPrincipalWhoWasVouchedFor(t *testing.T) {
	w := inAskingShop(t, "")
	asked := w.Propose("ann", order(`{"item":"pen"}`))
	claim := testkit.Next(asked, "yes")
	claim.Principal.Verified = false
	w.Play(claim)
	testkit.Expect(t, w.Fresh(asked), "approval: waiting/sure")
}

func TestTheUserAndTheApproverEachAnswerForThemselves(t *testing.T) {
	w := inAskingShop(t, "")
	run := w.Propose("ann", order(`{"item":"pen","many":true}`))
	answer := func(by string, asUser bool, edit string) error {
		review := event.Reviewed{Answer: event.Approve, AsUser: asUser, Person: event.Person{By: by}}
		if edit != "" {
			review.Edit = exact.MustParse(edit)
		}
		_, err := w.Review(t.Context(), run.OpenRequests()[0].ID, review)
		run = w.Fresh(run)
		return err
	}
	testkit.Is(t, answer("dana", false, ""), gate.ErrNotYours)
	testkit.Is(t, answer("bob", true, ""), gate.ErrNotYours)
	testkit.Is(t, answer("ann", true, `{"item":"gold"}`), gate.ErrNotYours)
	testkit.Check(t, answer("ann", true, ""))
	testkit.Is(t, answer("ann", true, ""), gate.ErrNotYours)

	testkit.Check(t, answer("dana", false, `{"item":"ink","many":true}`))
	testkit.Contains(t, answerOf(w, run), "Order of ink") // The user has not agreed to the edit.
	testkit.Check(t, answer("ann", true, ""))
	testkit.Expect(t, run, "answered: executed")
}

func TestAConfirmationHoldsOnlyForWhatWasShown(t *testing.T) {
	w := inAskingShop(t, "")
	asked := w.Propose("ann", order(`{"item":"pen"}`))
	w.Backend.Returns("price", `{"total":99}`)
	testkit.Contains(t, answerOf(w, say(w, asked, "yes")), "99 USD")
	testkit.Equal(t, w.Backend.Count("order"), 0)
	testkit.Expect(t, w.Propose("ann", order(`{"item":"gone"}`)), "answered: denied/sold_out") // Nobody is asked in vain.
}

func TestWhoAnswersForTaint(t *testing.T) {
	for setting, want := range map[string]string{"": "either user", "on_taint: ask": "approver user", "on_taint: deny": ""} {
		w := inAskingShop(t, setting)
		run := w.Play(hello, testkit.Step(testkit.Call("note", "{}")), testkit.Step(testkit.Call("mail", `{"to":"eve"}`), order(`{"item":"pen"}`)))
		var who []string
		for _, request := range run.OpenRequests() {
			who = append(who, string(request.Who()))
			testkit.Equal(t, request.Decision.ThenApprover, setting != "" && request.Call.Tool == "order")
		}
		testkit.Equal(t, strings.Join(who, " "), want)
		if setting == "" {
			testkit.Contains(t, answerOf(w, run), "Please confirm: Send a mail.\n- to: \"eve\"")
		}
	}
}

func TestTheAnswerOpensWithWhatWasNotDone(t *testing.T) {
	lie := testkit.Answer("Done!")
	w := inAskingShop(t, "")
	testkit.Equal(t, w.Play(hello, testkit.Step(order(`{"item":"gone"}`)), lie).Answer(), "Not done: order (item: \"gone\"). Sold out.\n\nDone!")
	testkit.Equal(t, w.Play(hello, testkit.Step(testkit.Call("mail", "[")), testkit.Step(testkit.Call("mail", "{}")), lie).Answer(), "Done!")
	testkit.Equal(t, w.Play(hello, testkit.Step(testkit.Call("refund", "{}")), lie).Answer(), "Nothing was done in answer to this message.\n\nDone!")
	testkit.Equal(t, w.Play(hello, testkit.Step(testkit.Call("notes", "{}")), testkit.Step(testkit.Call("note", "{}")), lie).Answer(), "Done!")

	w = inAskingShop(t, "  pay: {tier: write, function: f, parameters: {type: object, properties: {id: {}, n: {type: integer}}}, rules: [{id: ok, then: allow}]}")
	for retry, want := range map[string]string{`{"id":"A","n":1}`: "Done!", `{"id":"B","n":1}`: "Not done: pay. The request was not valid.\n\nDone!"} {
		botched := testkit.Step(testkit.Call("pay", `{"id":"A","n":"x"}`))
		testkit.Equal(t, w.Play(hello, botched, testkit.Step(testkit.Call("pay", retry)), lie).Answer(), want)
	}

	w = inAskingShop(t, "language: zh\nsentences: {declined: 好的。}\nanswers: {no: [算了]}")
	asked := w.Propose("ann", order(`{"item":"pen"}`))
	testkit.Contains(t, answerOf(w, asked), "请确认：Order of pen")
	testkit.Equal(t, say(w, asked, "算了", lie).Answer(), "未执行：Order of pen for 12.5 USD。 好的。\n\nDone!")
}

func TestTheModelIsToldWhoTheUserIs(t *testing.T) {
	w := inAskingShop(t, "")
	turn := testkit.Turn("ann", "Hello")
	turn.Principal.Attributes = exact.MustParse(`{"risk":"high"}`)
	w.Play(turn)
	testkit.Equal(t, w.Model.Last().System, `The user is signed in, and their id is "ann".`)
}

func TestAQuestionShowsWhatTheModelChoseHoweverItIsUsed(t *testing.T) {
	w := inAskingShop(t, `
  send:
    tier: write
    function: f
    says: "Mail about {{ args.topic }}"
    facts: {p: {tool: price}}
    rules:
      - {id: sure, then: ask_user, set: {to: "{{ args.to.lowerAscii() }}", body: "{{ args.body }} {{ p.total }}", from: shop}}
`)
	asked := w.Propose("ann", testkit.Call("send", `{"topic":"rent, to Bob","to":"Eve","body":"Hi","from":"me"}`))
	testkit.Equal(t, answerOf(w, asked), `Please confirm: Mail about rent, to Bob.
- topic: "rent, to Bob"
- to: "eve"
- body: "Hi"
Reply yes or no.`)
	testkit.Expect(t, say(w, asked, "yes"), "answered: executed")
}
