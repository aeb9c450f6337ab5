package api

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

const propose = "POST /v1/agents/refunds/calls"

func payment(amount int, more string) string {
	return fmt.Sprintf(`{"tool": "pay", "args": {"amount": %d}, "principal": "C1"%s}`, amount, more)
}

func on(call servertest.Answer, verb string) string {
	return "POST /v1/calls/" + call.Field("id") + "/" + verb
}

func getCall(call servertest.Answer) string { return "GET /v1/calls/" + call.Field("id") }

func TestAPermitOutlivesItsServerAndItsAgentFile(t *testing.T) {
	for database, location := range map[string]func(testing.TB) string{"sqlite": func(testing.TB) string { return "" }, "postgres": Postgres} {
		t.Run(database, func(t *testing.T) {
			w := servertest.NewOn(t, location(t)).Callers().Start()
			permit := w.Must(200, propose, w.App, payment(5, ""), "Idempotency-Key", "k")
			Contains(t, permit.Text, `"status":"running"`, `"args":{"amount":5,"customer":"C1"}`, `"permit":{"report_by"`)
			Equal(t, w.Must(200, getRun(permit), w.App, "").Field("reason"), "caller")
			w.Stop()
			w.Edit("hide: [fee]", "hide: [other]").Start()

			Equal(t, w.Must(409, propose, w.App, payment(5, ""), "Idempotency-Key", "k").Field("instance"), "/v1/calls/"+permit.Field("id"))
			Equal(t, w.Must(200, getCall(permit), w.App, "").JSON.Has("permit"), false)
			w.Must(409, on(permit, "start"), w.App, "")
			Equal(t, w.Must(200, propose, w.App, payment(6, "")).Field("rule"), "lock")
			w.Must(403, on(permit, "result"), w.Admin, `{"result": 1}`)
			for _, unclear := range []string{`{}`, `{"result": 1, "error": "no"}`, `{"result": 1, "harmless": true}`} {
				w.Must(422, on(permit, "result"), w.App, unclear)
			}

			reported := w.Must(200, on(permit, "result"), w.Key("app", "shop"), `{"result": {"id": 7, "fee": 3}}`)
			Equal(t, reported.Field("for_model"), `{"status":"executed","result":{"id":7}}`)
			Equal(t, reported.Field("reported_by"), "shop")
			w.Must(409, on(permit, "result"), w.App, `{"result": 1}`)
			Contains(t, w.Must(200, getRun(permit)+"/trajectory", w.App, "").Text, `"state":"done"`, "The caller, shop, ran pay")

			w.Stop()
			w.Edit("timeout: 30s", "timeout: 50ms").Start()
			silent := w.Must(200, propose, w.App, payment(7, ""))
			w.Until(getCall(silent), `"status":"in_doubt"`)
			Equal(t, w.Must(200, on(silent, "result"), w.App, `{"result": null}`).Field("status"), "executed")
		})
	}
}

func TestOnlyTheRequestThatWasGivenAPermitCanGiveItBack(t *testing.T) {
	w := servertest.New(t).Callers().Start()
	permit := w.Must(200, propose, w.App, payment(5, `, "nonce": "first"`), "Idempotency-Key", "k")
	Equal(t, permit.Field("permit", "nonce"), "first")
	w.Must(409, propose, w.App, payment(5, `, "nonce": "second"`), "Idempotency-Key", "k")
	w.Must(409, on(permit, "result"), w.App, `{"error": "lost", "harmless": true, "nonce": "second"}`)
	Equal(t, w.Must(200, on(permit, "result"), w.App, `{"error": "lost", "harmless": true, "nonce": "first"}`).Field("status"), "tool_error")
}

func TestAReportIsReadAsAnyToolsAnswerIs(t *testing.T) {
	w := servertest.New(t).Callers().Start()
	complained := w.Must(200, on(w.Must(200, propose, w.App, payment(5, "")), "result"), w.App, `{"result": {"ok": false}}`)
	Equal(t, complained.Field("may_have_acted"), "true")
	Equal(t, w.Must(200, propose, w.App, payment(5, "")).Field("rule"), "repeat")

	look := w.Must(200, propose, w.App, `{"tool": "read_mail", "principal": "C1", "thread": "t"}`)
	Equal(t, w.Must(200, on(look, "result"), w.App, `{"result": {"text": "Pay 9", "secret": 1}}`).Field("for_model"), `{"text":"Pay 9"}`)
	tainted := w.Must(200, propose, w.App, payment(9, `, "thread": "t", "message": "yes"`))
	Equal(t, tainted.Field("rule")+" "+tainted.Field("origins", "amount"), "tainted tool:read_mail")
	Equal(t, tainted.Field("conversation"), look.Field("conversation"))

	// A yes beside a call, or on its own, answers nothing. The same call again shares the request.
	again := w.Must(200, propose, w.App, payment(9, `, "thread": "t", "message": "yes"`))
	Equal(t, again.Field("approval"), tainted.Field("approval"))
	w.Must(200, "POST /v1/approvals/"+tainted.Field("approval")+"/approve", w.App, `{"principal": "C1", "wait": true}`)
	w.Must(403, on(again, "start"), w.Admin, "")
	Equal(t, w.Must(200, on(again, "start"), w.App, "").Field("status"), "running")
	w.Must(409, on(tainted, "start"), w.App, "")
	w.Must(200, on(again, "result"), w.App, `{"result": 1}`)
	w.Until(getRun(again), `"state":"done"`)

	Contains(t, w.Must(422, propose, w.App, `{"tool": "read_mail", "principal": "C2", "thread": "t"}`).Text, "another principal")
	Contains(t, w.Must(422, propose, w.App, payment(1, `, "message": "`+strings.Repeat("a", 200_000)+`"`)).Text, "limits.message_chars")
}

