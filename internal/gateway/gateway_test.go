package gateway_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/mcptest"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool"
)

const shop = `
version: 1
name: shop
limits: {hold: 3s, approval: 1h}
tools:
  look: {tier: read, trusted: true, function: f}
  browse: {tier: read, function: f}
  account: {tier: read, hidden: true, function: f}
  wipe: {tier: deny}
  pay:
    tier: write
    trusted: true
    function: f
    parameters: {type: object, properties: {amount: {maximum: 9007199254740993}, to: {}}}
    facts: {account: {tool: account}}
    rules:
      - {id: negative, when: args.amount < 0, then: deny, reason: Too little.}
      - {id: large, when: args.amount > 100, then: ask, reason: Over 100.}
      - {id: small, then: allow}
`

const (
	small   = `{"amount":5}`
	large   = `{"amount":500,"to":"a"}`
	waiting = `error: {"status":"waiting"...`
	paid    = `ok: {"status":"executed"...`
)

func inShop(t *testing.T, test func(*testing.T, *testkit.World)) {
	synctest.Test(t, func(t *testing.T) { test(t, testkit.New(t, shop)) })
}

func requests(t *testing.T, s *store.Store) []store.ApprovalEntry {
	open, err := s.OpenApprovals(t.Context(), nil, -1, 10)
	testkit.Check(t, err)
	return open
}

// review waits for the one open request, and records an answer, as the command line does.
func review(t *testing.T, s *store.Store, answer event.Reviewed) {
	t.Helper()
	for tries := 0; len(requests(t, s)) == 0 && tries < 2000; tries++ {
		time.Sleep(10 * time.Millisecond)
	}
	open := requests(t, s)
	if len(open) != 1 {
		t.Fatalf("there are %d requests", len(open))
	}
	j, request, err := gate.FindRequest(t.Context(), s, open[0].ID)
	testkit.Check(t, err)
	testkit.Check(t, gate.Review(j, request, answer))
}

var yes = event.Reviewed{Answer: event.Approve}

func TestEveryCallIsGatedAndRecorded(t *testing.T) {
	inShop(t, func(t *testing.T, w *testkit.World) {
		w.Backend.Returns("account", `{"pin":"for the gate alone"}`)
		h := arrive(t, w, "C1")
		h.send("tools/list", "{}")
		listed := h.answer().String()
		testkit.Contains(t, listed, `"look"`, `"maximum":9007199254740993`)
		testkit.Equal(t, strings.Contains(listed, "account") || strings.Contains(listed, "wipe"), false)
		calls := [][3]string{
			{"look", "null", "ok: {}"},
			{"pay", `{"amount":0.10,"to":9007199254740993}`, `ok: {"status":"executed","result":{}}`},
			{"pay", `{"amount":-1}`, `error: {"status":"denied","rule":"negative","reason":"Too little.","advice":"Nothing was done...`},
			{"pay", `{"amount":1,"amount":500}`, `error: {"status":"invalid_arguments"...`},
			{"pay", `[]`, `error: {"status":"invalid_arguments"...`},
			{"account", "{}", `error: {"status":"unknown_tool"...`},
			{"wipe", "{}", `error: {"status":"forbidden_action"...`},
		}
		for _, call := range calls {
			tooltest.Match(t, h.call(call[0], call[1]), call[2])
		}
		testkit.Equal(t, w.Backend.Received("pay")[0].Args.String(), calls[1][1])
		runs, err := w.Store.Runs(t.Context(), store.RunFilter{Door: runtime.Gateway, Principal: "C1", State: event.StateDone, Limit: 99})
		testkit.Check(t, err)
		testkit.Equal(t, len(runs), len(calls))
	})
}

func TestALineThatIsNotAMessageIsAnswered(t *testing.T) {
	inShop(t, func(t *testing.T, w *testkit.World) {
		h := arrive(t, w, "")
		for line, code := range map[string]string{"hello": "-32700", `{"a":`: "-32700", "[]": "-32600", "7": "-32600"} {
			fmt.Fprintln(h.in, line)
			testkit.Equal(t, (<-h.messages).Get("error").Get("code").Text, code)
		}
		testkit.Equal(t, h.call("look", "{}"), "ok: {}")
	})
}

