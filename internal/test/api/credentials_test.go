package api

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

const deskRuns = "POST /v1/agents/desk/runs"

func turnWithToken(principal, message, conversation, token string) string {
	return fmt.Sprintf(`{"principal": %q, "message": %q, "conversation": %q, "credentials": {"crm": %q}, "wait": true}`, principal, message, conversation, token)
}

func TestACallersTokenIsKeptForTheirRunAlone(t *testing.T) {
	for name, world := range map[string]func(*testing.T) *servertest.World{
		"SQLite":     func(t *testing.T) *servertest.World { return servertest.New(t) },
		"PostgreSQL": func(t *testing.T) *servertest.World { return servertest.NewOn(t, Postgres(t)) },
	} {
		t.Run(name, func(t *testing.T) {
			b := newGuardedBackend(t)
			w := b.install(t, world(t), "caller").Start()
			ann := w.Must(200, deskRuns, w.App, turnWithToken("ann", "pay", "", "Bearer anns-token"))
			w.Must(200, deskRuns, w.App, turnWithToken("bob", "hello", "", "bobs-token"))
			w.Must(422, deskRuns, w.App, turnWithToken("bob", "hello", ann.Field("conversation"), "bobs-token"))
			w.Must(403, approve(ann), w.Approver, `{"credentials": {"crm": "danas-token"}}`)
			w.Must(403, "POST /v1/runs/"+ann.Field("run")+"/resume", w.Approver, `{"credentials": {"crm": "danas-token"}}`)
			w.Must(403, approve(ann), w.App, `{"principal": "bob", "credentials": {"crm": "bobs-token"}}`)
			Contains(t, w.Must(200, deskCalls, w.App, `{"tool": "look", "args": {"id": "1"}, "principal": "ann"}`).Field("error"),
				"nothing was sent: crm takes its caller's own token")
			w.Stop()

			done := w.Start().Must(200, approve(ann), w.Approver, `{"wait": true}`)
			Contains(t, done.Text, `"you":"[redacted credential (token for crm)]"`)
			Equal(t, b.requests(), "/v1/pay anns-token {}")
			kept, err := w.Store.Tokens(t.Context(), ann.Field("run"))
			Check(t, err)
			Equal(t, len(kept), 0)
			checkNotStored(t, w, "anns-token", "bobs-token")
		})
	}
}

func TestALaterRequestRenewsACallersToken(t *testing.T) {
	b := newGuardedBackend(t)
	w := b.install(t, newWorld(t), "caller").Start()
	b.refuse("old-token")
	for name, renew := range map[string]func(run servertest.Answer){
		"resume": func(run servertest.Answer) {
			w.Ask("POST /v1/runs/"+run.Field("run")+"/resume", w.App, `{"credentials": {"crm": "new-token"}}`)
		},
		"message": func(run servertest.Answer) {
			w.Must(200, deskRuns, w.App, turnWithToken("ann", "hello", run.Field("conversation"), "new-token"))
		},
	} {
		run := w.Must(200, deskRuns, w.App, turnWithToken("ann", "pay", "", "old-token"))
		blocked := w.Must(200, approve(run), w.Approver, `{"wait": true}`)
		Contains(t, name+blocked.Field("detail"), "token for crm was refused", "The approval stands")
		renew(run)
		w.Until("GET /v1/runs/"+run.Field("run"), `"state":"done"`)
		Equal(t, strings.Count(b.requests(), "new-token"), 1)
	}

	asked := w.Must(200, deskRuns, w.App, turnWithToken("ann", "send", "", "first-token"))
	w.Must(200, deskRuns, w.App, turnWithToken("ann", "yes", asked.Field("conversation"), "second-token"))
	asked = w.Must(200, deskRuns, w.App, turnWithToken("ann", "send", "", "first-token"), "Idempotency-Key", "1")
	w.Must(200, deskRuns, w.App, turnWithToken("ann", "send", "", "second-token"), "Idempotency-Key", "1")
	w.Must(200, approve(asked), w.App, `{"principal": "ann", "wait": true}`)
	asked = w.Must(200, deskRuns, w.App, turnWithToken("ann", "send", "", "first-token"))
	w.Must(200, approve(asked), w.App, `{"principal": "ann", "credentials": {"crm": "second-token"}, "wait": true}`)
	Equal(t, b.requests()+"; ", strings.Repeat("/v1/things/me first-token; /v1/things/me second-token; /v1/send second-token {}; ", 3))
	checkNotStored(t, w, "-token")
}

