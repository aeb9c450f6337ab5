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
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/mcptool"
)

// toolCall is one request from the host, for as long as the host waits.
type toolCall struct {
	*Gateway
	request  *mcp.CallToolRequest
	proposal model.Call
	// tool is nil if the agent has no such tool.
	tool *agent.Tool
	// driver is the loop, with this request listening. ran says that it ran the tool itself.
	driver loop.Loop
	ran    bool
	// started is called once a run has its place in the conversation.
	started func(*fold.Run)

	mu sync.Mutex
	// original is the answer of an MCP tool, as its server gave it.
	original exact.Value
}

func (g *Gateway) newToolCall(request *mcp.CallToolRequest) *toolCall {
	tc := &toolCall{Gateway: g, request: request, tool: g.Loop.Agent.Tool(request.Params.Name), driver: *g.Loop,
		proposal: model.Call{Tool: request.Params.Name, Arguments: string(request.Params.Arguments)}}
	if tc.proposal.Arguments == "" || tc.proposal.Arguments == "null" {
		tc.proposal.Arguments = "{}"
	}
	tc.driver.Observe = tc.observe
	return tc
}

func (tc *toolCall) observe(run *fold.Run, body event.Body) {
	switch body := body.(type) {
	case *event.Started:
		tc.started(run)
	case *event.Decided:
		tc.setOriginal(exact.Value{}) // What came before the decision was a fact, which is not for the host.
	case *event.Finished:
		tc.ran = !body.Found
	}
	if tc.Loop.Observe != nil {
		tc.Loop.Observe(run, body)
	}
}

func (tc *toolCall) setOriginal(original exact.Value) {
	tc.mu.Lock()
	defer tc.mu.Unlock()
	tc.original = original
}

// execute brings the call as far as it can go while the host waits.
func (tc *toolCall) execute(ctx context.Context) (*fold.Call, error) {
	ctx = mcptool.WithAnswerObserver(ctx, func(spec *tool.MCP, answer exact.Value) {
		if tc.tool != nil && spec == tc.tool.MCP {
			tc.setOriginal(answer)
		}
	})
	run, isNew, err := tc.joinOrStart(ctx)
	if run == nil {
		return nil, err
	}
	j, call := &journal.Journal{Conversation: run.Conversation, Store: tc.Store}, run.Calls[0]
	if err == nil {
		err = tc.waitForOutcome(ctx, j, call, isNew)
	}
	taints := bringsOutsideText(call) || (isNew && run.Conversation.Tainted) // Another process may share the conversation.
	err = errors.Join(err, tc.history.recordTaint(context.WithoutCancel(ctx), tc.Gateway, j, run, taints))
	// Nobody can come back for a call that has asked nobody.
	if isNew && run.Stop.Reason == event.ReasonInterrupted && call.Shared().Request == nil {
		err = errors.Join(err, tc.abandon(context.WithoutCancel(ctx), j, call))
	}
	return call, err
}

func (tc *toolCall) abandon(ctx context.Context, j *journal.Journal, call *fold.Call) error {
	if call.Status.IsSettled() {
		return tc.Loop.Resume(ctx, j, call.Run, 0) // This only ends the run.
	}
	return loop.Cancel(ctx, j, call.Run, "")
}

func (tc *toolCall) joinOrStart(ctx context.Context) (run *fold.Run, isNew bool, err error) {
	if canWait(tc.tool) {
		// The same call must not open a second request before this one's can be found.
		release, err := tc.reserve(ctx, tc.fingerprint())
		if err != nil {
			return nil, false, err
		}
		defer release()
		if run, err := tc.findEarlierRun(ctx); run != nil || err != nil {
			return run, false, err
		}
	}
	run, err = tc.start(ctx)
	if run == nil && errors.Is(err, store.ErrNotFound) { // Its conversation has been erased.
		run, err = tc.start(ctx)
	}
	return run, true, err
}

func (tc *toolCall) start(ctx context.Context) (*fold.Run, error) {
	t := tc.history
	t.opening.Lock()
	release := sync.OnceFunc(t.opening.Unlock)
	defer release()
	conversation, tainted, err := t.next(ctx, tc.Gateway)
	if err != nil {
		return nil, err
	}
	endReservation := func() {}
	if t.persistent && conversation == "" && needsHistory(tc.Loop.Agent, tc.Principal) {
		// Two servers must not each begin a conversation, or the rules would miss the calls in one of them.
		end, err := tc.reserve(ctx, exact.NewStrings([]string{tc.Loop.Agent.Name, tc.Principal.ID}).Digest())
		if err != nil {
			return nil, err
		}
		endReservation = sync.OnceFunc(end)
		defer endReservation()
		if conversation, tainted, err = t.next(ctx, tc.Gateway); err != nil {
			return nil, err
		}
	}
	tc.started = func(run *fold.Run) {
		if t.conversation = run.Conversation.ID; run.Conversation.Bytes >= maxConversationBytes {
			t.full = t.conversation
		}
		endReservation()
		release()
	}
	run, err := tc.driver.Start(ctx, tc.Store, loop.Turn{Call: &tc.proposal, Tainted: tainted, Principal: tc.Principal, Conversation: conversation, Launch: tc.Launch})
	if run == nil && errors.Is(err, store.ErrNotFound) {
		t.conversation = ""
	}
	return run, err
}
