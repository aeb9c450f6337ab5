package console_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

const oven = "My oven is defective. Please refund ORD-1015."

func TestARefundGoesFromTheCustomerThroughTheManagerAndBack(t *testing.T) {
	w := servertest.New(t).Start()
	ask(w, "C007", "I never opened the speakers. Can you refund ORD-1007?")
	customer := chatOf(t, w, "C015")
	testkit.Equal(t, customer.text("location.hash"), "")
	customer.lacks(".microphone", "")
	customer.fits("chat-empty")
	customer.types("message", oven+"\r")
	customer.sees("main", "Waiting for a manager", "scripted stand-in", "Waiting for approval: Refund of 620")
	customer.fits("chat-waiting")

	manager := signedIn(t, w, w.Approver)
	testkit.Equal(t, manager.text("location.hash"), "#/approvals")
	manager.fits("inbox")
	manager.press(".row", "C015")
	manager.sees(".detail", "Refunds over $500", "rule R6", "amount 620 the policy", `order_id "ORD-1015" the user's message`, "days_since_delivery 9", "Expires")
	manager.sees("button", "Approve")
	manager.settled()
	manager.fits("approval")
	manager.types("note", "Saw the photos")
	manager.press("button", "Approve")
	manager.sees(".detail-head", "ORD-1007")
	manager.press(".last-decision a", "ORD-1015")
	manager.sees(".detail", "dana approved this at", "Saw the photos", "Carried out")
	manager.lacks("button", "Approve")
	manager.fits("approved")

	customer.sees("main", "I have refunded $620", "Done: Refund of 620")
	customer.lacks("main", "Waiting for a manager")
	customer.lacks("main", "Saw the photos")
	customer.Do(chromedp.Reload())
	customer.sees("main", oven, "I have refunded $620")
	customer.fits("chat")
}

func TestAnEditKeepsEveryDigitAndIsGatedAgain(t *testing.T) {
	w := worldOf(t, `
tools:
  pay:
    tier: write
    command: [cat]
    parameters: {type: object, properties: {account: {type: integer}, amount: {type: number}}}
    rules:
      - {id: big, when: args.amount > 900, then: deny, reason: Too much.}
      - {id: look, then: ask, reason: Payments are reviewed.}`, `
- {user: pay, call: pay, args: {account: 9007199254740993123, amount: 70.25}}
- {say: Finished.}`)
	first, second := ask(w, "C1", "pay"), ask(w, "C2", "pay")
	b := signedIn(t, w, w.Approver, http.StatusUnprocessableEntity)
	b.visit("#/approvals/" + first.Field("approvals", "id"))
	b.sees(".arguments", "account 9007199254740993123 the model alone")
	b.press("button", "Edit")
	b.types("arg-amount", "7,5")
	b.sees(".detail", "amount must be a number")
	b.types("arg-amount", "70.25")
	b.press("button", "Edit as JSON")
	testkit.Contains(t, b.text("document.querySelector('[name=args]').value"), "9007199254740993123")
	b.types("args", `{"account": 1, "amount": 2},"note":{`)
	b.sees(".detail", "This is not JSON yet")
	b.types("args", `{"account": "one"}`)
	b.press("button", "Check the edit")
	b.sees("[role=alert]", "does not fit pay")
	b.types("args", `{"account": 9007199254740993124, "amount": 70.25}`)
	b.sees(".difference", "account 9007199254740993123 9007199254740993124")
	b.lacks(".difference", "amount")
	b.press("button", "Check the edit")
	b.press("button", "Approve the edit")
	b.sees(".last-decision", "9007199254740993124", "Approved")
	testkit.Equal(t, w.Until("GET /v1/runs/"+first.Field("run"), `"executed"`).Field("calls", "result", "account"), "9007199254740993124")

	b.sees(".detail-head", "pay for C2")
	b.press("button", "Edit")
	b.types("arg-amount", "1000")
	b.press("button", "Check the edit")
	b.sees(".decision", "The gate would refuse this edit: deny by rule big: Too much.")
	b.lacks("button", "Approve")
	testkit.Equal(t, statusOf(w, second), "waiting")
}

const mirror = `
tools:
  echo:
    tier: write
    command: [cat]
    parameters: {type: object, properties: {text: {type: string}}}
    rules: [{id: R1, then: ask, reason: "{{ args.text }}"}]`

const mirrorScript = `
- {user: &all '^(?P<all>.*)$', thought: <all>, call: echo, args: {text: <all>}}
- {user: *all, say: <all>}`

