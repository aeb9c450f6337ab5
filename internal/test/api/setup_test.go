package api

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

func TestAServerWithoutARunsGuardsLeavesItUntilAnAdminMovesIt(t *testing.T) {
	b := newBank(t)
	w := b.install(t, newWorld(t))
	w.Guards = filepath.Join(w.Dir, "guards.yaml")
	Check(t, os.WriteFile(w.Guards, []byte("guards: [{id: huge, tools: [pay], when: args.amount > 1000, then: deny}]"), 0o600))
	run := w.Start().Must(200, runs, w.App, pay(600))
	w.Stop()

	w.Guards = ""
	path := "POST /v1/runs/" + run.Field("run")
	Contains(t, w.Start().Must(409, approve(run), w.Approver, `{"args": {"amount": 5000}}`).Field("detail"), "guards.yaml", "bridle move")
	w.Must(409, path+"/resume", w.App, "")
	w.Must(403, path+"/move", w.Approver, "")
	Equal(t, w.Must(200, path+"/move", w.Admin, `{"note": "The limit is lifted."}`).Field("reason"), "approval")
	Equal(t, len(b.requestsToPay()), 0)

	Equal(t, w.Must(200, approve(run), w.Approver, `{"wait": true}`).Field("calls", "status"), "executed")
	w.Must(409, path+"/move", w.Admin, "")
	w.Must(404, "POST /v1/runs/run_000000000000/move", w.Admin, "")
}

func TestAServerWithAnotherBackendSendsNothingThatWasApprovedForTheFirst(t *testing.T) {
	test, live := newBank(t), newBank(t)
	w := test.install(t, newWorld(t)).Start()
	open, approved := w.Must(200, runs, w.App, pay(600)), w.Must(200, runs, w.App, pay(700))
	Check(t, approveOffline(t, w, w.Store, approved))

	live.install(t, w).Start()
	Contains(t, w.Must(409, approve(open), w.Approver, "").Field("detail"), "another backend")
	path := "POST /v1/runs/" + approved.Field("run")
	w.Must(409, path+"/resume", w.App, "")
	Equal(t, w.Must(200, runs, w.App, pay(5)).Field("state"), "done")

	w.Must(200, path+"/move", w.Admin, "")
	again := w.Must(200, path+"/resume", w.App, `{"wait": true}`)
	Equal(t, again.Field("reason"), "approval")
	Equal(t, len(live.requestsToPay()), 1)
	Equal(t, w.Must(200, approve(again), w.Approver, `{"wait": true}`).Field("calls", "status"), "executed")
	Equal(t, len(live.requestsToPay()), 2)
	Equal(t, len(test.requestsToPay()), 0)
}
