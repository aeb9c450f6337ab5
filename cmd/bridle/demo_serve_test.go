//go:build unix

package main

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheDemoServesBothLinksAndLeavesNothing(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.env = append(d.env, "TMPDIR="+d.dir)
	d.holds(d.run(2, "demo", "--listen", "127.0.0.1:0"), "pass --serve too")
	p := d.start("demo", "--serve", "--listen", "127.0.0.1:0")
	p.await("/console/#key=")
	p.await("\n")
	for _, link := range []struct{ pattern, route, want string }{
		{`(\S+)/chat/#token=(\S+)`, "/v1/session", `"principal":"C015"`},
		{`(\S+)/console/#key=(\S+)`, "/v1/runs", "I have refunded $89.99"},
	} {
		parts := regexp.MustCompile(link.pattern).FindStringSubmatch(p.output())
		d.holds(d.askDemo(http.MethodGet, parts[1]+link.route, parts[2], ""), link.want)
	}
	d.must(p.Process.Signal(os.Interrupt))
	p.ends(0)
	if left, err := os.ReadDir(d.dir); err != nil || len(left) > 0 {
		t.Errorf("the demo left %v (%v)", left, err)
	}
}

func TestTheChatDemoStreamsToAGuestAndHandsOff(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	p := d.start("demo", "--chat", "--listen", "127.0.0.1:0")
	p.await("/console/#key=")
	p.await("\n")
	links := regexp.MustCompile(`(?s)(\S+)/chat/#token=(\S+).*#key=(\S+)`).FindStringSubmatch(p.output())
	say := func(message string) string {
		return d.askDemo(http.MethodPost, links[1]+"/v1/agents/bakery/ag-ui", links[2],
			`{"threadId": "t", "runId": "r", "messages": [{"id": "`+message+`", "role": "user", "content": "`+message+`"}]}`)
	}
	if events := say("When do you open?"); strings.Count(events, "TEXT_MESSAGE_CONTENT") < 2 {
		t.Errorf("the answer came whole:\n%s", events)
	}
	d.holds(say("A loaf"), "What is your email address?")
	d.holds(say("I am ann@example.com. A loaf"), "Order of one loaf")
	d.holds(say("yes"), "Your order is number")
	say("I want a person")
	d.holds(d.askDemo(http.MethodGet, links[1]+"/v1/hand-offs", links[3], ""), "They wrote: I want a person")
	d.must(p.Process.Signal(os.Interrupt))
	p.ends(0)
}

func (d *desk) askDemo(method, url, credential, body string) string {
	request, err := http.NewRequestWithContext(d.Context(), method, url, strings.NewReader(body))
	d.must(err)
	request.Header.Set("Authorization", "Bearer "+credential)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	d.must(err)
	answer, err := io.ReadAll(response.Body)
	d.must(err)
	d.must(response.Body.Close())
	return string(answer)
}
