package console_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

func openRequest(w *servertest.World) string {
	return "POST /v1/approvals/" + w.Until("GET /v1/approvals", "piano").Field("items", "id")
}

func TestAGuestIdentifiesConfirmsWaitsForAManagerAndIsHandedOff(t *testing.T) {
	w := servertest.New(t)
	model := w.Talking("")
	link := w.Start().URL + "/chat/#token=" + w.Guest()
	b := open(t, link)
	b.sees("header", "You are not signed in")

	model.Call("find", `{"name": "ann"}`).Say("Hello, **Ann**.", servertest.Pause, " I can:\n\n- take an order\n- find a person")
	b.types("message", "I am ann\r")
	b.sees("[aria-busy=true] .bubble strong", "Ann")
	model.GoOn()
	b.sees("[aria-busy=false] .bubble li", "find a person")

	model.Call("order", `{"item": "piano"}`).Say("I am sorry.")
	b.types("message", "A piano, please\r")
	b.press(".question button", "Yes")
	b.sees("main", "Waiting for a manager", "Keep this link")
	b.fits("chat-guest-waiting")
	request := openRequest(w)
	testkit.Equal(t, w.Must(http.StatusOK, "GET /v1/approvals", w.Approver, "").Field("items", "principal"), "ann")
	w.Must(http.StatusOK, request+"/reject", w.Approver, `{"note": "Post the item to us first", "tell_user": true, "wait": true}`)
	b.sees(".bubble", "They wrote: “Post the item to us first”")

	second := open(t, link)
	model.Call("hand_off", `{"summary": "Ann wants a piano."}`)
	b.types("message", "A person, please\r")
	b.sees(".handed-off", "A person has this conversation")
	conversation := "POST /v1/conversations/" + w.Must(http.StatusOK, "GET /v1/hand-offs", w.Approver, "").Field("items", "conversation")
	w.Must(http.StatusOK, conversation+"/reply", w.Approver, `{"message": "Dana here. Which piano?"}`)
	b.sees(".staff", "dana · staff Dana here. Which piano?")
	b.types("message", "The black one\r")
	second.sees("main", "Dana here. Which piano? You: The black one")
	b.fits("chat-handed-off")
	testkit.Equal(t, len(model.Requests()), 5)

	w.Must(http.StatusOK, conversation+"/hand-back", w.Approver, "")
	b.until("document.querySelector('.handed-off').hidden")
	model.Say("Anything else?")
	b.types("message", "Thanks\r")
	b.sees(".bubble", "Anything else?")
	testkit.Contains(t, model.Requests()[5], "The black one")
}

func TestTheChatLinksOnlyWhatWasGivenAndKeepsTextOrdinary(t *testing.T) {
	w := servertest.New(t)
	model := w.Talking("")
	b := chatOf(t, w.Start(), "ann")
	const ordinary = "1\ufe0f\u20e3 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f \u200fمرحبا"
	model.Call("account", "{}").Say("# Links\n\nSee [help](https://shop.example/help), https://mine.example/a. Not [this](https://shop.example/help?q=1), " +
		"https://made.example, [that](javascript:x) or ![a picture](https://mine.example/a).\n\n3. `<b>` *and*\n4. " + ordinary + "\n\n```\n<i>code\n```")
	b.types("message", "Is https://mine.example/a right? "+ordinary+"\r")
	b.sees("[aria-busy=false] pre", "<i>code")
	testkit.Equal(t, b.text("[...document.querySelectorAll('main a')].map(a => a.href)"), "https://shop.example/help,https://mine.example/a")
	b.sees(".bubble", "this (https://shop.example/help?q=1)", "a picture (https://mine.example/a)")
	b.sees("li[value='4']", ordinary)
	testkit.Equal(t, b.text("document.querySelectorAll('img, b, i, mark').length"), "0")
	b.fits("chat-markdown")

	long := strings.Repeat("long ", 4200)
	b.types("message", long+"\r")
	b.sees("[role=alert]", "too long")
	testkit.Equal(t, b.text("document.querySelector('textarea').value"), long)

	b.press("button", "New chat")
	b.Do(chromedp.Reload())
	b.sees(".divider[role=status]", "New conversation")
	model.Call("order", `{"item": "pen"}`) // The model then fails.
	b.types("message", "A pen\r")
	b.press(".question button", "Yes")
	b.sees("main", "Done: Order of pen.", "do not ask for that again")
	b.lacks("main", "try again")
	b.fits("chat-failed-after-write")
	testkit.Equal(t, strings.Contains(model.Requests()[2], "mine.example"), false)
}

