package server

import (
	"cmp"
	"context"
	"errors"

	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/server/auth"
)

type resumeRequest struct {
	MaxSteps int `json:"max_steps,omitempty" minimum:"1" maximum:"1000000" doc:"In place of limits.steps"`
	CallerTokens
	WaitOption
}

type moveRequest struct {
	Note string `json:"note,omitempty" maxLength:"4000"`
}

type releaseRequest struct {
	Note string `json:"note,omitempty" maxLength:"4000"`
	WaitOption
}

// runtimeOf has the operations on runs, as far as a caller may see them.
func (s *Server) runtimeOf(c auth.Caller) *runtime.Runtime {
	r := s.scheduler.Runtime()
	r.Allow = func(run *fold.Run) error {
		if !mayRead(c, run) {
			return errNoSuchRun()
		}
		return nil
	}
	return r
}

// followAnswer answers with a run on which a person's answer has been recorded.
func (s *Server) followAnswer(ctx context.Context, c auth.Caller, run *fold.Run, err error, option WaitOption) (*reply[visibleRun], error) {
	if err != nil && !errors.Is(err, runtime.ErrRecorded) {
		return nil, err
	}
	if errors.Is(err, runtime.ErrOtherSetup) { // There may be no server that will go on with it.
		option.Wait = false
	}
	return s.follow(ctx, c, run.ID, option)
}

func (s *Server) cancelRun(ctx context.Context, c auth.Caller, in *ByID) (*reply[visibleRun], error) {
	run, err := s.runtimeOf(c).Cancel(ctx, in.ID, cmp.Or(c.Principal.ID, c.Name))
	if err != nil {
		return nil, err
	}
	return ok(runFor(c, run, s.store.Now())), nil
}

func (s *Server) resumeRun(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Body *resumeRequest
}) (*reply[visibleRun], error) {
	request := orZero(in.Body)
	if err := s.renewForResume(ctx, c, in.ID, request.Credentials); err != nil {
		return nil, err
	}
	run, err := s.runtimeOf(c).Resume(ctx, in.ID, request.MaxSteps)
	return s.followAnswer(ctx, c, run, err, request.WaitOption)
}

func (s *Server) releaseRun(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Body *releaseRequest
}) (*reply[visibleRun], error) {
	request := orZero(in.Body)
	run, err := s.runtimeOf(c).Release(ctx, in.ID, c.Person(request.Note))
	return s.followAnswer(ctx, c, run, err, request.WaitOption)
}

func (s *Server) moveRun(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Body *moveRequest
}) (*reply[visibleRun], error) {
	run, err := s.runtimeOf(c).Move(ctx, in.ID, c.Person(orZero(in.Body).Note))
	if err != nil {
		return nil, err
	}
	return ok(runFor(c, run, s.store.Now())), nil
}

// orZero stands in for a body that was left out.
func orZero[T any](body *T) T {
	if body == nil {
		body = new(T)
	}
	return *body
}
