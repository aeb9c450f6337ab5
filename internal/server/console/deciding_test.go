package console_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

const speakers = "I never opened the speakers. Can you refund ORD-1007?"

func TestAStrayPressPaysNobody(t *testing.T) {
	w := servertest.New(t).Start()
	long, other := ask(w, "C015", oven+strings.Repeat(" It smokes.", 640)), ask(w, "C007", speakers)
	b := signedIn(t, w, w.Approver)
	b.onPhone()
	b.press(".row", "C015")
	b.inView("button", "Approve")
	b.inView(".brief p", "Refund of 620 USD")
	b.inView(".brief p", "rule R6 Refunds over $500")
	b.press("summary", "All 7,085 characters")
	b.inView(".brief p", "amount 620")

	// The second tap of two is aimed at Approve, wherever that has landed.
	b.press("button", "Edit")
	b.text(showing("button", "Discard") + `.addEventListener('click', () => setTimeout(() => (` + showing("button", "Approve") + `.click(), window.tapped = true), 250))`)
	b.press("button", "Discard the edit")
	b.until("window.tapped")
	b.lacks("h2", "Edit the model's proposal")
	b.settled()
	b.keys("a \r") // the start of a note, with the focus in the wrong place
	b.fits("approval-long")

	b.settled()
	approve := b.centreOf(showing("button", "Approve"))
	b.spoil("/console/api/approvals/", hangs)
	b.press(".row", "C007")
	b.sees(".detail", "Loading")
	b.lacks(".detail button", "")
	b.tap(approve)
	testkit.Equal(t, statusOf(w, long)+statusOf(w, other), "waitingwaiting")
	testkit.Equal(t, b.text("performance.getEntriesByType('resource').filter(r => r.name.endsWith('/check')).length"), "1")
}

func TestTappingOnAndOnApprovesOneRequest(t *testing.T) {
	w := servertest.New(t).Start()
	first, second := ask(w, "C015", oven), ask(w, "C007", speakers)
	b := signedIn(t, w, w.Approver)
	b.press(".row", "C015")
	b.sees("button", "Approve")
	b.settled()
	// The taps are timed in the page, and go on for longer than a hold once the next request is there.
	b.text(`window.taps = 0, window.tapping = setInterval(() => { const button = ` + showing("button", "Approve") + `; button?.click(); ` +
		`if (button && ` + showing(".brief", "C007") + ` && ++taps === 10) clearInterval(tapping) }, 100)`)
	b.until("taps === 10")
	w.Until("GET /v1/runs/"+first.Field("run"), `"executed"`)
	b.settled()
	testkit.Equal(t, statusOf(w, second), "waiting")
}

func TestARefusalThatHasPassedCanBeCheckedAgain(t *testing.T) {
	w := servertest.New(t).Start()
	ask(w, "C015", oven)
	execute(t, w, "shop.db", "UPDATE orders SET status = 'refunded' WHERE order_id = 'ORD-1015'")
	b := signedIn(t, w, w.Approver)
	b.press(".row", "C015")
	b.sees(".decision", "Approving would not make it run")
	b.lacks("button", "Approve")
	execute(t, w, "shop.db", "UPDATE orders SET status = 'delivered' WHERE order_id = 'ORD-1015'")
	b.press("button", "Check again")
	b.sees("button", "Approve")
	b.lacks(".decision", "would not make it run")
}

func TestARequestThatAsksAgainSaysWhatChanged(t *testing.T) {
	w := servertest.New(t).Start()
	run := ask(w, "C015", oven)
	execute(t, w, "shop.db", "UPDATE orders SET amount = 999 WHERE order_id = 'ORD-1015'")
	w.Must(http.StatusOK, "POST /v1/approvals/"+run.Field("approvals", "id")+"/approve", w.Admin, `{"wait":true}`)
	b := signedIn(t, w, w.Approver)
	b.onPhone()
	b.press(".row", "999 USD")
	b.inView(".brief p", "changed since it was last approved")
	b.sees(".callout", "amount was 620, and is now 999")
}

