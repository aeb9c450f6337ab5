package httptool

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool"
)

func TestStyles(t *testing.T) {
	const list, object, unsent = `[1, "a/b"]`, `{"k": 1, "n": null, "m": "é"}`, "harmless: nothing was sent..."
	settings := map[string]string{
		"query.x":     `{"url": "${BASE}/?fixed=1", "query": {"x": "{{ args.x }}", "owner_id": "{{ args.absent }}"}}`,
		"url.x":       `{"url": "${BASE}/;x={{ args.x }}"}`,
		"headers.X-A": `{"headers": {"X-A": "{{ args.x }}"}}`,
		"body.x":      `{"method": "POST", "headers": {"Content-Type": "application/x-www-form-urlencoded"}, "body": {"x": "{{ args.x }}", "to": "{{ args.absent }}"}}`,
		"cookie":      `{"headers": {"Cookie": {"a": "{{ args.x }}", "b": "{{ args.absent }}", "c": "1"}}}`,
		"no body":     `{"method": "POST", "body": null}`,
	}
	base := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprint(w, strings.Replace(r.RequestURI, "fixed=1&", "", 1), r.Header.Get("X-A"), r.Header.Get("Cookie"), string(body))
	})
	for _, c := range []struct {
		place       string
		style       tool.Style
		value, want string
	}{
		{"query.x", tool.Comma, list, `"/?x=1,a%2Fb"`},
		{"query.x", tool.Comma, object, `"/?x=k,1,m,%C3%A9"`},
		{"query.x", tool.Comma, `["a,b"]`, unsent},
		{"query.x", tool.Comma, `[[1]]`, unsent},
		{"query.x", tool.Comma, `null`, `"/?fixed=1"`},
		{"query.x", tool.Space, list, `"/?x=1%20a%2Fb"`},
		{"query.x", tool.Pipe, list, `"/?x=1%7Ca%2Fb"`},
		{"query.x", tool.JSON, `"a"`, `"/?x=%22a%22"`},
		{"query.x", tool.Fields, object, `"/?k=1&m=%C3%A9"`},
		{"query.x", tool.Fields, `{"fixed": 2}`, unsent},
		{"query.x", tool.Fields, `{"Owner.id[]": 2}`, unsent},
		{"query.x", tool.Deep, `{"a": [1], "b": [{"c": 2}]}`, `"/?x%5Ba%5D%5B%5D=1&x%5Bb%5D%5B0%5D%5Bc%5D=2"`},
		{"query.x", tool.Deep, `{"a][b": 1}`, unsent},
		{"url.x", tool.Comma, list, `"/;x=1,a%2Fb"`},
		{"url.x", tool.Label, object, `"/;x=k=1.m=%C3%A9"`},
		{"url.x", tool.Matrix, list, `"/;x=1;x=a%2Fb"`},
		{"url.x", tool.Comma, `null`, unsent},
		{"headers.X-A", tool.Pairs, object, `"/k=1,m=é"`},
		{"headers.X-A", tool.Pairs, `{"a=b": 1}`, unsent},
		{"body.x", tool.Comma, list, `"/x=1,a%2Fb"`},
		{"body.x", tool.Fields, `{"to": 1}`, unsent},
		{"cookie", "", list, `"/a=1,a/b; c=1"`},
		{"cookie", "", `"x; admin=1"`, unsent},
		{"no body", "", `1`, `"/"`},
	} {
		spec := specOf(t, settings[c.place])
		spec.Styles = map[string]tool.Style{c.place: c.style}
		tooltest.Want(t, toolOf(t, base, spec), tooltest.Read(`{"x": `+c.value+`}`), c.want)
	}
}
