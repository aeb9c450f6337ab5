package httptool

import (
	"encoding/csv"
	"encoding/xml"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool"
)

// posting is the settings of a POST. A body that is not JSON is text, and "" is none.
func posting(contentType, body string) string {
	settings := exact.MustParse(`{"method": "POST"}`).With("headers", exact.NewObject().With("Content-Type", exact.NewString(contentType)))
	if value, err := exact.Parse(body); err == nil {
		settings = settings.With("body", value)
	} else if body != "" {
		settings = settings.With("body", exact.NewString(body))
	}
	return settings.String()
}

// sent gives what reaches a server: the query and any header X-Note, and the body. For a call that fails it gives the outcome.
func sent(t *testing.T, spec tool.HTTP, args string) string {
	t.Helper()
	seen := make(chan string, 1)
	base := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		seen <- strings.TrimPrefix(r.RequestURI, "/") + strings.Join(r.Header["X-Note"], "") + string(body)
	})
	subject, err := New(spec, tool.Auth{}, tooltest.Env("BASE", base, "PASSWORD", "a&b"))
	tooltest.Must(t, err)
	if outcome := tooltest.Outcome(t.Context(), subject, tooltest.Write(args)); outcome != "null" {
		return outcome
	}
	return <-seen
}

func TestABodyIsWhatItsContentTypeSays(t *testing.T) {
	const note, unsent = `<n a="{{ args.x }}">{{ args.x }}</n>`, "harmless: nothing was sent..."
	for _, c := range []struct{ contentType, body, args, want string }{
		{"text/plain", "Say {{ args.x }}.\n", `{"x": "\"<b>\""}`, "Say \"<b>\".\n"},
		{"text/plain", "{{ args }}", `{"x": 1}`, `{"x":1}`},
		{"text/plain; charset=iso-8859-1", "{{ args.x }}", `{"x": "café"}`, "caf\xe9"},
		{"text/plain; charset=iso-8859-1", "{{ args.x }}", `{"x": "€"}`, unsent + "charset"},
		{"application/xml", note, `{"x": "</n>&\"\n"}`, "<n a=\"&lt;/n&gt;&amp;&quot;&#xA;\">&lt;/n&gt;&amp;\"\n</n>"},
		{"application/xml", note, `{"x": "\u0001"}`, unsent + "control character"},
		{"application/soap+xml", `<p>${PASSWORD}</p><n>{{ args.x }}</n>`, `{"x": 0.10}`, `<p>a&amp;b</p><n>0.10</n>`},
		{"text/xml", `<?xml version="1.0" encoding="ISO-8859-1"?><n>{{ args.x }}</n>`, `{"x": "é"}`, "<?xml...<n>\xe9</n>"},
		{"text/xml", "{{ args.x }}", `{"x": "<whole/>"}`, "<whole/>"},
		{"text/xml", "{{ args.x }}", `{"x": {}}`, unsent + "must be text"},
		{"text/html", `<!DOCTYPE html><style>a{}</style><p>{{ args.x }}`, `{"x": "<script>"}`, "<!DOCTYPE html><style>a{}</style><p>&lt;script&gt;"},
		{"text/csv", `{{ args.x }},"{{ args.x }}",{{ 1 }}`, `{"x": "a,\"b"}`, `"a,""b","a,""b",1`},
		{"text/csv", `id-{{ args.x }},1`, `{"x": "a,b"}`, unsent + "not quoted"},
		{"application/graphql", "{{ args.x }}", `{"x": "{ a }"}`, "{ a }"},
		{"application/x-ndjson", `[{"a": "{{ args.x }}"}, 2]`, `{"x": "\n"}`, "{\"a\":\"\\n\"}\n2\n"},
		{"application/vnd.api+json", "Say {{ args.x }}", `{"x": "\""}`, `"Say \""`},
		{"{{ args.type }}", "<n>{{ args.x }}</n>", `{"type": "application/yaml", "x": "a"}`, unsent + "cannot escape"},
	} {
		tooltest.Match(t, sent(t, specOf(t, posting(c.contentType, c.body)), c.args), c.want)
	}
}

func TestABodyThatCannotBeSentIsRefusedAtOnce(t *testing.T) {
	for _, c := range []struct{ contentType, body, want string }{
		{"application/xml", "", "write the body as text"},
		{"text/plain", `{"a": 1}`, "write the body as text"},
		{"application/xml", `<{{ args.x }}/>`, "must stand in"},
		{"application/xml", `<n a={{ args.x }}/>`, "must stand in"},
		{"application/xml", `<!-- > {{ args.x }} --><n/>`, "must stand in"},
		{"text/html", `<script>f({{ args.x }})</script>`, "must stand in"},
		{"application/graphql", `{ order(id: "{{ args.x }}") }`, "cannot escape"},
		{"multipart/form-data; boundary=a", "--a", "object of fields"},
		{"multipart/related", "", "use multipart/form-data"},
		{"text/plain; charset=nonsense", "a", "not known"},
		{"text/", "a", "malformed"},
	} {
		_, err := New(specOf(t, posting(c.contentType, c.body)), tool.Auth{}, tooltest.Env("BASE", "http://localhost"))
		tooltest.Refused(t, err, c.want)
	}
}

