package signin_test

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/server/auth/signin"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

const manager = `{"groups": ["managers"]}`

type site struct {
	*servertest.World
	t        *testing.T
	provider *provider
}

func newSite(t *testing.T, claim string) site {
	s := site{servertest.New(t), t, newProvider(t)}
	var err error
	s.Server.OIDC, err = signin.New(signin.Config{Issuer: s.provider.URL, ClientID: "bridle", ClientSecret: clientSecret, Claim: claim,
		Admins: []string{"ops"}, Approvers: []string{"managers", "dana@example.com"}})
	Check(t, err)
	return s
}

type page struct {
	status                 int
	text, location, cookie string
}

// get follows no redirect.
func (s site) get(path, cookie string) page {
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, s.URL+path, nil)
	Check(s.t, err)
	request.Header.Set("Cookie", cookie)
	response, err := http.DefaultTransport.RoundTrip(request)
	Check(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	Check(s.t, err)
	got := page{response.StatusCode, string(text), response.Header.Get("Location"), ""}
	for _, set := range response.Cookies() {
		Equal(s.t, set.HttpOnly && len(set.Raw) <= 4096, true)
		if set.Value != "" {
			got.cookie = set.Name + "=" + set.Value
		}
	}
	return got
}

func (s site) signIn(next, claims string) page {
	begun := s.get("/auth/login?next="+url.QueryEscape(next), "")
	return s.get("/auth/callback?"+s.provider.authorize(s.t, begun.location, claims).Encode(), begun.cookie)
}

// who is the role and names that some claims come to, or the status of their refusal.
func (s site) who(claims string) string {
	done := s.signIn("", claims)
	if done.cookie == "" {
		return fmt.Sprint(done.status)
	}
	session := s.Must(200, "GET /v1/session", "", "", "Cookie", done.cookie)
	return session.Field("role") + " " + session.Field("name") + " " + session.JSON.Get("also").String()
}

func TestClaimsBecomeARoleAndNames(t *testing.T) {
	s := newSite(t, "groups")
	s.Start()
	for claims, want := range map[string]string{
		`{"groups": ["managers", "ops"], "email": "d@x.org", "email_verified": true}`: `admin d@x.org ["u1","group:managers","group:ops"]`,
		`{"groups": "managers", "email": "d@x.org", "email_verified": "true"}`:        `approver d@x.org ["u1","group:managers"]`,
		`{"groups": ["managers"], "email": "d@x.org", "email_verified": false}`:       `approver u1 ["u1","group:managers"]`,
		`{"groups": ["managers"], "email": "group:x@x.org", "email_verified": true}`:  `approver u1 ["u1","group:managers"]`,
		`{"groups": ["managers"], "aud": ["bridle", "api"], "azp": "bridle"}`:         `approver u1 ["u1","group:managers"]`,

		`{}`: "403", `{"groups": ["Managers", ""]}`: "403", `{"groups": {"ops": true}}`: "403",
		`{"groups": "ops", "sub": "Group:finance"}`: "403", `{"groups": "ops", "sub": ""}`: "403",
		`{"groups": "ops", "nonce": "other"}`: "502", `{"groups": "ops", "aud": "other"}`: "502", `{"groups": "ops", "exp": 1}`: "502",
		`{"groups": "ops", "iss": "https://other.example"}`: "502", `{"groups": "ops", "azp": "other"}`: "502",
		`{"groups": "ops", "aud": ["bridle", "api"]}`: "502",
	} {
		Equal(t, claims+" "+s.who(claims), claims+" "+want)
	}
	Contains(t, s.signIn("", `{"sub": "<b>eve"}`).text, "You signed in as &lt;b&gt;eve, who has no role here")
	s.provider.change(func() { s.provider.key = newKey(t) })
	Equal(t, s.who(manager), "502")
}

func TestTheClaimMayBeAPathAURLOrAVerifiedEmail(t *testing.T) {
	for _, c := range [][3]string{
		{"realm_access.roles", `{"realm_access": {"roles": ["ops"]}}`, "admin"},
		{"https://example.com/roles", `{"https://example.com/roles": ["ops"]}`, "admin"},
		{"email", `{"email": "dana@example.com", "email_verified": true}`, "approver"},
		{"email", `{"email": "dana@example.com"}`, "403"},
	} {
		s := newSite(t, c[0])
		s.Start()
		Contains(t, s.who(c[1]), c[2])
	}
}

