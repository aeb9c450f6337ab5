package gateway

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/bridle/bridle/internal/core/journal"
)

const sessionHeader = "Mcp-Session-Id"

// Web serves gateways over streamable HTTP. The current revision of MCP has no sessions, so what must last between
// calls belongs to the principal. The id that an older host is given only tells its requests from another's.
// The zero Web is ready to use.
type Web struct {
	mu        sync.Mutex
	histories map[[2]string]*history
	swept     time.Time
	recent    journal.Recent
	waiting   map[*Post]context.CancelFunc
}

// Post is what a host has sent.
type Post struct {
	// sender is the credential and any session.
	sender [2]string
	body   []byte
	// Calls are the ids of its calls of tools, and cancels those of the requests that it cancels.
	Calls       []jsonrpc.ID
	cancels     []jsonrpc.ID
	initializes bool
}

// ReadPost reads a request's body. The credential is whatever identifies the caller.
func ReadPost(r *http.Request, credential string) (*Post, error) {
	body, err := io.ReadAll(r.Body)
	post := &Post{sender: [2]string{credential, r.Header.Get(sessionHeader)}, body: body}
	messages := messagesIn(body)
	if err == nil && r.Method == http.MethodPost && len(messages) == 0 {
		return nil, errors.New("it is not JSON-RPC") // The SDK may find a call in it, which nobody would have counted.
	}
	for _, message := range messages {
		switch request, _ := message.(*jsonrpc.Request); {
		case request == nil:
		case request.Method == "initialize":
			post.initializes = true
		case request.Method == "tools/call":
			post.Calls = append(post.Calls, request.ID)
		case request.Method == "notifications/cancelled":
			var params mcp.CancelledParams
			decoder := json.NewDecoder(bytes.NewReader(request.Params))
			decoder.UseNumber()
			_ = decoder.Decode(&params) // Without an id it cancels nothing.
			if id, err := jsonrpc.MakeID(params.RequestID); err == nil {
				post.cancels = append(post.cancels, id)
			}
		}
	}
	return post, err
}

// Serve answers a request, and returns once its calls have stopped. They stop when the host cancels them, ends its
// session or drops the connection.
func (web *Web) Serve(w http.ResponseWriter, r *http.Request, post *Post, g Gateway) {
	if r.Method == http.MethodDelete {
		web.cancel(post.sender, func(jsonrpc.ID) bool { return post.sender[1] != "" })
		w.WriteHeader(http.StatusNoContent)
		return
	}
	web.cancel(post.sender, func(id jsonrpc.ID) bool { return slices.Contains(post.cancels, id) })
	if post.initializes {
		w.Header().Set(sessionHeader, rand.Text())
	}
	connected, unregister := web.register(r.Context(), post)
	defer unregister()
	g.history = web.historyOf(&g)
	server := g.server(func(call context.Context) (context.Context, context.CancelFunc) { return whileBoth(call, connected) })
	r.Body = io.NopCloser(bytes.NewReader(post.body))
	// The caller has checked the credential, the origin and the size. A proxy on this machine may send any Host.
	mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true, DisableLocalhostProtection: true, MaxRequestBodyBytes: -1}).ServeHTTP(w, r)
}

func (web *Web) register(ctx context.Context, post *Post) (connected context.Context, unregister func()) {
	connected, cancel := context.WithCancel(ctx)
	web.mu.Lock()
	defer web.mu.Unlock()
	if web.waiting == nil {
		web.waiting, web.histories = map[*Post]context.CancelFunc{}, map[[2]string]*history{}
	}
	web.waiting[post] = cancel
	return connected, func() {
		cancel()
		web.mu.Lock()
		defer web.mu.Unlock()
		delete(web.waiting, post)
	}
}

func (web *Web) cancel(sender [2]string, meant func(jsonrpc.ID) bool) {
	web.mu.Lock()
	defer web.mu.Unlock()
	for post, cancel := range web.waiting {
		if post.sender == sender && slices.ContainsFunc(post.Calls, meant) {
			cancel()
		}
	}
}

func (web *Web) historyOf(g *Gateway) *history {
	web.mu.Lock()
	defer web.mu.Unlock()
	now, key := g.Store.Now(), [2]string{g.Loop.Agent.Name, g.Principal.ID}
	if now.Sub(web.swept) > time.Hour {
		maps.DeleteFunc(web.histories, func(_ [2]string, t *history) bool { return now.Sub(t.usedAt) > taintTTL })
		web.swept = now
	}
	if web.histories[key] == nil {
		web.histories[key] = &history{persistent: true, recent: &web.recent}
	}
	web.histories[key].usedAt = now
	return web.histories[key]
}
