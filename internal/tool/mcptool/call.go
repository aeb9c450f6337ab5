package mcptool

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool"
)

// Tool returns one of the server's tools.
func (s *Server) Tool(spec *tool.MCP) tool.Tool {
	if s.callers == nil {
		return tool.Func(func(ctx context.Context, call tool.Call) (tool.Result, error) { return s.call(ctx, spec, call) })
	}
	return tool.AsCaller(s.name, s.env, func(ctx context.Context, call tool.Call, caller tool.Caller) (tool.Result, error) {
		own, release, err := s.callers.acquire(call.Token, caller)
		if err != nil {
			return tool.Result{}, tool.Unsent(err)
		}
		defer release()
		return own.call(ctx, spec, call)
	})
}

func (s *Server) call(ctx context.Context, spec *tool.MCP, call tool.Call) (tool.Result, error) {
	on, listed, err := s.ready(ctx)
	if err == nil {
		err = s.checkOffered(spec, listed)
	}
	if err != nil {
		return tool.Result{}, tool.Unsent(mark(err, spec, false))
	}
	x := &exchange{sendBy: call.SendBy}
	defer on.wire.forget(x)
	_, err = on.CallTool(x.in(ctx), &mcp.CallToolParams{Name: spec.Tool, Arguments: json.RawMessage(call.Args.String())})
	p := x.now()
	if p.result != nil && p.fault == nil { // even if the SDK does not know a kind of content in it
		return s.result(ctx, spec, call, string(p.result))
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		on.late.Store(true)
	}
	err = s.failure(ctx, on.wire, x, cmp.Or(err, errors.New("it is empty")))
	if !p.sent {
		return tool.Result{}, tool.Unsent(mark(err, spec, false))
	}
	return tool.Result{}, mark(err, spec, call.Write)
}

// checkOffered refuses a tool that has gone or changed. It quotes nothing of the new text, which the model would read.
func (s *Server) checkOffered(spec *tool.MCP, listed []exact.Value) error {
	at := slices.IndexFunc(listed, func(entry exact.Value) bool { return entry.Get("name").Text == spec.Tool })
	switch {
	case at < 0:
		return fmt.Errorf("the server %s does not offer the tool %s", s.name, spec.Tool)
	case spec.Pin == "" || spec.Pin == pinOf(listed[at]):
		return nil
	case spec.Pinned:
		return fmt.Errorf("the server %s has changed %s since it was pinned; a person can see the difference, and accept it, with `bridle import mcp`",
			s.name, spec.Tool)
	}
	return fmt.Errorf("the server %s has changed %s since the agent was loaded; a person must start bridle again", s.name, spec.Tool)
}
