package api

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

const confirmPen = "Please confirm: Order of pen.\nReply yes or no."

// askAnn starts a conversation of ann's, and gives her the question.
func askAnn(w *servertest.World, message string) servertest.Answer {
	return w.Must(200, runs, w.App, fmt.Sprintf(`{"message": %q, "principal": "ann", "wait": true}`, message))
}

// next is the body of ann's next message in a run's conversation.
func next(run servertest.Answer, message, more string) string {
	return fmt.Sprintf(`{"message": %q, "principal": "ann", "conversation": %q, "wait": true%s}`, message, run.Field("conversation"), more)
}

// statuses are those of a run's calls. Reading them gives no question out.
func statuses(w *servertest.World, run servertest.Answer) string {
	var all []string
	for _, call := range w.Must(200, "GET /v1/runs/"+run.Field("run"), w.Approver, "").JSON.Get("calls").Items {
		all = append(all, call.Get("status").Text)
	}
	return strings.Join(all, " ")
}

func TestOnlyTheUserAnswersTheirQuestion(t *testing.T) {
	w := newWorld(t).Asking("").Start()
	run := askAnn(w, "order pen")
	Equal(t, run.Field("answer")+" "+run.Field("approvals", "who"), confirmPen+" user")
	Equal(t, w.Must(200, "GET /v1/approvals", w.Approver, "").Field("items"), "[]")
	for _, route := range []string{approve(run), strings.Replace(approve(run), "/approve", "/reject", 1)} {
		w.Must(403, route, w.Approver, "")
		w.Must(403, route, w.Approver, `{"principal": "ann"}`)
		w.Must(403, route, w.Admin, "")
		w.Must(403, route, w.App, "")
		w.Must(403, route, w.App, `{"principal": "bob"}`)
		w.Must(403, route, w.Token("bob"), `{"principal": "ann"}`)
		w.Must(404, route, w.Token("bob"), "")
	}
	w.Must(403, approve(run), w.Token("ann"), `{"args": {"item": "piano"}}`)
	Equal(t, statuses(w, run), "waiting")

	for credential, body := range map[string]string{w.Token("ann"): "", w.App: `, "principal": "ann"`, w.Admin: `, "principal": "ann"`} {
		run := askAnn(w, "order pen")
		Equal(t, w.Must(200, approve(run), credential, `{"wait": true`+body+`}`).Field("actions"), "Done: Order of pen.")
		w.Must(409, approve(run), credential, `{"wait": true`+body+`}`)
		Contains(t, w.Must(200, "GET /v1/approvals/"+run.Field("approvals", "id"), w.Approver, "").Text, `"by":"ann"`, `"as_user":true`)
	}
}

func TestAClaimedNameIsNotAnsweredForByTheRealOne(t *testing.T) {
	w := newWorld(t).Asking("").Start()
	const claim = `"principal": {"id": "ann", "verified": false}, "wait": true}`
	guest, own := w.Must(200, runs, w.App, `{"message": "order pen", `+claim), askAnn(w, "order pen")
	w.Must(404, approve(guest), w.Token("ann"), "")
	w.Must(403, approve(own), w.App, "{"+claim)
	Equal(t, w.Must(200, approve(guest), w.App, "{"+claim).Field("calls", "reviews", "verified"), "false")
	Equal(t, statuses(w, own), "waiting")
}

func TestAUserWithdrawsWhatWaitsForAnApprover(t *testing.T) {
	w := newWorld(t).Asking("").Start()
	ann := w.Token("ann")
	run := w.Must(200, approve(askAnn(w, "order piano")), ann, `{"wait": true}`)
	Equal(t, run.Field("approvals")+" "+run.Field("waits_for_approver")+" "+run.Field("action_states"), "[] true waiting_for_approver")
	whole := w.Must(200, "GET /v1/runs/"+run.Field("run"), w.App, "")
	w.Must(403, approve(whole), ann, "")
	w.Must(403, approve(whole), w.App, `{"principal": "ann"}`)
	w.Must(200, runs, ann, next(run, "Forget the piano.", ""))
	Equal(t, w.Must(200, "GET /v1/approvals", w.Approver, "").Field("items", "said_since"), "Forget the piano.")

	cancel := "POST /v1/runs/" + run.Field("run") + "/cancel"
	w.Must(404, cancel, w.Token("bob"), "")
	Equal(t, w.Must(200, cancel, ann, "").Field("action_states"), "not_done")
	w.Must(409, approve(whole), w.Approver, "")
}

