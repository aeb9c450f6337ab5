package console_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

// withPayroll adds a second agent, which takes direct calls.
func withPayroll(t *testing.T, w *servertest.World) *servertest.World {
	t.Helper()
	w.OtherAgents = []string{filepath.Join(t.TempDir(), "agent.yaml")}
	testkit.Check(t, os.WriteFile(w.OtherAgents[0], []byte("version: 1\nname: payroll\ntools: {look: {tier: read, command: [cat]}}"), 0o600))
	return w
}

func TestTheStopIsAtHandOnEveryPageWhateverIsDamaged(t *testing.T) {
	w := servertest.New(t).Start()
	ask(w, "C015", oven)
	ask(w, "C007", speakers)
	execute(t, w, ".bridle/ledger.db", "UPDATE events SET body = replace(body, '620', '62') WHERE type = 'decided'")
	b := signedIn(t, w, w.Admin)
	b.sees(".rows", "its receipts cannot be read", "ORD-1007")
	b.onPhone()
	b.press("nav a", "Overview")
	b.sees("main", "Writes asked 2")
	b.inView("button", "Emergency stop")

	b.press("button", "Emergency stop")
	b.text("document.querySelector('[name=stop]').selectedIndex = 1")
	b.types("reason", "Wrong prices")
	b.spoil("/pause", drops)
	b.press("dialog button", "Stop them")
	b.inView("dialog [role=alert]", "cannot be reached")
	b.fits("stop-failed")
	b.spoil("", drops)
	b.press("dialog button", "Stop them")
	b.until("!document.querySelector('dialog')")
	testkit.Contains(t, b.text("document.querySelector('.banners').innerText"), "Stopped: issue_refund of refunds. root at")

	w.Must(http.StatusOK, "POST /v1/agents/refunds/pause", w.Approver, `{"note": "An audit"}`)
	b.onPhone()
	for _, page := range []string{"Inbox", "Runs", "Policy", "Ledger", "Red team", "Overview"} {
		b.press("nav a", page)
		b.sees("h1", page)
		b.inView(".banner", "every write of refunds. dana at")
		b.inView(".banner", "Wrong prices")
	}
	b.fits("stopped")
	b.press(".banner button", "every write")
	b.sees("dialog", "The stop on issue_refund stays on")
	b.press("dialog button", "Lift the stop")
	b.until("document.querySelectorAll('.banner').length == 1")
	testkit.Equal(t, ask(w, "C005", "Please refund ORD-1005.").Field("calls", "rule"), "paused")
	b.press(".banner button", "issue_refund")
	b.press("dialog button", "Lift the stop")
	b.until("!document.querySelector('.banner')")
	testkit.Equal(t, ask(w, "C005", "Please refund ORD-1005.").Field("calls", "status"), "executed")
}

func TestCountsAndSearchesReachPastABusyDay(t *testing.T) {
	w := withPayroll(t, servertest.New(t)).Start()
	ask(w, "C001", "Please refund ORD-1001.")
	ask(w, "C001", "Where is ORD-1001?")
	ask(w, "C002", "Please refund ORD-1002.")
	ask(w, "C003", "Can I return ORD-1003?")
	ask(w, "C004", " ")
	w.Must(http.StatusOK, "POST /v1/approvals/"+ask(w, "C015", oven).Field("approvals", "id")+"/reject", w.Approver, `{"wait":true}`)
	b := signedIn(t, w, w.Approver)
	b.visit("#/runs?agent=refunds")
	b.sees(".log", "Please refund ORD-1002. C002", "Preview issue_refund deny by rule R2")
	w.Must(http.StatusOK, "POST /v1/agents/payroll/calls", w.App, `{"tool": "look", "principal": "E1"}`)
	ask(w, "C009", "Hello there")
	b.sees(".log", "Hello there C009")
	b.press(".row", "ORD-1002")
	b.sees(".detail-head", "C002")
	b.text("history.back()")
	b.sees(".log", "Hello there C009")
	b.lacks(".log", "E1")

	b.visit("#/runs")
	b.sees(".log", "E1")
	b.press("button", "Freeze")
	testkit.Check(t, w.Store.Update(store.Unsynced, func(tx *store.Tx) error {
		for range 3400 { // over 10,000 rows, in one commit
			run := event.NewRunID()
			for n, body := range []event.Body{&event.Started{Agent: "payroll", Turn: 1, Message: "Hi"}, &event.Replied{Text: "Hi"}, &event.Stopped{Reason: event.ReasonAnswered}} {
				if _, err := tx.Append(event.Event{Run: run, Envelope: event.Envelope{Conversation: run, N: n + 1}, Body: body}); err != nil {
					return err
				}
			}
		}
		return nil
	}))
	b.sees(".detail-head", " new")
	b.press("button", "Go on")
	b.sees(".gap", "Some events came too fast")

	b.press("nav a", "Overview")
	b.sees("main", "Writes allowed 1", "Writes asked 1", "Writes denied 1", "Failed runs 1", "3 allowed, 0 asked", "1 preview said no", "0 approved, 1 rejected")
	b.press(".tabs a", "payroll")
	b.sees("main", "Writes allowed 0", "1 allowed, 0 asked", "Failed runs 0")
	b.press(".tabs a", "refunds")
	b.press(".rule-name", "R2")
	b.sees(".row", "Refused in a preview")
	b.press(".row", "ORD-1003")
	b.sees(".detail", "issue_refund, in a preview: deny by rule R2", `category "digital"`)
	b.lacks(".verdict", "allow")
	b.fits("run-preview")

	b.visit("#/runs")
	b.sees(".row", "Hi")
	b.types("principal", "c002\r")
	b.sees(".row", "C002 · rule R1: It was delivered 45 days ago", "Refused")
	for filter, want := range map[string]string{"outcome=done": "Carried out", "outcome=rejected": "Rejected", "tool=get_order": "Answered", "verdict=ask&rule=r6": "oven"} {
		b.visit("#/runs?" + filter)
		b.sees(".row", want)
		b.until("document.querySelectorAll('.row').length == 1")
	}
}

func TestACodeIsShownInWords(t *testing.T) {
	folder := t.TempDir()
	testkit.Check(t, os.WriteFile(filepath.Join(folder, "returns.md"), []byte("Ovens can be returned."), 0o600))
	w := worldOf(t, `
documents: {path: `+folder+`}
tools:
  search: {tier: read, builtin: answer_from_documents}`, `
- {user: zebra, call: search, args: {question: zebra}}
- {say: Made up.}`)
	run := ask(w, "C1", "zebra")
	testkit.Equal(t, run.Field("detail"), "no_usable_results")
	b := signedIn(t, w, w.Approver)
	b.visit("#/runs/" + run.Field("run"))
	b.sees(".detail", "Found no answer", "found nothing to answer from", "Not sent to the user: Made up.")
	b.lacks("main", "no_usable_results")
}
