package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

// checkScope keeps a caller who is limited to some agents away from the others. It goes by the route's path, in which
// {name} is an agent and {id} a conversation, a run, a call or a request, so a handler has nothing to remember. A route with neither
// is refused, unless its endpoint says that the handler keeps to the scope.
func (s *Server) checkScope(r *http.Request, c auth.Caller, e endpoint) error {
	scope := c.Scope()
	if !scope.IsLimited() {
		return nil
	}
	name, id := r.PathValue("name"), r.PathValue("id")
	if name == "" && id == "" && !e.keepsToScope {
		return huma.Error403Forbidden(fmt.Sprintf("this concerns every agent, and the credential is limited to %s; use a key made without --agent",
			strings.Join(scope, ", ")))
	}
	if name != "" {
		if err := s.checkAgent(scope, name); err != nil {
			return err
		}
	}
	if id == "" {
		return nil
	}
	if strings.Contains(e.route, "/conversations/{id}") {
		return s.checkConversation(r.Context(), scope, id)
	}
	return s.checkRun(r.Context(), scope, event.RunOf(id))
}

// checkAgent does not say which agents there are outside the scope.
func (s *Server) checkAgent(scope store.Scope, name string) error {
	if !scope.Has(name) {
		return huma.Error403Forbidden("this credential is for " + strings.Join(scope, ", ") + " and no other agent")
	}
	if scope.IsLimited() && !slices.Contains(s.scheduler.Agents.Names(), name) {
		return huma.Error404NotFound(fmt.Sprintf("the agent %q was not found on this server", name))
	}
	return nil
}

// checkRun answers alike for a run outside the scope and for one that does not exist.
func (s *Server) checkRun(ctx context.Context, scope store.Scope, id string) error {
	run, err := s.store.FindRun(ctx, id)
	if errors.Is(err, store.ErrNotFound) || (err == nil && !scope.Has(run.Agent)) {
		return errNoSuchRun()
	}
	return err
}

func errNoSuchRun() error {
	return huma.Error404NotFound("there is no such run; GET /v1/runs lists them")
}

// checkConversation is checkRun for the conversation that a request's body names, if it names one.
func (s *Server) checkConversation(ctx context.Context, scope store.Scope, id string) error {
	if id == "" || !scope.IsLimited() {
		return nil
	}
	runs, err := s.store.Runs(ctx, store.RunFilter{Conversation: id, Scope: scope, Limit: 1})
	if err != nil || len(runs) > 0 {
		return err
	}
	return errNoSuchConversation()
}

func errNoSuchConversation() error {
	return huma.Error404NotFound("you have no such conversation; leave it out to begin a new one")
}
