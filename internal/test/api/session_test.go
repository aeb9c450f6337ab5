package api

import (
	"encoding/base64"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

// signIn returns the headers with which the console would go on.
func signIn(w *servertest.World, key string, headers ...string) []string {
	cookie, _, _ := strings.Cut(w.Must(204, "POST /v1/session", key, "", headers...).Header.Get("Set-Cookie"), ";")
	return []string{"Cookie", cookie, "X-Bridle-Console", "1"}
}

func TestSignOutEndsTheSessionOnEveryServer(t *testing.T) {
	location := filepath.Join(t.TempDir(), "ledger.db")
	w, other := servertest.NewOn(t, location).Start(), servertest.NewOn(t, location).Start()
	run := w.Must(200, runs, w.App, refund(15))
	session, elsewhere := signIn(w, w.Approver), signIn(w, w.Approver)
	copied := signIn(other, "", session...)
	stream := other.Open("GET /v1/events", "", "", session...)
	defer stream.Body.Close()
	Equal(t, stream.StatusCode, 200)

	w.Must(204, "DELETE /v1/session", "", "", session...)
	for _, server := range []*servertest.World{w, other} {
		server.Must(401, approve(run), "", "", session...)
		server.Must(401, approve(run), "", "", copied...)
		server.Must(401, approve(run), strings.TrimPrefix(session[1], "bridle_session="), "")
	}
	_, err := io.ReadAll(stream.Body)
	Check(t, err)
	other.Must(200, "GET /v1/approvals", "", "", elsewhere...)
}

func TestACookieThatIsReplacedOrClearedIsEnded(t *testing.T) {
	w := servertest.New(t).Start()
	first := signIn(w, w.Approver)
	second := signIn(w, w.Admin, first...)
	w.Must(401, "GET /v1/session", "", "", first...)
	w.Must(200, "GET /v1/session", "", "", second...)
	w.Must(204, "DELETE /v1/session", w.Admin, "", second...)
	w.Must(401, "GET /v1/session", "", "", second...)
}

func TestAPersonsSessionsCanBeEndedForThem(t *testing.T) {
	w := servertest.New(t).Start()
	laptop, phone, colleague := signIn(w, w.Approver), signIn(w, w.Approver), signIn(w, w.Admin)
	ended, err := auth.SignOutPerson(t.Context(), w.Store, "Dana")
	Check(t, err)
	Equal(t, ended, 2)
	w.Must(401, "GET /v1/session", "", "", laptop...)
	w.Must(401, "GET /v1/session", "", "", phone...)
	w.Must(200, "GET /v1/session", "", "", colleague...)
}

func TestARestoreEndsEverySession(t *testing.T) {
	w := servertest.New(t).Start()
	session := signIn(w, w.Approver)
	_, err := w.Store.DeclareRestored(event.Person{By: "dana"})
	Check(t, err)
	w.Must(401, "GET /v1/session", "", "", session...)
}

func TestNeitherAStoredIdNorASealedTokenIsASession(t *testing.T) {
	w := servertest.New(t).Start()
	signIn(w, w.Admin)
	sessions, err := w.Store.Sessions(t.Context())
	Check(t, err)
	w.Must(401, "GET /v1/session", sessions[0].ID, "")
	sealed, _, err := auth.Mint(w.Store, auth.Caller{Role: auth.Admin, Name: "root"}, time.Hour)
	Check(t, err)
	w.Must(401, "GET /v1/session", sealed, "")
}

func TestACustomerCannotReadTheirAttributesInTheToken(t *testing.T) {
	w := servertest.New(t).Start()
	token := w.Must(200, "POST /v1/tokens", w.App, `{"agent": "refunds", "principal": {"id": "C001", "risk": 97.50}}`).Field("token")
	encoded, _, _ := strings.Cut(strings.TrimPrefix(token, "bt_"), ".")
	claims, err := base64.RawURLEncoding.DecodeString(encoded)
	Check(t, err)
	Contains(t, string(claims), "C001")
	Equal(t, strings.Contains(string(claims), `"risk"`), false)
	caller, err := auth.Identify(t.Context(), w.Store, token)
	Check(t, err)
	Equal(t, caller.Principal.Attributes.String(), `{"risk":97.50}`)
}

func TestSessionsAndTokensExpire(t *testing.T) {
	now := time.Now()
	s, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "db"), store.Options{Create: true, Now: func() time.Time { return now }})
	Check(t, err)
	defer s.Close()
	session, expires, err := auth.SignIn(s, auth.Caller{Role: auth.Approver, Name: "dana"})
	Check(t, err)
	token, _, err := auth.Mint(s, auth.Caller{Role: auth.Customer, Agent: "shop"}, time.Hour)
	Check(t, err)
	for _, credential := range []string{session, token} {
		_, err = auth.Identify(t.Context(), s, credential)
		Check(t, err)
	}
	now = expires
	for _, credential := range []string{session, token} {
		_, err = auth.Identify(t.Context(), s, credential)
		Is(t, err, auth.ErrUnknown)
	}
}