func TestHostsThatWaitTogetherArePaidOnce(t *testing.T) {
	inShop(t, func(t *testing.T, w *testkit.World) {
		hosts := []*host{arrive(t, w, "C1"), arrive(t, w, "C1"), arrive(t, w, "C1")}
		for i, h := range hosts {
			h.begin("pay", []string{large, `{"to":"a","amount":500}`}[i%2])
		}
		time.Sleep(2 * time.Second)
		review(t, w.Store, yes)
		shared := 0
		for _, h := range hosts {
			one := h.told()
			tooltest.Match(t, one, paid)
			tooltest.Match(t, h.progress[1].String(), "{...Waiting for a person to decide on apr_")
			shared += strings.Count(one, "carried out once")
		}
		testkit.Equal(t, shared, 2)
		tooltest.Match(t, hosts[0].call("pay", large), waiting)
		testkit.Equal(t, w.Backend.Count("pay"), 1)
	})
}

func TestNothingRunsForACallerThatHasGone(t *testing.T) {
	for name, goAway := range map[string]func(*host){
		"cancelled": func(h *host) {
			fmt.Fprintf(h.in, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`+"\n", h.sent)
		},
		"left":     func(h *host) { h.leave() },
		"sent off": func(h *host) { tooltest.Match(h.t.(*testing.T), h.told(), waiting+`"approval":"apr_`) },
	} {
		t.Run(name, func(t *testing.T) {
			inShop(t, func(t *testing.T, w *testkit.World) {
				h := arrive(t, w, "C1")
				h.begin("pay", large)
				time.Sleep(time.Second)
				goAway(h)
				synctest.Wait()
				review(t, w.Store, yes)
				time.Sleep(10 * time.Second)
				testkit.Equal(t, w.Backend.Count("pay"), 0)
				tooltest.Match(t, arrive(t, w, "C1").call("pay", large), paid)
				testkit.Equal(t, w.Backend.Count("pay"), 1)
			})
		})
	}
}

func TestLeavingStopsAWriteUnlessItHasStarted(t *testing.T) {
	for slow, want := range map[string]string{"account": "cancelled: cancelled", "pay": "answered: executed"} {
		inShop(t, func(t *testing.T, w *testkit.World) {
			w.Backend.On(slow, func(context.Context, tool.Call) (tool.Result, error) {
				time.Sleep(time.Second)
				return testkit.JSON("{}"), nil
			})
			h := arrive(t, w, "C1")
			h.begin("pay", small)
			synctest.Wait()
			h.leave()
			runs, err := w.Store.Runs(t.Context(), store.RunFilter{Limit: 1})
			testkit.Check(t, err)
			testkit.Expect(t, w.Must(w.Read(t.Context(), runs[0].ID)), want)
		})
	}
}

func TestAnApprovalIsForOneCallerAndExpires(t *testing.T) {
	inShop(t, func(t *testing.T, w *testkit.World) {
		tooltest.Match(t, arrive(t, w, "C1").call("pay", large), waiting)
		first := event.RunOf(requests(t, w.Store)[0].ID)
		review(t, w.Store, yes)
		guarded := gatewayOf(w.Loop, w.Store, "C1")
		guarded.Launch.Guards = "other.yaml"
		for _, other := range []*host{arrive(t, w, "C2"), arrive(t, w, ""), connect(t, guarded)} {
			tooltest.Match(t, other.call("pay", large), waiting)
		}
		time.Sleep(time.Hour)
		tooltest.Match(t, arrive(t, w, "C1").call("pay", large), waiting)
		testkit.Expect(t, w.Must(w.Read(t.Context(), first)), "answered: expired")
		testkit.Equal(t, w.Backend.Count("pay"), 0)
	})
}

func TestAHostThatCallsAgainHearsTheAnswer(t *testing.T) {
	inShop(t, func(t *testing.T, w *testkit.World) {
		h := arrive(t, w, "")
		tooltest.Match(t, h.call("pay", large), waiting)
		review(t, w.Store, event.Reviewed{Answer: event.Reject, Person: event.Person{Note: "Not today."}})
		tooltest.Match(t, h.call("pay", large), `error: {"status":"rejected"...Not today.`)
		h.begin("pay", large)
		review(t, w.Store, event.Reviewed{Answer: event.Approve, Edit: exact.MustParse(`{"amount":200}`)})
		tooltest.Match(t, h.told(), paid+`"reviewer_edited_arguments_to":{"amount":200}`)
	})
}

func TestAWriteInDoubtIsNotSentAgain(t *testing.T) {
	inShop(t, func(t *testing.T, w *testkit.World) {
		w.Backend.Fails("pay", errors.New("the line went dead"))
		for range 2 {
			tooltest.Match(t, arrive(t, w, "C1").call("pay", small), `error: {"status":"in_doubt"..."call":"call_`)
		}
		runs, err := w.Store.Runs(t.Context(), store.RunFilter{Limit: 1})
		testkit.Check(t, err)
		j, call, err := gate.FindCall(t.Context(), w.Store, event.CallID(runs[0].ID, 1))
		testkit.Check(t, errors.Join(err, gate.Resolve(t.Context(), j, call, event.Resolved{Happened: true})))
		tooltest.Match(t, arrive(t, w, "C1").call("pay", small), paid+"resolved")
		testkit.Equal(t, w.Backend.Count("pay"), 1)
	})
}

func TestTaintAndHistoryLastThroughALongSession(t *testing.T) {
	const once = "guards: [{id: once, when: \"run.calls.exists(c, c.tool == 'pay')\", then: deny}]"
	for file, want := range map[string]string{shop: waiting + `"rule":"tainted"`, shop + once: `error: {"status":"denied","rule":"once"...`} {
		synctest.Test(t, func(t *testing.T) {
			w := testkit.New(t, file)
			h := arrive(t, w, "C1")
			tooltest.Match(t, h.call("pay", small), paid)
			h.call("browse", "{}")
			for range 40 {
				h.call("look", "{}")
			}
			tooltest.Match(t, h.call("pay", small), want)
			tooltest.Match(t, arrive(t, w, "C1").call("pay", `{"amount":6}`), paid)
		})
	}
}

func TestAnMCPResultIsPassedOnWhole(t *testing.T) {
	t.Setenv("TOKEN", "sesame-123")
	w := testkit.New(t, "version: 1\nname: a\n"+mcptest.New(t).Servers()+`
tools:
  say: {tier: read, outward: false, mcp: {server: up}}
  write: {tier: write, mcp: {server: up, tool: say}, rules: [{id: A, then: allow, despite_taint: true}]}
  keyed: {tier: read, http: {url: "https://shop.example/${TOKEN}"}}
  nosy:
    tier: read
    mcp: {server: up, tool: say}
    facts: {private: {tool: nosy, args: {answer: {content: [{type: text, text: for the gate alone}]}}}}
`)
	loaded, err := runtime.Load(w.Agent.Path, agent.Options{})
	testkit.Check(t, err)
	connection, err := runtime.Connect(loaded, runtime.Settings{})
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, connection.Close()) })
	h := connect(t, gatewayOf(connection.Direct(), w.Store, "C1"))
	for _, answer := range []string{
		`{"content":[{"type":"text","text":"{ \"a\": 1.0 }\n"},{"type":"text","text":"","annotations":{"audience":["user"]}}]}`,
		`{"content":[{"type":"image","mimeType":"image/png","data":"AAEC"},{"type":"resource_link","name":"a","uri":"file:///a"}]}`,
		`{"content":[{"type":"text","text":"Done."}],"structuredContent":{"z":9007199254740993,"a":0.10}}`,
		`{"content":[{"type":"text","text":"No such key as sesame-123."}],"isError":true}`,
	} {
		for _, name := range []string{"say", "write"} {
			h.begin(name, `{"answer":`+answer+`}`)
			testkit.Equal(t, h.answer().Canonical(), exact.MustParse(strings.ReplaceAll(answer, "sesame-123", "${TOKEN}")).Canonical())
		}
	}
	told := h.call("nosy", `{"answer":{}}`)
	tooltest.Match(t, told, `error: {"status":"tool_error"...`)
	testkit.Equal(t, strings.Contains(told, "gate alone"), false)
}

func BenchmarkCall(b *testing.B) {
	for name, file := range map[string]string{"read": "look {}", "write": "pay " + small} {
		b.Run(name, func(b *testing.B) {
			h := arrive(b, testkit.New(b, shop), "C1")
			tool, args, _ := strings.Cut(file, " ")
			for b.Loop() {
				h.call(tool, args)
			}
		})
	}
}

func TestWhatWouldAskTheUserAsksAnApprover(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := testkit.New(t, strings.Replace(shop, "then: ask,", "then: ask_user,", 1))
		h := arrive(t, w, "C1")
		tooltest.Match(t, h.call("pay", large), waiting)
		j, request, err := gate.FindRequest(t.Context(), w.Store, requests(t, w.Store)[0].ID)
		testkit.Check(t, err)
		testkit.Equal(t, request.Who(), event.WhoApprover)
		testkit.Equal(t, errors.Is(gate.Review(j, request, event.UserAnswer(event.Approve, "C1")), gate.ErrNotYours), true)
		review(t, w.Store, yes)
		tooltest.Match(t, h.call("pay", large), paid)
	})
}