func TestNextNeverLeavesTheConsole(t *testing.T) {
	s := newSite(t, "groups")
	s.Start()
	for next, want := range map[string]string{
		"/console/#/runs?state=blocked&q=a%20b": "#/runs?state=blocked&q=a%20b", "#/approvals/apr_1": "#/approvals/apr_1",
		"https://other.example/#/runs": "#/runs", "//other.example": "", `/\other.example`: "", "/console/../v1/runs": "",
		"javascript:alert(1)": "", "/\r\nSet-Cookie: a=b": "", "#" + strings.Repeat("&", 5000): "", "#" + strings.Repeat("&", 400): "#" + strings.Repeat("&", 400),
	} {
		Equal(t, s.signIn(next, manager).location, "/console/"+want)
	}
}

func TestACallbackNeedsItsOwnCookieAndWorksOnce(t *testing.T) {
	s, log := newSite(t, "groups"), new(strings.Builder)
	s.Server.Log = slog.New(slog.NewJSONHandler(log, nil))
	s.Start()
	begun, other := s.get("/auth/login", ""), s.get("/auth/login", "")
	query := s.provider.authorize(t, begun.location, manager)
	callback := "/auth/callback?" + query.Encode()
	fields, _, _ := strings.Cut(begun.cookie, ".")
	_, otherSeal, _ := strings.Cut(other.cookie, ".")
	for _, cookie := range []string{"", other.cookie, fields, fields + "." + otherSeal} {
		Equal(t, s.get(callback, cookie).status, 400)
	}
	s.Must(401, "GET /v1/session", strings.TrimPrefix(begun.cookie, "bridle_sign_in="), "")
	Equal(t, s.get("/auth/callback?error=access_denied&state="+query.Get("state"), begun.cookie).status, 403)
	Equal(t, s.get(callback, begun.cookie).status, 303)
	Equal(t, s.get(callback, begun.cookie).status, 502)
	s.Stop()
	Contains(t, log.String(), "invalid_grant")
	Equal(t, strings.Contains(log.String(), clientSecret) || strings.Contains(log.String(), query.Get("code")), false)
}

func TestAnAttemptExpires(t *testing.T) {
	s, now := newSite(t, "groups"), time.Now()
	clocked, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "db"), store.Options{Create: true, Now: func() time.Time { return now }})
	Check(t, err)
	defer clocked.Close()
	location, cookie, err := s.Server.OIDC.Begin(t.Context(), clocked, "", "")
	Check(t, err)
	now = now.Add(signin.AttemptLife)
	_, _, err = s.Server.OIDC.Finish(t.Context(), clocked, "", cookie, s.provider.authorize(t, location, manager))
	Contains(t, fmt.Sprint(err), "took too long")
}

func TestTheServerOutlastsItsProvider(t *testing.T) {
	s := newSite(t, "groups")
	s.provider.change(func() { s.provider.down = true })
	s.Start().Must(200, "GET /v1/approvals", s.Approver, "")
	Contains(t, s.get("/auth/login", "").text, "could not be reached")
	s.provider.change(func() { s.provider.down = false })
	Contains(t, s.who(manager), "approver")
}

func TestSomebodyInManyGroupsApprovesByTheOneThatARuleNames(t *testing.T) {
	s := newSite(t, "groups")
	s.Edit("when: order.amount > 500", "when: order.amount > 500\n        approvers: ['group:finance']").Start()
	groups := []string{"managers"}
	for i := range 300 {
		groups = append(groups, fmt.Sprint("a-group-with-a-long-name-", i))
	}
	claims, err := json.Marshal(map[string][]string{"groups": append(groups, "Finance")})
	Check(t, err)
	run := s.Must(200, "POST /v1/agents/refunds/runs", s.App, largeRefund)
	s.approve(403, run, manager)
	s.approve(403, run, `{"groups": ["managers", "finance"], "sub": "C015", "email": "c@x.org", "email_verified": true}`)
	Equal(t, s.approve(200, run, string(claims)).Field("calls", "decided_by"), "u1")
}

