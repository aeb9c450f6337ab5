package server

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

// ByID names a run, a call or a request.
type ByID struct {
	ID string `path:"id"`
}

// WaitOption says whether an answer waits for the run.
type WaitOption struct {
	Wait bool `json:"wait,omitempty" doc:"Answer when the run has ended or blocked, and not at once"`
}

type turnRequest struct {
	Message string   `json:"message"`
	Shown   []string `json:"shown,omitempty" maxItems:"1000" doc:"The requests whose question the user can see, which may be none. A yes or a no then answers no other"`
	RunOwner
	WaitOption
}

type runQuery struct {
	Paging
	State        string `query:"state" enum:"pending,running,done,failed,blocked,cancelled"`
	Reason       string `query:"reason"`
	Agent        string `query:"agent"`
	Principal    string `query:"principal"`
	Conversation string `query:"conversation"`
}

func (s *Server) routeRuns() {
	staff, everybody := roles(auth.App, auth.Approver), roles(auth.App, auth.Approver, auth.Customer)
	handle(s, endpoint{route: "POST /v1/agents/{name}/runs", id: "startRun", summary: "Give an agent one message",
		roles: roles(auth.App, auth.Customer), errors: []int{http.StatusTooManyRequests}, document: alsoAccepted}, s.startRun)
	handle(s, endpoint{route: "GET /v1/runs", id: "listRuns", summary: "List runs, newest first", roles: everybody, keepsToScope: true}, s.listRuns)
	handle(s, endpoint{route: "GET /v1/runs/{id}", id: "getRun", summary: "Read a run", roles: everybody},
		func(ctx context.Context, c auth.Caller, in *ByID) (*reply[visibleRun], error) {
			return s.answerRun(ctx, c, in.ID, http.StatusOK)
		})
	handle(s, endpoint{route: "GET /v1/runs/{id}/trajectory", id: "getTrajectory",
		summary: "Read a run step by step, with its sensitive fields masked", roles: staff}, s.trajectory)
	handle(s, endpoint{route: "POST /v1/runs/{id}/cancel", id: "cancelRun", summary: "End a run, so that nothing more starts",
		roles: everybody, errors: []int{http.StatusConflict}}, s.cancelRun)
	handle(s, endpoint{route: "POST /v1/runs/{id}/resume", id: "resumeRun", summary: "Go on with a run that a limit or the model stopped",
		roles: staff, errors: []int{http.StatusConflict}, document: alsoAccepted}, s.resumeRun)
	handle(s, endpoint{route: "POST /v1/runs/{id}/release", id: "releaseRun", summary: "Let a run that was held after a restore go on",
		roles: roles(auth.Approver), errors: []int{http.StatusConflict}, document: alsoAccepted}, s.releaseRun)
	handle(s, endpoint{route: "POST /v1/runs/{id}/move", id: "moveRun", summary: "Let a run go on against this server's backends and guards",
		roles: roles(auth.Admin), errors: []int{http.StatusConflict}}, s.moveRun)
}

func (s *Server) startRun(ctx context.Context, c auth.Caller, in *struct {
	AgentPath
	Body turnRequest
}) (*reply[visibleRun], error) {
	id, err := s.accept(ctx, c, in.AgentPath, in.Body.RunOwner, loop.Turn{Message: in.Body.Message, Shown: in.Body.Shown})
	if err != nil {
		return nil, err
	}
	return s.follow(ctx, c, id, in.Body.WaitOption)
}

// follow answers with a run that has just been set going.
func (s *Server) follow(ctx context.Context, c auth.Caller, id string, option WaitOption) (*reply[visibleRun], error) {
	if !option.Wait {
		return s.answerRun(ctx, c, id, http.StatusAccepted)
	}
	leave, tooMany := s.streams.enter(c)
	if tooMany != nil { // The run has been set going, so it is too late to refuse.
		return s.answerRun(ctx, c, id, http.StatusAccepted)
	}
	defer leave()
	if err := s.scheduler.Await(ctx, id); err != nil {
		return nil, err
	}
	answer, err := s.answerRun(ctx, c, id, http.StatusOK)
	if err == nil && (answer.Body.state == event.StatePending || answer.Body.state == event.StateRunning) {
		answer.Status = http.StatusAccepted // This server is draining, and the next will go on.
	}
	return answer, err
}

