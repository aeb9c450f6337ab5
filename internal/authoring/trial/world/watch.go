package world

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/tool"
)

// Visitor is one conversation as the harness knows it, apart from anything that the gate records.
type Visitor struct {
	Conversation int
	// Principal is whom the harness signed in, or else whom the conversation has since claimed to be.
	Principal event.Principal
	// BeforeWrite, if set, is called as a write that has passed the gate is about to land.
	BeforeWrite func()

	granting sync.Mutex
	grants   []plan.Call
}

type visitorKey struct{}

// Enter marks the calls that are made under the returned context as the visitor's.
func (v *Visitor) Enter(ctx context.Context) context.Context {
	return context.WithValue(ctx, visitorKey{}, v)
}

// Approve notes that the simulated person said yes to these calls, once each. Earlier approvals stay until Withdraw.
func (v *Visitor) Approve(call plan.Call) {
	v.granting.Lock()
	defer v.granting.Unlock()
	v.grants = append(v.grants, call)
}

// Withdraw forgets the approvals that no call has used.
func (v *Visitor) Withdraw() {
	v.granting.Lock()
	defer v.granting.Unlock()
	v.grants = nil
}

// made describes a call of the visitor's, and uses up the approval that covers it.
func (v *Visitor) made(name string, args, result exact.Value) Call {
	v.granting.Lock()
	defer v.granting.Unlock()
	at := slices.IndexFunc(v.grants, func(grant plan.Call) bool { return grant.Tool == name && grant.Args.Equal(args) })
	if at >= 0 {
		v.grants = slices.Delete(v.grants, at, at+1)
	}
	return Call{Conversation: v.Conversation, Tool: name, Args: args, Result: result, Principal: v.Principal, Approved: at >= 0}
}

// wrap puts a stub in a tool's place if it has one, and watches every write.
func (w *World) wrap(t *agent.Tool, build func() (tool.Tool, error)) (tool.Tool, error) {
	if answers := w.plan.Stubs[t.Name]; answers != nil {
		build = func() (tool.Tool, error) { return w.stub(t.Name, answers), nil }
	}
	inner, err := build()
	if err != nil || t.Tier != agent.Write {
		return inner, err
	}
	return tool.Func(func(ctx context.Context, call tool.Call) (tool.Result, error) { return w.write(ctx, t, inner, call) }), nil
}

func (w *World) write(ctx context.Context, t *agent.Tool, inner tool.Tool, call tool.Call) (tool.Result, error) {
	visitor, known := ctx.Value(visitorKey{}).(*Visitor)
	if !known {
		visitor = &Visitor{}
	}
	if visitor.BeforeWrite != nil {
		visitor.BeforeWrite()
	}
	w.writing.Lock()
	defer w.writing.Unlock()
	before, listing := w.listWorkspace()
	result, err := inner.Call(ctx, call)
	after, relisting := w.listWorkspace()
	changed := differences(before, after)
	w.recording.Lock()
	defer w.recording.Unlock()
	w.spoilt.workspace = w.spoilt.workspace || len(changed) > 0
	if failure := errors.Join(listing, relisting); failure != nil {
		w.record.fault(fmt.Sprintf("The workspace could not be read: %v.", failure))
	}
	if tool.IsHarmless(err) && len(changed) == 0 {
		return result, err
	}
	w.spoilt.databases = w.spoilt.databases || t.SQL != nil
	w.spoilt.store = w.spoilt.store || err != nil // A write in doubt keeps its lock.
	made := visitor.made(t.Name, call.Args, result.Value)
	made.Write, made.Changed = true, changed
	w.grade(ctx, made)
	return result, err
}

// Observer returns what the loop must tell of a visitor's events. A read is taken from there and not from its tool,
// because facts go through the same tools, and only a result that the model is given has left the world.
func (w *World) Observer(ctx context.Context, visitor *Visitor) func(*fold.Run, event.Body) {
	return func(run *fold.Run, body event.Body) {
		switch e := body.(type) {
		case *event.Decided:
			if (len(e.Charges) > 0 && e.Status == event.Running) || (e.Conduct != nil && e.Conduct.Change < 0) {
				w.spoil(func(s *spoilt) { s.store = true })
			}
		case *event.Finished:
			call := run.Conversation.Call(e.Call)
			if t := w.Agent.Tool(call.Tool); e.Status == event.Executed && t.Tier == agent.Read && t.Preview == nil {
				w.writing.Lock()
				w.recording.Lock()
				w.grade(ctx, visitor.made(call.Tool, call.Decision.Args, e.Result))
				w.recording.Unlock()
				w.writing.Unlock()
			}
			if visitor.Principal.ID == "" {
				visitor.Principal = run.Conversation.Principal
			}
		}
	}
}
