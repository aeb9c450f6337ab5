// Package gateway is the MCP door: it offers an agent's tools to any MCP host, and takes each call through the gate.
package gateway

import (
	"context"
	"errors"
	"log/slog"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/outbound"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

// The agent's own instructions are for its own model, and its owner may not want a host to read them.
const instructions = "Every call to these tools is checked against a policy, and recorded. A call may be denied, or may need " +
	"a person's approval. An error says which, and what to do next."

// Gateway is an agent's tools as one principal reaches them.
type Gateway struct {
	Loop      *loop.Loop
	Launch    event.Launch
	Store     *store.Store
	Principal event.Principal
	// Log takes the failures that the host is not told in full.
	Log *slog.Logger
	// Closing, once it is closed, ends each wait for a person.
	Closing <-chan struct{}
	// Follow, if set, tells of a conversation's new rows until stop is called, so that a held call need not keep looking.
	Follow func(conversation string) (rows <-chan struct{}, stop func())

	history *history
}

// server answers for the gateway. A call stops when the context that connected gives for it ends.
func (g Gateway) server(connected func(context.Context) (context.Context, context.CancelFunc)) *mcp.Server {
	g.Launch.File = g.Loop.Agent.Path
	g.Launch = runtime.Through(runtime.Gateway, g.Launch)
	server := mcp.NewServer(&mcp.Implementation{Name: "bridle", Version: outbound.Version()}, &mcp.ServerOptions{Instructions: instructions,
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}})
	// No tool is added to the SDK's server, which would itself refuse a call of any other and leave no receipt.
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if call, ok := request.(*mcp.CallToolRequest); ok {
				ctx, stop := connected(ctx)
				defer stop()
				return g.answer(ctx, call)
			}
			result, err := next(ctx, method, request)
			if list, ok := result.(*mcp.ListToolsResult); ok && err == nil {
				list.Tools, list.CacheScope = g.tools(), "private"
			}
			return result, err
		}
	})
	return server
}

func (g *Gateway) tools() []*mcp.Tool {
	tools := []*mcp.Tool{}
	for _, t := range g.Loop.Gate.Offered() {
		tools = append(tools, &mcp.Tool{Name: t.Name, Description: t.Description, InputSchema: t.Parameters.JSON,
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: t.Tier == agent.Read}})
	}
	return tools
}

func (g *Gateway) answer(ctx context.Context, request *mcp.CallToolRequest) (mcp.Result, error) {
	ctx, giveBack := g.history.recent.Lend(ctx)
	defer giveBack()
	tc := g.newToolCall(request)
	call, err := tc.execute(ctx)
	switch {
	case ctx.Err() != nil:
		return nil, errors.New("the call was cancelled; if it had started, the ledger says what came of it")
	case err != nil:
		g.Log.Error("a call through the MCP gateway failed", "agent", g.Loop.Agent.Name, "error", g.Loop.Redact(err.Error()))
		return failed("bridle could not use its ledger, so it cannot say what came of this call. " +
			"Do not try again; tell the user to look in bridle's log."), nil
	}
	return tc.result(call), nil
}
