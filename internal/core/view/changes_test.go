package view_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestARequestThatAsksAgainSaysWhatChanged(t *testing.T) {
	const file = `
version: 1
name: shop
tools:
  get_order: {tier: read, trusted: true, hidden: true, function: f}
  refund:
    tier: write
    function: f
    facts: {order: {tool: get_order}}
    rules: [{id: large, when: order.total > 500, then: ask, set: {amount: "{{ order.total }}"}}, {id: small, then: allow}]
`
	w := testkit.New(t, file)
	w.Backend.Returns("get_order", `{"total": 600, "id": 1}`)
	run := w.Propose("ann", testkit.Call("refund", "{}"))
	changes := func() string { return strings.Join(view.OfRequest(run.OpenRequests()[0]).Changed, " ") }
	testkit.Equal(t, changes(), "")

	w.Backend.Returns("get_order", `{"total": 700, "id": 1}`)
	run = w.Approve(run, "")
	testkit.Equal(t, changes(), "The argument amount was 600, and is now 700. The fact order.total was 600, and is now 700.")

	w.Reload(strings.NewReplacer("tier: write", "tier: write\n    timeout: 1s", "id: large", "id: big").Replace(file))
	run = w.Approve(run, "")
	testkit.Equal(t, changes(), "The tool, or its api, server or database, was changed in the agent file. "+
		"The rule big did not ask before. The rule large no longer asks.")
}

func TestAUserWhoIsAskedAgainIsToldWhatChanged(t *testing.T) {
	const file = `
version: 1
name: shop
tools:
  get_order: {tier: read, trusted: true, hidden: true, function: f}
  refund:
    tier: write
    function: f
    says: "Refund of {{ args.amount }}"
    facts: {order: {tool: get_order}}
    rules: [{id: any, then: ask_user, set: {amount: "{{ order.total }}"}}]
`
	w := testkit.New(t, file)
	w.Backend.Returns("get_order", `{"total": 600, "risk": "low"}`)
	run := w.Propose("ann", testkit.Call("refund", "{}"))
	testkit.Equal(t, view.Question(run), "Please confirm: Refund of 600.\nReply yes or no.")

	w.Backend.Returns("get_order", `{"total": 700, "risk": "high"}`)
	run = w.Play(testkit.Next(run, "yes"))
	testkit.Equal(t, view.Question(run), "It has changed since you said yes. Then it was: Refund of 600.\nPlease confirm: Refund of 700.\nReply yes or no.")

	w.Reload(strings.Replace(file, "tier: write", "tier: write\n    timeout: 1s", 1))
	run = w.Play(testkit.Next(run, "yes"))
	testkit.Contains(t, view.Question(run), "The request is the same, but its circumstances have changed since you said yes.\nPlease confirm: Refund of 700.")
}
