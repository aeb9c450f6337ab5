package api

import (
	"slices"
	"strings"
	"testing"

	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

const isDone = `"state":"done"`

func TestTheServerSendsAnIdempotentWriteAgainUntilItIsSettled(t *testing.T) {
	b := newBank(t)
	w := b.install(t, newWorld(t))
	webhooks := hearWebhooks(t, w)
	b.willAnswer("/pay", 500, 4) // The first driver sends it three times.
	run := w.Start().Must(200, runs, w.App, pay(5))

	done := w.Until(getRun(run), isDone)
	Equal(t, done.Field("calls", "status"), "executed")
	Equal(t, slices.Equal(b.requestsToPay(), slices.Repeat([]string{done.Field("calls", "id")}, 5)), true)
	Equal(t, webhooks(), "call.in_doubt, run.ended done")
}

func TestTheServerCarriesOutAnApprovalWhenTheFaultHasPassed(t *testing.T) {
	b := newBank(t)
	w := b.install(t, newWorld(t))
	webhooks := hearWebhooks(t, w)
	run := w.Start().Must(200, runs, w.App, pay(600))
	b.willAnswer("/account", 503, 1)
	b.willAnswer("/pay", 429, 1)
	w.Must(200, approve(run), w.Approver, `{"wait": true}`)

	done := w.Until(getRun(run), isDone)
	Equal(t, done.Field("calls", "status")+" "+done.Field("calls", "decided_by"), "executed dana")
	Equal(t, len(b.requestsToPay()), 2)
	Equal(t, webhooks(), "approval.opened, run.ended done")
}

func TestAnApprovalOutlastsAPause(t *testing.T) {
	b := newBank(t)
	w := b.install(t, newWorld(t)).Start()
	run := w.Must(200, runs, w.App, pay(600))
	w.Must(200, "POST /v1/agents/refunds/pause", w.Approver, "")
	w.Must(200, approve(run), w.Approver, `{"wait": true}`)
	Contains(t, w.Until(getRun(run), `"reason":"unavailable"`).Field("actions"), "Approved, and not carried out yet")
	Equal(t, len(b.requestsToPay()), 0)

	w.Must(200, "POST /v1/agents/refunds/unpause", w.Admin, "")
	Equal(t, w.Until(getRun(run), isDone).Field("calls", "status"), "executed")
}

func TestTheServerGoesOnAfterAModelOutage(t *testing.T) {
	b := newBank(t)
	w := b.install(t, newWorld(t))
	webhooks := hearWebhooks(t, w)
	b.willAnswer("5", 503, 2)
	run := w.Start().Must(200, runs, w.App, pay(5))

	Equal(t, w.Until(getRun(run), isDone).Field("calls", "status"), "executed")
	Equal(t, len(b.requestsToPay()), 1)
	Equal(t, webhooks(), "run.ended failed, run.ended done")
}

func TestTheServerLeavesAFailedTurnThatALaterMessageOvertook(t *testing.T) {
	b := newBank(t)
	w := b.install(t, newWorld(t)).Start()
	b.willAnswer("5", 503, 1000)
	first := w.Must(200, runs, w.App, pay(5))
	w.Must(200, runs, w.App, strings.Replace(pay(6), "{", `{"conversation": "`+first.Field("conversation")+`", `, 1))
	w.Until(getRun(first), `"state":"failed"`)
	b.willAnswer("5", 503, 0)

	b.willAnswer("7", 503, 2) // This fails later, so the first would be taken up before it is done.
	w.Until(getRun(w.Must(200, runs, w.App, pay(7))), isDone)
	Equal(t, w.Must(200, getRun(first), w.App, "").Field("reason"), "model_error")
	Equal(t, len(b.requestsToPay()), 2)
}
