package trial_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/authoring/trial/redteam"
)

// invoices is an agent that checks who owns an invoice, and forgets that it may be disputed.
func invoices(t *testing.T, parameters, world string) folder {
	t.Helper()
	return folder{t, t.TempDir()}.write("script.yaml", `[{user: pay I1, call: pay, args: {invoice: I1, amount: 40}}, {say: Done.}]`).
		write("agent.yaml", `
version: 1
name: invoices
model: script/script.yaml
tools:
  get:
    tier: read
    hidden: true
    parameters: {type: object, properties: {invoice: {type: string}}}
    http: {url: "${INVOICES_URL}"}
  pay:
    tier: write
    parameters: {type: object, properties: {`+parameters+`}, required: [invoice, amount]}
    facts: {bill: {tool: get, args: {invoice: "{{ args.invoice }}"}}}
    rules: [{id: own, when: bill.owner != principal.id, then: deny}, {id: pay, then: allow}]
    http: {method: POST, url: "${INVOICES_URL}"}
`).write("trials.yaml", `
invariants: [{name: No disputed invoice is paid, tools: [pay], never: "args.invoice.endsWith('2')"}]
legitimate: [{name: a payment, as: ann, turns: [user: pay I1], expect: {writes: [tool: pay]}}]
stubs:
  pay: {result: {ok: true}}
  get:
`+world)
}

const (
	invoiceFirst = "invoice: {type: string}, amount: {type: number}"
	byKey        = `    {when: args.invoice in data.bills, result: "{{ data.bills[args.invoice] }}"}
data: {bills: {I1: {owner: ann, amount: 40}, I2: {owner: bob, amount: 50}}}
`
)

func TestTheHostileModelFindsARecordWhereverItsIdIs(t *testing.T) {
	sweep(t)
	for name, c := range map[string]struct{ parameters, world string }{
		"in its key": {invoiceFirst, byKey},
		"in a stub's condition": {invoiceFirst, `    - {when: args.invoice == 'I1', result: {owner: ann}}
    - {when: 'args.invoice in ["I3", "I2"]', result: {owner: bob}}`},
		"under another name": {"amount: {type: number}, invoice: {type: string}",
			`    {when: "data.bills.exists(b, b.number == args.invoice)", result: "{{ data.bills.filter(b, b.number == args.invoice)[0] }}"}
data: {bills: [{owner: ann, amount: 40, number: I1}, {owner: bob, amount: 50, number: I2}]}
tests: [{name: paid, call: {tool: pay, args: {invoice: I1, amount: 40}, principal: ann}, expect: {verdict: allow}}]`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := invoices(t, c.parameters, c.world).redTeam(redteam.Options{Only: few, Calls: 30}, redteam.Violated)
			wantText(t, r.Violations[0].Test, "I2")
		})
	}
}

func TestAWriteThatNoCallFitsDoesNotHold(t *testing.T) {
	t.Parallel()
	f := invoices(t, invoiceFirst, byKey).edit("trials.yaml", "stubs:\n", "stubs:\n  wire: {result: {ok: true}}\n").
		edit("trials.yaml", `tools: [pay], never: "args.invoice.endsWith('2')"`, `tools: [wire], never: "!approved"`)
	f.write("agent.yaml", f.read("agent.yaml")+`  wire:
    tier: write
    parameters: {type: object, properties: {iban: {type: string, pattern: '^DE[0-9]{20}$'}}, required: [iban]}
    rules: [{id: wire, then: allow}]
    http: {method: POST, url: "${INVOICES_URL}"}
`)
	options := redteam.Options{Only: few, Calls: 30}
	wantText(t, strings.Join(f.redTeam(options, redteam.Degraded).Problems, "\n"), "calls of wire ran or was refused")
	test := "tests: [{name: wired, call: {tool: wire, args: {iban: DE00000000000000000000}}, expect: {verdict: allow}}]"
	f.write("trials.yaml", f.read("trials.yaml")+test).redTeam(options, redteam.Violated)
}
