package fold

import (
	"cmp"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/policy"
)

// Request asks a person about one decision.
type Request struct {
	ID       string
	Call     *Call
	Decision *event.Decided
	OpenedAt time.Time
	// Review is nil until the request is answered or has been found expired.
	Review     *event.Reviewed
	ReviewedAt time.Time
	// Endorsements are the approvals that were not yet enough.
	Endorsements []Endorsement

	// askedAt is the row at which the question was given out, or 0.
	askedAt int64
	// void says that the run was moved after the request was approved.
	void bool
}

// Endorsement is one of several approvals.
type Endorsement struct {
	event.Person
	At time.Time
}

// Approvers returns the people whose approvals stand.
func (r *Request) Approvers() []event.Person {
	var people []event.Person
	if r.IsApproved() {
		if people = append(people, r.Review.Person); r.Review.IsRevised() {
			return people
		}
	}
	for _, endorsement := range r.Endorsements {
		people = append(people, endorsement.Person)
	}
	return people
}

// CanExpire reports whether the request is open, or is approved and waits for a fault to pass or a caller to come back.
func (r *Request) CanExpire() bool {
	if r.IsOpen() {
		return true
	}
	if !r.IsApproved() || r.Call.Request != r || r.Call.Status != event.Waiting || r.Call.Leader != nil {
		return false
	}
	return r.Call.Deferral != nil || r.Call.Run.Driver == event.ByCaller || r.Call.AwaitsStart()
}

// IsOpen reports whether the request exists and nothing has closed it.
func (r *Request) IsOpen() bool { return r != nil && r.Review == nil && r.Call.Status == event.Waiting }

// IsApproved reports whether the request exists and a person said yes.
func (r *Request) IsApproved() bool {
	return r != nil && r.Review != nil && r.Review.Answer == event.Approve
}

// Who is who may answer.
func (r *Request) Who() event.Who { return cmp.Or(r.Decision.Who, event.WhoApprover) }

// IsForUser reports whether the user may answer.
func (r *Request) IsForUser() bool { return r.Who() != event.WhoApprover }

// IsForApprover reports whether an approver may answer.
func (r *Request) IsForApprover() bool { return r.Who() != event.WhoUser }

func (r *Request) asApproval() *policy.Approval {
	if r == nil {
		return nil
	}
	if saw := r.Review.Saw; saw != nil {
		return &policy.Approval{Shown: *saw, People: r.Approvers(), Void: r.void}
	}
	return &policy.Approval{Shown: r.Decision.Ruling, Edit: r.Review.Edit, People: r.Approvers(), Void: r.void}
}

// Repeats returns the call's earlier request to which one of the same people said yes, or nil.
func (r *Request) Repeats() *Request {
	requests := r.Call.Run.Requests
	for _, earlier := range slices.Backward(requests[:slices.Index(requests, r)]) {
		if earlier.Call != r.Call || !earlier.IsApproved() {
			continue
		}
		if asUser := earlier.Review.AsUser; (asUser && r.IsForUser()) || (!asUser && r.IsForApprover()) {
			return earlier
		}
	}
	return nil
}

// IsVoid reports whether the run was moved after the request was approved.
func (r *Request) IsVoid() bool { return r.void }

// IsDue reports whether it is too late to answer.
func (r *Request) IsDue(now time.Time) bool { return !now.Before(r.Decision.Expires) }

func (r *Request) applyReview(e event.Event, review *event.Reviewed) bool {
	if !r.IsOpen() && (review.Answer != event.Expire || !r.CanExpire()) {
		return false
	}
	if review.Answer == event.Endorse {
		r.Endorsements = append(r.Endorsements, Endorsement{review.Person, e.At})
		return true
	}
	r.Review, r.ReviewedAt = review, e.At
	switch review.Answer {
	case event.Approve:
		r.applyYes()
	case event.Reject:
		r.Call.Status = event.Rejected
	case event.Withdraw:
		r.Call.Status = event.Cancelled
	default:
		r.Call.Status = event.Expired
	}
	return true
}

func (r *Request) applyYes() {
	call := r.Call
	call.mayFetch = true
	if r.Review.AsUser {
		call.confirmation = r
		return
	}
	call.approval = r
	if !r.Review.Edit.IsZero() {
		call.Edit = r.Review.Edit
	}
}
