package testkit

import (
	"context"
	"slices"
	"sync"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool"
)

// Backend stands behind every tool, even a forbidden one, and records what reaches it. Untold, it answers {}.
type Backend struct {
	mu       sync.Mutex
	handlers map[string]tool.Func
	received map[string][]tool.Call
}

// On says what a tool does from now on.
func (b *Backend) On(name string, handler tool.Func) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.handlers == nil {
		b.handlers = map[string]tool.Func{}
	}
	b.handlers[name] = handler
}

// Returns makes a tool answer with this JSON.
func (b *Backend) Returns(name, result string) {
	b.On(name, func(context.Context, tool.Call) (tool.Result, error) { return JSON(result), nil })
}

// Fails makes a tool return this error.
func (b *Backend) Fails(name string, err error) {
	b.On(name, func(context.Context, tool.Call) (tool.Result, error) { return tool.Result{}, err })
}

// Received lists the calls that have reached a tool.
func (b *Backend) Received(name string) []tool.Call {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.received[name])
}

// Count is how many calls have reached a tool.
func (b *Backend) Count(name string) int { return len(b.Received(name)) }

// JSON is a tool's result.
func JSON(text string) tool.Result { return tool.Result{Value: exact.MustParse(text)} }

// names gives the tools one backend for each `function` that they name.
func (*Backend) names(a *agent.Agent) map[string]string {
	names := map[string]string{}
	for _, t := range a.Tools {
		if t.Function != "" || t.Caller {
			names[t.Name] = t.Function
		}
	}
	return names
}

func (b *Backend) tools(a *agent.Agent) map[string]tool.Tool {
	tools := map[string]tool.Tool{}
	for _, t := range a.Tools {
		if t.Caller {
			continue
		}
		tools[t.Name] = tool.Func(func(ctx context.Context, call tool.Call) (tool.Result, error) {
			if handler := b.receive(t.Name, call); handler != nil {
				return handler(ctx, call)
			}
			return JSON("{}"), nil
		})
	}
	return tools
}

func (b *Backend) receive(name string, call tool.Call) tool.Func {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.received == nil {
		b.received = map[string][]tool.Call{}
	}
	b.received[name] = append(b.received[name], call)
	return b.handlers[name]
}
