package httptool

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool"
)

// specOf reads the JSON form of a tool's `http` settings. The method defaults to GET and the URL to ${BASE}/.
func specOf(t *testing.T, settings string) tool.HTTP {
	t.Helper()
	source, env := exact.MustParse(`{"method": "GET", "url": "${BASE}/"}`), new(expr.Env).With("args", exact.Value{})
	for _, field := range exact.MustParse(settings).Fields {
		source = source.With(field.Name, field.Value)
	}
	treeOf := func(value exact.Value) *expr.Tree {
		tree, err := env.Tree(value)
		tooltest.Must(t, err)
		return tree
	}
	bindingsOf := func(key string) (bindings []expr.Binding) {
		for _, field := range source.Get(key).Fields {
			bindings = append(bindings, expr.Binding{Name: field.Name, Value: treeOf(field.Value)})
		}
		return bindings
	}
	url, err := env.Template(source.Get("url").Text)
	tooltest.Must(t, err)
	spec := tool.HTTP{Method: source.Get("method").Text, URL: url, Query: bindingsOf("query"), Headers: bindingsOf("headers")}
	if source.Has("body") {
		spec.Body = treeOf(source.Get("body"))
	}
	return spec
}

func toolOf(t *testing.T, base string, spec tool.HTTP) tool.Tool {
	t.Helper()
	subject, err := New(spec, tool.Auth{}, tooltest.Env("BASE", base, "KEY", "sk-secret"))
	tooltest.Must(t, err)
	return subject
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	headers := fmt.Sprint(r.Header["X-Note"], r.Header["Authorization"], r.Header["Idempotency-Key"])
	line := strings.Fields(fmt.Sprint(r.Method, " ", r.RequestURI, " ", strings.ReplaceAll(headers, "[]", ""), " ", string(body)))
	fmt.Fprint(w, strings.ReplaceAll(strings.Join(line, " "), `"`, "'"))
}

func TestWhatIsSent(t *testing.T) {
	const order, unsent = `{"url": "${BASE}/orders/{{ args.x }}"}`, "harmless: nothing was sent..."
	const note = `{"headers": {"X-Note": "{{ args.x }}"}}`
	base := serve(t, echo) + "/"
	for _, c := range []struct{ settings, args, want string }{
		{order, `{"x": "a/b?c=d#e;f %2F"}`, `"GET /orders/a%2Fb%3Fc%3Dd%23e%3Bf%20%252F"`},
		{order, `{"x": "${KEY}{{ 1 }}"}`, `"GET /orders/%24%7BKEY%7D%7B%7B%201%20%7D%7D"`},
		{order, `{"x": 9007199254740993123}`, `"GET /orders/9007199254740993123"`},
		{order, `{"x": ""}`, unsent},
		{order, `{"x": "."}`, unsent},
		{order, `{"x": ".."}`, unsent},
		{order, `{"x": "a\\..\\b"}`, unsent},
		{order, `{"x": null}`, unsent + "args.x is null"},
		{order, `{}`, unsent},
		{`{"url": "${BASE}/a/{{ args.x }}{{ args.x }}/b"}`, `{"x": "."}`, unsent},
		{`{"url": "${BASE}/zamówienia x/{{ args.x }}"}`, `{"x": "a/b"}`, `"GET /zam%C3%B3wienia%20x/a%2Fb"`},
		{`{"url": "${BASE}/s?q={{ args.x }}&e={{ '' }}", "query": {"k": "${KEY}"}}`, `{"x": "a&b=c+"}`,
			`"GET /s?q=a%26b%3Dc%2B&e=&k=sk-secret"`},
		{`{"query": {"t": "{{ args.x }}", "n": "{{ null }}", "b": true}}`, `{"x": ["a b", null, 1.5]}`, `"GET /?t=a%20b&t=1.5&b=true"`},
		{note, `{"x": "${KEY}"}`, `"GET / [${KEY}]"`},
		{note, `{"x": null}`, `"GET /"`},
		{note, `{"x": "a\r\nX-Admin: 1"}`, unsent + "line break"},
		{note, `{"x": "admin "}`, unsent + "space"},
		{`{"method": "PATCH"}`, `{"id": 9007199254740993123, "n": 0.10}`, `"PATCH / {'id':9007199254740993123,'n':0.10}"`},
		{`{"method": "DELETE"}`, `{"id": 1}`, `"DELETE /"`},
		{`{"method": "PUT", "body": {"a": "{{ args.x }}", "k": "${KEY}"}}`, `{"x": [1]}`, `"PUT / {'a':[1],'k':'sk-secret'}"`},
		{`{"method": "POST", "headers": {"content-type": "application/x-www-form-urlencoded"}}`, `{"a": "b&c", "n": 2}`,
			`"POST / a=b%26c&n=2"`},
	} {
		t.Run(c.settings+c.args, func(t *testing.T) {
			tooltest.Want(t, toolOf(t, base, specOf(t, c.settings)), tooltest.Write(c.args), c.want)
		})
	}
}

func TestLoginAndKeyBecomeHeaders(t *testing.T) {
	base := strings.Replace(serve(t, echo), "//", "//a:b@", 1)
	call := tooltest.Write(`{}`)
	call.IdempotencyKey = "k1"
	tooltest.Want(t, toolOf(t, base, specOf(t, `{}`)), call, `"GET / [Basic YTpi] [k1]"`)
	tooltest.Want(t, toolOf(t, base, specOf(t, `{"headers": {"idempotency-key": "own"}}`)), call, `"GET / [Basic YTpi] [own]"`)
}

func TestNewRefuses(t *testing.T) {
	for settings, want := range map[string]string{
		`{"url": "${BASE}{{ args.x }}"}`:         "put a / before it",
		`{"url": "${BASE}:{{ args.x }}/a"}`:      "put a / before it",
		`{"url": "http://{{ args.x }}/a"}`:       "must begin with",
		`{"url": "{{ args.x }}"}`:                "must begin with",
		`{"url": ""}`:                            "must begin with",
		`{"url": "file:///a"}`:                   "must begin with",
		`{"url": "${BASE}:port/a"}`:              "malformed",
		`{"url": "${BASE}/%{{ args.x }}"}`:       "%25",
		`{"url": "${BASE}/a#{{ args.x }}"}`:      "%23",
		`{"url": "${UNSET}/a"}`:                  "UNSET",
		`{"query": {"k": "${UNSET}"}}`:           "UNSET",
		`{"body": ["${UNSET}"]}`:                 "UNSET",
		`{"method": "GET /"}`:                    "method",
		`{"headers": {"host": "{{ args.x }}"}}`:  "sets host itself",
		`{"headers": {"X-A: b\r\nX-C": "text"}}`: "not a header's name",
	} {
		_, err := New(specOf(t, settings), tool.Auth{}, tooltest.Env("BASE", "http://localhost"))
		tooltest.Refused(t, err, want)
	}
}
