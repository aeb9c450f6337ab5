package api

import (
	"testing"

	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

func TestTokensAreFetchedRenewedAndNeverRecorded(t *testing.T) {
	b := newGuardedBackend(t)
	w := b.install(t, newWorld(t), `{oauth2: {token_url: "${DESK_URL}/token", client_id: desk, client_secret: client-secret}}`).Start()
	call := func(body string) string { return w.Must(200, deskCalls, w.App, body).Text }

	Contains(t, call(`{"tool": "look", "args": {"id": "1"}}`), `"you":"[redacted credential (token for crm)]"`, b.url)
	Contains(t, call(`{"tool": "look", "args": {"id": "moved"}}`), "redirects are not followed")
	Contains(t, call(`{"tool": "look", "args": {"id": ".."}}`), "nothing was sent")
	Contains(t, call(`{"tool": "find"}`), "[redacted credential")
	Equal(t, b.requests(), "/v1/things/1 minted-1; /v1/things/moved minted-1; /find?a=1&key=query-key Basic YTpwYXNzLXdvcmQ= header-key")

	b.refuse("minted-1")
	Contains(t, call(`{"tool": "note"}`), `"status":"executed"`)
	Equal(t, b.requests(), `/v1/note minted-1 {"a":1}; /v1/note minted-2 {"a":1}`)
	b.refuse("/v1/note")
	Contains(t, call(`{"tool": "note"}`), `"status":"tool_error"`, "401 Unauthorized: unknown token (token for crm)")
	Equal(t, b.requests(), `/v1/note minted-2 {"a":1}; /v1/note minted-3 {"a":1}`)

	b.refuse("minted-4")
	Contains(t, call(`{"tool": "echo", "args": {"a": "b"}}`), `"status":"executed"`)
	Equal(t, b.requests(), "/mcp minted-5 of-minted-4")

	// A write that was refused is in no doubt, though no other token can be had. An approval outlasts that.
	b.refuse("minted-3", "minted-5", "/token")
	Contains(t, call(`{"tool": "echo"}`), `"status":"tool_error"`, "nothing was sent", "the token server answered 401")
	waiting := w.Must(200, deskCalls, w.App, `{"tool": "pay"}`)
	Equal(t, w.Must(200, "POST /v1/approvals/"+waiting.Field("approval")+"/approve", w.Approver, `{"wait": true}`).Field("reason"), "unavailable")
	b.refuse()
	w.Ask("POST /v1/runs/"+waiting.Field("run")+"/resume", w.App, "")
	w.Until("GET /v1/runs/"+waiting.Field("run"), `"executed"`)
	Equal(t, b.requests(), "/v1/pay minted-3 {}; /v1/pay minted-6 {}")
	checkNotStored(t, w, "minted-", "client-secret", "pass-word", "YTpwYXNzLXdvcmQ", "header-key", "query-key")
}