func TestUserInfoSuppliesWhatTheTokenLacks(t *testing.T) {
	s, log := newSite(t, "groups"), new(strings.Builder)
	s.Server.Log = slog.New(slog.NewJSONHandler(log, nil))
	s.Start()
	const full = `{"sub": "u1", "email": "d@x.org", "email_verified": true, "groups": ["ops"]}`
	for _, c := range []struct{ token, info, want string }{
		{`{"email": "d@x.org"}`, full, `admin d@x.org ["u1","group:ops"]`},
		{manager, full, `approver d@x.org ["u1","group:managers"]`},
		{`{"groups": "managers", "email": "boss@x.org"}`, `{"sub": "u1", "email_verified": true}`, `approver u1 ["u1","group:managers"]`},
		{`{}`, `{"sub": "u2", "groups": ["ops"]}`, "502"},
		{`{}`, `{"groups": ["ops"]}`, "502"},
		{`{}`, `{"sub": "u1"}`, "403"},
		{`{"email": "d@x.org"}`, "fail", "502"},
		{manager, "fail", "502"},
		{`{"groups": "managers", "preferred_username": "d@x.org"}`, "fail", `approver u1 ["u1","group:managers"]`},
		{`{"_claim_names": {"groups": "src1"}, "_claim_sources": {"src1": {"endpoint": "/graph"}}}`, `{"sub": "u1"}`, "403"},
	} {
		s.provider.change(func() { s.provider.userInfo = c.info })
		Equal(t, c.token+c.info+" "+s.who(c.token), c.token+c.info+" "+c.want)
	}
	s.Stop()
	Contains(t, log.String(), "UserInfo failed: 401", "--oidc-claim roles")
	Equal(t, strings.Contains(log.String(), accessToken), false)
}

func (s site) approve(status int, run servertest.Answer, claims string) servertest.Answer {
	s.t.Helper()
	return s.Must(status, "POST /v1/approvals/"+run.Field("approvals", "id")+"/approve", "", `{"wait": true}`,
		"Cookie", s.signIn("", claims).cookie, "X-Bridle-Console", "1")
}

const largeRefund = `{"message": "Please refund ORD-1015", "principal": "C015", "wait": true}`

func TestNobodyApprovesTheirOwnCallUnderAnUnverifiedName(t *testing.T) {
	s := newSite(t, "groups")
	run := s.Start().Must(200, "POST /v1/agents/refunds/runs", s.App, largeRefund)
	for _, claim := range []string{"email", "preferred_username", "upn", "unique_name", "oid"} {
		Contains(t, s.approve(403, run, `{"groups": "managers", "`+claim+`": "c015"}`).Text, "their own behalf")
	}
	Equal(t, s.approve(200, run, `{"groups": "managers", "email": "d@x.org"}`).Field("calls", "status"), "executed")
}

func TestAnUnverifiedNameQualifiesNobody(t *testing.T) {
	s := newSite(t, "groups")
	s.Edit("when: order.amount > 500", "when: order.amount > 500\n        approvers: [boss@x.org, 'group:finance']").Start()
	run := s.Must(200, "POST /v1/agents/refunds/runs", s.App, largeRefund)
	s.approve(403, run, `{"groups": "managers", "email": "boss@x.org", "preferred_username": "group:finance", "xms_edov": false}`)
	Equal(t, s.approve(200, run, `{"groups": "managers", "email": "boss@x.org", "xms_edov": true}`).Field("calls", "decided_by"), "boss@x.org")
}

func TestAKeyAndASignInUnderItsNameAreOnePerson(t *testing.T) {
	s := newSite(t, "groups")
	s.Edit("when: order.amount > 500", "when: order.amount > 500\n        people: 2").Start()
	run := s.Must(200, "POST /v1/agents/refunds/runs", s.App, largeRefund)
	s.approve(200, run, `{"groups": "managers", "preferred_username": "dana"}`)
	s.Must(409, "POST /v1/approvals/"+run.Field("approvals", "id")+"/approve", s.Approver, "")
}

func TestABadConfigurationIsRefused(t *testing.T) {
	for want, config := range map[string]signin.Config{
		"is not a URL": {Issuer: "id.example.com"}, "in the clear": {Issuer: "http://id.example.com"},
		"--oidc-client-id": {Issuer: "https://id.example.com"}, "--oidc-approver": {Issuer: "https://id.example.com", ClientID: "b", Claim: "groups"},
	} {
		_, err := signin.New(config)
		Contains(t, fmt.Sprint(err), want)
	}
	Contains(t, servertest.New(t).Start().Must(404, "GET /auth/login", "", "").Text, "Sign in with a key")
}
