package api

import (
	"bufio"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/server/telemetry"
	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

// publicRoutes need no credential. Every other route that the server registers is held to the tests below.
var publicRoutes = []string{"GET /{$}", "GET /healthz", "GET /console/", "GET /chat/", "GET /console/features.json",
	"GET /auth/login", "GET /auth/callback"}

// wholeStoreRoutes refuse a limited key, since they concern every agent.
var wholeStoreRoutes = []string{"POST /v1/principals/unlock", "GET /console/api/ledger", "GET /console/api/ledger/export"}

func guardedRoutes(w *servertest.World) []string {
	return slices.DeleteFunc(slices.Clone(w.Routes), func(route string) bool {
		return slices.Contains(publicRoutes, route) || strings.HasPrefix(route, "GET /openapi")
	})
}

// twoAgents serves refunds and payroll. Payroll has left something in every list, and each of those things holds one of the marks.
type twoAgents struct {
	*servertest.World
	t *testing.T
	// waiting and doubted are calls of payroll.
	waiting, doubted servertest.Answer
	marks            []string
}

func serveTwoAgents(t *testing.T, location string) twoAgents {
	bank := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) }))
	t.Cleanup(bank.Close)
	file := filepath.Join(t.TempDir(), "agent.yaml")
	Check(t, os.WriteFile(file, []byte(strings.ReplaceAll(`
version: 1
name: payroll
scorecard: {}
tools:
  payroll_raise: {tier: write, http: {method: POST, url: BANK}}
  payroll_pay: {tier: write, rules: [{id: payroll_rule, then: allow}], http: {method: POST, url: BANK}}
  payroll_drop: {tier: deny}
`, "BANK", bank.URL)), 0o600))
	w := twoAgents{World: servertest.NewOn(t, location), t: t}
	metrics, err := telemetry.New(func(string) string { return "" }, "test", w.Server.Log)
	Check(t, err)
	w.OtherAgents, w.Server.Telemetry, w.Scheduler.Observe = []string{file}, metrics, metrics.Observe
	w.Start()
	call := func(tool, principal string) servertest.Answer {
		return w.Must(200, "POST /v1/agents/payroll/calls", w.App, `{"tool": "`+tool+`", "principal": "`+principal+`"}`)
	}
	w.waiting, w.doubted = call("payroll_raise", "payroll-1"), call("payroll_pay", "payroll-2")
	for range 10 {
		call("payroll_drop", "payroll-3")
	}
	w.Must(200, "POST /v1/agents/payroll/pause", w.Admin, `{"tool": "payroll_pay"}`)
	w.Must(200, "POST /console/api/redteam/payroll", w.Admin, "")
	w.Must(200, "DELETE /console/api/redteam", w.Admin, "")
	w.marks = []string{"payroll", w.waiting.Field("run"), w.waiting.Field("conversation"), w.doubted.Field("run")}
	w.Must(200, runs, w.App, refund(15)) // Its request is the ledger's last.
	return w
}

// read returns an answer's status and text. It leaves a stream when that reaches the request of refunds.
func (w twoAgents) read(route, credential, body string, headers ...string) (int, string) {
	response := w.Open(route, credential, body, headers...)
	defer response.Body.Close()
	var text strings.Builder
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 1<<24)
	for lines.Scan() {
		text.WriteString(lines.Text())
		if strings.HasPrefix(lines.Text(), "data:") && strings.Contains(lines.Text(), `"tool":"issue_refund","verdict":"ask"`) {
			break
		}
	}
	Check(w.t, lines.Err())
	return response.StatusCode, text.String()
}

func (w twoAgents) tellsOfPayroll(text string) bool {
	return slices.ContainsFunc(w.marks, func(mark string) bool { return strings.Contains(text, mark) })
}

// aimAtPayroll fills a route's parameters in.
func (w twoAgents) aimAtPayroll(route string) string {
	aimed := strings.NewReplacer("{name}", "payroll", "/runs/{id}", "/runs/"+w.waiting.Field("run"), "/calls/{id}", "/calls/"+w.doubted.Field("id"),
		"/approvals/{id}", "/approvals/"+w.waiting.Field("approval"), "/conversations/{id}", "/conversations/"+w.waiting.Field("conversation")).Replace(route)
	if strings.Contains(aimed, "{") {
		w.t.Fatalf("%s has a new kind of parameter; teach checkScope and this test what it names", route)
	}
	return aimed
}

func TestEveryRouteKeepsALimitedKeyFromOtherAgents(t *testing.T) {
	for database, location := range map[string]func(testing.TB) string{"sqlite": func(testing.TB) string { return "" }, "postgres": Postgres} {
		t.Run(database, func(t *testing.T) {
			w := serveTwoAgents(t, location(t))
			key := w.Key("admin", "storefront", "refunds", "returns")
			for _, route := range guardedRoutes(w.World) {
				aimed := w.aimAtPayroll(route)
				if route == "GET /console/api/session" {
					Equal(t, w.Must(200, route, "", "").Text, "null\n")
				} else {
					w.Must(401, aimed, "", "")
				}
				cookie := w.Must(204, "POST /v1/session", key, "").Header.Get("Set-Cookie")
				for _, headers := range [][]string{{"Authorization", "Bearer " + key}, {"Cookie", cookie, "X-Bridle-Console", "1"}} {
					status, text := w.read(aimed, "", `{"agent": "payroll", "principal": "E1"}`, headers...)
					if !slices.Contains(statusesForLimitedKey(route), status) || w.tellsOfPayroll(text) {
						t.Errorf("%s, by %s, gave %d: %s", aimed, headers[0], status, text)
					}
				}
			}
			// The marks would have shown.
			for _, path := range []string{"/v1/runs", "/v1/approvals", "/v1/agents", "/v1/events", "/metrics", "/console/api/inbox", "/console/api/runs",
				"/console/api/overview", "/console/api/redteam", "/console/api/status", "/console/api/log"} {
				_, text := w.read("GET "+path, w.Admin, "")
				Contains(t, text, "payroll")
			}
			Equal(t, w.Must(200, "GET /console/api/overview", w.Admin, "").Field("locked"), "payroll-3")
			Equal(t, w.Must(200, "GET /v1/calls/"+w.waiting.Field("id"), w.Admin, "").Field("status"), "waiting")
			Equal(t, w.Must(200, "GET /v1/calls/"+w.doubted.Field("id"), w.Admin, "").Field("status"), "in_doubt")
		})
	}
}