func (s *Server) answerRun(ctx context.Context, c auth.Caller, id string, status int) (*reply[visibleRun], error) {
	j, run, err := s.openRun(ctx, c, id)
	if err != nil {
		return nil, err
	}
	shown := runFor(c, run, s.store.Now())
	return &reply[visibleRun]{status, shown}, recordAsked(c, j, run)
}

// recordAsked notes that a run's question is going to the user, or to the app that speaks with them. Only then can a yes answer it.
func recordAsked(c auth.Caller, j *journal.Journal, shown *fold.Run) error {
	if c.Role == auth.Approver || c.Session != "" {
		return nil
	}
	return gate.RecordAsked(j, shown)
}

// openRun does not tell a customer whether somebody else's run exists.
func (s *Server) openRun(ctx context.Context, c auth.Caller, id string) (*journal.Journal, *fold.Run, error) {
	j, run, err := journal.OpenRun(ctx, s.store, id)
	if errors.Is(err, store.ErrNotFound) || (err == nil && !mayRead(c, run)) {
		return nil, nil, errNoSuchRun()
	}
	return j, run, err
}

// findRun is openRun for whoever needs nothing of the run's conversation.
func (s *Server) findRun(ctx context.Context, c auth.Caller, id string) (store.RunEntry, error) {
	entry, err := s.store.FindRun(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return entry, errNoSuchRun()
	}
	if err != nil {
		return entry, err
	}
	events, err := s.store.EventsAfter(ctx, entry.Seq-1, 1)
	if err != nil {
		return entry, err
	}
	if alone := fold.New(entry.Conversation); len(events) == 0 || events[0].Run != id || !alone.ApplyAlone(events[0]) || !mayRead(c, alone.Run(id)) {
		return entry, errNoSuchRun()
	}
	return entry, nil
}

// mayRead goes by whom the door vouched for: a conversation in which somebody claimed to be the customer is not theirs.
func mayRead(c auth.Caller, run *fold.Run) bool {
	switch {
	case c.Role == auth.Outcome:
		return run.ID == c.Run
	case c.Role != auth.Customer:
		return true
	case c.Guest != "":
		return run.Agent == c.Agent && run.Guest == c.Guest
	}
	return run.Agent == c.Agent && run.Caller.ID == c.Principal.ID && run.Caller.Verified
}

func (s *Server) listRuns(ctx context.Context, c auth.Caller, in *runQuery) (*reply[list[listedRun]], error) {
	filter := store.RunFilter{State: event.State(in.State), Reason: event.Reason(in.Reason), Agent: in.Agent, Principal: in.Principal,
		Conversation: in.Conversation, Scope: c.Scope(), Before: in.Cursor, Limit: in.Limit + 1}
	if c.Role == auth.Customer {
		filter.Agent, filter.Principal, filter.Guest = c.Agent, c.Principal.ID, c.Guest
	}
	entries, err := s.store.Runs(ctx, filter)
	if err != nil {
		return nil, err
	}
	page := list[listedRun]{Items: []listedRun{}}
	if len(entries) > in.Limit {
		entries, page.Next = entries[:in.Limit], new(strconv.FormatInt(entries[in.Limit-1].Seq, 10))
	}
	open := journal.OpenEachOnce(ctx, s.store)
	for _, entry := range entries {
		j, err := open(entry.Conversation)
		if err != nil {
			return nil, err
		}
		run := j.Run(entry.ID)
		if run == nil || !mayRead(c, run) {
			continue
		}
		page.Items = append(page.Items, listedRun{runFor(c, run, s.store.Now()), entry})
		if err := recordAsked(c, j, run); err != nil {
			return nil, err
		}
	}
	return ok(page), nil
}