func TestMultipart(t *testing.T) {
	base := serve(t, func(w http.ResponseWriter, r *http.Request) {
		parts, err := r.MultipartReader()
		if err != nil {
			t.Error(err)
			return
		}
		var seen []string
		for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
			content, _ := io.ReadAll(part)
			seen = append(seen, strings.Join([]string{part.FormName(), part.FileName(), part.Header.Get("Content-Type"), string(content)}, "|"))
		}
		_, _ = io.WriteString(w, exact.NewStrings(seen).String())
	})
	fields := toolOf(t, base, specOf(t, posting("multipart/form-data; boundary=a", "")))
	tooltest.Want(t, fields, tooltest.Write(`{"t": "x\r\n--a--", "l": [1, 2], "no": null, "o": {"filename": "a", "content": "b"}}`),
		`["t|||x\r\n--a--","l|||1","l|||2","o||application/json|{\"filename\":\"a\",\"content\":\"b\"}"]`)
	upload := toolOf(t, base, specOf(t, posting("multipart/form-data", `{"f": {"filename": "{{ args.name }}", "content": "{{ args.x }}", "type": "text/csv"}}`)))
	tooltest.Want(t, upload, tooltest.Write(`{"name": "a\".csv", "x": "1,2"}`), `["f|a\".csv|text/csv|1,2"]`)
	tooltest.Want(t, upload, tooltest.Write(`{"name": "a\r\nX: 1", "x": ""}`), "harmless: nothing was sent...line break")
}

func TestAnOmittedArgumentIsLeftOut(t *testing.T) {
	const unsent = "harmless: nothing was sent..."
	for settings, want := range map[string]string{
		`{"query": {"x": "{{ args.x }}", "a": "{{ args.a }}", "y": "{{ args.o.y }}", "z": "{{ args.x.z }}"}}`:                            "?a=1",
		`{"url": "${BASE}/?x={{ args.x }}&a={{ args.a }}&y={{ args.x }}&b=2&z={{ args.x }}"}`:                                            "?a=1&b=2",
		`{"url": "${BASE}/find?x={{ args.x }}&y={{ args.x }}"}`:                                                                          "find",
		`{"headers": {"X-Note": "{{ args.x }}"}}`:                                                                                        "",
		`{"method": "PUT", "body": {"x": "{{ args.x }}", "l": ["{{ args['x'] }}", 1], "has": "{{ has(args.x) }}", "n": "{{ args.n }}"}}`: `{"l":[1],"has":false,"n":null}`,
		posting("text/xml", `<o x="{{ args.x }}" a="{{ args.a }}"><x k="1">{{ args.x }}</x><n>{{ args.n }}</n></o>`):                     `<o a="1"></o>`,
		posting("text/csv", `{{ args.x }},{{ args.a }},"{{ args.x }}"`):                                                                  `,1,""`,
		// Without the value, these would mean something else.
		`{"url": "${BASE}/orders/{{ args.x }}"}`:         unsent + "x was left out",
		`{"url": "${BASE}/?q={{ args.x }}-a"}`:           unsent + "x was left out",
		`{"query": {"path": "/data/{{ args.x }}"}}`:      unsent + "x was left out",
		posting("text/xml", `<p>/data/{{ args.x }}</p>`): unsent + "x was left out",
		`{"query": {"n": "{{ args.x + 1 }}"}}`:           unsent + "no field x",
		`{"query": {"n": "{{ args.amount }}"}}`:          unsent + "no field amount",
	} {
		spec := specOf(t, settings)
		spec.FromPolicy = []string{"amount"}
		tooltest.Match(t, sent(t, spec, `{"a": 1, "o": {}, "n": null}`), want)
	}
}

// Whatever a value holds, a parser reads it back as that value and nothing more.
func FuzzAValueStaysText(f *testing.F) {
	for _, seed := range []string{"", "]]>", "]", ">", "</a><b>", "\"'&amp;", "a\r\n\tb", "1,2\n3"} {
		f.Add(seed)
	}
	fill := func(t *testing.T, format format, body, text string) (string, error) {
		pieces, err := piecesOf(specOf(t, posting("", body)).Body.Template(), tooltest.Env())
		tooltest.Must(t, err)
		return fillText(format, pieces, values{Call: tooltest.Write(exact.NewObject().With("x", exact.NewString(text)).String())})
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = exact.NewString(text).Text
		if document, err := fill(t, asMarkup, `<a d="{{args.x}}" s='{{args.x}}'>{{args.x}}<![CDATA[{{args.x}}{{args.x}}]]></a>`, text); err == nil {
			var read struct {
				Double string `xml:"d,attr"`
				Single string `xml:"s,attr"`
				Text   string `xml:",chardata"`
			}
			if err := xml.Unmarshal([]byte(document), &read); err != nil || read.Double != text || read.Single != text || read.Text != text+text+text {
				t.Errorf("%q reads as %q, %v", document, read, err)
			}
		}
		line, err := fill(t, asCSV, `1,{{args.x}},"{{args.x}}"`, text)
		tooltest.Must(t, err)
		want := strings.ReplaceAll(text, "\r\n", "\n") // as Go's reader does
		if rows, err := csv.NewReader(strings.NewReader(line)).ReadAll(); err != nil || len(rows) != 1 || len(rows[0]) != 3 || rows[0][1] != want || rows[0][2] != want {
			t.Errorf("%q reads as %q, %v", line, rows, err)
		}
	})
}
