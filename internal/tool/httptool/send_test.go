package httptool

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool/transport"
)

// Each write follows a read and a write that would have left connections to reuse.
func TestADroppedWriteIsNeverResent(t *testing.T) {
	for _, method := range []string{"GET", "DELETE", "POST", "PUT"} {
		for _, key := range []string{"", "k1"} {
			var dropped atomic.Int32
			subject := toolOf(t, serve(t, func(_ http.ResponseWriter, r *http.Request) {
				if _, _ = io.Copy(io.Discard, r.Body); r.URL.Path == "/drop" {
					dropped.Add(1)
					panic(http.ErrAbortHandler)
				}
			}), specOf(t, `{"method": "`+method+`", "url": "${BASE}/{{ args.x }}"}`))
			tooltest.Want(t, subject, tooltest.Read(`{"x": "warm"}`), "null")
			tooltest.Want(t, subject, tooltest.Write(`{"x": "warm"}`), "null")
			call := tooltest.Write(`{"x": "drop"}`)
			call.IdempotencyKey = key
			tooltest.Want(t, subject, call, "unclear: the connection ended without a valid answer from the service")
			if dropped.Load() != 1 {
				t.Errorf("%s with the key %q arrived %d times", method, key, dropped.Load())
			}
		}
	}
}

// The server hangs up on the second request of any connection, as one does whose idle time has just run out.
func TestNoWriteMeetsAStaleConnection(t *testing.T) {
	seen := make(chan map[string]bool, 1)
	seen <- map[string]bool{}
	subject := toolOf(t, serve(t, func(_ http.ResponseWriter, r *http.Request) {
		peers := <-seen
		defer func() { seen <- peers }()
		if peers[r.RemoteAddr] {
			panic(http.ErrAbortHandler)
		}
		peers[r.RemoteAddr] = true
	}), specOf(t, `{}`))
	for range 3 {
		tooltest.Want(t, subject, tooltest.Read(`{}`), "null")
		tooltest.Want(t, subject, tooltest.Write(`{}`), "null")
	}
}

func TestReadsShareAConnection(t *testing.T) {
	subject := toolOf(t, serve(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.RemoteAddr) }), specOf(t, `{}`))
	first := tooltest.Outcome(t.Context(), subject, tooltest.Read(`{}`))
	tooltest.Match(t, first, `"127.0.0.1:...`)
	tooltest.Want(t, subject, tooltest.Read(`{}`), first)
}

func serveTLS(t *testing.T) *httptest.Server {
	t.Helper()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Proto) }))
	server.EnableHTTP2 = true
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	return server
}

func TestWritesAvoidHTTP2(t *testing.T) {
	server := serveTLS(t)
	for _, shared := range []*http.Transport{transport.For(false), transport.For(true)} {
		shared.CloseIdleConnections() // This settles which protocols it offers.
		if shared.TLSClientConfig == nil {
			shared.TLSClientConfig = &tls.Config{}
		}
		shared.TLSClientConfig.RootCAs = server.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs
		t.Cleanup(func() { shared.TLSClientConfig.RootCAs = nil })
	}
	subject := toolOf(t, server.URL, specOf(t, `{}`))
	tooltest.Want(t, subject, tooltest.Read(`{}`), `"HTTP/2.0"`)
	tooltest.Want(t, subject, tooltest.Write(`{}`), `"HTTP/1.1"`)
}

func TestFailuresBeforeTheFirstByteAreHarmless(t *testing.T) {
	untrusted, plain, closed := serveTLS(t).URL, serve(t, echo), httptest.NewServer(nil)
	closed.Close()
	for base, want := range map[string]string{
		closed.URL: "temporary: nothing was sent: the service ...",
		untrusted:  "harmless: nothing was sent: the service has a TLS certificate that is not trusted",
		strings.Replace(plain, "http", "https", 1): "harmless: nothing was sent: the service does not speak TLS",
	} {
		tooltest.Want(t, toolOf(t, base, specOf(t, `{}`)), tooltest.Write(`{}`), want)
	}
}

func TestAnEndedContextIsUnclearOnceTheWriteHasLeft(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	subject := toolOf(t, serve(t, func(http.ResponseWriter, *http.Request) {
		cancel()
		<-t.Context().Done()
	}), specOf(t, `{}`))
	tooltest.Match(t, tooltest.Outcome(ctx, subject, tooltest.Write(`{}`)), "unclear: the call was cancelled before the service answered")
	tooltest.Match(t, tooltest.Outcome(ctx, subject, tooltest.Write(`{}`)), "temporary: nothing was sent: the call was cancelled")
}
