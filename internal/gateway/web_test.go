package gateway_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/mcptest"
	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/test/tooltest"
)

const route = "POST /mcp/desk"

var mcpHeaders = []string{"Content-Type", "application/json", "Accept", "application/json, text/event-stream"}

func desk(t *testing.T, hold string) *servertest.World {
	w := servertest.New(t)
	testkit.Check(t, os.Mkdir(filepath.Join(w.Dir, "notes"), 0o700))
	testkit.Check(t, os.WriteFile(filepath.Join(w.Dir, "agent.yaml"), []byte(`
version: 1
name: desk
workspace: notes
limits: {hold: `+hold+`}
tools:
  list: {tier: read, builtin: list_files}
  save: {tier: write, builtin: create_note, bind: {filename: "{{ principal.id }}"}, rules: [{id: A, when: args.content == 'a', then: allow}]}
`), 0o600))
	return w
}

func callOf(tool, args string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s,"_meta":{"progressToken":1}}}`, tool, args)
}

func lastTold(stream string) string {
	_, message, _ := strings.Cut(stream[max(0, strings.LastIndex(stream, "data: ")):], "data: ")
	value, _ := exact.Parse(message)
	return toldBy(value.Get("result"))
}

func post(w *servertest.World, credential, tool, args string) string {
	return lastTold(w.Must(http.StatusOK, route, credential, callOf(tool, args), mcpHeaders...).Text)
}

func token(w *servertest.World, principal string) string {
	return w.Must(http.StatusOK, "POST /v1/tokens", w.App, `{"agent":"desk","principal":"`+principal+`"}`).Field("token")
}

func TestTheCredentialGivesThePrincipal(t *testing.T) {
	w := desk(t, "50ms")
	w.Server.CustomerRate = 1
	w.Start()
	customer, call := token(w, "C1"), callOf("list", "{}")
	tooltest.Match(t, post(w, w.App, "save", `{"content":"a"}`), paid+`"saved":"shop"`)
	tooltest.Match(t, post(w, customer, "save", `{"content":"a"}`), paid+`"saved":"C1"`)
	w.Must(http.StatusTooManyRequests, route, customer, call, mcpHeaders...)
	w.Must(http.StatusUnauthorized, route, "", call, mcpHeaders...)
	w.Must(http.StatusForbidden, route, w.Approver, call, mcpHeaders...)
	w.Must(http.StatusForbidden, "POST /mcp/other", customer, call, mcpHeaders...)
	w.Must(http.StatusNotFound, "POST /mcp/other", w.App, call, mcpHeaders...)
	w.Must(http.StatusForbidden, route, w.App, call, append(mcpHeaders, "Origin", "https://other.example")...)
	w.Must(http.StatusRequestEntityTooLarge, route, w.App, strings.Repeat(" ", 1<<20)+call, mcpHeaders...)
	w.Must(http.StatusBadRequest, route, w.App, "{", mcpHeaders...)
	w.Must(http.StatusBadRequest, route, customer, call+" x", mcpHeaders...) // or it would not count against the rate
	w.Must(http.StatusMethodNotAllowed, "GET /mcp/desk", w.App, "")
}

func TestTaintOutlastsSessionsTokensAndRestarts(t *testing.T) {
	w := desk(t, "50ms").Start()
	post(w, token(w, "C1"), "list", "{}")
	for range 100 { // The conversation that was tainted is then long past.
		post(w, token(w, "C1"), "save", `{}`)
	}
	w.Stop()
	w.Start()
	tooltest.Match(t, post(w, token(w, "C1"), "save", `{"content":"a"}`), waiting+`"rule":"tainted"`)
	tooltest.Match(t, post(w, token(w, "C2"), "save", `{"content":"a"}`), paid)
}

func TestAHeldRequestEndsWithItsCaller(t *testing.T) {
	const cancel = `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`
	inSession := func(id string) []string { return append(mcpHeaders, "Mcp-Session-Id", id) }
	for name, test := range map[string]struct {
		act   func(*servertest.World, io.Closer)
		stays bool
	}{
		"cancelled":   {act: func(w *servertest.World, _ io.Closer) { w.Ask(route, w.App, cancel, inSession("s")...) }},
		"session end": {act: func(w *servertest.World, _ io.Closer) { w.Ask("DELETE /mcp/desk", w.App, "", inSession("s")...) }},
		"restart": {act: func(w *servertest.World, _ io.Closer) {
			w.Stop()
			w.Start()
		}},
		"hung up": {act: func(_ *servertest.World, stream io.Closer) {
			stream.Close()
			time.Sleep(time.Second) // The server has no way to say that it has noticed.
		}},
		"somebody else's cancellation": {stays: true, act: func(w *servertest.World, _ io.Closer) {
			w.Ask(route, w.App, cancel, inSession("other")...)
			w.Ask(route, token(w, "C1"), cancel, inSession("s")...)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := desk(t, "1m").Start()
			response := w.Open(route, w.App, callOf("save", `{"content":"b"}`), inSession("s")...)
			defer response.Body.Close()
			stream := bufio.NewReader(response.Body)
			_, err := stream.ReadString('}')
			testkit.Check(t, err)
			if test.act(w, response.Body); test.stays {
				review(t, w.Store, yes)
				rest, _ := io.ReadAll(stream)
				tooltest.Match(t, lastTold(string(rest)), paid)
				return
			}
			_, _ = io.ReadAll(stream) // It ends one way or another.
			w.Must(http.StatusOK, "POST /v1/approvals/"+requests(t, w.Store)[0].ID+"/approve", w.Approver, `{"wait":true}`)
			time.Sleep(300 * time.Millisecond)
			done, err := w.Store.Runs(t.Context(), store.RunFilter{State: "done", Limit: 1})
			testkit.Check(t, err)
			testkit.Equal(t, len(done), 0)
			tooltest.Match(t, post(w, w.App, "save", `{"content":"b"}`), paid)
		})
	}
}

func TestCallsCountAgainstTheMostRuns(t *testing.T) {
	w := desk(t, "1m")
	w.Scheduler.MaxRuns = 1
	w.Start()
	call := callOf("list", "{}")
	w.Must(http.StatusTooManyRequests, route, w.App, "["+call+","+strings.Replace(call, `"id":1`, `"id":2`, 1)+"]", mcpHeaders...)
	held := w.Open(route, w.App, callOf("save", `{"content":"b"}`), mcpHeaders...)
	defer held.Body.Close()
	testkit.Equal(t, held.StatusCode, http.StatusOK)
	w.Must(http.StatusTooManyRequests, route, token(w, "C1"), call, mcpHeaders...)
	w.Must(http.StatusTooManyRequests, "POST /v1/agents/desk/calls", w.App, `{"tool":"list","args":{}}`)
	w.Must(http.StatusOK, route, w.App, `{"jsonrpc":"2.0","id":2,"method":"tools/list"}`, mcpHeaders...)
	w.Must(http.StatusAccepted, route, w.App, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`, mcpHeaders...)
	_, _ = io.ReadAll(held.Body) // It ends one way or another.
	tooltest.Match(t, post(w, w.App, "list", "{}"), "ok: ...")
}

func TestASlowReadDoesNotOutlastTheDrain(t *testing.T) {
	up, w := mcptest.New(t), desk(t, "1m")
	w.Server.Drain = 50 * time.Millisecond
	w.Edit("tools:\n", up.Servers()+"tools:\n  hang: {tier: read, timeout: 1h, mcp: {server: up}}\n").Start()
	go func() {
		for up.Get("calls") == "" && t.Context().Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
		w.Stop()
	}()
	w.Ask(route, w.App, callOf("hang", "{}"), mcpHeaders...)
	w.Stop()
	runs, err := w.Store.Runs(t.Context(), store.RunFilter{State: event.StateCancelled, Limit: 2})
	testkit.Check(t, err)
	testkit.Equal(t, len(runs), 1)
}
