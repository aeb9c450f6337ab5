package view

import (
	"cmp"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/core/sources"
)

// Call is a proposal and what came of it.
type Call struct {
	ID   string `json:"id"`
	Step int    `json:"step"`
	Tool string `json:"tool"`
	// Says is a write in words that a customer can read.
	Says     string              `json:"says,omitempty"`
	Proposed exact.Value         `json:"proposed"`
	Edited   exact.Value         `json:"edited,omitzero"`
	Args     exact.Value         `json:"args"`
	Verdict  string              `json:"verdict"`
	Rule     string              `json:"rule"`
	Outcome  string              `json:"outcome"`
	Reason   string              `json:"reason"`
	Status   event.Status        `json:"status"`
	Origins  map[string][]string `json:"origins"`
	Shadows  []event.Shadow      `json:"shadows,omitempty"`
	Facts    exact.Value         `json:"facts,omitzero"`
	Result   exact.Value         `json:"result"`
	Cut      bool                `json:"result_cut,omitempty"`
	Error    string              `json:"error,omitempty"`
	// Accepted says that the backend took the write for later, and MayHaveActed that its error does not prove that nothing happened.
	Accepted     bool     `json:"accepted,omitempty"`
	MayHaveActed bool     `json:"may_have_acted,omitempty"`
	DecidedBy    *string  `json:"decided_by"`
	Reviews      []Review `json:"reviews,omitempty"`
	// ReportedBy is the caller who ran the tool, and whose word the result is.
	ReportedBy string `json:"reported_by,omitempty"`
	// Joined is the call that was carried out for this one too.
	Joined string `json:"joined,omitempty"`
	// Preview is what would have been decided, if the call was to a preview.
	Preview *Preview `json:"preview,omitempty"`
}

// Preview is what the gate would have decided for a call to another tool.
type Preview struct {
	Tool    string       `json:"tool"`
	Verdict string       `json:"verdict"`
	Status  event.Status `json:"status"`
	event.Citation
	Facts exact.Value `json:"facts,omitzero"`
}

// Review is a person's word on a call.
type Review struct {
	// Answer is an event.Answer, or for a write in doubt "happened" or "not_happened".
	Answer string    `json:"answer"`
	At     time.Time `json:"at"`
	event.Person
	// AsUser says that the person is the conversation's user, and no approver.
	AsUser bool `json:"as_user,omitempty"`
	// TellUser says that the user is shown the note.
	TellUser bool `json:"tell_user,omitempty"`
}

// ReviewOf reports the answer that closed a request.
func ReviewOf(request *fold.Request) Review {
	return Review{Answer: string(request.Review.Answer), At: request.ReviewedAt, Person: request.Review.Person, AsUser: request.Review.AsUser,
		TellUser: request.Review.TellUser}
}

// userDeeds keeps a user's answer from reading like an approver's.
var userDeeds = map[event.Answer]string{event.Approve: "the user confirmed", event.Reject: "the user declined",
	event.Withdraw: "the user did not confirm, and wrote something else"}

func (r Review) String() string {
	deed := r.Answer
	if r.AsUser {
		deed = userDeeds[event.Answer(r.Answer)]
	}
	text := deed + " at " + r.At.Format(time.RFC3339)
	switch {
	case r.By == "":
	case r.AsUser:
		text += ", as " + r.By
	default:
		text += ", by " + r.By
	}
	if r.By != "" && !r.Verified {
		text += " (unverified)"
	}
	if r.Note != "" {
		text += ": " + r.Note
	}
	return text
}

// Gated is the arguments as far as the gate got with them.
func (c Call) Gated() exact.Value {
	if c.Args.IsZero() {
		return c.Proposed
	}
	return c.Args
}

// Observation is the tool's result or what went wrong, or "".
func (c Call) Observation() string {
	if c.Result.Kind == exact.Null {
		return c.Error
	}
	return cmp.Or(c.Error, c.Result.Plain())
}

// Call reports a call.
func (m Mask) Call(own *fold.Call) Call {
	call := own.Shared()
	report := Call{ID: own.ID, Step: own.Step.Number, Tool: own.Tool, Proposed: m.Value(own.Proposed()), Edited: m.Value(call.Edit),
		Status: call.Status, Result: m.Value(sources.Numbered(own)), Reviews: m.reviews(call), Origins: map[string][]string{}}
	if own.IsWrite() {
		report.Says = m.Says(call)
	}
	if call != own {
		report.Joined = call.ID
	}
	if d := call.Decision; d != nil {
		report.Args, report.Facts = m.Value(d.Args), m.Value(d.Facts)
		report.Origins = policy.Origins(d.Args, d.Given, d.State)
		for _, shadow := range d.Shadows {
			shadow.Outcome, shadow.Reason = m.Text(shadow.Outcome), m.Text(shadow.Reason)
			report.Shadows = append(report.Shadows, shadow)
		}
		report.Verdict, report.Rule, report.Outcome, report.Reason, report.Error = d.Verdict, d.Rule, m.Text(d.Outcome), m.Text(d.Reason), m.Text(d.Error)
	}
	if call.Finish != nil {
		report.Cut, report.Error, report.ReportedBy = call.Finish.Cut, m.Text(call.Finish.Error), call.Finish.ReportedBy
		report.Preview = m.preview(call.Finish.Preview)
	}
	if call.Deferral != nil {
		report.Error = m.Text(call.Deferral.Cause)
	}
	report.Accepted, report.MayHaveActed = call.IsAccepted(), call.MayHaveActed()
	if review := call.LastReview(); review != nil && review.Answer != event.Expire {
		report.DecidedBy = &review.By
	}
	return report
}

func (m Mask) preview(p *event.Preview) *Preview {
	if p == nil {
		return nil
	}
	return &Preview{p.Tool, p.Verdict, p.Status, event.Citation{Rule: p.Rule, Outcome: m.Text(p.Outcome), Reason: m.Text(p.Reason)}, m.Value(p.Facts)}
}

func (m Mask) reviews(call *fold.Call) []Review {
	var reviews []Review
	for _, request := range call.Run.Requests {
		if request.Call != call {
			continue
		}
		for _, endorsement := range request.Endorsements {
			reviews = append(reviews, Review{Answer: string(event.Endorse), At: endorsement.At, Person: endorsement.Person})
		}
		if request.Review != nil {
			reviews = append(reviews, ReviewOf(request))
		}
	}
	if resolved := call.Resolution; resolved != nil {
		answer := map[bool]string{true: "happened", false: "not_happened"}[resolved.Happened]
		reviews = append(reviews, Review{Answer: answer, At: call.ResolvedAt, Person: resolved.Person})
	}
	for i := range reviews {
		reviews[i].Note = m.Text(reviews[i].Note)
	}
	return reviews
}
