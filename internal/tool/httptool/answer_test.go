package httptool

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool"
)

func TestStatuses(t *testing.T) {
	for status, want := range map[int]string{
		201: `complaint: {"error":"no"}`,
		409: `reported: the service answered 409 Conflict: {"error": "no"}`,
		204: "null",
		302: "unclear: the service answered 302 Found, and redirects are not followed",
		307: "unclear: ...",
		404: "not found: ...",
		408: "unclear: ...",
		422: `harmless: the service answered 422 Unprocessable Entity: {"error": "no"}`,
		429: "temporary: ...",
		500: "unclear: the service answered 500 Internal Server Error",
		503: "temporary: the service answered 503 Service Unavailable",
	} {
		var requests atomic.Int32
		spec := specOf(t, `{"method": "POST"}`)
		spec.Harmless = []int{503}
		tooltest.Want(t, toolOf(t, serve(t, func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(status)
			fmt.Fprint(w, `{"error": "no"}`)
		}), spec), tooltest.Write(`{}`), want)
		if requests.Load() != 1 {
			t.Errorf("%d led to %d requests", status, requests.Load())
		}
	}
}

func answering(t *testing.T, status int, body string, harmless ...int) tool.Tool {
	t.Helper()
	spec := specOf(t, `{"method": "POST"}`)
	spec.Harmless = harmless
	return toolOf(t, serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}), spec)
}

func TestHowAWriteEnds(t *testing.T) {
	tooltest.Want(t, answering(t, 200, `{"ok": true}`), tooltest.Write(`{}`), `{"ok":true}`)
	tooltest.Want(t, answering(t, 200, `{"ok": false}`), tooltest.Write(`{}`), `complaint: {"ok":false}`)
	tooltest.Want(t, answering(t, 202, `{"id": 1}`), tooltest.Write(`{}`), `accepted: {"id":1}`)
	tooltest.Want(t, answering(t, 409, "", 409), tooltest.Write(`{}`), "harmless: ...409")
	tooltest.Want(t, answering(t, 503, ""), tooltest.Write(`{}`), "unclear: ...503")
}

func TestHowAReadEnds(t *testing.T) {
	for status, want := range map[int]string{200: `{"ok":false}`, 302: "harmless: ...", 403: "harmless: ...", 404: "not found: ...",
		408: "temporary: ...", 409: "harmless: ...", 429: "temporary: ...", 500: "temporary: ...", 503: "temporary: ..."} {
		tooltest.Want(t, answering(t, status, `{"ok": false}`), tooltest.Read(`{}`), want)
	}
	dropping := toolOf(t, serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }), specOf(t, `{}`))
	tooltest.Want(t, dropping, tooltest.Read(`{}`), "temporary: the connection ended...")
}

func TestBodies(t *testing.T) {
	for _, c := range []struct{ contentType, body, want string }{
		{"application/json", `{"id": 9007199254740993123}`, `{"id":9007199254740993123}`},
		{"application/json", "\xef\xbb\xbf[1]", `[1]`},
		{"application/json", "\xff\xfe[\x001\x00]\x00", `[1]`},
		{"application/json", `{"a":1,"a":2}`, `"{\"a\":1,\"a\":2}"`},
		{"application/json; charset=utf-8", "[\"\xff\"]", "harmless: the answer is not text..."},
		{"application/xml", "<?xml version='1.0' encoding='windows-1250'?><a>\xa3</a>", `"<?xml...<a>Ł</a>`},
		{"text/html", "<meta charset=iso-8859-2>\xa3", `"<meta...Ł`},
		{"text/plain; charset=iso-8859-1", "caf\xe9", `"café"`},
		{"text/plain; charset=shift_jis", "\x93\xfa\x81", "harmless: the answer is not text in UTF-8, or in a charset that it names (text/plain, 3 bytes)"},
		{"text/csv", "caf\xe9", "harmless: the answer is not text..."},
		{"application/json", "[\x001\x00]\x00", "harmless: the answer is not text..."},
		{"text/plain; charset=utf-16le", "o\x00k\x00", `"ok"`},
		{"text/plain", "a\uFFFD", "\"a\uFFFD\""},
		{"text/plain", "x" + strings.Repeat("订", 20_000), `cut: "x订...`},
		{"application/octet-stream", "[1]", `[1]`},
		{"image/svg+xml", "<svg/>", `"<svg/>"`},
		{"application/pdf", "%PDF-1.4", `"[The answer is binary data (application/pdf, 8 bytes), and is not shown.]"`},
		{"", "\x89PNG\r\n\x1a\n\x00", `"[The answer is binary data (image/png, 9 bytes)...`},
		{"application/x-thing", strings.Repeat("\xff\x00\x01", 20_000), `"[The answer is binary data (application/x-thing, at least 18384 bytes)...`},
		{"text/plain; charset=nonsense", "café", `"café"`},
		{"text/plain", strings.Repeat("x", tooltest.MaxBytes), `"x...`},
		{"text/plain", strings.Repeat("x", tooltest.MaxBytes+1), `cut: "x...`},
	} {
		tooltest.Want(t, toolOf(t, serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", c.contentType)
			fmt.Fprint(w, c.body)
		}), specOf(t, `{}`)), tooltest.Read(`{}`), c.want)
	}
}

func TestAnAnswerThatIsNotTextEndsAWriteTruthfullyAndIsNoFact(t *testing.T) {
	fact := tooltest.Read(`{}`)
	fact.IsFact = true
	for _, c := range []struct {
		contentType, packing, body string
		call                       tool.Call
		want                       string
	}{
		{"application/pdf", "", "%PDF\xff", fact, "harmless: the answer is binary data (application/pdf, 5 bytes)"},
		{"application/pdf", "", "%PDF\xff", tooltest.Write(`{}`), `"[The answer is binary data...`},
		{"application/json", "", "{\"name\": \"\xe9\"}", tooltest.Write(`{}`), `"[The answer is not text...`},
		{"application/json", "", "{\"name\": \"\xe9\", \"ok\": false}", tooltest.Write(`{}`), `complaint: "[The answer is not text...`},
		{"application/json", "br", "\x0b\x01", tooltest.Write(`{}`), `complaint: "[The answer is packed...`},
	} {
		tooltest.Want(t, toolOf(t, serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", c.contentType)
			w.Header().Set("Content-Encoding", c.packing)
			fmt.Fprint(w, c.body)
		}), specOf(t, `{}`)), c.call, c.want)
	}
}

func TestGzipIsUnpackedUpToTheLimit(t *testing.T) {
	subject := toolOf(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		defer packed.Close()
		_, err := io.WriteString(packed, "[1]")
		for r.URL.Path == "/endless" && err == nil && r.Context().Err() == nil {
			_, _ = io.WriteString(packed, strings.Repeat(" ", 1<<16))
			err = packed.Flush()
		}
	}), specOf(t, `{"url": "${BASE}/{{ args.x }}"}`))
	tooltest.Want(t, subject, tooltest.Read(`{"x": "short"}`), "[1]")
	tooltest.Want(t, subject, tooltest.Read(`{"x": "endless"}`), `cut: "[1]`+strings.Repeat(" ", tooltest.MaxBytes-3)+`"`)
}

func TestABodyThatBreaksOffIsASuccessButNoFact(t *testing.T) {
	subject := toolOf(t, serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "6")
		fmt.Fprint(w, "1250")
	}), specOf(t, `{}`))
	tooltest.Want(t, subject, tooltest.Write(`{}`), `cut: "1250"`)
	tooltest.Want(t, subject, tooltest.Read(`{}`), "temporary: ...broke off")
}
