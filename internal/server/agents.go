package server

import (
	"context"
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

type agentStatus struct {
	Name     string       `json:"name"`
	Policy   string       `json:"policy" doc:"The digest of the version in force"`
	Model    string       `json:"model"`
	Scripted bool         `json:"scripted"`
	Tools    []toolStatus `json:"tools" nullable:"false" doc:"The tools that a model is offered"`
	Paused   bool         `json:"paused" doc:"Whether all its writes are stopped"`
	Problem  string       `json:"problem,omitempty" doc:"Why the file on disk is not the version in force"`
}

type toolStatus struct {
	Name        string      `json:"name"`
	Description string      `json:"description"`
	Tier        agent.Tier  `json:"tier"`
	Parameters  exact.Value `json:"parameters"`
	Paused      bool        `json:"paused"`
}

type pauseRequest struct {
	Tool      string `json:"tool,omitempty" doc:"Leave it out for all of the agent's writes"`
	KeepTools bool   `json:"keep_tools,omitempty" doc:"When unpausing, leave the tools' stops even if the agent has none of its own"`
	Note      string `json:"note,omitempty" maxLength:"4000"`
}

type pauseInput struct {
	Name string `path:"name"`
	Body *pauseRequest
}

type unlockRequest struct {
	Principal string `json:"principal" minLength:"1"`
	Note      string `json:"note,omitempty" maxLength:"4000"`
}

type unlocked struct {
	WasLocked bool `json:"was_locked"`
}

func (s *Server) routeControls() {
	pausing := func(on bool) func(context.Context, auth.Caller, *pauseInput) (*reply[agentStatus], error) {
		return func(ctx context.Context, c auth.Caller, in *pauseInput) (*reply[agentStatus], error) {
			body := orZero(in.Body)
			return s.pause(ctx, event.Paused{Agent: in.Name, Tool: body.Tool, On: on, KeepsTools: body.KeepTools && !on, Person: c.Person(body.Note)})
		}
	}
	handle(s, endpoint{route: "GET /v1/agents", id: "listAgents", summary: "List the agents and their tools",
		roles: roles(auth.App, auth.Approver), keepsToScope: true}, s.listAgents)
	handle(s, endpoint{route: "POST /v1/agents/{name}/pause", id: "pause", summary: "The emergency stop: deny an agent's writes",
		roles: roles(auth.Approver)}, pausing(true))
	handle(s, endpoint{route: "POST /v1/agents/{name}/unpause", id: "unpause", summary: "Lift an agent's stop, or one tool's",
		errors: []int{http.StatusConflict}}, pausing(false))
	handle(s, endpoint{route: "POST /v1/principals/unlock", id: "unlock", summary: "Unlock a principal, and give them a fresh score",
		errors: []int{http.StatusNotFound}},
		func(_ context.Context, c auth.Caller, in *struct{ Body unlockRequest }) (*reply[unlocked], error) {
			before, err := gate.Unlock(s.store, in.Body.Principal, c.Person(in.Body.Note))
			return ok(unlocked{before.Locked}), err
		})
}

func (s *Server) listAgents(ctx context.Context, c auth.Caller, _ *struct{}) (*reply[list[agentStatus]], error) {
	page := list[agentStatus]{Items: []agentStatus{}}
	for _, name := range s.scheduler.Agents.Names() {
		if !c.Scope().Has(name) {
			continue
		}
		status, err := s.agentStatus(ctx, name)
		if err != nil {
			return nil, err
		}
		page.Items = append(page.Items, status)
	}
	return ok(page), nil
}

func (s *Server) agentStatus(ctx context.Context, name string) (agentStatus, error) {
	version, err := s.scheduler.Agents.Current(name)
	if err != nil {
		return agentStatus{}, err
	}
	l := version.Loop
	status := agentStatus{Name: name, Policy: l.Agent.Digest, Model: l.ModelLabel, Scripted: view.IsScripted(l.ModelLabel),
		Tools: []toolStatus{}, Problem: s.scheduler.Agents.Problem(name)}
	status.Paused, err = s.store.IsPaused(ctx, name, "")
	for _, t := range l.Agent.Offered() {
		paused := false
		if t.Tier == agent.Write && err == nil {
			paused, err = gate.IsPaused(ctx, s.store.Reader, name, t)
		}
		status.Tools = append(status.Tools, toolStatus{t.Name, t.Description, t.Tier, t.Parameters.Source, paused})
	}
	return status, err
}

func (s *Server) pause(ctx context.Context, paused event.Paused) (*reply[agentStatus], error) {
	version, err := s.scheduler.Agents.Current(paused.Agent)
	if err != nil {
		return nil, err
	}
	if err := s.checkPausedTool(ctx, version.Loop.Agent, paused); err != nil {
		return nil, err
	}
	if err := gate.Pause(s.store, paused); err != nil {
		return nil, err
	}
	status, err := s.agentStatus(ctx, paused.Agent)
	return ok(status), err
}

// checkPausedTool refuses to pause or unpause one tool where that would have no effect.
func (s *Server) checkPausedTool(ctx context.Context, a *agent.Agent, paused event.Paused) error {
	if paused.Tool == "" {
		return nil
	}
	pauses, err := s.store.Pauses(ctx)
	if err != nil {
		return err
	}
	t := a.Tool(paused.Tool)
	switch {
	case !paused.On && slices.Contains(pauses, store.Pause{Agent: a.Name}):
		return huma.Error409Conflict("all of the agent's writes are paused, so this one would stay paused; leave the tool out to lift that")
	case !paused.On && slices.Contains(pauses, store.Pause{Agent: a.Name, Tool: paused.Tool}): // The file may have lost the tool since.
		return nil
	case t == nil || t.Tier != agent.Write:
		return huma.Error422UnprocessableEntity("the agent has no write of that name; GET /v1/agents lists its tools")
	}
	return nil
}
