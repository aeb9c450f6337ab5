package outside_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/test/mcptest"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestTheCommandLineTakesTokensFromVariables(t *testing.T) {
	f, up := newFolder(t), mcptest.New(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer good-token":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/mcp":
			up.ServeHTTP(w, r)
		default:
			fmt.Fprint(w, `{"paid": true}`)
		}
	}))
	defer server.Close()
	t.Setenv("GOOD", "good-token")
	f.write("old.env", "OLD=old-token")
	f.write("script.yaml", "[{user: pay, call: pay}, {say: Done.}]")
	f.write("agent.yaml", strings.ReplaceAll(`version: 1
name: desk
model: script/script.yaml
apis: {shop: {url: "URL", auth: caller}}
servers: {up: {url: "URL/mcp", auth: caller}}
tools:
  pay: {tier: write, http: {api: shop, method: POST, url: /pay}}
`, "URL", server.URL))
	bridle := func(code int, line string) string { return f.feed("", code, strings.Fields(line)...) }

	testkit.Contains(t, bridle(0, "check ."), "signs in to the api shop with the token of whoever starts the run")
	testkit.Contains(t, bridle(1, "import mcp . up echo"), "--credential up=VARIABLE")
	testkit.Contains(t, bridle(0, "import mcp . up echo --credential up=GOOD"), "added")
	for _, mistake := range []string{"good-token", "shop=good-token", "shops=GOOD"} {
		testkit.Equal(t, strings.Contains(bridle(2, "run . pay --credential "+mistake), "good-token"), false)
	}
	asked := bridle(3, "run . pay --as ann --env-file old.env --credential shop=OLD")
	testkit.Contains(t, bridle(3, "approve "+approvalID.FindString(asked)), "token for shop was refused")
	testkit.Contains(t, bridle(0, "resume "+regexp.MustCompile(`run_\w+`).FindString(asked)+" --credential shop=GOOD"), `{"paid":true}`)
	testkit.Contains(t, bridle(0, "replay"), "Changed: 0. Unknown: 0.")
}