func TestAYesCountsOnlyOnceTheQuestionIsGivenOut(t *testing.T) {
	w := newWorld(t).Asking("").Start()
	ann := w.Token("ann")
	for _, c := range []struct{ route, credential, want string }{
		{"GET /v1/runs/RUN", w.Approver, "cancelled"},
		{"GET /v1/runs/RUN/events", w.Approver, "cancelled"},
		{"GET /v1/runs", w.Token("bob"), "cancelled"},
		{"GET /v1/runs/RUN", ann, "executed"},
		{"GET /v1/runs/RUN/events", ann, "executed"},
		{"GET /v1/runs/RUN/events", w.App, "executed"},
		{"GET /v1/runs?limit=1", ann, "executed"},
	} {
		run := w.Must(202, runs, ann, `{"message": "order pen"}`)
		w.Must(200, "GET /v1/runs/"+run.Field("run")+"/events", w.Approver, "") // until it blocks
		if run.Field("answer") != "" {
			c.want = "executed" // The run was so quick that the 202 had its question.
		}
		read := w.Must(200, strings.Replace(c.route, "RUN", run.Field("run"), 1), c.credential, "")
		w.Must(200, runs, ann, next(run, "yes", ""))
		if got := statuses(w, run); got != c.want {
			t.Errorf("a yes after %s left the call %s, want %s: %s", c.route, got, c.want, read.Text)
		}
	}
}

func TestARepeatedYesConfirmsOneQuestion(t *testing.T) {
	w := newWorld(t).Asking("").Start()
	run := askAnn(w, "order first")
	for range 2 {
		again := w.Must(200, runs, w.App, next(run, "yes", ""), "Idempotency-Key", "k")
		Contains(t, again.Field("run")+again.Field("answer"), run.Field("run")+"Please confirm: Order of second.")
	}
	Equal(t, statuses(w, run), "executed waiting")

	run = askAnn(w, "order pen")
	Equal(t, w.Must(200, runs, w.App, next(run, "Yes!", "")).Field("answer"), "All done!")
	Equal(t, w.Must(200, runs, w.App, next(run, "Yes!", "")).Field("answer"), "What would you like?")
	Equal(t, statuses(w, run), "executed")
}

func TestAYesAnswersOnlyWhatItsSenderWasShown(t *testing.T) {
	w := newWorld(t).Asking("").Start()
	for shown, want := range map[string]string{`[]`: "cancelled cancelled", `["LAST"]`: "cancelled cancelled", `["FIRST", "LAST"]`: "executed executed"} {
		run := askAnn(w, "order pen and ink")
		ids := strings.NewReplacer("FIRST", run.JSON.Get("approvals").Items[0].Get("id").Text, "LAST", run.Field("approvals", "id"))
		w.Must(200, runs, w.App, next(run, "yes", `, "shown": `+ids.Replace(shown)))
		Equal(t, statuses(w, run), want)
	}
}

func TestADirectCallHasItsQuestion(t *testing.T) {
	w := newWorld(t).Asking("").Start()
	call := w.Must(200, "POST /v1/agents/refunds/calls", w.App, `{"tool": "order", "args": {"item": "pen"}, "principal": "ann"}`)
	Equal(t, call.Field("who")+" "+call.Field("question"), "user "+confirmPen)
	w.Must(200, runs, w.App, next(call, "yes", ""))
	Equal(t, statuses(w, call), "waiting")
	route := "POST /v1/approvals/" + call.Field("approval") + "/approve"
	w.Must(403, route, w.Approver, "")
	w.Must(200, route, w.App, `{"principal": "ann", "wait": true}`)
	done := w.Must(200, "GET /v1/calls/"+call.Field("id"), w.App, "")
	Equal(t, done.Field("status")+" "+done.Field("decided_by")+" "+done.Field("question"), "executed ann null")
}

func TestAQuestionIsWholeForTheUserAndMaskedInATrajectory(t *testing.T) {
	w := newWorld(t).Asking("sensitive: [card]\n").Start()
	const card = "4242424242"
	run := askAnn(w, "order piano with "+card)
	Contains(t, run.Field("answer"), card)
	trajectory := "GET /v1/runs/" + run.Field("run") + "/trajectory"
	Equal(t, strings.Contains(w.Must(200, trajectory, w.Approver, "").Text, card), false)
	w.Must(200, runs, w.App, next(run, "yes", ""))
	w.Must(200, runs, w.App, next(run, "Is "+card+" right?", ""))
	Equal(t, w.Must(200, trajectory, w.Approver, "").Field("approvals", "said_since"), "Is ••• right?")
}

func TestNoWebhookIsSentOfAQuestionForTheUser(t *testing.T) {
	w := newWorld(t).Asking("")
	untilDone := hearWebhooks(t, w)
	run := askAnn(w.Start(), "order pen")
	w.Must(200, runs, w.App, next(run, "yes", ""))
	Equal(t, untilDone(), "run.ended done")
}
