package webhook_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/server/webhook"
	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestAReceiverThatNeverAnswersHoldsUpNoRunAndLosesNothing(t *testing.T) {
	ids := make(chan string, 10)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), "approval.opened") {
			ids <- r.Header.Get("webhook-id")
		}
		<-r.Context().Done()
	}))
	t.Cleanup(receiver.Close)
	target, err := webhook.Signed(receiver.URL, strings.Repeat("A", 32))
	testkit.Check(t, err)
	w := servertest.New(t)
	w.Server.Webhooks = []*webhook.Target{target}
	run := w.Start().Must(200, "POST /v1/agents/refunds/runs", w.App, `{"message": "Please refund ORD-1015", "principal": "C015", "wait": true}`)
	first := <-ids
	done := w.Must(200, "POST /v1/approvals/"+run.Field("approvals", "id")+"/approve", w.Approver, `{"wait": true}`)
	testkit.Equal(t, done.Field("state"), "done")
	w.Stop()
	w.Start()
	testkit.Equal(t, <-ids, first)
}

func TestAHandOffAndItsRepliesAreAnnouncedMasked(t *testing.T) {
	bodies := make(chan string, 10)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), `"conversation.`) {
			bodies <- string(body)
		}
	}))
	t.Cleanup(receiver.Close)
	target, err := webhook.Signed(receiver.URL, strings.Repeat("A", 32))
	testkit.Check(t, err)
	w := servertest.New(t)
	w.Server.Webhooks = []*webhook.Target{target}
	w.Talking("").Call("account", "{}").Call("hand_off", `{"summary": "About 4111 1111 2222 3333."}`)
	id := w.Start().Must(200, "POST /v1/agents/refunds/runs", w.App, `{"message": "Help.", "wait": true}`).Field("conversation")
	testkit.Contains(t, <-bodies, "conversation.handed_off", `"summary":"About •••."`, "/console/#/hand-offs/"+id)
	w.Must(200, "POST /v1/conversations/"+id+"/reply", w.Approver, `{"message": "Hello."}`)
	testkit.Contains(t, <-bodies, "conversation.replied", `"by":"dana","message":"Hello."`)
}
