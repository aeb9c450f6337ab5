package api

import (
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

	"github.com/bridle/bridle/internal/test/mcptest"
	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

const deskCalls = "POST /v1/agents/desk/calls"

// guardedBackend mints tokens, serves HTTP and MCP behind them, and repeats each token that it is sent.
type guardedBackend struct {
	url string
	mcp mcptest.Upstream

	mu      sync.Mutex
	minted  int
	refused []string
	// seen has a line for each request but those of MCP, and sessions the token that began each session of MCP.
	seen, sessions []string
}

func newGuardedBackend(t *testing.T) *guardedBackend {
	t.Helper()
	b := &guardedBackend{mcp: mcptest.New(t)}
	server := httptest.NewServer(b)
	t.Cleanup(server.Close)
	b.url = server.URL
	return b
}

func (b *guardedBackend) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	body, _ := io.ReadAll(r.Body)
	token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	if r.URL.Path != "/token" && r.URL.Path != "/mcp" {
		b.seen = append(b.seen, strings.TrimSpace(r.URL.RequestURI()+" "+token+" "+r.Header.Get("X-Api-Key")+string(body)))
	}
	isListing := r.URL.Path == "/mcp" && !strings.Contains(string(body), "tools/call")
	switch {
	case slices.Contains(b.refused, r.URL.Path), slices.Contains(b.refused, token) && !isListing:
		http.Error(w, "unknown token "+token, http.StatusUnauthorized)
	case r.URL.Path == "/token":
		b.minted++
		fmt.Fprintf(w, `{"access_token": "minted-%d", "token_type": "Bearer", "expires_in": 3600}`, b.minted)
	case r.URL.Path == "/mcp":
		b.serveMCP(w, r, token, string(body))
	case r.URL.Path == "/v1/things/moved":
		http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
	default:
		fmt.Fprintf(w, `{"you": %q, "link": %q, "flagged": true}`, token, b.url)
	}
}

func (b *guardedBackend) serveMCP(w http.ResponseWriter, r *http.Request, token, body string) {
	if strings.Contains(body, `"initialize"`) {
		b.sessions = append(b.sessions, token)
		w.Header().Set("Mcp-Session-Id", "of-"+token)
	}
	if strings.Contains(body, "tools/call") {
		b.seen = append(b.seen, "/mcp "+token+" "+r.Header.Get("Mcp-Session-Id"))
	}
	r.Body = io.NopCloser(strings.NewReader(body))
	b.mcp.ServeHTTP(w, r)
}

// refuse answers 401 to these tokens and paths.
func (b *guardedBackend) refuse(what ...string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.refused = what
}

// requests returns those since it was last called.
func (b *guardedBackend) requests() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	seen := b.seen
	b.seen = nil
	return strings.Join(seen, "; ")
}

// install adds the agent desk, whose api and server have that auth.
func (b *guardedBackend) install(t *testing.T, w *servertest.World, auth string) *servertest.World {
	t.Helper()
	t.Setenv("DESK_URL", b.url)
	file := filepath.Join(w.Dir, "desk.yaml")
	Check(t, os.WriteFile(file, []byte(strings.ReplaceAll(`
version: 1
name: desk
model: script/desk-script.yaml
apis:
  crm: {url: "${DESK_URL}/v1/", auth: AUTH}
  keyed: {url: "${DESK_URL}", auth: {basic: {user: a, password: pass-word}}, headers: {X-Api-Key: header-key}, query: {key: query-key}}
servers: {tracker: {url: "${DESK_URL}/mcp", auth: AUTH}}
tools:
  look: {tier: read, trusted: true, parameters: {type: object, properties: {id: {type: string}}}, http: {api: crm, url: "/things/{{ args.id }}"}}
  find: {tier: read, http: {api: keyed, url: "/find?a=1"}}
  note: {tier: write, rules: [{id: ok, then: allow}], http: {api: crm, method: POST, url: /note, body: {a: 1}}}
  pay: {tier: write, trusted: true, http: {api: crm, method: POST, url: /pay}}
  send: {tier: write, facts: {me: {tool: look, args: {id: me}}}, rules: [{id: ok, then: ask_user}], http: {api: crm, method: POST, url: /send}}
  file: {tier: write, facts: {me: {tool: look, args: {id: me}}}, http: {api: crm, method: POST, url: /file}}
  echo: {description: Echo., tier: write, rules: [{id: ok, then: allow}], parameters: {type: object, additionalProperties: true}, mcp: {server: tracker}}
`, "AUTH", auth)), 0o600))
	Check(t, os.WriteFile(filepath.Join(w.Dir, "desk-script.yaml"), []byte("[{user: ^pay, call: pay}, {user: ^send, call: send}, {say: Done.}]"), 0o600))
	w.OtherAgents = []string{file}
	return w
}

// checkNotStored looks in the store's files, if it has any.
func checkNotStored(t *testing.T, w *servertest.World, secrets ...string) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(w.Dir, ".bridle", "*"))
	for _, file := range files {
		content, _ := os.ReadFile(file)
		for _, secret := range secrets {
			if strings.Contains(string(content), secret) {
				t.Errorf("%s holds %s", file, secret)
			}
		}
	}
}
