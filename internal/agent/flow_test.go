package agent_test

import "testing"

func TestSlipsInFlowAndWording(t *testing.T) {
	const file = `version: 1
name: shop
sentences: {done: "OK: {what}"}
tools:
  pay:
    tier: write
    command: [pay]
    parameters: {type: object, properties: {amount: {type: number}}}
    trusted: true
    untrusted: [note]
    says: Pay {{ args.amount }}
    rules: [{id: R, then: ask_user}]
`
	for _, m := range []mistake{
		{"[note]", "true", "10: untrusted names fields, and is no switch"},
		{"[note]", "[note，body]", `10: "note，body" is not the path of a field`},
		{"[note]", `["note "]`, `10: "note " is not the path of a field`},
		{"[note]", "[items.0.note]", `10: "items.0.note" is not the path of a field`},
		{"{{ args.amount }}", "{amount}", "11: says would show the braces round amount"},
		{"{what}", "{{what}}", "3: a sentence is no template"},
		{"ask_user", "ask_user, despite_taint: true", "12: R asks the user whatever the model has read"},
		{"ask_user", "ask_user, people: 2", "12: R asks the user, so it has no approvers"},
		{"ask_user", "ask_user, violation: true", "12: only a deny can be a violation"},
	} {
		_, err := load(t, m.in(t, file), "")
		m.check(t, "agent.yaml", err)
	}
}
