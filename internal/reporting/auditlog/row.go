package auditlog

import (
	"slices"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
)

// Decision says how a call came to go ahead, or not to.
type Decision string

// The decisions. An approver approves or rejects, and the user confirms or declines.
const (
	Auto      Decision = "AUTO"
	Approved  Decision = "APPROVED"
	Rejected  Decision = "REJECTED"
	Confirmed Decision = "CONFIRMED"
	Declined  Decision = "DECLINED"
	Deny      Decision = "DENY"
	Waiting   Decision = "WAITING"
	Expired   Decision = "EXPIRED"
	Cancelled Decision = "CANCELLED"
)

// Row is a call as it now stands.
type Row struct {
	// Time is when the call was proposed. It never changes, so reports on adjoining periods list each call once.
	Time      time.Time   `json:"time"`
	Run       string      `json:"run"`
	Call      string      `json:"call"`
	Agent     string      `json:"agent"`
	Principal string      `json:"principal"`
	Tool      string      `json:"tool"`
	Args      exact.Value `json:"args"`
	Decision  Decision    `json:"decision"`
	Rule      string      `json:"rule"`
	// DecidedBy is the person who answered or cancelled, and Verified says that a credential gave the name.
	DecidedBy string       `json:"decided_by"`
	Verified  bool         `json:"verified"`
	Status    event.Status `json:"status"`
	// Joined is the call that was carried out for this one too.
	Joined string `json:"joined"`
	// ReportedBy is the caller who ran the tool, and whose word the status is.
	ReportedBy string `json:"reported_by,omitempty"`
	// Preview is what the gate said, if the call only asked what it would decide.
	Preview *Preview `json:"preview,omitempty"`
}

// Preview is the verdict that a call to another tool would have had.
type Preview struct {
	Tool    string `json:"tool"`
	Verdict string `json:"verdict"`
	Rule    string `json:"rule"`
}

func rowOf(own *fold.Call, mask view.Mask, proposed, now time.Time) Row {
	call := own.Shared()
	row := Row{Time: proposed, Run: own.Run.ID, Call: own.ID, Agent: own.Run.Agent, Principal: mask.Text(own.Run.Conversation.Principal.ID),
		Tool: mask.Text(own.Tool), Args: mask.Value(finalArgs(call)), Decision: decisionOf(call, now), Status: call.Status}
	if call != own {
		row.Joined = call.ID
	}
	if call.Decision != nil {
		row.Rule = call.Decision.Rule
	}
	if call.Finish != nil {
		row.ReportedBy = call.Finish.ReportedBy
		if p := call.Finish.Preview; p != nil {
			row.Preview = &Preview{p.Tool, p.Verdict, p.Rule}
		}
	}
	switch review := decidingReview(call); row.Decision {
	case Approved, Rejected, Confirmed, Declined:
		row.DecidedBy, row.Verified = review.By, review.Verified
	case Cancelled:
		row.DecidedBy = call.Run.Stop.By
		if review != nil && review.Answer == event.Withdraw {
			row.DecidedBy, row.Verified = review.By, review.Verified
		}
	case Expired:
		row.Status = event.Expired // The ledger says so only once the run is taken up again.
	default:
	}
	return row
}

// decidingReview is a call's last review, or the approval that it rests on if the user confirmed only after that.
func decidingReview(call *fold.Call) *event.Reviewed {
	if call.Request.IsApproved() && call.Request.Review.AsUser {
		for _, request := range slices.Backward(call.Run.Requests) {
			if request.Call == call && request.IsApproved() && !request.Review.AsUser {
				return request.Review
			}
		}
	}
	return call.LastReview()
}

func decisionOf(call *fold.Call, now time.Time) Decision {
	review := decidingReview(call)
	switch call.Status {
	case event.Rejected:
		if review == nil {
			return Deny
		}
		if review.AsUser {
			return Declined
		}
		return Rejected
	case event.Expired:
		return Expired
	case event.Cancelled:
		return Cancelled
	case event.Waiting, event.Running, event.Executed, event.ToolError, event.InDoubt:
	default:
		return Deny
	}
	switch {
	case call.Request.IsApproved() && review.AsUser:
		return Confirmed
	case call.Request.IsApproved():
		return Approved
	case call.Status != event.Waiting:
		return Auto
	case call.Request.IsOpen() && call.Request.IsDue(now):
		return Expired
	}
	return Waiting
}

// finalArgs is the arguments as far as the gate got with them.
func finalArgs(call *fold.Call) exact.Value {
	if call.Decision != nil && !call.Decision.Args.IsZero() {
		return call.Decision.Args
	}
	proposal := call.Current()
	// A proposal that is not JSON has no fields to mask one by one.
	named := func(field string) bool { return strings.Contains(proposal.Text, field) }
	if slices.ContainsFunc(call.Run.Conversation.Sensitive.Names, named) {
		return exact.NewString("•••")
	}
	return proposal
}
