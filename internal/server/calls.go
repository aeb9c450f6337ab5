package server

import (
	"context"
	"net/http"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/server/auth"
)

type callRequest struct {
	Tool string      `json:"tool" maxLength:"1000"`
	Args exact.Value `json:"args,omitzero" doc:"The arguments as the model proposed them"`
	RunOwner
}

type placedCall struct {
	view.Call
	Run          string    `json:"run"`
	Conversation string    `json:"conversation"`
	Approval     string    `json:"approval,omitempty" doc:"The request that the call waits on"`
	Who          event.Who `json:"who,omitempty" doc:"Who may answer that request"`
	Question     string    `json:"question,omitempty" doc:"What to ask the user, if they may answer. Show it as it is, and not through the model"`
	ForModel     string    `json:"for_model" doc:"What to give the model as the call's result. The other fields hold facts that it must not see"`
}

type resolveRequest struct {
	Happened bool   `json:"happened"`
	Note     string `json:"note,omitempty" maxLength:"4000"`
	WaitOption
}

func (s *Server) routeCalls() {
	handle(s, endpoint{route: "POST /v1/agents/{name}/calls", id: "makeCall", summary: "Put one call from an agent built elsewhere through the gate",
		roles: roles(auth.App), errors: []int{http.StatusTooManyRequests}}, s.makeCall)
	handle(s, endpoint{route: "GET /v1/calls/{id}", id: "getCall", summary: "Read a call", roles: roles(auth.App, auth.Approver)},
		func(ctx context.Context, _ auth.Caller, in *ByID) (*reply[placedCall], error) {
			return s.answerCall(ctx, in.ID)
		})
	handle(s, endpoint{route: "POST /v1/calls/{id}/resolve", id: "resolveCall", summary: "Say what came of a write that is in doubt",
		roles: roles(auth.Approver), errors: []int{http.StatusConflict}, document: alsoAccepted}, s.resolveCall)
}

func (s *Server) makeCall(ctx context.Context, c auth.Caller, in *struct {
	AgentPath
	Body callRequest
}) (*reply[placedCall], error) {
	call := &model.Call{Tool: in.Body.Tool, Arguments: "{}"}
	if !in.Body.Args.IsZero() {
		call.Arguments = in.Body.Args.String()
	}
	id, err := s.accept(ctx, c, in.AgentPath, in.Body.RunOwner, loop.Turn{Call: call})
	if err != nil {
		return nil, err
	}
	if err := s.scheduler.Await(ctx, id); err != nil {
		return nil, err
	}
	return s.answerCall(ctx, event.CallID(id, 1))
}

func (s *Server) answerCall(ctx context.Context, id string) (*reply[placedCall], error) {
	j, shared, err := gate.FindCall(ctx, s.store, id)
	if err != nil {
		return nil, err
	}
	call := j.Call(id)
	placed := placedCall{Call: view.Unmasked.Call(call), Run: call.Run.ID, Conversation: j.ID, ForModel: view.ForModel(call)}
	if shared.Request.IsOpen() {
		request := view.OfRequest(shared.Request)
		placed.Approval, placed.Who, placed.Question = request.ID, request.Who, request.Question
	}
	return ok(placed), nil
}

func (s *Server) resolveCall(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Body resolveRequest
}) (*reply[visibleRun], error) {
	run, err := s.runtimeOf(c).Resolve(ctx, in.ID, event.Resolved{Happened: in.Body.Happened, Person: c.Person(in.Body.Note)})
	return s.followAnswer(ctx, c, run, err, in.Body.WaitOption)
}
