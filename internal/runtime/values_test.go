package runtime_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/test/testkit"
)

// No variable here is named like a credential: its place in the file makes it one.
const echoingShop = `
version: 1
name: shop
tools:
  get_order:
    tier: read
    http:
      method: POST
      url: "${SHOP}/orders?api_key=${IN_URL}"
      headers: {X-Tenant: "${TENANT}", Authorization: "${IN_HEADER}"}
      body: {login: {password: "${IN_BODY}"}}
  refund:
    tier: write
    parameters: {type: object, properties: {field: {type: string}}}
    facts: {order: {tool: get_order}}
    rules:
      - {id: blocked, when: "(args.field == 'buyer' ? order.buyer : args.field == 'seller' ? order.seller : order.echo) == 'northwind'", then: deny}
      - {id: pay, then: allow}
    http: {method: POST, url: "${SHOP}/refunds"}
`

func TestRulesJudgeTrueValuesOrNone(t *testing.T) {
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"seller": "northwind", "buyer": "ann", "echo": "sesame-1 sesame-2 sesame-3"}`)
	}))
	defer shop.Close()
	for name, value := range map[string]string{"SHOP": shop.URL, "TENANT": "northwind", "IN_URL": "sesame-1", "IN_HEADER": "sesame-2", "IN_BODY": "sesame-3"} {
		t.Setenv(name, value)
	}
	path := filepath.Join(t.TempDir(), "agent.yaml")
	testkit.Check(t, os.WriteFile(path, []byte(echoingShop), 0o600))
	loaded, err := runtime.Load(path, agent.Options{})
	testkit.Check(t, err)
	connection, err := runtime.Connect(loaded, runtime.Settings{})
	testkit.Check(t, err)
	defer func() { testkit.Check(t, connection.Close()) }()
	for field, want := range map[string]string{
		"buyer":                           "allow pay",
		"seller":                          "deny blocked",
		"echo":                            "was redacted",
		"[redacted credential ${IN_URL}]": "placeholder of a redacted credential",
	} {
		ruling := connection.Gate.Decide(t.Context(), policy.Input{Tool: "refund", Arguments: `{"field": "` + field + `"}`})
		got := fmt.Sprint(ruling.Verdict, " ", ruling.Rule, " ", ruling.Reason, ruling.Error, ruling.Facts)
		if !strings.Contains(got, want) || (ruling.Verdict == "allow") != (field == "buyer") || strings.Contains(got, "sesame") {
			t.Errorf("%s: got %s, want %s", field, got, want)
		}
	}
}
