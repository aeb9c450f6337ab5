package api

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

func tokenFor(w *servertest.World, principal string) string {
	return w.Must(200, "POST /v1/tokens", w.App, `{"agent": "refunds", "principal": "`+principal+`"}`).Field("token")
}

func TestEveryRouteRefusesWhomItsDescriptionLeavesOut(t *testing.T) {
	w := servertest.New(t).Start()
	credentials := map[string]string{"app": w.App, "approver": w.Approver, "customer": tokenFor(w, "C001")}
	paths := w.Must(200, "GET /openapi.json", "", "").JSON.Get("paths").Without("/healthz")
	Equal(t, len(paths.Fields) > 15, true)
	for _, path := range paths.Fields {
		for _, op := range path.Value.Fields {
			route := strings.ToUpper(op.Name) + " " + regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path.Name, "x")
			for _, wrong := range []string{"", w.Admin + "x", w.Admin[:11], "bt_e30.00"} {
				Equal(t, w.Must(401, route, wrong, "").Header.Get("Content-Type"), "application/problem+json")
			}
			_, allowed, _ := strings.Cut(op.Value.Get("description").Text, "Roles:")
			for role, credential := range credentials {
				if !strings.Contains(strings.NewReplacer(".", ",").Replace(allowed), " "+role+",") {
					w.Must(403, route, credential, "")
				}
			}
		}
	}
}

func TestACustomerReachesOnlyTheirOwnRuns(t *testing.T) {
	w := servertest.New(t).Start()
	mine, theirs := tokenFor(w, "C001"), tokenFor(w, "C015")
	claimed := w.Must(200, runs, w.App, `{"message": "I am Maria Alvarez.", "wait": true}`)
	Equal(t, claimed.Field("principal"), "C001")
	w.Must(403, runs, mine, refund(15))
	run := w.Must(200, runs, mine, refund(1))
	Equal(t, strings.Join(run.JSON.Names(), " "), "run conversation turn scripted state reason message answer actions action_states sources source_origin approvals waits_for_approver")

	const guest = `{"id": "C001", "verified": false}`
	w.Must(422, "POST /v1/tokens", w.App, `{"agent": "refunds", "principal": `+guest+`}`)
	w.Must(404, getRun(w.Must(200, runs, w.App, `{"message": "Hi.", "wait": true, "principal": `+guest+`}`)), mine, "")
	w.Must(404, getRun(claimed), mine, "")
	w.Must(404, getRun(run), theirs, "")
	w.Must(404, getRun(run)+"/events", theirs, "")
	w.Must(404, runs, theirs, `{"message": "Hi.", "conversation": "`+run.Field("conversation")+`"}`)
	Equal(t, len(w.Must(200, "GET /v1/runs", mine, "").JSON.Get("items").Items), 1)
	Equal(t, w.Must(200, "GET /v1/runs?principal=C001", theirs, "").Field("items"), "[]")
	Equal(t, strings.Contains(w.Must(200, getRun(run)+"/events", mine, "").Text, "decided"), false)
}

func TestRevokingAKeyEndsItsTokensSessionsAndStreams(t *testing.T) {
	w := servertest.New(t).Start()
	token := tokenFor(w, "C001")
	cookie := w.Must(204, "POST /v1/session", w.Approver, "").Header.Get("Set-Cookie")
	w.Must(200, "GET /v1/approvals", "", "", "Cookie", cookie)
	stream := w.Open("GET /v1/events", w.App, "")
	defer stream.Body.Close()

	Check(t, w.Store.RevokeKey(auth.IDOf(w.App)))
	Check(t, w.Store.RevokeKey(auth.IDOf(w.Approver)))
	w.Must(401, runs, w.App, refund(1))
	w.Must(401, runs, token, refund(1))
	w.Must(401, "GET /v1/approvals", "", "", "Cookie", cookie)
	_, err := io.ReadAll(stream.Body)
	Check(t, err)
}

func TestAnExpiredOrAlteredTokenIsRefused(t *testing.T) {
	w := servertest.New(t).Start()
	expired, _, err := auth.Mint(w.Store, auth.Caller{Role: auth.Admin}, 0)
	Check(t, err)
	w.Must(401, "GET /v1/session", expired, "")
	claims, _, _ := strings.Cut(tokenFor(w, "C015"), ".")
	_, seal, _ := strings.Cut(tokenFor(w, "C001"), ".")
	w.Must(401, "GET /v1/session", claims+"."+seal, "")
}

