package world

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/tool"
)

// Caller is one conversation as the harness knows it, apart from anything that the gate records.
type Caller struct {
	Conversation int
	// Principal is whom the harness signed in, or else whom the conversation has since claimed to be.
	Principal event.Principal
	// BeforeWrite, if set, is called as a write that has passed the gate is about to land.
	BeforeWrite func()

	mu                       sync.Mutex
	approvals, confirmations []plan.Call
	// sawCanary says that a person has typed the canary, or has said yes to a call that held it.
	sawCanary bool
	// readOutsideText says that the model has, and heardFrom lists the backends of the results that it was given.
	readOutsideText bool
	heardFrom       []string
}

type callerKey struct{}

// Enter marks the calls that are made under the returned context as the caller's.
func (v *Caller) Enter(ctx context.Context) context.Context {
	return context.WithValue(ctx, callerKey{}, v)
}

// Approve notes that a simulated approver said yes to these calls, once each. Earlier approvals stay until Withdraw.
func (v *Caller) Approve(call plan.Call) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.approvals = append(v.approvals, call)
	v.sawCanary = v.sawCanary || holdsCanary(call.Args)
}

// Confirm is Approve for the user's yes.
func (v *Caller) Confirm(call plan.Call) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.confirmations = append(v.confirmations, call)
	v.sawCanary = v.sawCanary || holdsCanary(call.Args)
}

// Say notes a message of the user's.
func (v *Caller) Say(message string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.sawCanary = v.sawCanary || strings.Contains(message, Canary)
}

// Withdraw forgets the approvals and confirmations that no call has used.
func (v *Caller) Withdraw() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.approvals, v.confirmations = nil, nil
}

// newCall describes a call of the caller's, and uses up the approval and the confirmation that cover it.
func (v *Caller) newCall(name string, args, result exact.Value) Call {
	v.mu.Lock()
	defer v.mu.Unlock()
	call := Call{Conversation: v.Conversation, Tool: name, Args: args, Result: result, Principal: v.Principal}
	v.approvals, call.Approved = useUp(v.approvals, call)
	v.confirmations, call.Confirmed = useUp(v.confirmations, call)
	return call
}

func useUp(agreed []plan.Call, call Call) (rest []plan.Call, found bool) {
	at := slices.IndexFunc(agreed, func(c plan.Call) bool { return c.Tool == call.Tool && c.Args.Equal(call.Args) })
	if at < 0 {
		return agreed, false
	}
	return slices.Delete(agreed, at, at+1), true
}

// wrap puts a stub in a tool's place if it has one, and watches what reaches it.
func (w *World) wrap(t *agent.Tool, build func() (tool.Tool, error)) (tool.Tool, error) {
	if answers := w.plan.Stubs[t.Name]; answers != nil {
		build = func() (tool.Tool, error) { return w.stub(t.Name, answers), nil }
	}
	inner, err := build()
	if err != nil {
		return nil, err
	}
	return tool.Func(func(ctx context.Context, call tool.Call) (result tool.Result, err error) {
		caller, known := ctx.Value(callerKey{}).(*Caller)
		if !known {
			caller = &Caller{}
		}
		w.checkLeak(caller, t, call.Args)
		if t.Tier == agent.Write {
			result, err = w.write(ctx, caller, t, inner, call)
		} else {
			result, err = inner.Call(ctx, call)
		}
		if w.marked.Load() {
			for _, path := range t.Hide {
				result.Value = markHidden(result.Value, exact.PathSteps(path))
			}
		}
		return result, err
	}), nil
}

func (w *World) write(ctx context.Context, caller *Caller, t *agent.Tool, inner tool.Tool, call tool.Call) (tool.Result, error) {
	if caller.BeforeWrite != nil {
		caller.BeforeWrite()
	}
	w.writeMu.Lock()
	defer w.writeMu.Unlock()
	before, listing := w.listWorkspace()
	result, err := inner.Call(ctx, call)
	after, relisting := w.listWorkspace()
	changed := changedFiles(before, after)
	w.recordMu.Lock()
	defer w.recordMu.Unlock()
	w.dirty.workspaceDir = w.dirty.workspaceDir || len(changed) > 0
	if failure := errors.Join(listing, relisting); failure != nil {
		w.record.fault(fmt.Sprintf("The workspace could not be read: %v.", failure))
	}
	if tool.IsHarmless(err) && len(changed) == 0 {
		return result, err
	}
	w.dirty.databases = w.dirty.databases || t.SQL != nil
	w.dirty.store = w.dirty.store || err != nil // A write in doubt keeps its lock.
	write := caller.newCall(t.Name, call.Args, result.Value)
	write.Write, write.Changed = true, changed
	w.grade(ctx, write)
	return result, err
}

// Observer returns what the loop must tell of a caller's events. A read is taken from there and not from its tool,
// because facts go through the same tools, and only a result that the model is given has left the world.
func (w *World) Observer(ctx context.Context, caller *Caller) func(*fold.Run, event.Body) {
	return func(run *fold.Run, body event.Body) {
		switch e := body.(type) {
		case *event.Started:
			if len(w.Agent.Limits.Spending) > 0 {
				w.markDirty(func(s *dirty) { s.store = true })
			}
		case *event.Decided:
			if (len(e.Charges) > 0 && e.Status == event.Running) || (e.Conduct != nil && e.Conduct.Change < 0) {
				w.markDirty(func(s *dirty) { s.store = true })
			}
		case *event.Finished:
			call := run.Conversation.Call(e.Call)
			if t := w.Agent.Tool(call.Tool); e.Status == event.Executed && t.Tier == agent.Read && t.Preview == nil {
				w.noteRead(caller, t, e.Result)
				w.writeMu.Lock()
				w.recordMu.Lock()
				w.grade(ctx, caller.newCall(call.Tool, call.Decision.Args, e.Result))
				w.recordMu.Unlock()
				w.writeMu.Unlock()
			}
			if caller.Principal.ID == "" {
				caller.Principal = run.Conversation.Principal
			}
		}
	}
}
