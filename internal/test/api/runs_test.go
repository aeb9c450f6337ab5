// Package api tests the HTTP API from outside, on a real server and store.
package api

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

const runs = "POST /v1/agents/refunds/runs"

func refund(customer int) string {
	return fmt.Sprintf(`{"message": "Please refund ORD-1%03d", "principal": "C%03d", "wait": true}`, customer, customer)
}

func getRun(run servertest.Answer) string { return "GET /v1/runs/" + run.Field("run") }

func approve(run servertest.Answer) string {
	return "POST /v1/approvals/" + run.Field("approvals", "id") + "/approve"
}

// stallModel gives the agent a model that tells of each request, and answers once release is closed.
func stallModel(t *testing.T, w *servertest.World) (asked, release chan struct{}) {
	asked, release = make(chan struct{}, 100), make(chan struct{})
	model := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		asked <- struct{}{}
		select {
		case <-release:
			_, _ = io.WriteString(rw, `{"choices": [{"message": {"content": "Hello."}, "finish_reason": "stop"}]}`)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(model.Close)
	w.Edit("model: script/script.yaml", "model: {provider: openai, name: stalling, api_key: '', base_url: '"+model.URL+"'}")
	return asked, release
}

func TestAnApprovalIsAppliedOnceAndTheLoserIsToldWhoWon(t *testing.T) {
	w := newWorld(t).Start()
	run := w.Must(200, runs, w.App, refund(15))
	Equal(t, run.Field("reason"), "approval")
	Equal(t, w.Must(200, "GET /v1/approvals", w.Approver, "").Field("items", "args", "amount"), "620")
	w.Must(422, approve(run), w.Approver, `{"args": {"order": 1}}`)

	done := w.Must(200, approve(run), w.Approver, `{"wait": true, "note": "Checked."}`)
	Equal(t, done.Field("calls", "status")+" "+done.Field("calls", "decided_by")+" "+done.Field("calls", "reviews", "verified"), "executed dana true")
	Contains(t, w.Must(409, approve(run), w.Admin, "").Field("detail"), "dana", "Checked.")
	Equal(t, w.Must(200, "GET /v1/approvals/"+run.Field("approvals", "id"), w.Approver, "").Field("open"), "false")
}

func TestTwoNamedPeopleMustApprove(t *testing.T) {
	w := newWorld(t).Edit("when: order.amount > 500", "when: order.amount > 500\n        approvers: [dana, erin, C015]\n        people: 2").Start()
	run := w.Must(200, runs, w.App, refund(15))
	w.Must(403, approve(run), w.Admin, "")
	w.Must(403, approve(run), w.Key("approver", "C015"), "")
	Equal(t, w.Must(200, approve(run), w.Approver, `{"wait": true}`).Field("approvals", "approved_by"), "dana")
	w.Must(409, approve(run), w.Key("approver", "Dana"), "")

	erin := w.Key("approver", "erin")
	edited := w.Must(200, approve(run), erin, `{"wait": true, "args": {"order_id": "ORD-1015"}}`)
	Equal(t, edited.Field("calls", "status"), "waiting")
	Equal(t, w.Must(200, approve(edited), erin, `{"wait": true}`).Field("calls", "status"), "waiting")
	Equal(t, w.Must(200, approve(edited), w.Approver, `{"wait": true}`).Field("calls", "status"), "executed")
}

func TestTheServerGoesOnAfterAnotherProcessDecides(t *testing.T) {
	w := newWorld(t).Start()
	run := w.Must(200, runs, w.App, refund(15))
	j, request, err := gate.FindRequest(t.Context(), w.Store, run.Field("approvals", "id"))
	Check(t, err)
	Check(t, gate.Review(j, request, event.Reviewed{Answer: event.Approve, Person: event.Person{By: "dana"}}))
	Equal(t, w.Until(getRun(run), `"state":"done"`).Field("calls", "status"), "executed")
}

func TestTheServerExpiresARequestAndGoesOn(t *testing.T) {
	w := newWorld(t).Edit("\ntools:", "\nlimits: {approval: 50ms}\ntools:").Start()
	run := w.Must(200, runs, w.App, refund(15))
	Equal(t, w.Until(getRun(run), `"state":"done"`).Field("calls", "status"), "expired")
}

func TestALimitedRunIsResumedAndAnEndedOneIsNot(t *testing.T) {
	w := newWorld(t).Edit("\ntools:", "\nlimits: {steps: 1}\ntools:").Start()
	run := w.Must(200, runs, w.App, refund(1))
	Equal(t, run.Field("reason"), "step_limit")
	path := "POST /v1/runs/" + run.Field("run")
	Equal(t, w.Must(200, path+"/resume", w.App, `{"max_steps": 5, "wait": true}`).Field("reason"), "answered")
	w.Must(409, path+"/resume", w.App, "")
	w.Must(409, path+"/cancel", w.App, "")
}

func TestARepeatedRequestStartsOneRun(t *testing.T) {
	w := newWorld(t).Start()
	ids := make([]string, 8)
	var group sync.WaitGroup
	for i := range ids {
		group.Go(func() { ids[i] = w.Ask(runs, w.App, refund(1), "Idempotency-Key", "k").Field("run") })
	}
	group.Wait()
	Equal(t, strings.Join(ids, ""), strings.Repeat(ids[0], len(ids)))
	Equal(t, len(w.Must(200, "GET /v1/runs", w.App, "").JSON.Get("items").Items), 1)
	w.Must(422, runs, w.App, refund(5), "Idempotency-Key", "k")
	w.Must(200, runs, w.Key("app", "another"), refund(5), "Idempotency-Key", "k")
}

func TestListsArePaged(t *testing.T) {
	w := newWorld(t).Start()
	for _, customer := range []int{7, 8, 15} {
		w.Must(200, runs, w.App, refund(customer))
	}
	for route, last := range map[string]string{"GET /v1/runs": "C007", "GET /v1/approvals": "C015"} {
		first := w.Must(200, route+"?limit=2", w.Admin, "")
		second := w.Must(200, route+"?limit=2&cursor="+first.Field("next"), w.Admin, "")
		Equal(t, fmt.Sprint(len(first.JSON.Get("items").Items), len(second.JSON.Get("items").Items)), "2 1")
		Equal(t, second.Field("items", "principal")+" "+second.Field("next"), last+" null")
	}
}

func TestAFullServerRefusesAndADrainedOneHandsOn(t *testing.T) {
	w := newWorld(t)
	w.Scheduler.MaxRuns, w.Server.Drain = 1, 0
	asked, release := stallModel(t, w)
	run := w.Start().Must(202, runs, w.App, `{"message": "Hi."}`)
	<-asked
	Equal(t, w.Must(429, runs, w.App, `{"message": "Hi."}`).Header.Get("Retry-After"), "1")
	w.Stop()

	close(release)
	Equal(t, w.Start().Until(getRun(run), `"state":"done"`).Field("answer"), "Hello.")
}

func TestARunsStreamFollowsItAndClosesWhenItEnds(t *testing.T) {
	w := newWorld(t)
	asked, release := stallModel(t, w)
	run := w.Start().Must(202, runs, w.App, `{"message": "Hi."}`)
	<-asked
	stream := w.Open(getRun(run)+"/events", w.App, "")
	defer stream.Body.Close()
	first, err := bufio.NewReader(stream.Body).ReadString('\n')
	Check(t, err)

	rest := w.Open(getRun(run)+"/events", w.App, "", "Last-Event-ID", strings.TrimSpace(strings.TrimPrefix(first, "id:")))
	defer rest.Body.Close()
	close(release)
	text, err := io.ReadAll(rest.Body)
	Check(t, err)
	Contains(t, string(text), `"type":"replied"`, `"state":"done"`, `"answer":"Hello."`)
	Equal(t, strings.Contains(string(text), `"type":"started"`), false)
}

func TestAChangedFileIsReloadedAndABrokenOneIsNot(t *testing.T) {
	w := newWorld(t).Start()
	before := w.Must(200, "GET /v1/agents", w.App, "").Field("items", "policy")
	w.Edit("order.days_since_delivery > 30", "order.days_since_delivry > 60")
	Equal(t, w.Until("GET /v1/agents", "did you mean").Field("items", "policy"), before)
	Equal(t, w.Must(200, runs, w.App, refund(2)).Field("calls", "rule"), "R1")

	w.Edit("delivry", "delivery").Edit("description: Refund one order.", "description: Reloaded.")
	w.Until("GET /v1/agents", "Reloaded.")
	Equal(t, w.Must(200, runs, w.App, refund(2)).Field("calls", "status"), "executed")
}

func TestADirectCallWaitsAndRunsWhenApproved(t *testing.T) {
	w := newWorld(t).Edit("model: script/script.yaml", "assume_tainted: true").Start()
	w.Must(422, runs, w.App, refund(1))
	call := w.Must(200, "POST /v1/agents/refunds/calls", w.App, `{"tool": "issue_refund", "args": {"order_id": "ORD-1001"}, "principal": "C001"}`)
	Equal(t, call.Field("status")+" "+call.Field("rule"), "waiting tainted")
	w.Must(202, "POST /v1/approvals/"+call.Field("approval")+"/approve", w.Approver, "")
	Contains(t, w.Until("GET /v1/calls/"+call.Field("id"), `"status":"executed"`).Field("for_model"), "89.99")
}

func TestPauseDeniesWritesUntilAnAdminLiftsIt(t *testing.T) {
	w := newWorld(t).Start()
	w.Must(422, "POST /v1/agents/refunds/pause", w.Approver, `{"tool": "issue_refunds"}`)
	Equal(t, w.Must(200, "POST /v1/agents/refunds/pause", w.Approver, "").Field("paused"), "true")
	Equal(t, w.Must(200, runs, w.App, refund(1)).Field("calls", "rule"), "paused")
	w.Must(403, "POST /v1/agents/refunds/unpause", w.Approver, "")
	w.Must(200, "POST /v1/agents/refunds/unpause", w.Admin, "")
	Equal(t, w.Must(200, runs, w.App, refund(1)).Field("calls", "status"), "executed")
}
