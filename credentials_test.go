package bridle_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/bridle/bridle"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestATurnsCredentialsCanBeRenewed(t *testing.T) {
	sent := make(chan string, 2)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { sent <- r.Header.Get("Authorization") }))
	defer server.Close()
	dir := t.TempDir()
	testkit.Check(t, os.WriteFile(filepath.Join(dir, "script.yaml"), []byte("[{user: pay, call: pay}, {say: Done.}]"), 0o600))
	testkit.Check(t, os.WriteFile(filepath.Join(dir, "agent.yaml"), []byte(`{version: 1, name: desk, model: script/script.yaml,
  apis: {shop: {url: "`+server.URL+`", auth: caller}}, tools: {pay: {tier: write, http: {api: shop, method: POST, url: /pay}}}}`), 0o600))
	store, err := bridle.Open(t.Context(), filepath.Join(dir, "ledger.db"))
	testkit.Check(t, err)
	defer store.Close()
	agent, err := bridle.Load(store, dir, bridle.Options{})
	testkit.Check(t, err)
	defer agent.Close()

	for _, renewed := range []map[string]string{nil, {"shop": "second-token"}} {
		run, err := agent.Run(t.Context(), bridle.Turn{Message: "pay", Principal: "ann", Credentials: map[string]string{"shop": "first-token"}})
		testkit.Check(t, err)
		testkit.Check(t, agent.Renew(t.Context(), run.ID, renewed))
		run, err = agent.Approve(t.Context(), run.Approvals[0].ID, bridle.Person{By: "dana"}, nil)
		testkit.Check(t, err)
		if run.State != "done" {
			t.Fatal(run.Detail)
		}
	}
	testkit.Equal(t, <-sent+", "+<-sent, "Bearer first-token, Bearer second-token")
}
