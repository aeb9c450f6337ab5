package gate_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

// shop ends inside its tools, so that a test can add a tool or a section.
const shop = `
version: 1
name: shop
tools:
  get_order: {tier: read, trusted: true, function: f}
  read_review: {tier: read, function: f}
  wipe: {tier: deny}
  refund:
    tier: write
    trusted: true
    function: f
    parameters: {type: object, properties: {order: {type: string}}, required: [order]}
    facts:
      order: {tool: get_order, args: {order: "{{ args.order }}"}}
    rules:
      - {id: large, when: order.amount > 500, then: ask, reason: Over 500.}
      - {id: closed, when: has(order.closed), then: deny, violation: true}
      - {id: fine, then: allow, set: {amount: "{{ order.amount }}"}}
`

var errLost = errors.New("connection reset")

// inShop runs a test on a clock of its own. An order's amount is its id, unless the test says otherwise.
func inShop(t *testing.T, file string, test func(*testing.T, *testkit.World)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		w := testkit.New(t, file)
		w.Backend.On("get_order", func(_ context.Context, call tool.Call) (tool.Result, error) {
			return testkit.JSON(`{"amount":` + call.Args.Get("order").Text + `}`), nil
		})
		test(t, w)
	})
}

// refundWith gives the refund tool another setting.
func refundWith(setting string) string { return shop + "    " + setting + "\n" }

func refund(order string) model.Call { return testkit.Call("refund", `{"order":"`+order+`"}`) }

// slowly makes a tool take that long.
func slowly(w *testkit.World, name string, d time.Duration, result string) {
	w.Backend.On(name, func(context.Context, tool.Call) (tool.Result, error) {
		time.Sleep(d)
		return testkit.JSON(result), nil
	})
}

// startIn starts a run of one call in another process, and returns a function that waits for it.
func startIn(t *testing.T, p *testkit.Process, principal string, call model.Call) func() (*fold.Run, error) {
	turn := testkit.Turn(principal, "")
	turn.Call = &call
	var group sync.WaitGroup
	var run *fold.Run
	var err error
	group.Go(func() { run, err = p.Start(t.Context(), turn) })
	return func() (*fold.Run, error) {
		group.Wait()
		return run, err
	}
}

func latestRun(t *testing.T, w *testkit.World) string {
	entries, err := w.Store.Runs(t.Context(), store.RunFilter{Limit: 1})
	testkit.Check(t, err)
	return entries[0].ID
}

func TestRefusedCallsReachNoToolAndTheModelIsTold(t *testing.T) {
	inShop(t, shop+"  secret: {tier: read, hidden: true, function: f}\n", func(t *testing.T, w *testkit.World) {
		run := w.Propose("ann", testkit.Call("nope", "{}"), testkit.Call("secret", "{}"), testkit.Call("wipe", "{}"),
			testkit.Call("refund", `{"order":"5","amount":9}`))
		testkit.Expect(t, run, "answered: unknown_tool unknown_tool forbidden_action invalid_arguments")
		testkit.Equal(t, w.Backend.Count("secret")+w.Backend.Count("wipe")+w.Backend.Count("refund"), 0)
		testkit.Contains(t, w.Model.Heard(), "invalid_arguments", "Nothing was done")
		testkit.Equal(t, len(w.Model.Last().Tools), 3)
	})
}

func TestReadsOfAStepRunSideBySide(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		slowly(w, "read_review", time.Second, "{}")
		began := time.Now()
		run := w.Propose("ann", testkit.Call("read_review", `{"n":1}`), testkit.Call("read_review", `{"n":2}`))
		testkit.Expect(t, run, "answered: executed executed")
		testkit.Equal(t, time.Since(began), time.Second)
	})
}

func TestALargeResultFailsAReadAndIsCutForAWrite(t *testing.T) {
	inShop(t, shop+"limits: {result_bytes: 40}", func(t *testing.T, w *testkit.World) {
		w.Backend.Returns("read_review", `"`+strings.Repeat("x", 41)+`"`)
		w.Backend.Returns("refund", `"`+strings.Repeat("x", 41)+`"`)
		run := w.Propose("ann", testkit.Call("read_review", "{}"), refund("5"))
		testkit.Expect(t, run, "answered: tool_error executed")
		testkit.Equal(t, run.Calls[1].Result().Text, strings.Repeat("x", 40))
	})
}

func TestASecretReachesNeitherTheLedgerNorTheModel(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		w.Backend.Returns("read_review", `{"`+testkit.Secret+`": ["key `+testkit.Secret+`"]}`)
		w.Backend.On("refund", func(context.Context, tool.Call) (tool.Result, error) { panic(testkit.Secret) })
		w.Propose("ann", testkit.Call("read_review", "{}"))
		testkit.Equal(t, w.Model.Heard(), `{"[redacted credential ${SECRET}]":["key [redacted credential ${SECRET}]"]}`)
		testkit.Expect(t, w.Propose("ann", refund("5")), "in_doubt: in_doubt")
		w.Backend.Fails("get_order", errors.New("401 for "+testkit.Secret))
		testkit.Expect(t, w.Propose("bob", refund("5")), "answered: denied/fact:order")
		var export strings.Builder
		testkit.Check(t, w.Store.Snapshot(t.Context(), func(source ledger.Source) error { return ledger.Export(&export, source) }))
		testkit.Equal(t, strings.Count(export.String(), testkit.Secret), 0)
		testkit.Equal(t, strings.Count(export.String(), "${SECRET}"), 4)
	})
}

func TestAPreviewRunsNothingAndTakesNoQuota(t *testing.T) {
	inShop(t, shop+"  try: {tier: read, preview: refund}\nquotas: [{id: once, max: 1, then: deny}]", func(t *testing.T, w *testkit.World) {
		try := testkit.Call("try", `{"order":"5"}`)
		run := w.Propose("ann", try, refund("5"), try)
		testkit.Expect(t, run, "answered: executed executed executed")
		testkit.Equal(t, run.Calls[0].Result().Get("args").String(), `{"order":"5","amount":5}`)
		testkit.Equal(t, run.Calls[2].Result().Get("rule").Text, "once")
		testkit.Equal(t, w.Backend.Count("refund"), 1)
	})
}
