package console_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/bridle/bridle/internal/test/browsertest"
	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestMain(m *testing.M) { browsertest.Share(m) }

// tab is a browser that fails the test if a page logs anything: an exception, a failed request or a breach of the CSP.
type tab struct {
	browsertest.Browser
	t *testing.T
}

// open lets pass the refusals that the test provokes, since a browser logs those too.
func open(t *testing.T, url string, refusals ...int) *tab {
	t.Helper()
	b := &tab{browsertest.Start(t), t}
	var mu sync.Mutex
	var logged []string
	messages := chromedp.Console(b)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			if !slices.ContainsFunc(refusals, func(status int) bool { return strings.Contains(message.Text, fmt.Sprint("status of ", status)) }) {
				mu.Lock()
				logged = append(logged, fmt.Sprint(message))
				mu.Unlock()
			}
		}
	}()
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		if len(logged) > 0 {
			t.Errorf("the page logged:\n%s", strings.Join(logged, "\n"))
		}
	})
	b.Do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(url))
	return b
}

func signedIn(t *testing.T, w *servertest.World, key string, refusals ...int) *tab {
	t.Helper()
	b := open(t, w.URL+"/#key="+key, refusals...)
	b.sees("h1", "Inbox")
	return b
}

func chatOf(t *testing.T, w *servertest.World, principal string, refusals ...int) *tab {
	t.Helper()
	link := w.Must(http.StatusOK, "POST /v1/tokens", w.App, `{"agent":"refunds","principal":`+quote(principal)+`}`).Field("chat_url")
	b := open(t, link, refusals...)
	b.sees("header", "Signed in as")
	return b
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // Any string can be written.
	return string(quoted)
}

// ask has the agent take a message, until its run ends or blocks.
func ask(w *servertest.World, principal, message string) servertest.Answer {
	return w.Must(http.StatusOK, "POST /v1/agents/refunds/runs", w.App, `{"wait":true,"principal":`+quote(principal)+`,"message":`+quote(message)+`}`)
}

// worldOf serves another agent file and script in place of the example's.
func worldOf(t *testing.T, agent, script string) *servertest.World {
	t.Helper()
	w := servertest.New(t)
	testkit.Check(t, os.WriteFile(filepath.Join(w.Dir, "agent.yaml"), []byte("version: 1\nname: refunds\nmodel: script/script.yaml"+agent), 0o600))
	testkit.Check(t, os.WriteFile(filepath.Join(w.Dir, "script.yaml"), []byte(script), 0o600))
	return w.Start()
}

func (b *tab) text(expression string) string {
	b.t.Helper()
	return browsertest.Eval[string](b.Browser, "String("+expression+")")
}

func (b *tab) until(condition string) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); b.text("Boolean("+condition+")") != "true"; time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("never true: %s\nThe page says:\n%s", condition, b.text("document.body.innerText"))
		}
	}
}

// showing finds the first visible element that holds the text.
func showing(selector, text string) string {
	return `[...document.querySelectorAll(` + quote(selector) + `)].find(e => e.checkVisibility({visibilityProperty: true}) && ` +
		`e.innerText.replace(/\s+/g, ' ').includes(` + quote(text) + `))`
}

func (b *tab) sees(selector string, texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.until(showing(selector, text))
	}
}

func (b *tab) lacks(selector, text string) {
	b.t.Helper()
	if b.text("Boolean("+showing(selector, text)+")") == "true" {
		b.t.Errorf("%s shows %q", selector, text)
	}
}

// press clicks with the mouse, so a control that is covered or off the page fails.
func (b *tab) press(selector, text string) {
	b.t.Helper()
	b.sees(selector, text)
	at := browsertest.Eval[[2]float64](b.Browser, `(e => { e.scrollIntoView({block: 'nearest'}); const r = e.getBoundingClientRect(); `+
		`return [r.x + r.width / 2, r.y + r.height / 2] })(`+showing(selector, text)+`)`)
	b.Do(chromedp.MouseClickXY(at[0], at[1]))
}

// types replaces what a field holds. A final \r is Enter.
func (b *tab) types(name, keys string) {
	b.t.Helper()
	b.sees("[name="+name+"]", "")
	b.text(`(e => (e.focus(), e.select()))(` + showing("[name="+name+"]", "") + `)`)
	text, enter := strings.CutSuffix(keys, "\r")
	_, err := chromedp.Call(b, input.InsertText, input.InsertTextParams{Text: text})
	if testkit.Check(b.t, err); enter { // chromedp's own Enter would type a line break even if the page prevented it.
		_, err = chromedp.Call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Text: "\r", WindowsVirtualKeyCode: 13})
		testkit.Check(b.t, err)
	}
}

func (b *tab) visit(address string) {
	b.t.Helper()
	b.text("location.hash = " + quote(address))
}

// fits checks a page in each look, and leaves it at a desktop's width.
func (b *tab) fits(page string) {
	b.t.Helper()
	b.EachLook(page, func(look string) {
		const wide = `[...document.querySelectorAll('html, .view, .master, .detail, .thread')].filter(e => e.scrollWidth > e.clientWidth + 1)`
		if found := b.text(wide + `.map(e => e.className || e.tagName)`); found != "" {
			b.t.Errorf("%s on a %s scrolls sideways in %s", page, look, found)
		}
	})
	const nameless = `[...document.querySelectorAll('a, button, input, select, textarea')].filter(e => e.checkVisibility() && ` +
		`!(e.textContent.trim() || e.ariaLabel || e.labels?.length)).map(e => e.outerHTML)`
	if found := b.text(nameless); found != "" {
		b.t.Errorf("%s has controls with no name: %s", page, found)
	}
	b.Do(chromedp.EmulateViewport(1280, 800))
}