func TestACallersTokenDoesNotFollowARunThatIsMoved(t *testing.T) {
	first, second := newGuardedBackend(t), newGuardedBackend(t)
	w := first.install(t, newWorld(t), "caller").Start()
	run := w.Must(200, deskRuns, w.App, turnWithToken("ann", "pay", "", "anns-token"))
	w.Stop()
	second.install(t, w, "caller").Start().Must(409, approve(run), w.Approver, "")
	w.Must(200, "POST /v1/runs/"+run.Field("run")+"/move", w.Admin, "")
	Contains(t, w.Must(200, approve(run), w.Approver, `{"wait": true}`).Field("detail"), "none was given")
	Equal(t, second.requests(), "")
}

func TestCallersShareNoSessionAndCannotChangeWhatRulesRead(t *testing.T) {
	b := newGuardedBackend(t)
	w := b.install(t, newWorld(t), "caller").Start()
	for _, token := range []string{"anns-token", "bobs-token", "anns-token"} {
		Equal(t, w.Must(200, deskCalls, w.App, `{"tool": "echo", "credentials": {"tracker": "`+token+`"}}`).Field("status"), "executed")
	}
	Contains(t, w.Must(200, deskCalls, w.App, `{"tool": "echo", "credentials": {"crm": "anns-token"}}`).Field("error"), "tracker takes its caller's")
	Equal(t, b.requests(), "/mcp anns-token of-anns-token; /mcp bobs-token of-bobs-token; /mcp anns-token of-anns-token")
	Equal(t, len(b.sessions), 2)

	look := func(token string) string {
		return `{"tool": "look", "args": {"id": "1"}, "credentials": {"crm": "` + token + `"}}`
	}
	Contains(t, w.Must(200, deskCalls, w.App, look("flagged")).Field("error"), "in the name of a field")
	Contains(t, w.Must(200, deskCalls, w.App, look("anns-token")).Text, `"flagged":true`)
	for _, token := range []string{"", "sesame open", `sesame\r\nX: 1`, "sesameé", strings.Repeat("sesame", 3000)} {
		Equal(t, strings.Contains(w.Must(422, deskCalls, w.App, look(token)).Text, "sesame"), false)
	}
	for _, body := range []string{`{"credentials": {"crm": "sesame"}}`, `{"tool": "look", "credentials": "sesame"}`,
		`{"tool": "look", "credential": {"crm": "sesame"}}`, `{"tool": "look", "credentials": {"crm": "sesame"}`} {
		refusal := w.Ask(deskCalls, w.App, body)
		Equal(t, refusal.Status/100 == 4 && !strings.Contains(refusal.Text, "sesame"), true)
	}
	w.Must(200, deskCalls, w.App, `{"tool": "look", "credentials": null}`)
	Contains(t, w.Must(422, deskCalls, w.App, `{"tool": "look", "credentials": {"keyed": "anns-token"}}`).Text, "auth: caller")
}

func TestTheGatewayTakesTokensInAHeader(t *testing.T) {
	b := newGuardedBackend(t)
	w := b.install(t, newWorld(t), "caller").Start()
	ask := func(status int, header string) string {
		return w.Must(status, "POST /mcp/desk", w.App, `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "look", "arguments": {"id": "1"}}}`,
			"Content-Type", "application/json", "Accept", "application/json, text/event-stream", "Bridle-Credentials", header).Text
	}
	Contains(t, ask(200, "tracker=other-token, crm=anns-token=="), "token for crm")
	Contains(t, ask(200, ""), "none was given")
	Equal(t, strings.Contains(ask(400, "anns-token=="), "anns-token"), false)
	Equal(t, b.requests(), "/v1/things/1 anns-token==")
	checkNotStored(t, w, "anns-token")
}

func TestACheckUsesTheCallersTokenOnlyForTheCallAsItWasProposed(t *testing.T) {
	b := newGuardedBackend(t)
	w := b.install(t, newWorld(t), "caller").Start()
	check := "POST /v1/approvals/" + w.Must(200, deskCalls, w.App, `{"tool": "file", "credentials": {"crm": "anns-token"}}`).Field("approval") + "/check"
	Equal(t, w.Must(200, check, w.Approver, `{}`).Field("effect"), "runs")
	Equal(t, w.Must(200, check, w.Approver, `{"args": {}}`).Field("effect"), "unknown")
	Equal(t, b.requests(), "/v1/things/me anns-token; /v1/things/me anns-token")
}
