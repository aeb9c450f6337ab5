package gateway_test

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/gateway"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/mcptest"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestMain(m *testing.M) { mcptest.Main(m) }

// host speaks to a gateway on stdio, in raw lines.
type host struct {
	t        testing.TB
	in       io.Writer
	messages chan exact.Value
	sent     int
	progress []exact.Value
	leave    func()
}

func gatewayOf(l *loop.Loop, s *store.Store, principal string) gateway.Gateway {
	return gateway.Gateway{Loop: l, Store: s, Principal: event.Principal{ID: principal, Verified: principal != ""}, Log: slog.New(slog.DiscardHandler)}
}

// arrive starts a gateway in a process of its own.
func arrive(t testing.TB, w *testkit.World, principal string) *host {
	p := w.Spawn(store.Options{})
	return connect(t, gatewayOf(p.Loop, p.Store, principal))
}

func connect(t testing.TB, g gateway.Gateway) *host {
	requests, in := io.Pipe()
	out, answers := io.Pipe()
	served := make(chan error, 1)
	h := &host{t: t, in: in, messages: make(chan exact.Value, 1000)}
	h.leave = sync.OnceFunc(func() {
		in.Close()
		if err := <-served; err != nil && t.Context().Err() == nil {
			t.Error(err)
		}
	})
	t.Cleanup(h.leave)
	go func() {
		served <- g.ServeStdio(t.Context(), requests, answers)
		answers.Close()
	}()
	go func() {
		for lines := bufio.NewScanner(out); lines.Scan(); {
			h.messages <- exact.MustParse(lines.Text())
		}
		close(h.messages)
	}()
	h.send("initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}`)
	h.answer()
	fmt.Fprintln(in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return h
}

func (h *host) send(method, params string) {
	h.sent++
	fmt.Fprintf(h.in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", h.sent, method, params)
}

func (h *host) begin(tool, args string) {
	h.send("tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s,"_meta":{"progressToken":"p"}}`, tool, args))
}

func (h *host) answer() exact.Value {
	h.t.Helper()
	for message := range h.messages {
		if message.Has("method") {
			h.progress = append(h.progress, message.Get("params"))
		} else if message.Get("id").Text == fmt.Sprint(h.sent) {
			return message.Get("result")
		}
	}
	h.t.Fatal("the gateway closed its output")
	return exact.Value{}
}

// told is the last request's text, after "ok: " or "error: ".
func (h *host) told() string {
	h.t.Helper()
	return toldBy(h.answer())
}

func toldBy(result exact.Value) string {
	text := "ok: "
	if result.Get("isError").IsTrue() {
		text = "error: "
	}
	for _, block := range result.Get("content").Items {
		text += block.Get("text").Text
	}
	return text
}

func (h *host) call(tool, args string) string {
	h.t.Helper()
	h.begin(tool, args)
	return h.told()
}
