package endpoint

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/wiretest"
)

func open(t *testing.T, config model.Config) *Endpoint {
	t.Helper()
	address, err := url.Parse(config.BaseURL)
	if err != nil {
		t.Fatal(err)
	}
	return New(config, address, nil)
}

func post(ctx context.Context, e *Endpoint) error {
	return e.Post(ctx, model.Request{}, nil, func(event Event) (Progress, error) {
		return map[string]Progress{"whole": Whole, "end": Ended}[string(event.Data)], nil
	})
}

// drip is a transport that sends its events a second apart and then hangs. It needs no socket, so time can be simulated.
type drip []string

func (d drip) RoundTrip(request *http.Request) (*http.Response, error) {
	body, writer := io.Pipe()
	go func() {
		ctx := request.Context()
		for _, event := range d {
			select {
			case <-time.After(time.Second):
				_, _ = io.WriteString(writer, event+"\n\n")
			case <-ctx.Done():
			}
		}
		<-ctx.Done()
		writer.CloseWithError(ctx.Err())
	}()
	return &http.Response{StatusCode: http.StatusOK, Body: body}, nil
}

// unusedURL has a limiter of its own.
func unusedURL() string { return "http://127.0.0.1/" + rand.Text() }

func TestSilence(t *testing.T) {
	const timeout = 3500 * time.Millisecond
	for name, c := range map[string]struct {
		events drip
		took   time.Duration
		stalls bool
	}{
		"from the start":    {drip{}, timeout, true},
		"midway":            {drip{"data: a", "data: b"}, 2*time.Second + timeout, true},
		"behind comments":   {slices.Repeat(drip{": hold on"}, 20), timeout, true},
		"after the reply":   {drip{"data: whole"}, time.Second + usageGrace, false},
		"after a slow drip": {append(slices.Repeat(drip{"data: a"}, 9), "data: end"), 10*time.Second + closeGrace, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				began := time.Now()
				err := post(t.Context(), open(t, model.Config{BaseURL: unusedURL(), Transport: c.events, Timeout: timeout}))
				fault, _ := errors.AsType[*model.Fault](err)
				if stalled := fault != nil && fault.Transient; stalled != c.stalls || (err == nil) == c.stalls || time.Since(began) != c.took {
					t.Errorf("got %v after %s", err, time.Since(began))
				}
			})
		})
	}
}

func TestTheCallersDeadlineIsNoFault(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := post(ctx, open(t, model.Config{BaseURL: unusedURL(), Transport: drip{}})); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestAgentsShareTheLowestRateOfAServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := unusedURL()
		var (
			runs  sync.WaitGroup
			waits = make(chan time.Duration, 4)
		)
		request := model.Request{OnRetry: func(retry model.Retry) { waits <- retry.Wait }}
		for _, e := range []*Endpoint{
			open(t, model.Config{BaseURL: shared}),
			open(t, model.Config{BaseURL: shared, Rate: 6}),
			open(t, model.Config{BaseURL: shared, Rate: 60}),
			open(t, model.Config{BaseURL: unusedURL()}),
		} {
			runs.Go(func() {
				if err := e.pace(t.Context(), request); err != nil {
					t.Error(err)
				}
			})
		}
		runs.Wait()
		if len(waits) != 2 || (<-waits+<-waits).Round(time.Millisecond) != 30*time.Second {
			t.Error("want one wait of 10s and one of 20s")
		}

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := open(t, model.Config{BaseURL: shared}).pace(ctx, request); !errors.As(err, new(*model.Fault)) {
			t.Errorf("with no time for a turn: got %v", err)
		}
	})
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	server := wiretest.Serve(t, wiretest.Response{Status: 307, Header: map[string]string{"Location": wiretest.Serve(t).URL}})
	wiretest.Holds(t, post(t.Context(), open(t, model.Config{BaseURL: server.URL})).Error(), "redirects are not followed", "!127.0.0.1")
}

func TestErrorsHoldNoSecret(t *testing.T) {
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "sk-secret \x1b[2J\n"+r.Host+r.RequestURI+" "+strings.Fields(r.Header.Get("X-Team"))[1], http.StatusUnauthorized)
	}))
	defer echo.Close()
	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangsUp.Close()
	untrusted := httptest.NewUnstartedServer(nil)
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	closed := httptest.NewServer(nil)
	closed.Close()

	for address, want := range map[string]string{
		echo.URL:      "401 Unauthorized",
		hangsUp.URL:   "broke",
		untrusted.URL: "certificate",
		closed.URL:    "could not be reached",
		strings.Replace(echo.URL, "http", "https", 1): "TLS",
	} {
		config := model.Config{BaseURL: address + "/secret-path?key=secret-query", APIKey: "sk-secret", Headers: map[string]string{"X-Team": "Token secret-team"}}
		wiretest.Holds(t, post(t.Context(), open(t, config)).Error(), want, "!secret", "!127.0.0.1", "!\x1b", "!\n")
	}
}

func TestAnEndlessResponseIsCutOff(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for line := []byte(": " + strings.Repeat("x", 1<<16) + "\n"); ; {
			if _, err := w.Write(line); err != nil {
				return
			}
		}
	}))
	defer server.Close()
	wiretest.Holds(t, post(t.Context(), open(t, model.Config{BaseURL: server.URL})).Error(), "64 MiB")
}

func TestStepsShareAConnection(t *testing.T) {
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "data: end\n\n")
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	defer server.Close()
	for range 3 {
		if err := post(t.Context(), open(t, model.Config{BaseURL: server.URL})); err != nil {
			t.Fatal(err)
		}
	}
	if got := connections.Load(); got != 1 {
		t.Errorf("got %d connections", got)
	}
}

func TestAStaleConnectionIsNoFault(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 2 {
			panic(http.ErrAbortHandler)
		}
		_, _ = io.WriteString(w, "data: end\n\n")
	}))
	defer server.Close()
	e := open(t, model.Config{BaseURL: server.URL})
	if err := errors.Join(post(t.Context(), e), post(t.Context(), e)); err != nil {
		t.Error(err)
	}
}
