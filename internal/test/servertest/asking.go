package servertest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/test/testkit"
)

const askingAgent = `
version: 1
name: refunds
model: {provider: openai, name: obedient, api_key: '', base_url: 'MODEL'}
tools:
  order:
    description: Order.
    tier: write
    trusted: true
    command: [cat]
    says: "Order of {{ args.item }}"
    parameters: {type: object, properties: {item: {type: string}, card: {type: string}}}
    rules:
      - {id: dear, when: args.item == 'piano', then: ask, reason: It is dear.}
      - {id: sure, then: ask_user}
`

// serveOrders is a model that orders what a message names, in one step, and always says that all went well.
func serveOrders(w http.ResponseWriter, r *http.Request) {
	var asked struct {
		Messages []struct{ Role, Content string }
	}
	if json.NewDecoder(r.Body).Decode(&asked) != nil {
		return
	}
	last := asked.Messages[len(asked.Messages)-1]
	items, isOrder := strings.CutPrefix(last.Content[strings.LastIndexByte(last.Content, '\n')+1:], "order ") // Messages in a row come as one.
	message := `{"content": "What would you like?"}`
	switch {
	case last.Role == "tool" && strings.Contains(last.Content, `"item":"first"`):
		message = orders("second")
	case last.Role == "tool":
		message = `{"content": "All done!"}`
	case isOrder:
		message = orders(items)
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"choices": [{"finish_reason": "stop", "message": %s}]}`, message)
}

func orders(items string) string {
	var calls []string
	for i, order := range strings.Split(items, " and ") {
		item, card, hasCard := strings.Cut(order, " with ")
		args := exact.NewObject().With("item", exact.NewString(item))
		if hasCard {
			args = args.With("card", exact.NewString(card))
		}
		calls = append(calls, fmt.Sprintf(`{"id": "%d", "type": "function", "function": {"name": "order", "arguments": %s}}`, i, exact.NewString(args.String())))
	}
	return `{"tool_calls": [` + strings.Join(calls, ",") + `]}`
}

// Asking replaces the example with an agent that asks its user before each order, with more lines for its file. Its messages are
// "order ITEM", "order A and B", "order ITEM with CARD", and "order first" for two questions in a row. A piano needs an approver too.
func (w *World) Asking(more string) *World {
	w.t.Helper()
	model := httptest.NewServer(http.HandlerFunc(serveOrders))
	w.t.Cleanup(model.Close)
	file := strings.Replace(askingAgent, "MODEL", model.URL, 1) + more
	testkit.Check(w.t, os.WriteFile(filepath.Join(w.Dir, "agent.yaml"), []byte(file), 0o600))
	return w
}

// Token makes a customer's token.
func (w *World) Token(principal string) string {
	w.t.Helper()
	return w.Must(http.StatusOK, "POST /v1/tokens", w.App, `{"agent":"refunds","principal":`+exact.NewString(principal).String()+`}`).Field("token")
}
