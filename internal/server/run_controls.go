package server

import (
	"context"
	"errors"

	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/server/auth"
)

type resumeRequest struct {
	MaxSteps int `json:"max_steps,omitempty" minimum:"1" maximum:"1000000" doc:"In place of limits.steps"`
	Patience
}

type moveRequest struct {
	Note string `json:"note,omitempty" maxLength:"4000"`
}

type releaseRequest struct {
	Note string `json:"note,omitempty" maxLength:"4000"`
	Patience
}

// runtimeOf has the operations on runs, as far as a caller may see them.
func (s *Server) runtimeOf(c auth.Caller) *runtime.Runtime {
	r := s.host.Runtime()
	r.Allow = func(run *fold.Run) error {
		if !mayRead(c, run) {
			return errNoSuchRun()
		}
		return nil
	}
	return r
}

// followAnswer answers with a run that a person's word has been given on.
func (s *Server) followAnswer(ctx context.Context, c auth.Caller, run *fold.Run, err error, patience Patience) (*reply[seenRun], error) {
	if err != nil && !errors.Is(err, runtime.ErrRecorded) {
		return nil, err
	}
	if errors.Is(err, runtime.ErrOtherSetup) { // There may be no server that will go on with it.
		patience.Wait = false
	}
	return s.follow(ctx, c, run.ID, patience)
}

func (s *Server) cancelRun(ctx context.Context, c auth.Caller, in *ByID) (*reply[seenRun], error) {
	run, err := s.runtimeOf(c).Cancel(ctx, in.ID, c.Name)
	if err != nil {
		return nil, err
	}
	return ok(see(c, run, s.store.Now())), nil
}

func (s *Server) resumeRun(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Body *resumeRequest
}) (*reply[seenRun], error) {
	request := orZero(in.Body)
	run, err := s.runtimeOf(c).Resume(ctx, in.ID, request.MaxSteps)
	return s.followAnswer(ctx, c, run, err, request.Patience)
}

func (s *Server) releaseRun(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Body *releaseRequest
}) (*reply[seenRun], error) {
	request := orZero(in.Body)
	run, err := s.runtimeOf(c).Release(ctx, in.ID, c.Person(request.Note))
	return s.followAnswer(ctx, c, run, err, request.Patience)
}

func (s *Server) moveRun(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Body *moveRequest
}) (*reply[seenRun], error) {
	run, err := s.runtimeOf(c).Move(ctx, in.ID, c.Person(orZero(in.Body).Note))
	if err != nil {
		return nil, err
	}
	return ok(see(c, run, s.store.Now())), nil
}

// orZero stands in for a body that was left out.
func orZero[T any](body *T) T {
	if body == nil {
		body = new(T)
	}
	return *body
}