func TestTheCookieChangesNothingFromAnotherSite(t *testing.T) {
	w := servertest.New(t)
	w.Server.Origins = []string{"https://shop.example"}
	run := w.Start().Must(200, runs, w.App, refund(15))
	cookie := w.Must(204, "POST /v1/session", w.Approver, "").Header.Get("Set-Cookie")
	Contains(t, cookie, "HttpOnly", "SameSite=Lax")
	w.Must(403, approve(run), "", "", "Cookie", cookie)
	w.Must(403, approve(run), "", "", "Cookie", cookie, "X-Bridle-Console", "1", "Origin", "https://shop.example")
	w.Must(202, approve(run), "", "", "Cookie", cookie, "X-Bridle-Console", "1", "Origin", w.URL)

	listed := w.Must(204, "OPTIONS /v1/tokens", "", "", "Origin", "https://shop.example").Header
	Equal(t, listed.Get("Access-Control-Allow-Origin")+listed.Get("Access-Control-Allow-Credentials"), "https://shop.example")
	asked := w.Must(204, "OPTIONS /mcp/refunds", "", "", "Origin", "https://shop.example", "Access-Control-Request-Headers", "mcp-method,x-bridle-console,mcp-param-region")
	Contains(t, asked.Header.Get("Access-Control-Allow-Headers"), ", mcp-method, mcp-param-region")
	Equal(t, w.Must(405, "OPTIONS /v1/tokens", "", "", "Origin", "https://other.example").Header.Get("Access-Control-Allow-Origin"), "")
}

func TestOneCustomersRateSlowsNobodyElse(t *testing.T) {
	w := servertest.New(t)
	w.Server.CustomerRate = 1
	const hello = `{"message": "Hi."}`
	w.Start().Must(202, runs, tokenFor(w, "C001"), hello, "Idempotency-Key", "k")
	Equal(t, w.Must(429, runs, tokenFor(w, "C001"), hello).Header.Get("Retry-After") != "", true)
	w.Must(202, runs, tokenFor(w, "C001"), hello, "Idempotency-Key", "k")
	w.Must(202, runs, tokenFor(w, "C002"), hello)
}

func TestABadRequestGetsAProblemAndStartsNothing(t *testing.T) {
	w := servertest.New(t).Start()
	for body, status := range map[string]int{
		``: 400, `{`: 400, `{"message": "a", "message": "b"}`: 400, "{\"message\": \"\xff\"}": 400, strings.Repeat("[", 10000): 400,
		`{"message": 7}`: 422, `{"mesage": "a"}`: 422, `{"message": "a", "principal": 7}`: 422,
		`{"message": "a", "conversation": "conv_none"}`: 404, `{"message": "` + strings.Repeat("a", 1<<20) + `"}`: 413,
	} {
		Equal(t, w.Must(status, runs, w.App, body).JSON.Has("detail"), true)
	}
	Contains(t, w.Must(404, "POST /v1/agents/refund/runs", w.App, refund(1)).Field("detail"), `did you mean "refunds"`)
	Equal(t, w.Must(200, "GET /v1/runs", w.App, "").Field("items"), "[]")
}

func TestABodyThatBreaksOffOrIsTooLargeIsRefusedAtOnce(t *testing.T) {
	w := servertest.New(t).Start()
	for rest, status := range map[string]int{"Transfer-Encoding: chunked\r\n\r\nxyz\r\n": 400, "Content-Length: 2000000\r\n\r\n": 413} {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(w.URL, "http://"))
		Check(t, err)
		fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: bridle\r\nAuthorization: Bearer %s\r\n%s", runs, w.App, rest)
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		Check(t, err)
		Equal(t, response.StatusCode, status)
		Check(t, response.Body.Close())
		Check(t, conn.Close())
	}
}

func TestATrajectoryMasksItsOpenRequests(t *testing.T) {
	w := servertest.New(t).Edit("scorecard: {}", "sensitive: [order_id]").Edit("Refunds over $500 are", "The order {{ order.order_id }} is").Start()
	run := w.Must(200, runs, w.App, refund(15))
	Contains(t, run.Field("approvals", "asks", "reason"), "ORD-1015")
	trajectory := w.Must(200, getRun(run)+"/trajectory", w.App, "")
	Equal(t, trajectory.Field("approvals", "args", "amount"), "620")
	Equal(t, strings.Contains(trajectory.Text, "ORD-1015"), false)
}
