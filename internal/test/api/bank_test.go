package api

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bridle/bridle/internal/server/webhook"
	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

const (
	iban      = "DE02120300000000202051"
	bankAgent = `
version: 1
name: refunds
model: {provider: openai, name: obedient, api_key: '', base_url: 'MODEL'}
tools:
  get_account: {tier: read, trusted: true, hidden: true, http: {method: GET, url: "BANK/account"}}
  pay:
    description: Pay.
    tier: write
    trusted: true
    idempotent: true
    parameters: {type: object, properties: {amount: {type: integer}}, required: [amount]}
    facts: {account: {tool: get_account}}
    rules:
      - {id: large, when: args.amount > 500, then: ask, reason: "Suspected fraud, score {{ account.score }}."}
      - {id: rest, then: allow, set: {to: "{{ account.iban }}"}}
    http: {method: POST, url: "BANK/pay"}
`
)

// bank is a backend and a model, either of which can be told to fail.
type bank struct {
	url string

	mu sync.Mutex
	// statuses are the next answers to a path, or to a message for the model.
	statuses map[string][]int
	// keys has the idempotency key of each request to pay.
	keys []string
}

func newBank(t *testing.T) *bank {
	b, mux := &bank{statuses: map[string][]int{}}, http.NewServeMux()
	mux.HandleFunc("GET /account", func(w http.ResponseWriter, _ *http.Request) {
		b.answer(w, "/account", `{"iban": "`+iban+`", "score": 97}`)
	})
	mux.HandleFunc("POST /pay", func(w http.ResponseWriter, r *http.Request) {
		b.mu.Lock()
		b.keys = append(b.keys, r.Header.Get("Idempotency-Key"))
		b.mu.Unlock()
		b.answer(w, "/pay", `{"to": "`+iban+`"}`)
	})
	mux.HandleFunc("POST /model/", b.serveModel)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	b.url = server.URL
	return b
}

// serveModel proposes to pay the amount that a message names, and then ends the run.
func (b *bank) serveModel(w http.ResponseWriter, r *http.Request) {
	var asked struct {
		Messages []struct{ Role, Content string }
	}
	if json.NewDecoder(r.Body).Decode(&asked) != nil {
		return
	}
	last := asked.Messages[len(asked.Messages)-1]
	amount := last.Content[strings.LastIndexByte(last.Content, '\n')+1:] // Messages in a row come as one.
	choice := `{"finish_reason": "stop", "message": {"content": "That is all."}}`
	if last.Role == "user" {
		choice = fmt.Sprintf(`{"finish_reason": "tool_calls", "message": {"tool_calls": [{"id": "1", "type": "function",
			"function": {"name": "pay", "arguments": "{\"amount\": %s}"}}]}}`, amount)
	}
	w.Header().Set("Retry-After", "3600") // too long for a driver to wait
	b.answer(w, amount, `{"choices": [`+choice+`]}`)
}

func (b *bank) answer(w http.ResponseWriter, to, body string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	if next := b.statuses[to]; len(next) > 0 {
		b.statuses[to] = next[1:]
		w.WriteHeader(next[0])
	}
	_, _ = io.WriteString(w, body)
}

func (b *bank) willAnswer(to string, status, times int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.statuses[to] = slices.Repeat([]int{status}, times)
}

func (b *bank) requestsToPay() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.keys)
}

// install takes the example's place.
func (b *bank) install(t *testing.T, w *servertest.World) *servertest.World {
	file := strings.NewReplacer("MODEL", b.url+"/model", "BANK", b.url).Replace(bankAgent)
	Check(t, os.WriteFile(filepath.Join(w.Dir, "agent.yaml"), []byte(file), 0o600))
	return w
}

func pay(amount int) string {
	return fmt.Sprintf(`{"message": "%d", "principal": "ann", "wait": true}`, amount)
}

// hearWebhooks returns a function that lists the messages up to the one that says that a run is done.
func hearWebhooks(t *testing.T, w *servertest.World) (untilDone func() string) {
	heard := make(chan string, 100)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var message struct {
			Type string
			Data struct{ State string }
		}
		if json.NewDecoder(r.Body).Decode(&message) == nil {
			heard <- strings.TrimSpace(message.Type + " " + message.Data.State)
		}
	}))
	t.Cleanup(receiver.Close)
	target, err := webhook.Signed(receiver.URL, strings.Repeat("A", 32))
	Check(t, err)
	w.Server.Webhooks = []*webhook.Target{target}
	return func() string {
		var messages []string
		for !slices.Contains(messages, "run.ended done") {
			messages = append(messages, <-heard)
		}
		return strings.Join(messages, ", ")
	}
}

func TestAClaimedNameDoesNotAnswerForAVerifiedUser(t *testing.T) {
	b := newBank(t)
	w := b.install(t, newWorld(t)).Edit("then: ask,", "then: ask_user,").Start()
	run := w.Must(200, runs, w.App, pay(600))
	w.Must(403, approve(run), w.App, `{"principal": {"id": "ann", "verified": false}, "wait": true}`)
	Equal(t, len(b.requestsToPay()), 0)
	w.Must(200, approve(run), w.App, `{"principal": "ann", "wait": true}`)
	Equal(t, len(b.requestsToPay()), 1)
}
