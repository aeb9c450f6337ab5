package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

type callRequest struct {
	Tool    string      `json:"tool" maxLength:"1000"`
	Args    exact.Value `json:"args,omitzero" doc:"The arguments as the model proposed them"`
	Message string      `json:"message,omitempty" doc:"The user's latest words, which give arguments the origin user. They answer no request"`
	Thread  string      `json:"thread,omitempty" maxLength:"255" doc:"Your own name for the conversation, in place of its id. The first call begins it"`
	RunOwner
	PermitNonce
}

type placedCall struct {
	view.Call
	Agent        string    `json:"agent"`
	Run          string    `json:"run"`
	Conversation string    `json:"conversation"`
	Approval     string    `json:"approval,omitempty" doc:"The request that the call waits on"`
	Who          event.Who `json:"who,omitempty" doc:"Who may answer that request"`
	Question     string    `json:"question,omitempty" doc:"What to ask the user, if they may answer. Show it as it is, and not through the model"`
	ForModel     string    `json:"for_model" doc:"What to give the model as the call's result. The other fields hold facts that it must not see"`
	Permit       *permit   `json:"permit,omitempty" doc:"For a tool that the caller runs: run it now, once, with args, and report. Only one answer ever has this"`
}

type resolveRequest struct {
	Happened bool   `json:"happened"`
	Note     string `json:"note,omitempty" maxLength:"4000"`
	WaitOption
}

func (s *Server) routeCalls() {
	handle(s, endpoint{route: "POST /v1/agents/{name}/calls", id: "makeCall", summary: "Put one call from an agent built elsewhere through the gate",
		roles: roles(auth.App), errors: []int{http.StatusConflict, http.StatusTooManyRequests}}, s.makeCall)
	s.routePermits()
	handle(s, endpoint{route: "GET /v1/calls/{id}", id: "getCall", summary: "Read a call", roles: roles(auth.App, auth.Approver)}, s.getCall)
	handle(s, endpoint{route: "POST /v1/calls/{id}/resolve", id: "resolveCall", summary: "Say what came of a write that is in doubt",
		roles: roles(auth.Approver), errors: []int{http.StatusConflict}, document: alsoAccepted}, s.resolveCall)
}

func (s *Server) makeCall(ctx context.Context, c auth.Caller, in *struct {
	AgentPath
	Body callRequest
}) (*reply[placedCall], error) {
	turn, err := s.turnOfCall(c, in.Name, in.Body)
	if err != nil {
		return nil, err
	}
	key := requestKey(c, in.AgentPath, turn)
	if key != nil && in.Body.Thread != "" {
		key.Request += " in " + in.Body.Thread
	}
	for {
		answer, err := s.placeCall(ctx, c, in.Name, in.Body, turn, key)
		if errors.Is(err, loop.ErrWrongConversation) && in.Body.Thread != "" {
			return nil, huma.Error422UnprocessableEntity("this thread belongs to another principal; name the same one, or begin another thread")
		}
		if _, isOvertaken := errors.AsType[*loop.KeyTakenError](err); !isOvertaken {
			return answer, err
		}
	}
}

func (s *Server) turnOfCall(c auth.Caller, agent string, body callRequest) (loop.Turn, error) {
	turn := loop.Turn{Call: &model.Call{Tool: body.Tool, Arguments: "{}"}, Message: body.Message, Conversation: body.Conversation,
		Credentials: body.Credentials}
	if !body.Args.IsZero() {
		turn.Call.Arguments = body.Args.String()
	}
	version, err := s.scheduler.Agents.Current(agent)
	if err != nil {
		return turn, err
	}
	if limit := version.Loop.Agent.Limits.MessageChars; utf8.RuneCountInString(body.Message) > limit {
		return turn, huma.Error422UnprocessableEntity(fmt.Sprintf("the message is longer than %d characters; leave it out, or raise limits.message_chars", limit))
	}
	if body.Thread != "" && body.Conversation != "" {
		return turn, huma.Error422UnprocessableEntity("thread and conversation both name the conversation; give one")
	}
	if version.Loop.Gate.IsCallers(body.Tool) {
		turn.Proposer = c.Name
	}
	turn.Principal, err = principalOf(c, agent, body.Principal)
	return turn, err
}

