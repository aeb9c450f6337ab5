package api

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/reporting/replay"
	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

func changeShop(t *testing.T, w *servertest.World, statement string) {
	t.Helper()
	db, err := sql.Open("sqlite", "file:"+filepath.Join(w.Dir, "shop.db")+"?_pragma=busy_timeout(10000)")
	Check(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), statement)
	Check(t, err)
}

func TestAnApprovalCoversOnlyWhatItsCheckShowed(t *testing.T) {
	w := servertest.New(t).Start()
	run := w.Must(200, runs, w.App, refund(15))
	request := "POST /v1/approvals/" + run.Field("approvals", "id")
	changeShop(t, w, "INSERT INTO orders VALUES ('ORD-2000', 'C015', 'toys', 40, 1, 'unopened', 'delivered', FALSE)")
	before, err := w.Store.LastSeq(t.Context())
	Check(t, err)
	const edit = `{"args": {"order_id": "ORD-2000"}, "wait": true, "shown": "`
	check := func() servertest.Answer {
		return w.Must(200, request+"/check", w.Approver, `{"args": {"order_id": "ORD-2000"}}`)
	}
	first := check()
	Equal(t, first.Field("effect")+" "+first.Field("says"), "runs Refund of 40 USD for order ORD-2000")
	Equal(t, w.Must(200, request+"/check", w.Approver, `{"args": {"order_id": "ORD-1001"}}`).Field("rule"), "R8")
	w.Must(422, request+"/check", w.Approver, `{"args": {}}`)
	w.Must(403, request+"/check", w.App, "")
	w.Must(412, request+"/approve", w.Approver, `{"shown": "`+first.Field("shown")+`"}`)
	changeShop(t, w, "UPDATE orders SET amount = 41 WHERE order_id = 'ORD-2000'")
	w.Must(412, request+"/approve", w.Approver, edit+first.Field("shown")+`"}`)
	after, err := w.Store.LastSeq(t.Context())
	Check(t, err)
	Equal(t, after, before)

	// The facts change again while the approved edit waits behind a stop. No rule asks about 42, yet nobody has seen it.
	w.Must(200, "POST /v1/agents/refunds/pause", w.Admin, "")
	paused := check()
	Equal(t, paused.Field("paused"), "true")
	w.Must(200, request+"/approve", w.Approver, edit+paused.Field("shown")+`"}`)
	changeShop(t, w, "UPDATE orders SET amount = 42 WHERE order_id = 'ORD-2000'")
	w.Must(200, "POST /v1/agents/refunds/unpause", w.Admin, "")
	again := w.Until(getRun(run), "stale_approval")
	Equal(t, again.Field("approvals", "args", "amount"), "42")

	changeShop(t, w, "UPDATE orders SET amount = 700 WHERE order_id = 'ORD-2000'")
	request = "POST /v1/approvals/" + again.Field("approvals", "id")
	shown := w.Must(200, request+"/check", w.Approver, "").Field("shown")
	paid := w.Must(200, request+"/approve", w.Approver, `{"wait": true, "shown": "`+shown+`"}`)
	Equal(t, paid.Field("calls", "result", "amount"), "700")
	w.Must(409, request+"/check", w.Approver, "")

	Check(t, w.Store.Snapshot(t.Context(), func(source ledger.Source) error {
		report, err := replay.Run(t.Context(), source, replay.Options{})
		Equal(t, [3]int{report.Decisions, len(report.Changed), len(report.Unknown)}, [3]int{3, 0, 0})
		return err
	}))
}

func TestOnePersonCannotCarryAnotherOnesApprovalOverToNewFacts(t *testing.T) {
	w := servertest.New(t).Edit("reason: Refunds over $500", "people: 2\n        reason: Refunds over $500").Start()
	request := "POST /v1/approvals/" + w.Must(200, runs, w.App, refund(15)).Field("approvals", "id")
	approve := func(key string) servertest.Answer {
		check := w.Must(200, request+"/check", key, "")
		Equal(t, check.Field("effect"), "needs_others")
		return w.Must(200, request+"/approve", key, `{"wait": true, "shown": "`+check.Field("shown")+`"}`)
	}
	approve(w.Approver)
	Equal(t, w.Must(200, request+"/check", w.Admin, "").Field("effect"), "runs")
	changeShop(t, w, "UPDATE orders SET amount = 900 WHERE order_id = 'ORD-1015'")
	run := approve(w.Admin)
	Equal(t, run.Field("calls", "status")+" "+run.Field("approvals", "args", "amount"), "waiting 900")
}

func TestAnEditThatCouldNotBeCheckedAsksAgain(t *testing.T) {
	w := servertest.New(t).Start()
	run := w.Must(200, runs, w.App, refund(15))
	request := "POST /v1/approvals/" + run.Field("approvals", "id")
	changeShop(t, w, "INSERT INTO orders VALUES ('ORD-2000', 'C015', 'toys', 40, 1, 'unopened', 'delivered', FALSE); ALTER TABLE orders RENAME TO away")
	w.Must(200, "POST /v1/agents/refunds/pause", w.Admin, "")
	check := w.Must(200, request+"/check", w.Approver, `{"args": {"order_id": "ORD-2000"}}`)
	Equal(t, check.Field("effect"), "unknown")
	w.Must(200, request+"/approve", w.Approver, `{"args": {"order_id": "ORD-2000"}, "wait": true, "shown": "`+check.Field("shown")+`"}`)
	changeShop(t, w, "ALTER TABLE away RENAME TO orders")
	w.Must(200, "POST /v1/agents/refunds/unpause", w.Admin, "")
	Equal(t, w.Until(getRun(run), "stale_approval").Field("approvals", "says"), "Refund of 40 USD for order ORD-2000")
}

func TestAToolsStopOutlastsItsAgents(t *testing.T) {
	w := servertest.New(t).Start()
	w.Must(200, "POST /v1/agents/refunds/pause", w.Admin, `{"tool": "issue_refund"}`)
	w.Must(200, "POST /v1/agents/refunds/pause", w.Admin, "")
	for _, step := range [][2]string{{"", "true"}, {`{"keep_tools": true}`, "true"}, {"", "false"}} {
		Equal(t, w.Must(200, "POST /v1/agents/refunds/unpause", w.Admin, step[0]).Field("tools", "paused"), step[1])
	}
}