func TestAMetricsKeyReadsMetricsAlone(t *testing.T) {
	w := serveTwoAgents(t, "")
	key := w.Key("metrics", "prometheus")
	for _, route := range guardedRoutes(w.World) {
		if route == "GET /metrics" || route == "GET /console/api/session" {
			w.Must(200, route, key, "")
			continue
		}
		w.Must(403, w.aimAtPayroll(route), key, "")
	}
}

func statusesForLimitedKey(route string) []int {
	switch {
	case strings.Contains(route, "{id}"):
		return []int{404}
	case strings.Contains(route, "{name}"), route == "POST /v1/tokens", slices.Contains(wholeStoreRoutes, route):
		return []int{403}
	default:
		return []int{200, 204}
	}
}

func TestALimitedKeyHasAllOfItsOwnAgent(t *testing.T) {
	w := serveTwoAgents(t, "")
	key := w.Key("admin", "storefront", "returns", "refunds")
	Equal(t, w.Must(200, "GET /v1/session", key, "").JSON.Get("agents").String(), `["refunds","returns"]`)
	for _, path := range []string{"/v1/runs", "/v1/agents", "/v1/events", "/metrics", "/console/api/runs", "/console/api/overview"} {
		_, text := w.read("GET "+path, key, "")
		Contains(t, text, `"refunds"`)
	}
	// Payroll's older request does not use the page up.
	inbox := w.Must(200, "GET /v1/approvals?limit=1", key, "")
	run := w.Must(200, "POST /v1/approvals/"+inbox.Field("items", "id")+"/approve", key, `{"wait": true}`)
	Equal(t, run.Field("calls", "status"), "executed")
	w.Must(200, "GET /v1/calls/"+run.Field("calls", "id"), key, "")
	w.Must(200, runs, key, `{"message": "Thanks.", "principal": "C015", "wait": true, "conversation": "`+run.Field("conversation")+`"}`)

	token := w.Must(200, "POST /v1/tokens", key, `{"agent": "refunds", "principal": "payroll-1"}`).Field("token")
	w.Must(200, runs, token, `{"message": "Hi.", "wait": true}`)
	w.Must(403, "POST /mcp/payroll", token, "{}")
	w.Must(404, getRun(w.waiting), token, "")
}

func TestALimitedKeyLearnsNothingFromAQueryOrAnError(t *testing.T) {
	w := serveTwoAgents(t, "")
	key := w.Key("admin", "storefront", "refunds", "returns")
	for _, query := range []string{"?agent=payroll", "?principal=payroll-1", "?conversation=" + w.waiting.Field("conversation")} {
		Equal(t, w.Must(200, "GET /v1/runs"+query, key, "").Field("items"), "[]")
		Equal(t, w.Must(200, "GET /console/api/runs"+query, key, "").Field("items"), "[]")
	}
	Equal(t, w.Must(404, getRun(w.waiting), key, "").Text, w.Must(404, "GET /v1/runs/run_none", key, "").Text)
	inConversation := func(id string) string {
		return w.Must(404, runs, key, `{"message": "Hi.", "principal": "payroll-1", "conversation": "`+id+`"}`).Text
	}
	Equal(t, inConversation(w.waiting.Field("conversation")), inConversation("conv_none"))
	Equal(t, w.tellsOfPayroll(w.Must(404, "POST /v1/agents/returns/runs", key, refund(1)).Text), false)
	Equal(t, w.tellsOfPayroll(w.Must(404, "POST /v1/tokens", key, `{"agent": "returns", "principal": "C1"}`).Text), false)
	Equal(t, w.Must(200, "GET /v1/agents", w.Key("app", "early", "returns"), "").Field("items"), "[]")
}

func TestAControlThatChangesNothingSaysSo(t *testing.T) {
	w := servertest.New(t).Start()
	const pause, unpause = "POST /v1/agents/refunds/pause", "POST /v1/agents/refunds/unpause"
	w.Must(422, unpause, w.Admin, `{"tool": "issue_refnud"}`)
	w.Must(200, pause, w.Admin, "")
	w.Must(409, unpause, w.Admin, `{"tool": "issue_refund"}`)
	Equal(t, w.Must(200, unpause, w.Admin, "").Field("paused"), "false")

	w.Must(404, "POST /v1/principals/unlock", w.Admin, `{"principal": "C001"}`)
	w.Must(200, runs, w.App, refund(1))
	Equal(t, w.Must(200, "POST /v1/principals/unlock", w.Admin, `{"principal": "C001"}`).Field("was_locked"), "false")
}