// front stands before a server, and can be down, or take the chat's token for expired.
type front struct {
	*httptest.Server
	isDown, hasExpired atomic.Bool
	// opened is closed once a chat has begun to load its turns.
	opened chan struct{}
}

func frontOf(t *testing.T, w *servertest.World, token string) *front {
	target, err := url.Parse(w.URL)
	testkit.Check(t, err)
	f, proxy := &front{opened: make(chan struct{})}, httputil.NewSingleHostReverseProxy(target)
	noteOpened := sync.OnceFunc(func() { close(f.opened) })
	f.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/runs" {
			noteOpened()
		}
		switch {
		case f.isDown.Load():
			w.WriteHeader(http.StatusBadGateway)
		case f.hasExpired.Load() && r.Header.Get("Authorization") == "Bearer "+token:
			w.WriteHeader(http.StatusUnauthorized)
		default:
			proxy.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(f.Close)
	return f
}

func TestTheChatOutlastsAnOutageAndItsToken(t *testing.T) {
	w := servertest.New(t)
	w.Talking("").Call("order", `{"item": "piano"}`).Say("It is on its way.")
	token := w.Start().Guest()
	f := frontOf(t, w, token)
	b := open(t, f.URL+"/chat/#token="+token, http.StatusBadGateway, http.StatusUnauthorized)
	b.types("message", "A piano\r")
	b.press(".question button", "Yes")
	b.sees("a", "Keep this link")
	kept := b.text(showing("a", "Keep this link") + ".href")

	const lookNow = "dispatchEvent(new Event('online'))"
	f.isDown.Store(true)
	b.text(lookNow)
	b.sees("[role=alert]", "unavailable just now")
	f.isDown.Store(false)
	b.text(lookNow)
	b.until("!document.querySelector('.foot [role=alert]').textContent")

	f.hasExpired.Store(true)
	b.text(lookNow)
	b.sees("[role=alert]", "This chat link has expired")
	later := open(t, kept)
	later.sees("main", "Waiting for a manager", "Order of piano")
	later.fits("chat-outcome")
	w.Must(http.StatusOK, openRequest(w)+"/approve", w.Approver, `{"wait": true}`)
	for _, page := range []*tab{b, later} {
		page.sees(".receipt .good", "Done: Order of piano.")
		page.lacks("main", "on its way")
	}
	b.Do(chromedp.Reload())
	b.sees(".outcomes", "Done: Order of piano.", "This chat link has expired")
}

func TestOnlyAListedOriginCanFrameTheChatAndNoneTheConsole(t *testing.T) {
	w := servertest.New(t)
	var link atomic.Value
	site := httptest.NewServer(http.HandlerFunc(func(page http.ResponseWriter, _ *http.Request) {
		page.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(page, `<iframe src="%s"></iframe>`, link.Load())
	}))
	t.Cleanup(site.Close)
	w.Server.Origins = []string{site.URL}
	f := frontOf(t, w.Start(), "")
	link.Store(f.URL + "/chat/#token=" + w.Guest())
	policy := func(path string) string {
		return w.Must(http.StatusOK, "GET "+path, "", "").Header.Get("Content-Security-Policy")
	}
	testkit.Equal(t, strings.HasSuffix(policy("/chat/"), "frame-ancestors "+site.URL), true)
	testkit.Equal(t, strings.HasSuffix(policy("/console/"), "frame-ancestors 'none'"), true)
	b := open(t, site.URL)
	select {
	case <-f.opened:
	case <-b.Done():
		t.Error("the chat never opened in its frame")
	}
}

func TestTheChatLearnsWhatCameOfACancelledRunsWrite(t *testing.T) {
	w := servertest.New(t)
	w.Talking("  pay: {description: Pay., tier: write, command: ['false'], rules: [{id: ok, then: allow}]}\n").Call("pay", "{}")
	run := ask(w.Start(), "ann", "Pay")
	w.Must(http.StatusOK, "POST /v1/runs/"+run.Field("run")+"/cancel", w.Approver, "")
	b := chatOf(t, w, "ann")
	b.sees(".receipt", "Unknown whether it happened")
	w.Must(http.StatusOK, "POST /v1/calls/"+run.Field("calls", "id")+"/resolve", w.Approver, `{"happened": true, "wait": true}`)
	b.sees(".receipt .good", "Done: Pay")
}
