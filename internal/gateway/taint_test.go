package gateway_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/gateway"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/test/tooltest"
)

const (
	mailShop = shop + "  mail: {tier: write, function: f}"
	tainted  = waiting + `"rule":"tainted"`
)

// server is one process of a cluster. It answers a call by C1.
func server(t *testing.T, w *testkit.World) func(tool, args string) string {
	p, web := w.Spawn(store.Options{}), &gateway.Web{}
	return func(tool, args string) string {
		r, answer := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", strings.NewReader(callOf(tool, args))), httptest.NewRecorder()
		r.Header = http.Header{mcpHeaders[0]: {mcpHeaders[1]}, mcpHeaders[2]: {mcpHeaders[3]}}
		post, err := gateway.ReadPost(r, "key")
		testkit.Check(t, err)
		web.Serve(answer, r, post, gatewayOf(p.Loop, p.Store, "C1"))
		return lastTold(answer.Body.String())
	}
}

// fillConversation makes calls with large results until the gateway begins a new conversation.
func fillConversation(t *testing.T, w *testkit.World, call func(tool, args string) string) {
	w.Backend.Returns("look", `"`+strings.Repeat("x", 200<<10)+`"`)
	for calls := 1; ; calls++ {
		call("look", "{}")
		latest, err := w.Store.Runs(t.Context(), store.RunFilter{Limit: 1})
		testkit.Check(t, err)
		if calls > 1 && latest[0].Turn == 1 {
			return
		}
		if calls > 100 {
			t.Fatal("the conversation grows without a bound")
		}
	}
}

func TestTaintReachesAnotherServerAtTheEndOfAConversation(t *testing.T) {
	inShop(t, func(t *testing.T, w *testkit.World) {
		one, other := server(t, w), server(t, w)
		other("browse", "{}")
		fillConversation(t, w, one)
		tooltest.Match(t, other("pay", small), tainted)
	})
}

func TestAResultThatWasLongAwaitedTaintsEveryServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := testkit.New(t, mailShop)
		one := server(t, w)
		tooltest.Match(t, one("mail", "{}"), waiting)
		fillConversation(t, w, one)
		review(t, w.Store, yes)
		tooltest.Match(t, one("mail", "{}"), paid)
		tooltest.Match(t, server(t, w)("pay", small), tainted)
	})
}

func TestTaintIsKeptForTheNextServer(t *testing.T) {
	for name, before := range map[string]func(*testing.T, *testkit.World){
		"a result in a conversation that is long past": func(t *testing.T, w *testkit.World) {
			tooltest.Match(t, arrive(t, w, "C1").call("mail", "{}"), waiting)
			review(t, w.Store, yes)
			lookOften(arrive(t, w, "C1").call)
			tooltest.Match(t, server(t, w)("mail", "{}"), paid)
		},
		"a day of asking after one request": func(t *testing.T, w *testkit.World) {
			w.Reload(strings.Replace(mailShop, "approval: 1h", "approval: 72h", 1))
			one := server(t, w)
			one("browse", "{}")
			for range 3 {
				tooltest.Match(t, one("pay", large), waiting)
				time.Sleep(20 * time.Hour)
			}
		},
		"the same principal is busy on stdio": func(t *testing.T, w *testkit.World) {
			server(t, w)("browse", "{}")
			lookOften(arrive(t, w, "C1").call)
		},
		"the conversation is erased": func(t *testing.T, w *testkit.World) {
			server(t, w)("browse", "{}")
			_, err := w.Store.Forget(t.Context(), "C1", event.Person{By: "dana"})
			testkit.Check(t, err)
		},
		"only the ledger knows": func(t *testing.T, w *testkit.World) { arrive(t, w, "C1").call("browse", "{}") },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				w := testkit.New(t, mailShop)
				before(t, w)
				tooltest.Match(t, server(t, w)("pay", small), tainted)
			})
		})
	}
}

func lookOften(call func(tool, args string) string) {
	for range 70 {
		call("look", "{}")
	}
}

func TestADayOfSilenceClearsTaintOnEveryServer(t *testing.T) {
	inShop(t, func(t *testing.T, w *testkit.World) {
		one, other := server(t, w), server(t, w)
		one("browse", "{}")
		time.Sleep(25 * time.Hour)
		tooltest.Match(t, other("pay", small), paid)
		tooltest.Match(t, one("pay", small), paid)
	})
}

func TestServersThatTakeAFirstCallAtOnceShareItsHistory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := testkit.New(t, shop+"guards: [{id: once, when: \"run.calls.exists(c, c.tool == 'pay')\", then: deny}]")
		var group sync.WaitGroup
		calls := []func(tool, args string) string{server(t, w), server(t, w), server(t, w), server(t, w)}
		for _, call := range calls {
			group.Go(func() { call("look", "{}") })
		}
		group.Wait()
		runs, err := w.Spawn(store.Options{}).Store.Runs(t.Context(), store.RunFilter{Limit: len(calls)})
		testkit.Check(t, err)
		testkit.Equal(t, len(runs), len(calls))
		for _, run := range runs {
			testkit.Equal(t, run.Conversation, runs[0].Conversation)
		}
	})
}