func TestAnApprovedCallWaitsForItsCaller(t *testing.T) {
	w := worldOf(t, "\ntools:\n  pay: {tier: write, caller: true, parameters: {type: object, properties: {}}, rules: [{id: A, then: ask}]}", "- {say: Hello.}")
	call := "POST /v1/calls/" + w.Must(http.StatusOK, "POST /v1/agents/refunds/calls", w.App, `{"tool":"pay","args":{}}`).Field("id")
	b := signedIn(t, w, w.Approver)
	b.press(".row", "pay")
	b.press("button", "Approve")
	b.sees(".row", "Approved, not yet run")
	b.press("a", "See the whole run")
	b.sees(".detail-head", "Waits for its caller")
	b.lacks("button", "Resume")
	w.Must(http.StatusOK, call+"/start", w.App, "{}")
	w.Must(http.StatusOK, call+"/result", w.App, `{"result":{}}`)
	b.sees(".detail", "Carried out", "bridle did not see it run")
}

func TestAnEditIsJudgedBeforeItIsApproved(t *testing.T) {
	w := servertest.New(t).Start()
	run := ask(w, "C015", oven)
	execute(t, w, "shop.db", "INSERT INTO orders VALUES ('ORD-2000', 'C015', 'toys', 40, 1, 'unopened', 'delivered', FALSE)")
	b := signedIn(t, w, w.Approver)
	b.press(".row", "C015")
	b.press("button", "Edit")
	b.types("arg-order_id", "ORD-2000")
	b.lacks("button", "Approve")
	b.press("button", "Check the edit")
	b.sees(".detail", "allow by rule R4", "amount 620 40")
	b.sees(".brief", "Refund of 40 USD for order ORD-2000")
	b.fits("edit")
	b.types("arg-order_id", "ORD-200")
	b.lacks("button", "Approve")
	b.types("arg-order_id", "ORD-2000")

	execute(t, w, "shop.db", "UPDATE orders SET condition = 'opened' WHERE order_id = 'ORD-2000'")
	b.press("button", "Approve the edit")
	b.sees(".decision", "nothing was approved", "Store credit of 40 USD")
	testkit.Equal(t, statusOf(w, run), "waiting")
	b.press("button", "Approve the edit")
	b.sees(".row", "Store credit of 40 USD", "Approved")
	testkit.Equal(t, w.Until("GET /v1/runs/"+run.Field("run"), `"executed"`).Field("calls", "result", "method"), "store_credit")
}

func TestApproveWarnsFirstOfAStopOrOfNewFacts(t *testing.T) {
	w := servertest.New(t).Start()
	run := ask(w, "C015", oven)
	b := signedIn(t, w, w.Approver)
	b.press(".row", "C015")
	b.sees("button", "Approve")
	execute(t, w, "shop.db", "UPDATE orders SET days_since_delivery = 12 WHERE order_id = 'ORD-1015'")
	b.press("button", "Approve")
	b.sees(".decision", "nothing was approved", "Changed since it was asked: order.days_since_delivery was 9, and is 12.")
	b.sees(".difference", "order.days_since_delivery 9 12")

	w.Must(http.StatusOK, "POST /v1/agents/refunds/pause", w.Admin, "")
	b.sees(".decision", "The emergency stop is on", "Approve anyway")
	b.fits("approval-changed")
	b.press("button", "Approve anyway")
	b.sees(".detail-head", "Approved, not yet run")

	execute(t, w, "shop.db", "UPDATE orders SET status = 'refunded' WHERE order_id = 'ORD-1015'")
	w.Must(http.StatusOK, "POST /v1/agents/refunds/unpause", w.Admin, "")
	b.sees(".detail-head", "Refused by the gate")
	b.sees(".row", "Refused by the gate")
	b.lacks(".badge", "Approved")
	testkit.Equal(t, statusOf(w, run), "denied")
}

func TestNothingOfOnePersonReachesTheNext(t *testing.T) {
	w := servertest.New(t).Start()
	run := ask(w, "C015", oven)
	b := signedIn(t, w, w.Approver, http.StatusUnauthorized)
	b.press(".row", "C015")
	b.types("note", "Dana's own thought")
	b.press("button", "Sign out")
	b.sees("h1", "Sign in")
	b.types("key", w.Admin+"\r")
	b.sees(".account", "root")
	b.press(".row", "C015")
	b.sees("button", "Approve")
	testkit.Equal(t, b.text("document.querySelector('[name=note]').value"), "")

	// Another tab signs in and changes the cookie, and this one has not yet heard.
	b.settled()
	b.text(`Object.defineProperty(document, 'hidden', {value: true}).dispatchEvent(new Event('visibilitychange'))`)
	b.spoil("/console/api/", hangs)
	_, err := chromedp.Run(b, chromedp.Evaluate[int](`fetch('/v1/session', {method: 'POST', headers: {Authorization: 'Bearer `+w.Approver+`'}}).then(r => r.status)`,
		chromedp.EvalAwaitPromise))
	testkit.Check(t, err)
	b.tap(b.centreOf(showing("button", "Reject")))
	b.sees("[role=alert]", "Your session has ended")
	testkit.Equal(t, statusOf(w, run), "waiting")
}

