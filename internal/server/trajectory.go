package server

import (
	"context"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
)

type trajectory struct {
	view.Trajectory
	StartedAt time.Time     `json:"started_at"`
	Door      string        `json:"door"`
	CanResume bool          `json:"can_resume" doc:"Whether this server can drive the run"`
	Claimed   bool          `json:"claimed,omitempty" doc:"Nobody vouched for the principal"`
	Cancelled *cancellation `json:"cancelled,omitempty"`
}

func (s *Server) trajectory(ctx context.Context, c auth.Caller, in *ByID) (*reply[trajectory], error) {
	_, run, err := s.openRun(ctx, c, in.ID)
	if err != nil {
		return nil, err
	}
	mask := view.MaskOf(run.Conversation)
	masked := mask.Trajectory(run, s.store.Now())
	for i, request := range masked.Approvals {
		masked.Approvals[i] = maskRequest(mask, request)
	}
	canResume := !run.Stop.Reason.IsFinal() && s.scheduler.CanDrive(ctx, run) == nil
	return ok(trajectory{masked, run.StartedAt, run.Door, canResume, isClaimed(run), cancellationOf(run)}), nil
}

func isClaimed(run *fold.Run) bool {
	principal := run.Conversation.Principal
	return principal.ID != "" && !principal.Verified
}

// maskRequest is for a request that is shown to be read. One that is shown to be decided is never masked.
func maskRequest(mask view.Mask, request view.Approval) view.Approval {
	cite := func(c event.Citation) event.Citation {
		return event.Citation{Rule: c.Rule, Outcome: mask.Text(c.Outcome), Reason: mask.Text(c.Reason)}
	}
	request.Proposed, request.Args, request.Facts = mask.Value(request.Proposed), mask.Value(request.Args), mask.Value(request.Facts)
	request.Says, request.Question = mask.Text(request.Says), mask.Text(request.Question)
	for i, message := range request.SaidSince {
		request.SaidSince[i] = mask.Text(message)
	}
	request.Asks = slices.Clone(request.Asks)
	for i, ask := range request.Asks {
		request.Asks[i] = cite(ask)
	}
	if request.ThenDenied != nil {
		request.ThenDenied = new(cite(*request.ThenDenied))
	}
	return request
}
