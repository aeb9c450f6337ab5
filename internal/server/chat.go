package server

import (
	"context"
	"math"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/base/sentences"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
)

// outcomeGrace is how long an outcome's link lasts after the request that it is about.
const outcomeGrace = 7 * 24 * time.Hour

// outcome is what came of a run's writes, and nothing that was said.
type outcome struct {
	ID           string          `json:"run"`
	State        event.State     `json:"state"`
	Reason       event.Reason    `json:"reason"`
	Actions      []string        `json:"actions"`
	ActionStates []sentences.Key `json:"action_states"`
	Language     string          `json:"language,omitempty"`
}

type outcomeLink struct {
	Token     string    `json:"token" doc:"It reads this run's outcome, and nothing else"`
	ExpiresAt time.Time `json:"expires_at"`
	URL       string    `json:"url" doc:"A page that shows the outcome"`
}

// changes are a customer's runs that have moved since a row. Seq is the row to ask after next.
type changes struct {
	Seq  int64              `json:"seq"`
	Runs []timedCustomerRun `json:"runs"`
}

func (s *Server) routeChat() {
	handle(s, endpoint{route: "POST /v1/runs/{id}/outcome-link", id: "createOutcomeLink",
		summary: "Make a link by which the customer learns what came of a waiting run, after their token has expired",
		roles:   roles(auth.App, auth.Customer), errors: []int{http.StatusConflict}}, s.createOutcomeLink)
	handle(s, endpoint{route: "GET /v1/runs/{id}/outcome", id: "getOutcome", summary: "Read what came of a run's writes",
		roles: roles(auth.App, auth.Approver, auth.Customer, auth.Outcome)}, s.getOutcome)
	handleConsole(s, endpoint{route: "GET /chat/api/changes", roles: roles(auth.Customer), keepsToScope: true}, s.listChanges)
}

func (s *Server) createOutcomeLink(ctx context.Context, c auth.Caller, in *ByID) (*reply[outcomeLink], error) {
	_, run, err := s.openRun(ctx, c, in.ID)
	if err != nil {
		return nil, err
	}
	if run.Stop.Reason.IsFinal() && len(run.Unsettled()) == 0 {
		return nil, huma.Error409Conflict("the run has ended, so its outcome is known; read the run")
	}
	var wait time.Duration
	for _, request := range run.Requests {
		wait = max(wait, request.Decision.Expires.Sub(s.store.Now()))
	}
	reader := auth.Caller{Role: auth.Outcome, Agents: []string{run.Agent}, Run: run.ID, Key: c.Key}
	minted, expires, err := auth.Mint(s.store, reader, wait+outcomeGrace)
	return ok(outcomeLink{minted, expires, s.PublicURL + "/chat/#run=" + run.ID + "&outcome=" + minted}), err
}

func (s *Server) getOutcome(ctx context.Context, c auth.Caller, in *ByID) (*reply[outcome], error) {
	_, run, err := s.openRun(ctx, c, in.ID)
	if err != nil {
		return nil, err
	}
	return ok(outcome{run.ID, run.State(), run.Stop.Reason, view.MaskOf(run.Conversation).Actions(run), view.ActionStates(run), run.Language}), nil
}

// listChanges costs two look-ups while nothing has changed, so a page can keep asking. With no `after`, it gives only the row.
func (s *Server) listChanges(r *http.Request, c auth.Caller) (changes, error) {
	ctx, found := r.Context(), changes{Runs: []timedCustomerRun{}}
	after, err := strconv.ParseInt(r.URL.Query().Get("after"), 10, 64)
	if err != nil {
		after = math.MaxInt64
	}
	if found.Seq, err = s.store.LastSeq(ctx); err != nil || found.Seq <= after {
		return found, err
	}
	changed, err := s.store.ChangedRuns(ctx, c.Agent, c.Principal.ID, c.Guest, after)
	if err != nil {
		return found, err
	}
	open := journal.OpenEachOnce(ctx, s.store)
	for _, entry := range changed {
		j, err := open(entry.Conversation)
		if err != nil {
			return found, err
		}
		run := j.Run(entry.ID)
		if run == nil || !mayRead(c, run) {
			continue
		}
		found.Runs = append(found.Runs, timedCustomerRun{*forCustomer(run, s.store.Now()), Times{run.StartedAt, run.UpdatedAt}})
		if err := recordAsked(c, j, run); err != nil {
			return found, err
		}
	}
	slices.SortFunc(found.Runs, func(a, b timedCustomerRun) int { return a.StartedAt.Compare(b.StartedAt) })
	return found, nil
}
