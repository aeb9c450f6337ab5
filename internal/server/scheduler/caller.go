package scheduler

import (
	"context"

	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/runtime"
)

// The call of a tool that its caller runs is driven by the caller's own request, so that nothing starts once they have left.

// ProposeCall decides a turn's call. If the call then has a permit, that is the caller's.
func (s *Scheduler) ProposeCall(ctx context.Context, agent string, turn loop.Turn) (call *fold.Call, err error) {
	err = s.driveForCaller(ctx, agent, turn.Principal.ID, func(ctx context.Context, a *runtime.Agent, l *loop.Loop) (err error) {
		turn.Launch = a.Launch
		call, err = l.ProposeCall(ctx, s.Store, turn)
		return err
	})
	return call, err
}

// StartCall decides an approved call again. If the call then has a permit, that is the caller's.
func (s *Scheduler) StartCall(ctx context.Context, j *journal.Journal, call *fold.Call) error {
	run := call.Run
	if err := s.CanDrive(ctx, run); err != nil {
		return err
	}
	return s.driveForCaller(ctx, run.Agent, run.Caller.ID, func(ctx context.Context, _ *runtime.Agent, l *loop.Loop) error {
		return l.StartCall(ctx, j, call)
	})
}

// Report ends a call on its caller's word. It is taken while the server drains, too.
func (s *Scheduler) Report(ctx context.Context, j *journal.Journal, call *fold.Call, report gate.Report) error {
	j.Observe = s.observe
	return s.Runtime().Report(ctx, j, call, report)
}

func (s *Scheduler) driveForCaller(ctx context.Context, agent, principal string, drive func(context.Context, *runtime.Agent, *loop.Loop) error) error {
	version, release, err := s.Agents.Acquire(agent)
	if err != nil {
		return err
	}
	defer release()
	admitted, leave, err := s.Admit(ctx, principal, 1)
	if err != nil {
		return err
	}
	defer leave()
	l := *version.Loop
	l.Observe = s.observe
	err = drive(admitted, version.Agent, &l)
	if err != nil && admitted.Err() != nil && ctx.Err() == nil {
		return ErrDraining
	}
	return err
}
