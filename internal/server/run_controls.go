package server

import (
	"context"
	"fmt"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/access"
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/loop"
)

type resumeRequest struct {
	MaxSteps int `json:"max_steps,omitempty" minimum:"1" maximum:"1000000" doc:"In place of limits.steps"`
	Patience
}

type releaseRequest struct {
	Note string `json:"note,omitempty" maxLength:"4000"`
	Patience
}

func (s *Server) cancelRun(ctx context.Context, c access.Caller, in *ByID) (*reply[seenRun], error) {
	j, run, err := s.openRun(ctx, c, in.ID)
	if err == nil {
		err = loop.Cancel(ctx, j, run, c.Name)
	}
	if err != nil {
		return nil, err
	}
	return ok(see(c, run, s.store.Now())), nil
}

func (s *Server) resumeRun(ctx context.Context, c access.Caller, in *struct {
	ByID
	Body *resumeRequest
}) (*reply[seenRun], error) {
	j, run, err := s.openRun(ctx, c, in.ID)
	if err != nil {
		return nil, err
	}
	if !s.host.CanDrive(run) {
		return nil, huma.Error409Conflict(fmt.Sprintf("%s came in through the %s with other settings than this server has; resume it there", run.ID, run.Door))
	}
	request := orZero(in.Body)
	if err := loop.Queue(j, run, request.MaxSteps); err != nil {
		return nil, err
	}
	s.host.GoOn(run)
	return s.follow(ctx, c, run.ID, request.Patience)
}

func (s *Server) releaseRun(ctx context.Context, c access.Caller, in *struct {
	ByID
	Body *releaseRequest
}) (*reply[seenRun], error) {
	j, run, err := s.openRun(ctx, c, in.ID)
	request := orZero(in.Body)
	if err == nil {
		err = loop.Release(j, run, c.Person(request.Note))
	}
	if err != nil {
		return nil, err
	}
	if run.State() == event.Pending {
		s.host.GoOn(run)
	}
	return s.follow(ctx, c, run.ID, request.Patience)
}

// orZero stands in for a body that was left out.
func orZero[T any](body *T) T {
	if body == nil {
		body = new(T)
	}
	return *body
}
