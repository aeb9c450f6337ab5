package server

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/server/auth"
)

type checkRequest struct {
	Args exact.Value `json:"args,omitzero" doc:"Arguments in place of the model's"`
}

// approvalCheck is what approving a request would do now.
type approvalCheck struct {
	Effect gate.Effect `json:"effect" enum:"runs,denied,needs_others,asks_user,fetches_facts,unknown"`
	Paused bool        `json:"paused" doc:"The call would wait until the emergency stop is lifted"`
	event.Citation
	Verdict string              `json:"verdict,omitempty"`
	Status  event.Status        `json:"status,omitempty"`
	Says    string              `json:"says,omitempty"`
	Args    exact.Value         `json:"args,omitzero" doc:"The final arguments"`
	Origins map[string][]string `json:"origins,omitempty"`
	Asks    []event.Citation    `json:"asks,omitempty"`
	Facts   exact.Value         `json:"facts,omitzero" doc:"Fetched just now"`
	Error   string              `json:"error,omitempty"`
	Shown   string              `json:"shown" doc:"Give this with the approval, to bind it to all of the above but the facts"`
}

func (s *Server) checkApproval(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Body *checkRequest
}) (*reply[approvalCheck], error) {
	_, report, err := s.check(ctx, in.ID, editOf(orZero(in.Body).Args), c.Person(""))
	return ok(report), err
}

func editOf(args exact.Value) exact.Value {
	if args.Kind == exact.Null {
		return exact.Value{}
	}
	return args
}

// bindToShown makes an approval cover what a check showed and nothing else, or fails if a check would now show something else.
func (s *Server) bindToShown(ctx context.Context, id, shown string, review *event.Reviewed) error {
	check, report, err := s.check(ctx, id, review.Edit, review.Person)
	if err != nil {
		return err
	}
	if report.Shown != shown {
		return huma.Error412PreconditionFailed("what this would do has changed since it was checked, so nothing was approved; look at it again")
	}
	review.Saw = check.Saw
	return nil
}

func (s *Server) check(ctx context.Context, id string, edit exact.Value, by event.Person) (gate.Check, approvalCheck, error) {
	j, request, err := gate.FindRequest(ctx, s.store, id)
	if err != nil {
		return gate.Check{}, approvalCheck{}, err
	}
	if !request.IsOpen() || request.IsDue(s.store.Now()) {
		return gate.Check{}, approvalCheck{}, fmt.Errorf("%s is no longer open; %w", id, gate.ErrTooLate)
	}
	if !request.IsForApprover() {
		return gate.Check{}, approvalCheck{}, fmt.Errorf("%s asks the user; %w", id, gate.ErrNotYours)
	}
	check, err := s.runCheck(ctx, j, request, edit, by)
	if err != nil {
		return check, approvalCheck{}, err
	}
	report, err := reportCheck(check, request, edit)
	return check, report, err
}

// runCheck fetches no fact for a run that this server would not go on with, since its backends may be others.
func (s *Server) runCheck(ctx context.Context, j *journal.Journal, request *fold.Request, edit exact.Value, by event.Person) (gate.Check, error) {
	run := request.Call.Run
	version, release, err := s.scheduler.Agents.Acquire(run.Agent)
	if err != nil {
		return gate.NotChecked(edit, "This server does not have the agent "+run.Agent+"."), nil
	}
	defer release()
	if err := gate.CheckEdit(version.Loop.Agent, request, edit); err != nil {
		return gate.Check{}, fmt.Errorf("%w: %w", runtime.ErrBadEdit, err)
	}
	err = s.scheduler.CanDrive(ctx, run)
	if errors.Is(err, runtime.ErrElsewhere) || errors.Is(err, runtime.ErrOtherSetup) {
		return gate.NotChecked(edit, err.Error()), nil
	}
	if err != nil {
		return gate.Check{}, err
	}
	return version.Loop.Gate.Check(ctx, j, request, edit, by)
}

func reportCheck(check gate.Check, request *fold.Request, edit exact.Value) (approvalCheck, error) {
	r := check.Ruling
	report := approvalCheck{Effect: check.Effect, Paused: check.Paused, Citation: r.Citation, Verdict: r.Verdict, Status: r.Status, Args: r.Args, Asks: r.Asks}
	if !r.Args.IsZero() && check.Effect != gate.WouldBeDenied {
		decision := *request.Decision
		decision.Ruling = r
		report.Says = view.Unmasked.SaysOf(&decision)
	}
	// Facts and errors are left out of the digest: one that held the time would let nothing be approved.
	shown, err := json.Marshal(report)
	report.Shown = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(shown, "%s %s %s", request.ID, r.Definition, edit.Canonical())))
	report.Facts, report.Error, report.Origins = r.Facts, r.Error, policy.Origins(r.Args, r.Given, check.State)
	return report, err
}
