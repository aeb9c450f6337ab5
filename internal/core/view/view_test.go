package view_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/testkit"
)

const shop = `
version: 1
name: shop
sensitive: [card]
tools:
  look: {tier: read, trusted: true, function: f}
  pay:
    tier: write
    trusted: true
    function: f
    rules:
      - {id: large, when: args.amount > 500, then: ask, reason: Over 500.}
      - {id: none, when: args.amount == 0, then: deny, reason: "Nothing to pay to {{ args.card }}."}
      - {id: fine, then: allow}
guards: [{id: watch, mode: shadow, when: has(args.card), then: deny, outcome: "{{ args.card }}"}]
`

func pay(arguments string) model.Call { return testkit.Call("pay", arguments) }

func TestSensitiveValuesAreMaskedWhereverTheyAppear(t *testing.T) {
	w := testkit.New(t, shop)
	w.Backend.Returns("look", `{"cards":[{"card":41110002}],"note":"ends 41110002"}`)
	run := w.Play(testkit.Turn("ann", "Use 41110001."), testkit.Step(testkit.Call("look", "{}"), pay(`{"card":"41110001","amount":0}`),
		pay(`{"card":"41110001","amount":5}`), pay(`{"card":"41110003","amount":`)), testkit.Answer("Paid with 41110001."))
	masked, err := json.Marshal(view.MaskOf(run.Conversation).Trajectory(run, w.Store.Now()))
	testkit.Check(t, err)
	if strings.Contains(string(masked), "4111000") {
		t.Errorf("a card shows in %s", masked)
	}
	testkit.Contains(t, string(masked), "Paid with •••.", `"amount":5`)
	testkit.Contains(t, view.Unmasked.Run(run, w.Store.Now()).Answer, "Paid with 41110001.")
	testkit.Equal(t, w.Backend.Received("pay")[0].Args.Get("card").Text, "41110001")
}

func TestActionsSayWhatEachWriteCameTo(t *testing.T) {
	w := testkit.New(t, shop)
	run := w.Propose("ann", testkit.Call("look", "{}"), pay(`{"amount":5}`), pay(`[]`), pay(`{"amount":600}`), pay(`{"amount":6}`))
	testkit.Equal(t, strings.Join(view.Unmasked.Actions(run), "\n"), `Done: pay (amount: 5).
Not done: pay. The request was not valid.
Waiting for approval: pay (amount: 600).
Not started yet: pay.`)
	w.Backend.Fails("pay", errors.New("connection reset"))
	testkit.Equal(t, view.Unmasked.Actions(w.Approve(run, ""))[2], "Unknown whether it happened: pay (amount: 600). A person must check.")
}

func TestTheInboxShowsOpenRequestsInFull(t *testing.T) {
	w := testkit.New(t, shop)
	w.Approve(w.Propose("ann", pay(`{"amount":600}`)), "")
	w.Propose("bob", pay(`{"card":"41110001","amount":700}`))
	var listed []string
	for approval, err := range view.Inbox(t.Context(), w.Store) {
		testkit.Check(t, err)
		listed = append(listed, approval.Principal, approval.Args.String())
	}
	testkit.Equal(t, strings.Join(listed, " "), `bob {"card":"41110001","amount":700}`)
}
