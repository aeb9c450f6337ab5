package console_test

import (
	"database/sql"
	"encoding/json"
	"errors"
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

// until takes an error for a no, since the page may be loading afresh.
func (b *tab) until(condition string) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(30 * time.Millisecond) {
		holds, err := chromedp.Run(b, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		if holds {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("never true (%v): %s\nThe page says:\n%s", err, condition, b.text("document.body.innerText"))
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
// Like a person, it presses again if the page has just changed and took no notice.
func (b *tab) press(selector, text string) {
	b.t.Helper()
	control := showing(selector, text)
	for range 10 {
		b.until(control + `?.closest('.holding .decides') === null`)
		if b.text(control+`?.closest('.decides') == null`) == "true" {
			b.tap(b.centreOf(control))
			return
		}
		b.text(`(e => (window.pressed = false, e?.addEventListener('click', () => window.pressed = true, {once: true})))(` + control + `)`)
		if b.tap(b.centreOf(control)); b.text("window.pressed") != "false" {
			return
		}
	}
	b.t.Fatalf("%s %q takes no press", selector, text)
}

func (b *tab) centreOf(element string) [2]float64 {
	b.t.Helper()
	return browsertest.Eval[[2]float64](b.Browser, `(e => { e.scrollIntoView({block: 'nearest'}); const r = e.getBoundingClientRect(); `+
		`return [r.x + r.width / 2, r.y + r.height / 2] })(`+element+`)`)
}

func (b *tab) tap(at [2]float64) {
	b.t.Helper()
	b.Do(chromedp.MouseClickXY(at[0], at[1]))
}

// keys types wherever the focus is. \r is Enter.
func (b *tab) keys(keys string) {
	b.t.Helper()
	for _, r := range keys {
		key := input.DispatchKeyEventParams{Type: "keyDown", Key: string(r), Text: string(r)}
		if r == '\r' {
			key.Key, key.WindowsVirtualKeyCode = "Enter", 13
		}
		_, down := chromedp.Call(b, input.DispatchKeyEvent, key)
		key.Type, key.Text = "keyUp", ""
		_, up := chromedp.Call(b, input.DispatchKeyEvent, key)
		testkit.Check(b.t, errors.Join(down, up))
	}
}

// settled waits until the page takes presses.
func (b *tab) settled() {
	b.t.Helper()
	b.until("!document.querySelector('.holding')")
}

// inView fails unless the text can be seen without scrolling, and nothing covers it.
func (b *tab) inView(selector, text string) {
	b.t.Helper()
	b.until(`(e => { const r = e.getBoundingClientRect(); return r.top >= 0 && r.bottom <= innerHeight && ` +
		`e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)) })(` + showing(selector, text) + `)`)
}

// The ways in which a link can be bad.
const (
	hangs = `new Promise(() => {})`
	drops = `Promise.reject(new TypeError('dropped'))`
)

// spoil has the page's requests fare so, if their address holds the text, until it is called again. "" spoils none.
func (b *tab) spoil(address, fate string) {
	b.t.Helper()
	b.text(`(real => window.fetch = (url, init) => ` + quote(address) + ` && url.includes(` + quote(address) + `) ? ` + fate +
		` : real(url, init))(window.realFetch ??= fetch.bind(window))`)
}

func (b *tab) onPhone() { b.Do(chromedp.EmulateViewport(360, 740)) }

// execute changes one of a world's SQLite files behind the server's back.
func execute(t *testing.T, w *servertest.World, file, statement string, args ...any) {
	t.Helper()
	db, err := sql.Open("sqlite", "file:"+filepath.Join(w.Dir, file)+"?_pragma=busy_timeout(10000)")
	testkit.Check(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), statement, args...)
	testkit.Check(t, err)
}

func statusOf(w *servertest.World, run servertest.Answer) string {
	return w.Must(http.StatusOK, "GET /v1/runs/"+run.Field("run"), w.Admin, "").Field("calls", "status")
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
