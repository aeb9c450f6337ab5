package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/scheduler"
	"github.com/bridle/bridle/internal/store"
)

// AgentPath is what every request that starts a run has outside its body.
type AgentPath struct {
	Name           string `path:"name" doc:"The agent's name"`
	IdempotencyKey string `header:"Idempotency-Key" maxLength:"255" doc:"A repeat of the request with the same key starts nothing new"`
}

// RunOwner is on whose behalf, and in which conversation, a run is started.
type RunOwner struct {
	Principal    exact.Value `json:"principal,omitzero" doc:"An id, or an object with an id and attributes. A token has its own"`
	Conversation string      `json:"conversation,omitempty" maxLength:"100" doc:"Leave it out to begin one"`
	CallerTokens
}

// principalOf returns on whose behalf a caller acts. A key names anybody, and a token is its own principal.
func principalOf(c auth.Caller, agent string, named exact.Value) (event.Principal, error) {
	principal, err := event.PrincipalOf(named)
	switch {
	case err != nil:
		return principal, huma.Error422UnprocessableEntity(err.Error())
	case c.Role != auth.Customer:
		return principal, nil
	case agent != c.Agent || (principal.ID != "" && principal.ID != c.Principal.ID):
		return principal, huma.Error403Forbidden("this token is for another agent or principal")
	}
	return c.Principal, nil
}

// speakerOf returns on whose behalf the caller speaks, if the agent is one that can answer.
func (s *Server) speakerOf(c auth.Caller, agent, id string) (event.Principal, error) {
	named := exact.NewString(id)
	if named.Text != id {
		return event.Principal{}, huma.Error422UnprocessableEntity("the principal is not UTF-8 text")
	}
	principal, err := principalOf(c, agent, named)
	if err != nil {
		return principal, err
	}
	version, err := s.scheduler.Agents.Current(agent)
	if err != nil {
		return principal, err
	}
	if version.Loop.Model == nil {
		return principal, scheduler.ErrNoModel
	}
	return principal, nil
}

// checkRate counts a message against its principal's rate.
func (s *Server) checkRate(c auth.Caller, principal event.Principal) error {
	now := s.store.Now()
	if c.Role != auth.Customer {
		return s.principalRate.take(principal.ID, now)
	}
	if err := s.customerRate.take(cmp.Or(c.Guest, principal.ID), now); err != nil || c.Guest == "" {
		return err
	}
	return s.guestRate.take(c.Agent, now) // A visitor can get any number of guests' tokens.
}

// accept starts a run, or finds the one that the same request started before.
func (s *Server) accept(ctx context.Context, c auth.Caller, to AgentPath, owner RunOwner, turn loop.Turn) (id string, err error) {
	if turn.Principal, err = principalOf(c, to.Name, owner.Principal); err != nil {
		return "", err
	}
	turn.Conversation, turn.Credentials = owner.Conversation, owner.Credentials
	key := requestKey(c, to, turn)
	if id, err = s.findOrCheckRate(ctx, c, turn.Principal, key); err != nil {
		return "", err
	}
	if id != "" { // A repeated request may bring newer tokens.
		return id, s.runtimeOf(c).RenewAs(ctx, id, turn.Principal, turn.Credentials)
	}
	return s.acceptNew(ctx, c, to.Name, turn, key)
}

// findOrCheckRate returns the run that a repeated request started. It counts a new one against the rate, and returns "".
func (s *Server) findOrCheckRate(ctx context.Context, c auth.Caller, principal event.Principal, key *store.RequestKey) (string, error) {
	if key != nil {
		if id, err := s.store.RunOfRequest(ctx, *key); id != "" || err != nil {
			return id, err
		}
	}
	return "", s.checkRate(c, principal)
}

// acceptNew gives the run that another request has just started, if that took one of the keys. A key may be nil.
func (s *Server) acceptNew(ctx context.Context, c auth.Caller, agent string, turn loop.Turn, keys ...*store.RequestKey) (string, error) {
	for _, key := range keys {
		if key != nil {
			turn.Keys = append(turn.Keys, *key)
		}
	}
	id, err := s.acceptTurn(ctx, c, agent, turn)
	if taken, isTaken := errors.AsType[*loop.KeyTakenError](err); isTaken {
		return taken.Run, nil
	}
	return id, err
}

func (s *Server) acceptTurn(ctx context.Context, c auth.Caller, agent string, turn loop.Turn) (string, error) {
	if err := s.checkConversation(ctx, c.Scope(), turn.Conversation); err != nil {
		return "", err
	}
	turn.Guest = c.Guest
	id, err := s.scheduler.Accept(agent, turn)
	if c.Role == auth.Customer && (errors.Is(err, loop.ErrWrongConversation) || errors.Is(err, store.ErrNotFound)) {
		err = errNoSuchConversation()
	}
	return id, err
}

// requestKey is scoped by the caller's name and not by their key, so that a retry still counts after a key is rotated.
func requestKey(c auth.Caller, to AgentPath, turn loop.Turn) *store.RequestKey {
	if to.IdempotencyKey == "" {
		return nil
	}
	request := []string{to.Name, turn.Principal.Value().Canonical(), turn.Conversation, turn.Message}
	if turn.Call != nil { // The user may have spoken again by the time that a call is repeated.
		request = append(request[:3], "", turn.Call.Tool, exact.MustParse(turn.Call.Arguments).Canonical())
	}
	return &store.RequestKey{Caller: callerName(c), Key: to.IdempotencyKey,
		Request: fmt.Sprintf("%q", request)}
}

// callerName tells one caller from another. A token has no Name, so a guest's id can stand there.
func callerName(c auth.Caller) string {
	return fmt.Sprintf("%q", []string{string(c.Role), cmp.Or(c.Guest, c.Name), c.Principal.ID})
}
