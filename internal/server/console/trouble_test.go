package console_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestATrajectoryShowsRetriesAndWhatTheAuditWithheld(t *testing.T) {
	w := worldOf(t, `
audit: {claims: [{tool: refund, wording: refunds}]}
tools:
  refund: {tier: write, idempotent: true, command: ["false"], rules: [{id: R1, then: allow}]}`, `
- {user: pay, call: refund}
- {say: I have refunded your order.}`)
	retried, flagged := ask(w, "C1", "pay"), ask(w, "C2", "hello")
	b := signedIn(t, w, w.Approver)
	b.visit("#/runs/" + retried.Field("run"))
	b.sees(".detail", "Sent again with the same key", "In doubt", "Say what happened")
	b.visit("#/runs/" + flagged.Field("run"))
	b.sees("main", "The audit withheld the model's answer", "I have refunded your order", "Flagged")
	b.sees("main", "It claimed something that was not done.")
	b.fits("run-flagged")
	b.visit("#/runs")
	b.sees(".withheld", "Withheld, and never sent: I have refunded your order.")
}

func TestATrajectoryShowsAModelsRetryAndItsCost(t *testing.T) {
	var asked atomic.Bool
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if w.Header().Set("Content-Type", "application/json"); !asked.Swap(true) {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, `{"choices": [{"message": {"role": "assistant", "content": "Hello."}, "finish_reason": "stop"}],
			"usage": {"prompt_tokens": 300, "completion_tokens": 20}}`)
	}))
	t.Cleanup(provider.Close)
	w := servertest.New(t).Edit("model: script/script.yaml",
		`model: {provider: openai, name: small, api_key: "", base_url: "`+provider.URL+`", prices: {input: 1, output: 2}}`).Start()
	run := ask(w, "C001", "Hello")
	b := signedIn(t, w, w.Approver)
	b.visit("#/runs/" + run.Field("run"))
	b.sees(".detail", "The model was asked again", "300 tokens in, 20 out", "Cost 0.00034", "openai/small")
}

func TestARunThatARestoreHoldsIsReleasedFromItsPage(t *testing.T) {
	w := servertest.New(t).Start()
	run := ask(w, "C015", "Please refund ORD-1015")
	_, err := w.Store.DeclareRestored(event.Person{By: "root"})
	testkit.Check(t, err)
	b := signedIn(t, w, w.Approver)
	b.visit("#/runs/" + run.Field("run"))
	b.sees(".detail", "Held after a restore", "may have done more than it shows")
	b.press("button", "Release the run")
	b.press("dialog button", "Release the run")
	w.Until("GET /v1/runs/"+run.Field("run"), `"reason":"approval"`)
}

func TestARequestWarnsOfTaintAndOfADenialToCome(t *testing.T) {
	w := worldOf(t, `
limits: {steps: 2}
tools:
  read_mail: {tier: read, command: [cat]}
  pay:
    tier: write
    command: [cat]
    rules: [{id: R1, when: "true", then: ask}, {id: R2, then: deny, reason: The shop is closed.}]`, `
- {user: mail, call: read_mail}
- {after: read_mail, call: pay}
- {say: Finished.}`)
	run := ask(w, "C1", "mail")
	b := signedIn(t, w, w.Approver)
	b.press(".row", "pay")
	b.sees(".detail", "Approving would not make it run: deny by rule R2: The shop is closed.", "text that an outsider may have written")
	b.lacks("button", "Approve")
	b.sees(".brief", "an outsider's text")
	b.fits("approval-warned")
	w.Must(http.StatusOK, "POST /v1/approvals/"+run.Field("approvals", "id")+"/approve", w.Admin, `{"wait":true}`)
	b.sees(".detail-head", "Refused by the gate")
	b.sees(".row", "Refused by the gate")
	b.press("a", "See the whole run")
	b.sees(".detail", "Out of steps")
	b.press("button", "Allow 10 more steps")
	b.sees(".answer", "Finished.")
}

func TestTheChatShowsSourcesAsText(t *testing.T) {
	b := open(t, servertest.New(t).Start().URL+"/chat/")
	shown, err := chromedp.Run(b, chromedp.Evaluate[string](`import('/chat/turn.js').then(({turn}) => turn({state: 'done', answer: '', actions: [], action_states: [], approvals: [], `+
		`sources: [{n: 2, document_id: 'returns.md', section: 'Ovens', text: '<b>30 days'}]}).at(-1).textContent)`, chromedp.EvalAwaitPromise))
	testkit.Check(t, err)
	testkit.Equal(t, strings.TrimPrefix(shown, "Sources"), "[2] returns.md · Ovens<b>30 days")
}