// placeCall fails with a KeyTakenError if another request has just taken its thread or its key.
func (s *Server) placeCall(ctx context.Context, c auth.Caller, agent string, body callRequest, turn loop.Turn, key *store.RequestKey) (*reply[placedCall], error) {
	asked := permitRequest{arrived: s.store.Now(), nonce: body.Nonce}
	run, err := s.findOrCheckRate(ctx, c, turn.Principal, key)
	switch {
	case err != nil:
		return nil, err
	case run != "" && turn.Proposer != "":
		return nil, errNoPermit(event.CallID(run, 1), "this request has been made before, and a permit is given once")
	case run != "": // A repeated request may bring newer tokens.
		if err := s.runtimeOf(c).RenewAs(ctx, run, turn.Principal, turn.Credentials); err != nil {
			return nil, err
		}
		return s.awaitCall(ctx, run)
	}
	if key != nil {
		turn.Keys = append(turn.Keys, *key)
	}
	if thread := body.Thread; thread != "" {
		if turn.Conversation, err = s.conversationOfThread(ctx, agent, thread); err != nil {
			return nil, err
		}
		if turn.Conversation == "" {
			turn.Keys = append(turn.Keys, threadKey(agent, thread))
		}
	}
	if turn.Proposer != "" {
		return s.proposeForCaller(ctx, c, agent, turn, asked)
	}
	if run, err = s.acceptTurn(ctx, c, agent, turn); err != nil {
		return nil, err
	}
	return s.awaitCall(ctx, run)
}

// threadKey leads to a thread's first run. It leaves the principal out, so that signing in does not shed what the model has read.
func threadKey(agent, thread string) store.RequestKey {
	return store.RequestKey{Caller: "a thread of " + agent, Key: thread}
}

// conversationOfThread is "" for a thread that has not begun.
func (s *Server) conversationOfThread(ctx context.Context, agent, thread string) (string, error) {
	first, err := s.store.RunOfRequest(ctx, threadKey(agent, thread))
	if err != nil || first == "" {
		return "", err
	}
	run, err := s.store.FindRun(ctx, first)
	return run.Conversation, err
}

func (s *Server) awaitCall(ctx context.Context, run string) (*reply[placedCall], error) {
	if err := s.scheduler.Await(ctx, run); err != nil {
		return nil, err
	}
	j, _, err := gate.FindCall(ctx, s.store, event.CallID(run, 1))
	if err != nil {
		return nil, err
	}
	return answerWithoutPermit(j.Call(event.CallID(run, 1)))
}

func (s *Server) getCall(ctx context.Context, _ auth.Caller, in *ByID) (*reply[placedCall], error) {
	j, _, err := gate.FindCall(ctx, s.store, in.ID)
	if err != nil {
		return nil, err
	}
	return ok(placed(j.Call(in.ID))), nil
}

func placed(call *fold.Call) placedCall {
	answer := placedCall{Call: view.Unmasked.Call(call), Agent: call.Run.Agent, Run: call.Run.ID, Conversation: call.Run.Conversation.ID,
		ForModel: view.ForModel(call)}
	if open := call.Shared().Request; open.IsOpen() {
		request := view.OfRequest(open)
		answer.Approval, answer.Who, answer.Question = request.ID, request.Who, request.Question
	}
	return answer
}

func (s *Server) resolveCall(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Body resolveRequest
}) (*reply[visibleRun], error) {
	run, err := s.runtimeOf(c).Resolve(ctx, in.ID, event.Resolved{Happened: in.Body.Happened, Person: c.Person(in.Body.Note)})
	return s.followAnswer(ctx, c, run, err, in.Body.WaitOption)
}
