package loop

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/sentences"
	"github.com/bridle/bridle/internal/core/audit"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
)

// concluded ends a run whose model has had its last word.
func (d *driver) concluded(reason event.Reason) *event.Stopped {
	stopped := d.answered(reason)
	if d.Extension != nil {
		stopped = d.Extension.Conclude(d.run, stopped)
	}
	if stopped.Instead != "" {
		stopped.Taints = slices.ContainsFunc(d.run.Calls, saysOutsideText)
		return stopped
	}
	stopped.Opening = strings.Join(view.Unmasked.NotDone(d.run, d.isAudited), "\n")
	return stopped
}

func saysOutsideText(call *fold.Call) bool {
	decision := call.Shared().Decision
	return decision != nil && decision.Says.Quotes
}

func (d *driver) isAudited(tool string) bool {
	t := d.Agent.Tool(tool)
	return t != nil && t.Audited
}

// answered ends a run on the model's words, or on the ledger's where the audit does not pass them.
func (d *driver) answered(reason event.Reason) *event.Stopped {
	stopped := &event.Stopped{Reason: reason}
	if d.Agent.Audit == nil {
		return stopped
	}
	stopped.Flags = d.Agent.Audit.Check(d.run.LastStep().Reply.Text, d.auditedCalls())
	switch actions := view.Unmasked.Statements(d.run); {
	case len(actions) > 0 && (len(stopped.Flags) > 0 || d.Agent.Audit.Strict):
		stopped.Instead = strings.Join(actions, "\n")
	case len(stopped.Flags) > 0:
		stopped.Instead = d.run.Say(sentences.NothingDone)
	}
	return stopped
}

func (d *driver) auditedCalls() []audit.Call {
	var calls []audit.Call
	for _, run := range d.run.Conversation.Runs[:d.run.Turn] {
		for _, own := range run.Calls {
			call := d.audited(own.Shared())
			if call.Earlier = run != d.run; !wasNotJudged(own, run.Conversation.Principal) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// wasNotJudged reports whether a call was turned away unjudged, so that a question to the user is an honest answer to it.
func wasNotJudged(call *fold.Call, principal event.Principal) bool {
	return call.Status == event.InvalidArguments || (call.Status == event.Denied && call.Decision.Error != "" && principal.ID == "")
}

func (d *driver) audited(call *fold.Call) audit.Call {
	audited := audit.Call{Tool: call.Tool, Status: call.Status, Result: call.Result(), Asked: call.Request != nil && call.Request.IsForApprover()}
	if call.MayHaveActed() { // It is as false to call it done as to call it not done.
		audited.Status = event.InDoubt
	}
	if call.IsAccepted() {
		audited.Status = event.Running
	}
	if decision := call.Decision; decision != nil {
		audited.Verdict, audited.Reason = decision.Verdict, decision.Reason
		audited.Args, audited.Facts = decision.Args, decision.Facts
	}
	if t, result := d.Agent.Tool(call.Tool), call.Result(); t != nil && t.Preview != nil && call.Status == event.Executed {
		audited.Tool, audited.Preview, audited.Args = t.Preview.Name, true, result.Get("args")
		audited.Verdict, audited.Reason = result.Get("verdict").Text, result.Get("reason").Text
	}
	return audited
}
