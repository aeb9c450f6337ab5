package gateway

import (
	"context"
	"errors"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool/mcptool"
)

// visit is one request from the host, for as long as the host waits.
type visit struct {
	*Gateway
	request  *mcp.CallToolRequest
	proposal model.Call
	// tool is nil if the agent has no such tool.
	tool *agent.Tool
	// driver is the loop, with this visit listening. ran says that it ran the tool itself.
	driver loop.Loop
	ran    bool
	// started hears that a run has its place in the conversation.
	started func(*fold.Run)

	mu sync.Mutex
	// original is the answer of an MCP tool, as its server gave it.
	original exact.Value
}

func (g *Gateway) newVisit(request *mcp.CallToolRequest) *visit {
	v := &visit{Gateway: g, request: request, tool: g.Loop.Agent.Tool(request.Params.Name), driver: *g.Loop,
		proposal: model.Call{Tool: request.Params.Name, Arguments: string(request.Params.Arguments)}}
	if v.proposal.Arguments == "" || v.proposal.Arguments == "null" {
		v.proposal.Arguments = "{}"
	}
	v.driver.Observe = v.observe
	return v
}

func (v *visit) observe(run *fold.Run, body event.Body) {
	switch body := body.(type) {
	case *event.Started:
		v.started(run)
	case *event.Decided:
		v.keep(exact.Value{}) // What came before the decision was a fact, which is not for the host.
	case *event.Finished:
		v.ran = !body.Found
	}
	if v.Loop.Observe != nil {
		v.Loop.Observe(run, body)
	}
}

func (v *visit) keep(original exact.Value) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.original = original
}

// take brings the call as far as it can go while the host waits.
func (v *visit) take(ctx context.Context) (*fold.Call, error) {
	ctx = mcptool.WithAnswerObserver(ctx, func(spec *agent.MCP, answer exact.Value) {
		if v.tool != nil && spec == v.tool.MCP {
			v.keep(answer)
		}
	})
	run, isNew, err := v.joinOrStart(ctx)
	if run == nil {
		return nil, err
	}
	j, call := &journal.Journal{Conversation: run.Conversation, Store: v.Store}, run.Calls[0]
	if err == nil {
		err = v.hold(ctx, j, call, isNew)
	}
	taints := bringsOutsideText(call) || (isNew && run.Conversation.Tainted) // Another process may share the conversation.
	err = errors.Join(err, v.thread.recordTaint(context.WithoutCancel(ctx), v.Gateway, j, run, taints))
	// Nobody can come back for a call that has asked nobody.
	if isNew && run.Stop.Reason == event.ReasonInterrupted && call.Shared().Request == nil {
		err = errors.Join(err, v.abandon(context.WithoutCancel(ctx), j, call))
	}
	return call, err
}

func (v *visit) abandon(ctx context.Context, j *journal.Journal, call *fold.Call) error {
	if call.Status.IsSettled() {
		return v.Loop.Resume(ctx, j, call.Run, 0) // This only ends the run.
	}
	return loop.Cancel(ctx, j, call.Run, "")
}

func (v *visit) joinOrStart(ctx context.Context) (run *fold.Run, isNew bool, err error) {
	if canWait(v.tool) {
		release, err := v.reserve(ctx)
		if err != nil {
			return nil, false, err
		}
		defer release()
		if run, err := v.earlier(ctx); run != nil || err != nil {
			return run, false, err
		}
	}
	if run, err = v.start(ctx); run == nil && errors.Is(err, store.ErrNotFound) { // Its conversation has been erased.
		run, err = v.start(ctx)
	}
	return run, true, err
}

func (v *visit) start(ctx context.Context) (*fold.Run, error) {
	t := v.thread
	t.opening.Lock()
	release := sync.OnceFunc(t.opening.Unlock)
	defer release()
	conversation, tainted, err := t.next(ctx, v.Gateway)
	if err != nil {
		return nil, err
	}
	v.started = func(run *fold.Run) {
		t.conversation, t.turns = run.Conversation.ID, run.Turn
		release()
	}
	run, err := v.driver.Start(ctx, v.Store, loop.Turn{Call: &v.proposal, Tainted: tainted, Principal: v.Principal, Conversation: conversation, Launch: v.Launch})
	if run == nil && errors.Is(err, store.ErrNotFound) {
		t.conversation, t.turns = "", 0
	}
	return run, err
}
