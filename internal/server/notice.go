package server

import (
	"cmp"
	"time"

	"github.com/bridle/bridle/internal/core/event"
)

// notice is one event of a stream. It holds no arguments, facts or model's text: read the run for those.
type notice struct {
	Seq          int64        `json:"seq"`
	At           time.Time    `json:"at"`
	Type         string       `json:"type"`
	Run          string       `json:"run,omitempty"`
	Conversation string       `json:"conversation,omitempty"`
	Agent        string       `json:"agent,omitempty"`
	State        event.State  `json:"state,omitempty"`
	Reason       event.Reason `json:"reason,omitempty"`
	Call         string       `json:"call,omitempty"`
	Tool         string       `json:"tool,omitempty"`
	Verdict      string       `json:"verdict,omitempty"`
	Rule         string       `json:"rule,omitempty"`
	Status       event.Status `json:"status,omitempty"`
	Approval     string       `json:"approval,omitempty"`
	Review       event.Answer `json:"review,omitempty"`
	Who          event.Who    `json:"who,omitempty"`
	AsUser       bool         `json:"as_user,omitempty"`
	// Stage comes with the type progress, which a customer gets in place of a call's own events.
	Stage string `json:"stage,omitempty" enum:"reading,acting,thinking"`
	// Answer, Actions and Approvals come when a run stops, on its own stream.
	Answer    string             `json:"answer,omitempty"`
	Actions   []string           `json:"actions,omitempty"`
	Approvals []CustomerApproval `json:"approvals,omitempty"`
}

func noticeOf(e event.Event) notice {
	n := notice{Seq: e.Seq, At: e.At, Type: e.Body.Type(), Run: e.Run, Conversation: e.Conversation}
	switch body := e.Body.(type) {
	case *event.Started:
		n.Agent, n.State = body.Agent, event.StateRunning
	case *event.Resumed:
		n.State = event.StateRunning
	case *event.Stopped:
		n.State, n.Reason = body.Reason.State(), body.Reason
	case *event.Decided:
		n.Call, n.Verdict, n.Rule, n.Status, n.Approval = body.Call, body.Verdict, body.Rule, body.Status, body.Opens
		if body.Opens != "" {
			n.Who = cmp.Or(body.Who, event.WhoApprover)
		}
		if body.Status != event.UnknownTool {
			n.Tool = body.Tool
		}
	case *event.Deferred:
		n.Call, n.Status = body.Call, event.Waiting
	case *event.Retried:
		n.Call = body.Call
	case *event.Finished:
		n.Call, n.Status = body.Call, body.Status
	case *event.HandedOff:
		n.Call = body.Call
	case *event.Resolved:
		n.Call = body.Call
	case *event.Reviewed:
		n.Approval, n.Review, n.AsUser = body.Approval, body.Answer, body.AsUser
	case *event.Policy:
		n.Agent = body.Agent
	case *event.Paused:
		n.Agent, n.Tool = body.Agent, body.Tool
	}
	return n
}

// progressOf is all that a customer is told of a call while it is made. It names no tool, rule or verdict.
func progressOf(e event.Event) (_ notice, isProgress bool) {
	n := notice{Seq: e.Seq, At: e.At, Type: "progress", Run: e.Run, Conversation: e.Conversation}
	switch body := e.Body.(type) {
	case *event.Decided:
		if n.Stage = "reading"; body.Write {
			n.Stage = "acting"
		}
		return n, body.Status == event.Running
	case *event.Finished:
		n.Stage = "thinking"
		return n, true
	}
	return n, false
}