func TestHostileTextStaysText(t *testing.T) {
	const markup = `</bdi><script>document.title='ran'</script><img src=/leak onerror=alert(1)><b>`
	w := worldOf(t, mirror, mirrorScript)
	run := ask(w, markup, markup+" pay \u202e001$ a\u200db \U000e0041 👩‍👧 "+strings.Repeat("W", 150))
	check := func(b *tab, page string) {
		t.Helper()
		b.sees("main", markup)
		if page != "chat" { // A customer reads ordinary text, and some scripts are spelt with invisible characters.
			b.sees("main", "U+202E001$ aU+200Db U+E0041 👩‍👧")
			b.lacks("body", "\u202e")
		}
		testkit.Equal(t, b.text("document.querySelectorAll('body script, main img, b').length"), "0")
		b.fits("hostile-" + page)
	}
	b := signedIn(t, w, w.Approver)
	b.press(".row", "echo")
	check(b, "approval")
	b.sees(".arguments", `\u202e001$ a\u200db \udb40\udc41`)
	b.types("note", markup)
	b.press("button", "Approve")
	b.sees(".review", markup)
	b.visit("#/runs/" + run.Field("run"))
	b.sees(".answer", markup)
	check(b, "run")
	check(chatOf(t, w, markup), "chat")
}

func TestRowsHoldStillAndALateAnswerIsToldWhoWon(t *testing.T) {
	w := worldOf(t, mirror, mirrorScript)
	first, second := ask(w, "C1", "one"), ask(w, "C2", "two")
	b := signedIn(t, w, w.Approver, http.StatusConflict)
	b.press(".row", "C2")
	b.sees("button", "Approve")
	b.types("note", "half a thought")
	const places = `[...document.querySelectorAll('.row')].map(row => row.dataset.key + ' at ' + row.getBoundingClientRect().y)`
	before := b.text(places)

	w.Must(http.StatusOK, "POST /v1/approvals/"+first.Field("approvals", "id")+"/reject", w.Admin, `{"wait":true}`)
	ask(w, "C3", "three")
	ask(w, "C4", "four")
	b.sees(".master", "2 new", "Rejected")
	testkit.Equal(t, b.text(places), before)
	testkit.Equal(t, b.text("document.activeElement.value"), "half a thought")
	b.press("button", "2 new")
	b.sees(".rows", "C3", "C4")
	b.lacks(".rows", "C1")

	// The page is made deaf, as it is in the moment before a notice arrives.
	b.text(`Object.defineProperty(document, 'hidden', {value: true}).dispatchEvent(new Event('visibilitychange'))`)
	w.Must(http.StatusOK, "POST /v1/approvals/"+second.Field("approvals", "id")+"/reject", w.Admin, `{"wait":true,"note":"wrong account"}`)
	b.press("button", "Approve")
	b.sees("[role=alert]", "root rejected this at", "“wrong account”. Your approval was not applied.")
	b.lacks("button", "Approve")
	testkit.Equal(t, b.text("document.querySelector('[name=note]').value"), "half a thought")
	b.fits("conflict")
}

func TestOnlyValidAnswersAreOffered(t *testing.T) {
	w := worldOf(t, strings.Replace(mirror, "then: ask", "then: ask, people: 2", 1), mirrorScript)
	ask(w, "Dana", "for herself")
	shared := ask(w, "C2", "for another")
	b := signedIn(t, w, w.Approver)
	b.lacks("nav", "Red team")
	b.press(".row", "Dana")
	b.sees(".decision", "on your own behalf", "Reject")
	b.lacks("button", "Approve")
	b.press("button", "Reject")
	b.sees(".last-decision", "for herself", "Rejected")

	b.sees(".detail", "Rule R1 needs 2 people", "for another")
	b.press("button", "Approve")
	b.sees(".detail", "dana gave one of the approvals", "It needs somebody else too")
	b.lacks("button", "Approve")
	b.press("button", "Cancel the run")
	b.press("dialog button", "Cancel the run")
	w.Until("GET /v1/runs/"+shared.Field("run"), `"state":"cancelled"`)
	b.sees(".detail", "Cancelled", "dana cancelled the run")
}

func TestACallInDoubtIsResolvedEvenIfItsRunWasCancelled(t *testing.T) {
	w := worldOf(t, strings.NewReplacer("[cat]", `["false"]`, "then: ask", "then: allow").Replace(mirror), mirrorScript)
	run := ask(w, "C1", "send it")
	w.Must(http.StatusOK, "POST /v1/runs/"+run.Field("run")+"/cancel", w.Admin, "")
	b := signedIn(t, w, w.Approver)
	b.sees(".row", `text: "send it"`)
	b.press(".row", "In doubt")
	b.sees(".detail", "no clear answer came back", "root cancelled the run", "Sent at", "send it")
	b.fits("doubt")
	b.press("button", "It did not happen")
	b.sees("dialog", "It did not happen?")
	b.fits("dialog")
	b.press("dialog button", "It did not happen")
	b.sees("main", "dana found that it did not happen")
	b.sees(".row", "Tool failed")
	testkit.Equal(t, w.Must(http.StatusOK, "GET /v1/calls/"+run.Field("calls", "id"), w.Admin, "").Field("status"), "tool_error")
}
