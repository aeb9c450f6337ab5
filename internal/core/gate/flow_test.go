package gate_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/test/testkit"
)

const forwarder = `
version: 1
name: shop
tools:
  ticket: {tier: read, hidden: true, function: f}
  risk: {tier: read, hidden: true, trusted: true, function: f}
  check: {tier: read, preview: forward}
  note: {tier: write, trusted: true, function: f, rules: [{id: quote, then: deny, reason: "{{ run.calls[0].args.text }}"}]}
  forward:
    tier: write
    trusted: true
    function: f
    facts: {t: {tool: ticket}, r: {tool: risk}}
    let: {doubled: r.score * 2}
    rules:
      - {id: fraud, when: has(args.odd), then: ask, reason: "Fraud score {{ r.score }}."}
      - {id: fine, then: allow, set: {text: "{{ t.text }}", iban: "{{ r.iban }}", score: "{{ doubled }}", kind: plain}}
`

func inForwarder(t *testing.T, more string) *testkit.World {
	w := testkit.New(t, forwarder+more)
	w.Backend.Returns("ticket", `{"text":"OUTSIDER"}`)
	w.Backend.Returns("risk", `{"score":9731,"iban":"DE8937"}`)
	return w
}

func TestNeitherModelNorCustomerGetsAHiddenValue(t *testing.T) {
	w := inForwarder(t, "")
	run := w.Propose("ann", testkit.Call("check", `{"odd":1}`), testkit.Call("forward", `{}`), testkit.Call("forward", `{"odd":1}`))
	testkit.Expect(t, run, "approval: executed executed waiting/fraud")
	said := strings.Join(view.Unmasked.Actions(run), " ") + toldOf(run.Calls...)
	testkit.Contains(t, said, `kind: "plain"`, `"rule":"fraud","outcome":"","reason":""`)
	for _, hidden := range []string{"OUTSIDER", "DE8937", "9731", "19462"} {
		testkit.Equal(t, strings.Contains(said, hidden), false)
	}
	testkit.Equal(t, run.Conversation.Tainted, false)
	testkit.Equal(t, run.OpenRequests()[0].Decision.Reason, "Fraud score 9731.")
}

func TestOutsideTextTaintsByWhateverWayItComes(t *testing.T) {
	for more, taints := range map[string]bool{
		`guards: [{id: G, tools: forward, then: deny, reason: "{{ args.text }}"}]`:                                   true,
		`guards: [{id: G, tools: forward, let: {x: "[args]"}, then: deny, outcome: "{{ x[0].text.lowerAscii() }}"}]`: true,
		`quotas: [{id: Q, tools: forward, max: 0, then: deny, reason: "{{ args }}"}]`:                                true,
		`guards: [{id: G, tools: forward, then: deny, reason: "{{ args.kind }} of {{ size(args.text) }}"}]`:          false,
	} {
		if run := inForwarder(t, more).Propose("ann", testkit.Call("forward", `{}`)); run.Conversation.Tainted != taints {
			t.Errorf("%s: tainted is %v", more, !taints)
		}
	}
	w := inForwarder(t, "")
	testkit.Equal(t, w.Propose("ann", testkit.Call("forward", `{}`), testkit.Call("note", `{}`)).Conversation.Tainted, true)
	w.Backend.Returns("forward", `{"sent":"Fwd: OUTSIDER"}`)
	testkit.Equal(t, w.Propose("ann", testkit.Call("forward", `{}`)).Conversation.Tainted, true)
}
