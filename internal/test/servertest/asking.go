package servertest

import (
	"net/http"
	"os"
	"path/filepath"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/test/testkit"
)

const askingAgent = `
version: 1
name: refunds
model: script/script.yaml
tools:
  order:
    tier: write
    trusted: true
    command: [cat]
    says: "Order of {{ args.item }}"
    parameters: {type: object, properties: {item: {type: string}, card: {type: string}}}
    rules:
      - {id: sold_out, when: args.item == 'ivory', then: deny, reason: Sold out.}
      - {id: dear, when: args.item == 'piano', then: ask, reason: It is dear.}
      - {id: sure, then: ask_user}
`

const askingScript = `
- {user: '^order (?P<item>\w+) with (?P<card>\d+)$', call: order, args: {item: <item>, card: <card>}}
- {user: '^order (?P<a>\w+) and (?P<b>\w+)$', calls: [{call: order, args: {item: <a>}}, {call: order, args: {item: <b>}}]}
- {user: '^order (?P<item>.+)$', call: order, args: {item: <item>}}
- {user: '^twice$', call: order, args: {item: first}}
- {after: order, last: '"item":"first"', call: order, args: {item: second}}
- {after: order, say: All done!}
- {say: What would you like?}
`

// Asking replaces the example with an agent that asks its user before each order, with more lines for its file. Its messages are
// "order ITEM", "order A and B", "order ITEM with CARD", and "twice" for two questions in a row. A piano needs an approver too,
// and ivory is denied.
func (w *World) Asking(more string) *World {
	w.t.Helper()
	testkit.Check(w.t, os.WriteFile(filepath.Join(w.Dir, "agent.yaml"), []byte(askingAgent+more), 0o600))
	testkit.Check(w.t, os.WriteFile(filepath.Join(w.Dir, "script.yaml"), []byte(askingScript), 0o600))
	return w
}

// Token makes a customer's token.
func (w *World) Token(principal string) string {
	w.t.Helper()
	return w.Must(http.StatusOK, "POST /v1/tokens", w.App, `{"agent":"refunds","principal":`+exact.NewString(principal).String()+`}`).Field("token")
}
