package console_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

// stopUpdates leaves a chat as it is, like one in a tab that the browser has put to sleep.
const stopUpdates = `((real) => window.fetch = (url, init) => init.method === 'GET' ? new Promise(() => {}) : real(url, init))(fetch)`

func TestTheChatAsksAndTakesAnAnswerByButtonKeyOrMessage(t *testing.T) {
	w := servertest.New(t).Asking("").Start()
	b := chatOf(t, w, "ann")
	b.types("message", "order pen and ink\r")
	b.sees(".question", "Please confirm: Order of pen. Please confirm: Order of ink.")
	b.lacks("main", "Waiting for")
	b.Do(chromedp.Reload())
	b.sees(".question", "Order of ink")
	b.fits("chat-question")
	b.press(".question button", "Yes")
	b.sees(".receipt .good", "Done: Order of pen.", "Done: Order of ink.")

	b.types("message", "order <b>cup</b>\r")
	b.sees(".question", "Order of <b>cup</b>")
	b.text(showing(".question button", "No") + ".focus()")
	testkit.Contains(t, b.text("document.getElementById(document.activeElement.getAttribute('aria-describedby')).innerText"), "cup")
	_, err := chromedp.Call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Text: "\r", WindowsVirtualKeyCode: 13})
	testkit.Check(t, err)
	b.sees(".bubble", "Not done: Order of <b>cup</b>. You said no. All done!")
	b.lacks(".receipt", "cup")
	testkit.Equal(t, b.text("document.activeElement.name + document.querySelectorAll('b').length"), "message0")

	b.types("message", "order hat\r")
	b.sees(".question", "hat")
	b.types("message", "Yes please\r")
	b.sees(".receipt", "Done: Order of hat.")
}

func TestAStalePageConfirmsNoLaterQuestion(t *testing.T) {
	w := servertest.New(t).Asking("").Start()
	run := ask(w, "ann", "order first")
	stale := chatOf(t, w, "ann", http.StatusConflict)
	stale.sees(".question", "Order of first")
	stale.text(stopUpdates)
	fresh := chatOf(t, w, "ann")
	fresh.press(".question button", "Yes")
	fresh.sees(".question", "Order of second")

	stale.press(".question button", "Yes")
	stale.sees("[role=alert]", "had already closed")
	stale.types("message", "yes\r")
	fresh.sees(".receipt", "Done: Order of first.", "Not done: Order of second. It was not confirmed.")

	staff := signedIn(t, w, w.Approver)
	staff.visit("#/runs/" + run.Field("run"))
	staff.sees(".detail", "The question was given out at", "The user ann confirmed this at", "The user ann did not confirm this", "Withdrawn")
	staff.lacks(".detail", "approved")
}

func TestAnApproverReadsWhatTheUserSaidAndTheUserWithdraws(t *testing.T) {
	w := servertest.New(t).Asking("language: pl\n").Start()
	request := ask(w, "ann", "order piano").Field("approvals", "id")
	staff := signedIn(t, w, w.Admin)
	staff.sees("main", "All clear")
	staff.visit("#/approvals/" + request)
	staff.sees(".detail", "Waits for the user", "Only the user may answer")
	staff.lacks(".detail button", "")

	ann := open(t, w.URL+"/chat/#token="+w.Token("ann"))
	ann.sees("main", "Zalogowano jako ann", "Proszę potwierdzić: Order of piano.")
	testkit.Equal(t, ann.text("document.documentElement.lang"), "pl")
	ann.press(".question button", "Tak")
	ann.sees("main", "Czeka na decyzję kierownika")
	staff.sees(".detail-head", "Confirmed by the user")
	staff.press("a", "Open the new request")
	staff.sees("button", "Approve")
	staff.sees("h2", "Order of piano")
	ann.types("message", "Jednak nie chcę pianina\r")
	staff.sees(".detail", "The user has written since Jednak nie chcę pianina")
	staff.onPhone()
	staff.inView(".brief p", "The user has written since")
	staff.fits("approval-said-since")

	ann.press("button", "Wycofaj")
	ann.sees(".receipt .bad", "Nie wykonano: Order of piano.")
	staff.sees(".detail-head", "Cancelled")
	staff.lacks("button", "Approve")
}

func TestTheConsoleSaysThatANameWasOnlyClaimed(t *testing.T) {
	w := servertest.New(t).Asking("").Start()
	const claim = `"principal": {"id": "ann", "verified": false}, "wait": true}`
	run := w.Must(http.StatusOK, "POST /v1/agents/refunds/runs", w.App, `{"message": "order pen", `+claim)
	b := signedIn(t, w, w.Approver)
	b.visit("#/runs/" + run.Field("run"))
	b.sees(".detail-head", "for ann (name only claimed)", "Waits for the user")
	b.sees(".row", "Waits for the user")
	b.lacks("a", "Review the request")
	w.Must(http.StatusOK, "POST /v1/approvals/"+run.Field("approvals", "id")+"/reject", w.App, "{"+claim)
	b.sees(".detail", "The user ann (name only claimed) declined this", "Declined by the user")
}
