package server

import (
	"context"
	"net/http"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
)

// ReviewNote is what goes with a person's yes or no.
type ReviewNote struct {
	Note      string      `json:"note,omitempty" maxLength:"4000" doc:"For the record. The model is told too"`
	Principal exact.Value `json:"principal,omitzero" doc:"With an app's key, the user whose answer this is. A token has its own"`
	CallerTokens
	WaitOption
}

type approveRequest struct {
	Args  exact.Value `json:"args,omitzero" doc:"Arguments in place of the model's, which are gated like any others"`
	Shown string      `json:"shown,omitempty" doc:"From a check of the same arguments. The approval then covers only what that showed, or gets 412"`
	ReviewNote
}

type rejectRequest struct {
	TellUser bool `json:"tell_user,omitempty" doc:"Show the user an approver's note, word for word"`
	ReviewNote
}

type approvalDetail struct {
	view.Approval
	Open    bool `json:"open" doc:"Whether it can still be answered"`
	Claimed bool `json:"claimed,omitempty" doc:"Nobody vouched for the principal"`
	// Review is absent for a request that is open, due or cancelled.
	Review *view.Review `json:"review,omitempty"`
}

func (s *Server) routeApprovals() {
	approvers, everybody, late := roles(auth.Approver), roles(auth.App, auth.Approver, auth.Customer), []int{http.StatusConflict}
	handle(s, endpoint{route: "GET /v1/approvals", id: "listApprovals", summary: "List the calls that wait for an approver, oldest first",
		roles: approvers, keepsToScope: true}, s.listApprovals)
	handle(s, endpoint{route: "GET /v1/approvals/{id}", id: "getApproval", summary: "Read a request, open or not", roles: approvers}, s.getApproval)
	handle(s, endpoint{route: "POST /v1/approvals/{id}/check", id: "checkApproval", summary: "Say what approving or editing a call would do now",
		roles: approvers, errors: late}, s.checkApproval)
	handle(s, endpoint{route: "POST /v1/approvals/{id}/approve", id: "approve", summary: "Approve or confirm a call, and go on with its run",
		roles: everybody, errors: []int{http.StatusConflict, http.StatusPreconditionFailed}, document: alsoAccepted},
		func(ctx context.Context, c auth.Caller, in *struct {
			ByID
			Body *approveRequest
		}) (*reply[visibleRun], error) {
			return s.review(ctx, c, in.ID, event.Reviewed{Answer: event.Approve}, orZero(in.Body))
		})
	handle(s, endpoint{route: "POST /v1/approvals/{id}/reject", id: "reject", summary: "Reject a call; the model is told, and goes on",
		roles: everybody, errors: late, document: alsoAccepted},
		func(ctx context.Context, c auth.Caller, in *struct {
			ByID
			Body *rejectRequest
		}) (*reply[visibleRun], error) {
			body := orZero(in.Body)
			return s.review(ctx, c, in.ID, event.Reviewed{Answer: event.Reject, TellUser: body.TellUser}, approveRequest{ReviewNote: body.ReviewNote})
		})
}

func (s *Server) listApprovals(ctx context.Context, c auth.Caller, in *Paging) (*reply[list[view.Approval]], error) {
	entries, err := s.store.OpenApprovals(ctx, c.Scope(), in.Cursor, in.Limit+1) // Row 0 is never a request.
	if err != nil {
		return nil, err
	}
	page := list[view.Approval]{Items: []view.Approval{}}
	if len(entries) > in.Limit {
		entries, page.Next = entries[:in.Limit], new(strconv.FormatInt(entries[in.Limit-1].Seq, 10))
	}
	open, questions := journal.OpenEachOnce(ctx, s.store), view.Questions{}
	for _, entry := range entries {
		j, err := open(entry.Conversation)
		if err != nil {
			return nil, err
		}
		if request := j.Request(entry.ID); request.IsOpen() {
			page.Items = append(page.Items, questions.OfRequest(request))
		}
	}
	return ok(page), nil
}

func (s *Server) getApproval(ctx context.Context, _ auth.Caller, in *ByID) (*reply[approvalDetail], error) {
	_, request, err := gate.FindRequest(ctx, s.store, in.ID)
	if err != nil {
		return nil, err
	}
	return ok(s.approvalDetailOf(request)), nil
}

func (s *Server) approvalDetailOf(request *fold.Request) approvalDetail {
	detail := approvalDetail{Approval: view.OfRequest(request), Open: request.IsOpen() && !request.IsDue(s.store.Now()),
		Claimed: isClaimed(request.Call.Run)}
	if request.Review != nil {
		detail.Review = new(view.ReviewOf(request))
	}
	return detail
}

func (s *Server) review(ctx context.Context, c auth.Caller, id string, given event.Reviewed, body approveRequest) (*reply[visibleRun], error) {
	review, err := reviewOf(c, given.Answer, body.ReviewNote)
	if err != nil {
		return nil, err
	}
	review.Edit, review.TellUser = editOf(body.Args), given.TellUser
	if body.Shown != "" && !review.AsUser {
		if err := s.bindToShown(ctx, id, body.Shown, &review); err != nil {
			return nil, err
		}
	}
	if review.AsUser && !review.Verified && c.Guest == "" {
		if err := s.checkClaimMayAnswer(ctx, id); err != nil {
			return nil, err
		}
	}
	if err := s.renewForReview(ctx, c, id, review, body.Credentials); err != nil {
		return nil, err
	}
	run, err := s.runtimeOf(c).Review(ctx, id, review)
	return s.followAnswer(ctx, c, run, err, body.WaitOption)
}

// checkClaimMayAnswer keeps a name that is only claimed from answering for a user who was vouched for.
func (s *Server) checkClaimMayAnswer(ctx context.Context, id string) error {
	_, request, err := gate.FindRequest(ctx, s.store, id)
	if err != nil {
		return err
	}
	if request.Call.Run.Caller.Verified {
		return huma.Error403Forbidden("this asks a verified user, and the principal is not verified; have them sign in first")
	}
	return nil
}

// reviewOf says who answers. A token is the user, an app speaks for the user whom it names, and an approver for themselves.
func reviewOf(c auth.Caller, answer event.Answer, body ReviewNote) (event.Reviewed, error) {
	namesUser := !body.Principal.IsZero() && body.Principal.Kind != exact.Null
	switch {
	case c.Role == auth.Approver && namesUser:
		return event.Reviewed{}, huma.Error403Forbidden("an approver cannot answer for the user; leave the principal out")
	case c.Role == auth.App && !namesUser:
		return event.Reviewed{}, huma.Error403Forbidden("an app's key passes on a user's answer; give their id as the principal, or use an approver's key")
	case c.Role != auth.Customer && !namesUser:
		return event.Reviewed{Answer: answer, Person: c.Person(body.Note)}, nil
	}
	principal, err := principalOf(c, c.Agent, body.Principal)
	review := event.UserAnswer(answer, principal.ID)
	review.Note, review.Verified = body.Note, principal.Verified
	return review, err
}
