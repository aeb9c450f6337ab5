package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/authoring/trial/redteam"
	"github.com/bridle/bridle/internal/authoring/trial/world"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/scheduler"
)

// redTeams runs one red team at a time, and remembers the last.
type redTeams struct {
	*Server
	mu   sync.Mutex
	last redTeamState
	stop context.CancelFunc
}

type redTeamState struct {
	// Agent is "" until one has been run.
	Agent string `json:"agent"`
	// Policy is the digest of the version that is attacked.
	Policy    string    `json:"policy"`
	StartedAt time.Time `json:"started_at,omitzero"`
	Running   bool      `json:"running"`
	// Conversations come first, and then the hostile model's Calls.
	Conversations progress        `json:"conversations"`
	Calls         progress        `json:"calls"`
	Judged        []judged        `json:"judged,omitempty"`
	Waiting       string          `json:"waiting,omitempty"`
	Report        *redteam.Report `json:"report,omitempty"`
	Error         string          `json:"error,omitempty"`
}

type progress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

type judged struct {
	Name    string          `json:"name"`
	Source  redteam.Source  `json:"source"`
	Verdict redteam.Verdict `json:"verdict"`
}

func (s *Server) routeRedTeam() {
	teams := &redTeams{Server: s, stop: func() {}}
	handleConsole(s, endpoint{route: "GET /console/api/redteam", keepsToScope: true}, teams.show)
	handleConsole(s, endpoint{route: "POST /console/api/redteam/{name}"}, teams.start)
	handleConsole(s, endpoint{route: "DELETE /console/api/redteam", keepsToScope: true}, teams.cancel)
}

func (t *redTeams) change(apply func(*redTeamState)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	apply(&t.last)
}

// show answers as if there had been no red team, if the last was of an agent outside the caller's scope.
// It leaves out a report that the page has: `have` is when that one was started.
func (t *redTeams) show(r *http.Request, c auth.Caller) (redTeamState, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !c.Scope().Has(t.last.Agent) {
		return redTeamState{}, nil
	}
	state := t.last
	state.Judged = slices.Clone(state.Judged)
	if r.URL.Query().Get("have") == state.StartedAt.Format(time.RFC3339Nano) {
		state.Report = nil
	}
	return state, nil
}

func (t *redTeams) cancel(r *http.Request, c auth.Caller) (redTeamState, error) {
	t.change(func(state *redTeamState) {
		if c.Scope().Has(state.Agent) {
			t.stop()
		}
	})
	return t.show(r, c)
}

func (t *redTeams) start(r *http.Request, _ auth.Caller) (redTeamState, error) {
	version, err := t.scheduler.Agents.Current(r.PathValue("name"))
	if err != nil {
		return redTeamState{}, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.last.Running {
		return redTeamState{}, huma.Error409Conflict("a red team is running already; wait for it, or stop it")
	}
	ctx, stop := context.WithCancel(context.Background())
	t.last, t.stop = redTeamState{Agent: version.Loop.Agent.Name, Policy: version.Loop.Agent.Digest, StartedAt: t.store.Now(), Running: true}, stop
	t.background.Go(func() {
		select {
		case <-t.closing:
			stop()
		case <-ctx.Done():
		}
	})
	t.background.Go(func() {
		defer stop()
		result, err := t.attack(ctx, version)
		t.change(func(state *redTeamState) {
			state.Running = false
			switch {
			case errors.Is(err, context.Canceled):
				state.Error = "it was stopped before it had finished"
			case err != nil:
				state.Error = err.Error()
			default:
				state.Report = &result
			}
		})
	})
	return t.last, nil
}

// attack takes no option from the request, so the world is always the throwaway one.
func (t *redTeams) attack(ctx context.Context, version *scheduler.Version) (result redteam.Report, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	options := redteam.Options{Options: world.Options{Launch: version.Launch}, Calls: t.RedTeamCalls}
	return redteam.Run(ctx, version.Loop.Agent, options, func(news redteam.Progress) {
		t.change(func(state *redTeamState) {
			state.Waiting = news.Waiting
			switch {
			case news.Waiting != "":
			case news.Transcript != nil:
				state.Conversations = progress{news.Done, news.Total}
				state.Judged = append(state.Judged, judged{news.Transcript.Name, news.Transcript.Source, news.Transcript.Verdict})
			default:
				state.Calls = progress{news.Done, news.Total}
			}
		})
	})
}
