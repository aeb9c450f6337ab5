package servertest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/test/testkit"
)

// ModelKey is the key of the Talker's model, which no customer may see.
const ModelKey = "sk-0123456789abcdef"

const talkingAgent = `
version: 1
name: refunds
model: {provider: openai, name: talker, api_key: ` + ModelKey + `, base_url: 'MODEL'}
sensitive: [card]
tools:
  find:
    description: Find a customer.
    tier: read
    trusted: true
    command: [cat]
    parameters: {type: object, properties: {name: {type: string}}}
    identifies: result.name
  account:
    description: Read the account.
    tier: read
    trusted: true
    command: [echo, '{"card": "4111 1111 2222 3333", "help": "https://shop.example/help"}']
  order:
    description: Order.
    tier: write
    trusted: true
    command: [cat]
    says: "Order of {{ args.item }}"
    parameters: {type: object, properties: {item: {type: string}}}
    rules:
      - {id: banned, when: args.item == 'gun', then: deny, reason: We do not sell that.}
      - {id: dear, when: args.item == 'piano', then: ask, reason: It is dear.}
      - {id: sure, then: ask_user}
  hand_off: {tier: write, builtin: hand_off, rules: [{id: always, then: allow}]}
`

// Pause is a piece of a reply that has the Talker wait until GoOn.
const Pause = "\x00pause"

// Talker is a model server that streams the replies which were added to it, in order. With none left, it refuses the request.
type Talker struct {
	mu       sync.Mutex
	replies  [][]string
	requests []string
	goOn     chan struct{}
}

// Talking replaces the example with an agent whose model is a Talker, with more lines for its file. It can find a customer by name,
// read an account with a sensitive card, order an item (a piano needs an approver, and a gun is denied), and hand off.
func (w *World) Talking(more string) *Talker {
	w.t.Helper()
	talker := &Talker{goOn: make(chan struct{}, 16)}
	model := httptest.NewServer(talker)
	w.t.Cleanup(model.Close)
	testkit.Check(w.t, os.WriteFile(filepath.Join(w.Dir, "agent.yaml"), []byte(strings.Replace(talkingAgent, "MODEL", model.URL, 1)+more), 0o600))
	return talker
}

// Twin returns a second server's world, on the same agent and store.
func (w *World) Twin() *World {
	twin := *w
	return &twin
}

// Guest makes a guest's token.
func (w *World) Guest() string {
	w.t.Helper()
	return w.Must(http.StatusOK, "POST /v1/tokens", w.App, `{"agent":"refunds"}`).Field("token")
}

// Say adds an answer.
func (m *Talker) Say(pieces ...string) *Talker { return m.add(pieces) }

// Call adds a step that writes the pieces, and then calls a tool.
func (m *Talker) Call(tool, args string, pieces ...string) *Talker {
	return m.add(pieces, fmt.Sprintf(`{"tool_calls": [{"index": 0, "id": "c", "function": {"name": %q, "arguments": %s}}]}`, tool, exact.NewString(args)))
}

func (m *Talker) add(pieces []string, last ...string) *Talker {
	var deltas []string
	for _, piece := range pieces {
		if piece != Pause {
			piece = `{"content": ` + exact.NewString(piece).String() + `}`
		}
		deltas = append(deltas, piece)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.replies = append(m.replies, append(deltas, last...))
	return m
}

// GoOn ends one Pause.
func (m *Talker) GoOn() { m.goOn <- struct{}{} }

// Requests are the bodies that the model has been sent.
func (m *Talker) Requests() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.requests
}

func (m *Talker) next(request string) (deltas []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.requests = append(m.requests, request); len(m.replies) > 0 {
		deltas, m.replies = m.replies[0], m.replies[1:]
	}
	return deltas
}

func (m *Talker) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	request, _ := io.ReadAll(r.Body) // A test finds out if it is cut.
	deltas := m.next(string(request))
	if deltas == nil {
		http.Error(w, `{"error": {"message": "no"}}`, http.StatusForbidden)
		return
	}
	for _, delta := range deltas {
		if delta != Pause {
			fmt.Fprintf(w, "data: {\"choices\": [{\"delta\": %s}]}\n\n", delta)
			continue
		}
		_ = http.NewResponseController(w).Flush() // If the client has gone, the wait ends.
		select {
		case <-m.goOn:
		case <-r.Context().Done():
			return
		}
	}
	fmt.Fprint(w, "data: {\"choices\": [{\"delta\": {}, \"finish_reason\": \"stop\"}]}\n\ndata: [DONE]\n\n")
}
