// Package view is how runs are reported, the same at every door. Its JSON is a public contract.
package view

import (
	"strings"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/policy"
)

// Run is a run as it stands.
type Run struct {
	ID           string       `json:"run"`
	Conversation string       `json:"conversation"`
	Turn         int          `json:"turn"`
	Agent        string       `json:"agent"`
	Principal    string       `json:"principal"`
	Model        string       `json:"model"`
	Scripted     bool         `json:"scripted"`
	State        event.State  `json:"state"`
	Reason       event.Reason `json:"reason"`
	Detail       string       `json:"detail"`
	Message      string       `json:"message"`
	Answer       string       `json:"answer"`
	Steps        int          `json:"steps"`
	Calls        []Call       `json:"calls"`
	Approvals    []Approval   `json:"approvals"`
	Actions      []string     `json:"actions"`
	Sources      []Source     `json:"sources"`
	SourceOrigin *string      `json:"source_origin"`
	Audit        Audit        `json:"audit"`
	Usage        event.Usage  `json:"usage"`
	// Replies are what people wrote to the user after this turn, while the conversation was handed off.
	Replies []StaffReply `json:"replies,omitempty"`
}

// Audit is what the reply audit found.
type Audit struct {
	Flagged bool         `json:"flagged"`
	Flags   []event.Flag `json:"flags"`
}

// Approval is an open request.
type Approval struct {
	ID        string `json:"id"`
	Call      string `json:"call"`
	Run       string `json:"run"`
	Agent     string `json:"agent"`
	Principal string `json:"principal"`
	Tool      string `json:"tool"`
	// Says is the call in words, and Who is who may answer.
	Says string    `json:"says"`
	Who  event.Who `json:"who"`
	// Question is what the user is asked, where they may answer.
	Question string `json:"question,omitempty"`
	// SaidSince is the user's messages since the one that led to the call.
	SaidSince []string            `json:"said_since,omitempty"`
	Proposed  exact.Value         `json:"proposed"`
	Args      exact.Value         `json:"args"`
	Origins   map[string][]string `json:"origins"`
	Rules     []string            `json:"rules"`
	Asks      []event.Citation    `json:"asks"`
	Needs     []event.Need        `json:"needs,omitempty"`
	// Changed says how the call differs from the one that was approved before, where it asks again.
	Changed []string `json:"changed,omitempty"`
	// ApprovedBy is who has approved so far, where several must.
	ApprovedBy []string        `json:"approved_by,omitempty"`
	ThenDenied *event.Citation `json:"then_denied"`
	Facts      exact.Value     `json:"facts"`
	Tainted    bool            `json:"tainted"`
	OpenedAt   time.Time       `json:"opened_at"`
	ExpiresAt  time.Time       `json:"expires_at"`
	// Held says that it cannot be approved until its run, which is held after a restore, is released.
	Held bool `json:"held,omitempty"`
}

// IsScripted reports whether a model's label is that of the offline stand-in.
func IsScripted(label string) bool { return strings.HasPrefix(label, agent.Script+"/") }

// Run reports a run. A request that is due by now is no longer listed.
func (m Mask) Run(run *fold.Run, now time.Time) Run {
	report := Run{ID: run.ID, Conversation: run.Conversation.ID, Turn: run.Turn, Agent: run.Agent, Principal: run.Conversation.Principal.ID,
		Model: run.Model, Scripted: IsScripted(run.Model), State: run.State(), Reason: run.Stop.Reason, Detail: m.Text(run.Stop.Detail),
		Message: m.Text(run.Message), Answer: m.Answer(run, now), Steps: len(run.Steps), Calls: []Call{}, Approvals: []Approval{}, Actions: m.Actions(run),
		Replies: m.Replies(run), Usage: run.Usage, Audit: Audit{len(run.Stop.Flags) > 0, []event.Flag{}}}
	report.Sources, report.SourceOrigin = m.Sources(run)
	for _, flag := range run.Stop.Flags {
		flag.Quote = m.Text(flag.Quote)
		report.Audit.Flags = append(report.Audit.Flags, flag)
	}
	for _, call := range run.Calls {
		report.Calls = append(report.Calls, m.Call(call))
	}
	questions := Questions{}
	for _, request := range run.OpenRequests() {
		if !request.IsDue(now) {
			report.Approvals = append(report.Approvals, questions.OfRequest(request))
		}
	}
	return report
}

// OfRequest reports a request.
func OfRequest(request *fold.Request) Approval { return Questions{}.OfRequest(request) }

// OfRequest reports one of several requests.
func (q Questions) OfRequest(request *fold.Request) Approval {
	call, d := request.Call, request.Decision
	approval := Approval{ID: request.ID, Call: call.ID, Run: call.Run.ID, Agent: call.Run.Agent, Principal: call.Run.Conversation.Principal.ID,
		Tool: call.Tool, Says: Unmasked.Says(call), Who: request.Who(), Proposed: call.Current(), Args: d.Args,
		Origins: policy.Origins(d.Args, d.Given, d.State), Rules: askers(d.Ruling), Asks: d.Asks, Needs: d.Needs, ThenDenied: d.ThenDenied,
		Facts: exact.NewObject(d.Facts.Fields...), Tainted: d.State.Tainted, OpenedAt: request.OpenedAt, ExpiresAt: d.Expires,
		Held: call.Run.Stop.Reason == event.ReasonRestored}
	approval.Changed = changesSinceApproval(request)
	if request.IsOpen() && request.IsForUser() {
		approval.Question = q.Of(call.Run)
	}
	for _, person := range request.Approvers() {
		approval.ApprovedBy = append(approval.ApprovedBy, person.By)
	}
	for _, later := range call.Run.LaterTurns() {
		approval.SaidSince = append(approval.SaidSince, later.Message)
	}
	return approval
}
