// Package servertest runs a real server on loopback, on a copy of the refunds example. It is for tests alone.
package servertest

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bridle/bridle/examples"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/server"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/scheduler"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

// World is an agent's folder and a store, and the server that is running on them.
type World struct {
	t        testing.TB
	location string
	// Server and Host are read by Start.
	Server    server.Options
	Scheduler scheduler.Options

	// Guards is a file of guards that Start puts over the example, or "".
	Guards string
	// OtherAgents are files that Start serves beside the example.
	OtherAgents []string
	// Routes is set by Start.
	Routes []string

	Dir, URL string
	Store    *store.Store
	// App, Approver and Admin are keys, named shop, dana and root.
	App, Approver, Admin string
	// Stop drains the server.
	Stop func()
}

// New returns a world whose server has not started.
func New(t testing.TB) *World {
	t.Helper()
	return NewOn(t, "")
}

// NewOn is New on the store at a location, or on one in the agent's folder for "".
func NewOn(t testing.TB, location string) *World {
	t.Helper()
	log := slog.New(slog.DiscardHandler)
	w := &World{t: t, Dir: t.TempDir(), Scheduler: scheduler.Options{Log: log, MaxRuns: 64},
		Server: server.Options{Log: log, Version: "test", MaxBodyBytes: 1 << 20, Drain: 10 * time.Second}}
	example, err := fs.Sub(examples.Files, "refunds")
	testkit.Check(t, err)
	testkit.Check(t, os.CopyFS(w.Dir, example))
	w.location = cmp.Or(location, filepath.Join(w.Dir, ".bridle", "ledger.db"))
	w.Store, err = store.Open(t.Context(), w.location, store.Options{Create: true})
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, w.Store.Close()) })
	w.App, w.Approver, w.Admin = w.Key("app", "shop"), w.Key("approver", "dana"), w.Key("admin", "root")
	return w
}

// Key makes a key.
func (w *World) Key(role, name string, agents ...string) string {
	w.t.Helper()
	key, err := auth.CreateKey(w.Store, role, name, agents...)
	testkit.Check(w.t, err)
	return key
}

// Edit changes the agent file.
func (w *World) Edit(old, replacement string) *World {
	w.t.Helper()
	path := filepath.Join(w.Dir, "agent.yaml")
	text, err := os.ReadFile(path)
	testkit.Check(w.t, err)
	testkit.Contains(w.t, string(text), old)
	testkit.Check(w.t, os.WriteFile(path, []byte(strings.Replace(string(text), old, replacement, 1)), 0o600))
	return w
}

// Start serves until Stop, or the end of the test.
func (w *World) Start() *World {
	w.t.Helper()
	launches := []event.Launch{{File: w.Dir, Guards: w.Guards}}
	for _, file := range w.OtherAgents {
		launches = append(launches, event.Launch{File: file})
	}
	agents, err := scheduler.LoadAgents(w.t.Context(), launches, w.location, w.Scheduler.Log)
	testkit.Check(w.t, err)
	listener, err := new(net.ListenConfig).Listen(w.t.Context(), "tcp", "127.0.0.1:0")
	testkit.Check(w.t, err)
	w.URL = "http://" + listener.Addr().String()
	w.Server.PublicURL = w.URL
	ctx, cancel := context.WithCancel(context.Background())
	served, srv := make(chan error), server.New(scheduler.New(w.Store, agents, w.Scheduler), w.Server)
	w.Routes = srv.Routes()
	go func() { served <- srv.Serve(ctx, listener) }()
	w.Stop = sync.OnceFunc(func() {
		http.DefaultClient.CloseIdleConnections()
		cancel()
		testkit.Check(w.t, <-served)
		testkit.Check(w.t, agents.Close())
	})
	w.t.Cleanup(w.Stop)
	return w
}

// Answer is a response that has been read. JSON is Absent if Text is not JSON.
type Answer struct {
	Status int
	Header http.Header
	Text   string
	JSON   exact.Value
}

// Field returns the text at a path in the JSON. A list stands for its last item.
func (a Answer) Field(path ...string) string {
	value := a.JSON
	for _, name := range path {
		if value = value.Get(name); len(value.Items) > 0 {
			value = value.Items[len(value.Items)-1]
		}
	}
	return value.Plain()
}

// Open sends a request such as "GET /healthz". Headers are names and values in turn.
func (w *World) Open(route, credential, body string, headers ...string) *http.Response {
	w.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(w.t.Context(), method, w.URL+path, strings.NewReader(body))
	testkit.Check(w.t, err)
	if credential != "" {
		request.Header.Set("Authorization", "Bearer "+credential)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	testkit.Check(w.t, err)
	return response
}

// Ask sends a request and reads its answer.
func (w *World) Ask(route, credential, body string, headers ...string) Answer {
	w.t.Helper()
	response := w.Open(route, credential, body, headers...)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	testkit.Check(w.t, err)
	value, _ := exact.Parse(string(text))
	return Answer{response.StatusCode, response.Header, string(text), value}
}

// Must is Ask, and stops the test unless the answer has that status.
func (w *World) Must(status int, route, credential, body string, headers ...string) Answer {
	w.t.Helper()
	answer := w.Ask(route, credential, body, headers...)
	if answer.Status != status {
		w.t.Fatalf("%s gave %d, want %d: %s", route, answer.Status, status, answer.Text)
	}
	return answer
}

// Until asks again until the answer holds the text.
func (w *World) Until(route, text string) Answer {
	w.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if answer := w.Ask(route, w.Admin, ""); strings.Contains(answer.Text, text) {
			return answer
		} else if time.Now().After(deadline) {
			w.t.Fatalf("%s never held %s: %s", route, text, answer.Text)
		}
	}
}

// Python returns the interpreter that has the packages of .ci/requirements.txt, and skips the test if none is named.
func Python(t testing.TB) string {
	t.Helper()
	python := os.Getenv("BRIDLE_TEST_PYTHON")
	if python == "" {
		t.Skip("set BRIDLE_TEST_PYTHON to a Python that has the packages in .ci/requirements.txt")
	}
	return python
}