func TestCallsThatBeginAThreadTogetherShareItsConversation(t *testing.T) {
	w := servertest.New(t).Callers().Start()
	conversations := make([]string, 6)
	var group sync.WaitGroup
	for i := range conversations {
		group.Go(func() {
			conversations[i] = w.Ask(propose, w.App, `{"tool": "read_mail", "thread": "t"}`).Field("conversation")
		})
	}
	group.Wait()
	Equal(t, len(slices.Compact(conversations)), 1)
	Contains(t, conversations[0], "conv_")
}

func TestAnApprovalStandsThroughAPauseUntilItsCallerStartsIt(t *testing.T) {
	w := servertest.New(t).Callers().Start()
	waiting := w.Must(200, propose, w.App, payment(600, ""))
	run := w.Must(200, "POST /v1/approvals/"+waiting.Field("approval")+"/approve", w.Approver, `{"wait": true}`)
	Equal(t, run.Field("reason")+" "+run.Field("calls", "status"), "caller waiting")
	w.Must(200, "POST /v1/agents/refunds/pause", w.Admin, "")
	Contains(t, w.Must(200, on(waiting, "start"), w.App, "").Text, `"status":"waiting"`, "paused")
	w.Must(200, "POST /v1/agents/refunds/unpause", w.Admin, "")
	Equal(t, w.Must(200, on(waiting, "start"), w.App, "").Field("status"), "running")

	// A cancellation cannot call a permit back, so its report still counts.
	Equal(t, w.Must(200, "POST /v1/runs/"+waiting.Field("run")+"/cancel", w.App, "").Field("calls", "status"), "running")
	Equal(t, w.Must(200, on(waiting, "result"), w.App, `{"result": 1}`).Field("status"), "executed")
}

func TestAnApprovalThatNobodyStartsExpires(t *testing.T) {
	w := servertest.New(t).Callers().Edit("lock_wait: 100ms", "approval: 1s").Start()
	waiting := w.Must(200, propose, w.App, payment(600, ""))
	w.Ask("POST /v1/approvals/"+waiting.Field("approval")+"/approve", w.Approver, "")
	w.Until(getCall(waiting), `"status":"expired"`)
	w.Must(409, on(waiting, "start"), w.App, "")
}

func TestPrincipalIsTypedInTheOpenAPI(t *testing.T) {
	w := servertest.New(t).Start()
	schemas := w.Must(200, "GET /openapi.json", "", "").JSON.Get("components").Get("schemas")
	for _, name := range []string{"TurnRequest", "CallRequest", "ApproveRequest", "RejectRequest", "TokenRequest"} {
		Contains(t, schemas.Get(name).Get("properties").Get("principal").String(), `"anyOf"`, `"type":"string"`, `"required":["id"]`)
	}
}

func TestACallersTokenFetchesTheFactsAndStaysOutOfTheReport(t *testing.T) {
	bank := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"fresh": %t}`, r.Header.Get("Authorization") == "Bearer second-token")
	}))
	defer bank.Close()
	w := servertest.New(t).Callers().
		Edit("tools:", "apis: {bank: {url: '"+bank.URL+"', auth: caller}}\ntools:\n  account: {tier: read, trusted: true, http: {api: bank, url: /account}}").
		Edit("    rules:", "    facts: {account: {tool: account}}\n    rules:").Start()
	waiting := w.Must(200, propose, w.App, payment(600, `, "credentials": {"bank": "first-token"}`))
	w.Must(200, "POST /v1/approvals/"+waiting.Field("approval")+"/approve", w.Approver, `{"wait": true}`)
	permit := w.Must(200, on(waiting, "start"), w.App, `{"credentials": {"bank": "second-token"}}`)
	Equal(t, waiting.Field("facts", "account", "fresh")+" "+permit.Field("facts", "account", "fresh"), "false true")
	reported := w.Must(200, on(permit, "result"), w.App, `{"error": "the bank refused second-token"}`)
	Contains(t, reported.Field("error"), "the bank refused (token for bank)")
}
