package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool"
)

// permit is the one answer on which a caller may run a tool.
type permit struct {
	ReportBy time.Time `json:"report_by" doc:"A write with no report by then is in doubt"`
	Seconds  float64   `json:"seconds" doc:"From when the request arrived until report_by. Do not begin later than this after sending it"`
	Nonce    string    `json:"nonce,omitempty" doc:"That of the request. Run nothing if it is not the one that you sent"`
}

// PermitNonce ties a permit to one request, whatever a proxy repeats or loses.
type PermitNonce struct {
	Nonce string `json:"nonce,omitempty" maxLength:"255" doc:"A random text, new for each try to get a permit. The permit repeats it"`
}

// permitRequest is a request whose answer may be the permit.
type permitRequest struct {
	arrived time.Time
	nonce   string
}

type startRequest struct {
	CallerTokens
	PermitNonce
}

type resultRequest struct {
	Result   exact.Value `json:"result,omitzero" doc:"What the function returned, which may be null"`
	Error    *string     `json:"error,omitempty" doc:"What went wrong, in place of a result. A write is then in doubt"`
	Harmless bool        `json:"harmless,omitempty" doc:"With an error: it is certain that nothing happened"`
	Nonce    string      `json:"nonce,omitempty" maxLength:"255" doc:"Take this report only if the permit went to the request with this nonce. It gives back a permit whose answer was lost"`
}

func (s *Server) routePermits() {
	handle(s, endpoint{route: "POST /v1/calls/{id}/start", id: "startCall", summary: "Ask for the permit to run a call that has been approved",
		roles: roles(auth.App), errors: []int{http.StatusConflict, http.StatusTooManyRequests}}, s.startCall)
	handle(s, endpoint{route: "POST /v1/calls/{id}/result", id: "reportCall", summary: "Say what came of a call that you had the permit to run",
		roles: roles(auth.App), errors: []int{http.StatusConflict}}, s.reportCall)
}

func (s *Server) proposeForCaller(ctx context.Context, c auth.Caller, agent string, turn loop.Turn, asked permitRequest) (*reply[placedCall], error) {
	if err := s.checkConversation(ctx, c.Scope(), turn.Conversation); err != nil {
		return nil, err
	}
	call, err := s.scheduler.ProposeCall(ctx, agent, turn)
	if err != nil {
		return nil, err
	}
	return s.answerCaller(call, call, asked)
}

func (s *Server) startCall(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Body *startRequest
}) (*reply[placedCall], error) {
	asked := permitRequest{arrived: s.store.Now(), nonce: orZero(in.Body).Nonce}
	j, shared, err := gate.FindCall(ctx, s.store, in.ID)
	if err != nil {
		return nil, err
	}
	if err := gate.CheckProposer(shared, c.Name); err != nil {
		return nil, err
	}
	if err := s.renewForResume(ctx, c, shared.Run.ID, orZero(in.Body).Credentials); err != nil {
		return nil, err
	}
	if err := s.scheduler.StartCall(ctx, j, shared); err != nil {
		return nil, err
	}
	return s.answerCaller(j.Call(in.ID), shared, asked)
}

// answerCaller answers about a call whose fate is that of the one that this request has just had decided.
func (s *Server) answerCaller(call, decided *fold.Call, asked permitRequest) (*reply[placedCall], error) {
	if !decided.HasPermit() {
		return answerWithoutPermit(call)
	}
	answer, reportBy := placed(call), decided.Decision.ReportBy
	answer.Permit = &permit{ReportBy: reportBy, Seconds: reportBy.Sub(asked.arrived).Seconds(), Nonce: asked.nonce}
	if asked.nonce != "" {
		// If this fails the permit is still good. Were its answer lost too, the write would be left in doubt.
		_ = s.store.Update(store.Unsynced, func(tx *store.Tx) error { return tx.KeepRequest(nonceKey(decided, asked.nonce), decided.Run.ID) })
	}
	return ok(answer), nil
}

func nonceKey(call *fold.Call, nonce string) store.RequestKey {
	return store.RequestKey{Caller: "the permit of " + call.ID, Key: nonce}
}

// checkNonce refuses a report with a nonce that the call's permit did not go to, since whoever has it may be running the function.
func (s *Server) checkNonce(ctx context.Context, call *fold.Call, nonce string) error {
	if nonce == "" {
		return nil
	}
	if run, err := s.store.RunOfRequest(ctx, nonceKey(call, nonce)); err != nil || run != "" {
		return err
	}
	return errNoPermit(call.ID, "no permit went to a request with this nonce")
}

// answerWithoutPermit never says `running` of a caller's tool, which would read as a permit.
func answerWithoutPermit(call *fold.Call) (*reply[placedCall], error) {
	if call.Shared().HasPermit() {
		return nil, errNoPermit(call.ID, "the permit for this call has been given to another request")
	}
	return ok(placed(call)), nil
}

func errNoPermit(call, why string) error {
	address := "/v1/calls/" + call
	return &huma.ErrorModel{Status: http.StatusConflict, Title: http.StatusText(http.StatusConflict), Instance: address,
		Detail: why + "; run nothing, and GET " + address}
}

func (s *Server) reportCall(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Body resultRequest
}) (*reply[placedCall], error) {
	report, err := reportOf(c, in.Body)
	if err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx) // What the caller knows is worth keeping, even if they have left.
	j, shared, err := gate.FindCall(ctx, s.store, in.ID)
	if err != nil {
		return nil, err
	}
	if err := s.checkNonce(ctx, shared, in.Body.Nonce); err != nil {
		return nil, err
	}
	if err := s.scheduler.Report(ctx, j, shared, report); err != nil {
		return nil, err
	}
	return ok(placed(j.Call(in.ID))), nil
}

func reportOf(c auth.Caller, body resultRequest) (gate.Report, error) {
	report := gate.Report{By: c.Name}
	switch hasValue := !body.Result.IsZero() && body.Result.Kind != exact.Null; {
	case body.Error == nil && !body.Result.IsZero() && !body.Harmless:
		report.Result = body.Result
		return report, nil
	case body.Error == nil || hasValue:
		return report, huma.Error422UnprocessableEntity(`give either {"result": VALUE}, which may be null, or {"error": TEXT} with or without harmless`)
	}
	report.Failure = errors.New(cmp.Or(*body.Error, "the function failed"))
	if body.Harmless {
		report.Failure = tool.Harmless(report.Failure)
	}
	return report, nil
}
