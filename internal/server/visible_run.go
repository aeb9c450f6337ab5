package server

import (
	"encoding/json"
	"reflect"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/base/sentences"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

// CustomerRun is all that a customer sees of a run. It is built up, not cut down, so that a new field cannot leak.
type CustomerRun struct {
	ID               string             `json:"run"`
	Conversation     string             `json:"conversation"`
	Turn             int                `json:"turn"`
	Scripted         bool               `json:"scripted"`
	State            event.State        `json:"state"`
	Reason           event.Reason       `json:"reason"`
	Message          string             `json:"message"`
	Answer           string             `json:"answer"`
	Actions          []string           `json:"actions"`
	ActionStates     []sentences.Key    `json:"action_states" doc:"For each action, the name of its sentence, such as done or not_done"`
	Sources          []view.Source      `json:"sources"`
	SourceOrigin     *string            `json:"source_origin"`
	Approvals        []CustomerApproval `json:"approvals" doc:"The requests that the customer may answer. The answer is their question"`
	WaitsForApprover bool               `json:"waits_for_approver" doc:"Whether a request is open that only an approver may answer"`
	Links            []string           `json:"links,omitempty" doc:"The addresses in the answer that the user typed or a trusted field gave. Make no other a link"`
	HandedOff        bool               `json:"handed_off,omitempty" doc:"Whether people have the conversation now"`
	Replies          []view.StaffReply  `json:"replies,omitempty" doc:"What they wrote after this turn"`
}

// CustomerApproval is what a customer needs to answer a request.
type CustomerApproval struct {
	ID        string    `json:"id"`
	Who       event.Who `json:"who"`
	Says      string    `json:"says"`
	Question  string    `json:"question"`
	ExpiresAt time.Time `json:"expires_at"`
}

func forCustomer(run *fold.Run, now time.Time) *CustomerRun {
	mask := view.MaskOf(run.Conversation)
	sources, origin := mask.Sources(run)
	isForApprover := func(request *fold.Request) bool { return !request.IsForUser() }
	return &CustomerRun{run.ID, run.Conversation.ID, run.Turn, view.IsScripted(run.Model), run.State(), run.Stop.Reason,
		mask.Text(run.Message), mask.Answer(run, now), mask.Actions(run), view.ActionStates(run), sources, origin,
		customerApprovals(mask, run, now), slices.ContainsFunc(run.OpenRequests(), isForApprover), mask.Links(run),
		run.Conversation.HandOff != nil, mask.Replies(run)}
}

func customerApprovals(mask view.Mask, run *fold.Run, now time.Time) []CustomerApproval {
	approvals, question := []CustomerApproval{}, view.Question(run)
	for _, request := range run.UserRequests() {
		if !request.IsDue(now) {
			approvals = append(approvals, CustomerApproval{request.ID, request.Who(), mask.Says(request.Call), question, request.Decision.Expires})
		}
	}
	return approvals
}

// visibleRun is a run as one caller may see it. One of its forms is set.
type visibleRun struct {
	state    event.State
	whole    *view.Run
	customer *CustomerRun
}

func runFor(c auth.Caller, run *fold.Run, now time.Time) visibleRun {
	if c.Role == auth.Customer {
		return visibleRun{state: run.State(), customer: forCustomer(run, now)}
	}
	return visibleRun{state: run.State(), whole: new(view.Unmasked.Run(run, now))}
}

func (r visibleRun) MarshalJSON() ([]byte, error) {
	if r.customer != nil {
		return json.Marshal(r.customer)
	}
	return json.Marshal(r.whole)
}

func (visibleRun) Schema(registry huma.Registry) *huma.Schema {
	return eitherOf[view.Run, CustomerRun](registry)
}

func eitherOf[A, B any](registry huma.Registry) *huma.Schema {
	return &huma.Schema{AnyOf: []*huma.Schema{registry.Schema(reflect.TypeFor[A](), true, ""), registry.Schema(reflect.TypeFor[B](), true, "")}}
}

// listedRun is a visibleRun with its times.
type listedRun struct {
	run   visibleRun
	entry store.RunEntry
}

// Times are when a run began and last moved.
type Times struct {
	StartedAt time.Time `json:"started_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

type timedRun struct {
	view.Run
	Times
}

type timedCustomerRun struct {
	CustomerRun
	Times
}

func (r listedRun) MarshalJSON() ([]byte, error) {
	times := Times{r.entry.StartedAt, r.entry.UpdatedAt}
	if r.run.customer != nil {
		return json.Marshal(timedCustomerRun{*r.run.customer, times})
	}
	return json.Marshal(timedRun{*r.run.whole, times})
}

func (listedRun) Schema(registry huma.Registry) *huma.Schema {
	return eitherOf[timedRun, timedCustomerRun](registry)
}
