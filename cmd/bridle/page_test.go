//go:build unix

package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/bridle/bridle/internal/test/browsertest"
)

// markup has no double quote, so that it reads the same inside JSON.
const markup = `</dd></title><script>document.title='ran'</script><img src=/leak onerror=alert(1)><a href=//x>`

func TestThePageShowsHostileTextAsText(t *testing.T) {
	t.Parallel()
	browser, d := browsertest.Start(t), newDesk(t)
	d.write("script.yaml", `
- {user: &all '^(?P<all>.*)$', thought: <all>, call: <all>, args: {text: <all>}}
- {user: *all, call: echo, args: {text: <all>}}
- {user: *all, say: <all>}`)
	d.write("agent.yaml", `
version: 1
name: mirror
model: script/script.yaml
tools:
  echo:
    tier: write
    command: [cat]
    parameters: {type: object, properties: {text: {type: string}}}
    rules: [{id: "<b>R1", then: ask, outcome: "{{ args.text }}", reason: "{{ args.text }}"}]`)
	blocked := d.run(3, "run", ".", markup+" pay \u202e001$ "+strings.Repeat("W", 120), "--as", markup)
	d.run(0, "approve", firstID("apr", blocked), "--by", "dana "+markup, "--note", markup)
	page := d.run(0, "show", firstID("run", blocked), "--html")

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" && r.URL.Path != "/favicon.ico" {
			t.Errorf("the page fetched %s", r.URL)
		}
		_, _ = io.WriteString(w, page)
	}))
	t.Cleanup(server.Close)
	browser.Do(chromedp.Navigate(server.URL))

	if made := browsertest.Eval[int](browser, `document.querySelectorAll('script, img, a, b').length`); made > 0 {
		t.Errorf("the text made %d elements", made)
	}
	for _, label := range []string{"Message", "Answer", "Thought", "Action", "Rule", "Person", "Observation"} {
		d.holds(browsertest.Eval[string](browser,
			`[...document.querySelectorAll('dt')].findLast(dt => dt.textContent == '`+label+`').nextElementSibling.innerText`), markup)
	}
	if text := browsertest.Eval[string](browser, `document.body.innerText`); strings.Contains(text, "\u202e") {
		t.Error("a character that reverses text is not made visible")
	}
	browser.EachLook("trajectory", func(look string) {
		if browsertest.Eval[bool](browser, `document.documentElement.scrollWidth > innerWidth`) {
			t.Errorf("the page scrolls sideways on a %s", look)
		}
		if dark := browsertest.Eval[string](browser, `getComputedStyle(document.body).color`) == "rgb(255, 255, 255)"; dark != strings.HasSuffix(look, "dark") {
			t.Errorf("the page does not follow the colour scheme on a %s", look)
		}
	})
}