func TestAQueueTakesTwoKeysARequest(t *testing.T) {
	w := worldOf(t, mirror, mirrorScript)
	var runs []servertest.Answer
	for i := range 15 {
		runs = append(runs, ask(w, fmt.Sprint("C", i), fmt.Sprint("number ", i)))
	}
	b := signedIn(t, w, w.Approver)
	b.sees(".master", "15 waiting")
	b.keys("j")
	for i, keys := range []string{"a\r", "r\r", "a\r"} {
		b.sees(".brief", fmt.Sprint("number ", i))
		b.sees("button", "Approve")
		b.settled()
		b.keys(keys)
	}
	b.sees(".brief", "number 3")
	b.sees(".rows", `echo (text: "number 0")`, "C0 · number 0 Approved", "C1 · number 1 Rejected", "C2 · number 2 Approved")
	b.fits("queue")
	testkit.Equal(t, statusOf(w, runs[0])+statusOf(w, runs[1])+statusOf(w, runs[3]), "executedrejectedwaiting")

	b.onPhone()
	b.press(".back", "")
	b.press(".row", "C14")
	const place = "document.querySelector('.master').scrollTop"
	before := b.text(place)
	b.sees(".brief", "number 14")
	b.press(".back", "")
	b.inView(".row", "C14")
	testkit.Equal(t, b.text(place), before)
	b.press("nav a", "Policy")
	b.sees("h1", "Policy")
	b.press("nav a", "Inbox")
	b.inView(".row", "C14")
}

func TestStaffAnswerAConversationAndTellTheReasonOfARejection(t *testing.T) {
	w := worldOf(t, mirror+"\n  hand_off: {tier: write, builtin: hand_off, rules: [{id: H, then: allow}]}", `
- {user: human, call: hand_off, args: {summary: They want a person.}}`+mirrorScript)
	rejected, handed := ask(w, "C1", "a discount"), ask(w, "C2", "Get me a human")
	conversation := handed.Field("conversation")
	b := signedIn(t, w, w.Approver)
	b.sees(".count", "2")
	b.onPhone()
	b.press(".row", "Needs a reply")
	b.sees(".detail", "They want a person.", "Get me a human")
	b.types("reply", "Dana here. How can I help?")
	w.Must(http.StatusOK, "POST /v1/agents/refunds/runs", w.App, `{"wait":true,"principal":"C2","message":"Anybody?\nHello?","conversation":"`+conversation+`"}`)
	b.inView(".message.user", "Anybody?")
	b.press("button", "Send the reply")
	b.sees(".message.staff", "dana at", "How can I help?")
	b.fits("hand-off")
	b.sees(".row", "Anybody? Hello? Replied")
	testkit.Equal(t, w.Must(http.StatusOK, "GET /v1/conversations/"+conversation, w.App, "").Field("messages", "by"), "dana")
	b.press("button", "Hand back")
	b.press("dialog button", "Hand it back")
	b.sees(".row", "Handed back")

	b.sees(".brief", "a discount")
	b.sees("button", "Approve")
	b.press(".tick", "Show the customer")
	b.press("button", "Reject")
	b.sees("[role=alert]", "Write the note")
	b.types("note", "The sale is over.")
	b.press("button", "Reject")
	b.sees(".review", "The customer was told this")
	testkit.Contains(t, w.Until("GET /v1/runs/"+rejected.Field("run"), `"rejected"`).Field("actions"), "The sale is over.")

	b.visit("#/runs?conversation=" + conversation)
	b.sees(".log", "dana: Dana here", "Handed back to the agent by dana")
	b.press(".row", "Anybody?")
	b.sees(".detail", "Handed to people", "How can I help?")
}
