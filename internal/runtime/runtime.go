// Package runtime is what every door shares. Read and Open connect an agent file to the world: this is the one place
// that knows every tool kind and provider, and that reads the environment. A Runtime has the operations on a run that
// exists, and Agent.CanDrive says who may go on with one.
package runtime

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/store"
)

var (
	// ErrRecorded marks an error that came after a person's word was recorded, and kept the run from going on here.
	ErrRecorded = errors.New("that is recorded, but the run cannot go on")
	// ErrBadEdit marks an edit that cannot be used. The request stays open.
	ErrBadEdit = errors.New("the edit was not applied")
)

// Runtime applies a person's word to a run, and goes on with it. Its methods return the run as soon as they have found it,
// whatever else fails.
type Runtime struct {
	Store *store.Store
	// AgentFor returns what the door has for a run. It fails with ErrElsewhere if that is nothing.
	AgentFor func(context.Context, *fold.Run) (*Agent, error)
	// Allow, if set, refuses a run that the caller may not touch.
	Allow func(*fold.Run) error
	// Schedule, if set, has a run driven in the background. Otherwise the methods return when the run has stopped.
	Schedule func(*fold.Run)
}

// Review answers a request. A yes that cannot be acted on is not used up, and a no always counts.
func (r *Runtime) Review(ctx context.Context, id string, review event.Reviewed) (*fold.Run, error) {
	j, request, err := gate.FindRequest(ctx, r.Store, id)
	if err != nil {
		return nil, err
	}
	run := request.Call.Run
	if err := r.allow(run); err != nil {
		return run, err
	}
	a, refusal := r.driverOf(ctx, run)
	if review.Answer == event.Approve && request.IsOpen() {
		if refusal != nil && !errors.Is(refusal, ErrElsewhere) {
			return run, refusal
		}
		if err := checkEdit(a, request, review.Edit); err != nil {
			return run, fmt.Errorf("%w: %w", ErrBadEdit, err)
		}
	}
	if err := gate.Review(j, request, review); err != nil {
		return run, err
	}
	return run, r.goOn(ctx, j, run, a, refusal)
}

// checkEdit reads the run's own file where the door has no agent for it.
func checkEdit(a *Agent, request *fold.Request, edit exact.Value) error {
	if edit.IsZero() {
		return nil
	}
	if a != nil {
		return gate.CheckEdit(a.Loop.Agent, request, edit)
	}
	loaded, err := Load(request.Call.Run.File, agent.Options{AnyFunction: true})
	if err != nil {
		return err
	}
	return gate.CheckEdit(loaded, request, edit)
}

// Resolve says what came of a write that is unsure.
func (r *Runtime) Resolve(ctx context.Context, id string, resolved event.Resolved) (*fold.Run, error) {
	j, call, err := gate.FindCall(ctx, r.Store, id)
	if err != nil {
		return nil, err
	}
	run := call.Run
	if err := r.allow(run); err != nil {
		return run, err
	}
	if err := gate.Resolve(ctx, j, call, resolved); err != nil {
		return run, err
	}
	a, refusal := r.driverOf(ctx, run)
	return run, r.goOn(ctx, j, run, a, refusal)
}

// Resume goes on with a run. A maxSteps of 0 keeps its limit.
func (r *Runtime) Resume(ctx context.Context, id string, maxSteps int) (*fold.Run, error) {
	j, run, err := r.open(ctx, id)
	if err != nil {
		return run, err
	}
	a, err := r.driverOf(ctx, run)
	if err != nil {
		return run, err
	}
	if r.Schedule == nil {
		return run, a.Loop.Resume(ctx, j, run, maxSteps)
	}
	if err := loop.Queue(j, run, maxSteps); err != nil {
		return run, err
	}
	r.Schedule(run)
	return run, nil
}

// Cancel ends a run, so that nothing more starts. It waits for a write that is under way, to say what came of it.
func (r *Runtime) Cancel(ctx context.Context, id, by string) (*fold.Run, error) {
	j, run, err := r.open(ctx, id)
	if err != nil {
		return run, err
	}
	return run, loop.Cancel(ctx, j, run, by)
}

// Release lets a run go on that was held after a restore. It is driven only where there is a Schedule.
func (r *Runtime) Release(ctx context.Context, id string, by event.Person) (*fold.Run, error) {
	j, run, err := r.open(ctx, id)
	if err != nil {
		return run, err
	}
	if err := loop.Release(j, run, by); err != nil {
		return run, err
	}
	if r.Schedule != nil && run.State() == event.StatePending {
		r.Schedule(run)
	}
	return run, nil
}

// Move lets a run go on against the backends and guards of the door's agent. It drives nothing, and voids the approvals
// that have not been acted on.
func (r *Runtime) Move(ctx context.Context, id string, by event.Person) (*fold.Run, error) {
	j, run, err := r.open(ctx, id)
	if err != nil {
		return run, err
	}
	a, err := r.AgentFor(ctx, run)
	if err != nil {
		return run, err
	}
	if name := a.Loop.Agent.Name; name != run.Agent {
		return run, fmt.Errorf("%s is a run of the agent %s, and not of %s; name a file of that agent", run.ID, run.Agent, name)
	}
	return run, a.Loop.Move(j, run, a.Launch, by)
}

// Unfinished returns the ids of an agent's runs that can still go on, oldest first.
func (r *Runtime) Unfinished(ctx context.Context, agent string) ([]string, error) {
	const pageSize = 200
	ids := map[int64]string{}
	for _, state := range []event.State{event.StateRunning, event.StatePending, event.StateBlocked, event.StateFailed} {
		filter := store.RunFilter{State: state, Agent: agent, Limit: pageSize}
		for more := true; more; {
			entries, err := r.Store.Runs(ctx, filter)
			if err != nil {
				return nil, err
			}
			for _, entry := range entries {
				filter.Before = entry.Seq
				if !entry.Reason.IsFinal() {
					ids[entry.Seq] = entry.ID
				}
			}
			more = len(entries) == pageSize
		}
	}
	var ordered []string
	for _, seq := range slices.Sorted(maps.Keys(ids)) {
		ordered = append(ordered, ids[seq])
	}
	return ordered, nil
}

// Stranded returns the ids of the agent's unfinished runs that began with other backends or guards than it has,
// or that recorded none.
func (r *Runtime) Stranded(ctx context.Context, a *Agent) ([]string, error) {
	ids, err := r.Unfinished(ctx, a.Loop.Agent.Name)
	if err != nil {
		return nil, err
	}
	var stranded []string
	for _, id := range ids {
		_, run, err := journal.OpenRun(ctx, r.Store, id)
		if err != nil {
			return nil, err
		}
		err = a.checkSetup(ctx, r.Store.Reader, run)
		if errors.Is(err, ErrOtherSetup) || run.Setup == "" {
			stranded = append(stranded, id)
		} else if err != nil {
			return nil, err
		}
	}
	return stranded, nil
}

func (r *Runtime) open(ctx context.Context, id string) (*journal.Journal, *fold.Run, error) {
	j, run, err := journal.OpenRun(ctx, r.Store, id)
	if err != nil {
		return nil, nil, err
	}
	return j, run, r.allow(run)
}

func (r *Runtime) allow(run *fold.Run) error {
	if r.Allow == nil {
		return nil
	}
	return r.Allow(run)
}

// driverOf returns the door's agent, if it has one, even beside the reason why that may not drive the run.
func (r *Runtime) driverOf(ctx context.Context, run *fold.Run) (*Agent, error) {
	a, err := r.AgentFor(ctx, run)
	if err != nil {
		return nil, err
	}
	err = a.CanDrive(ctx, r.Store.Reader, run)
	if errors.Is(err, ErrOtherSetup) && run.Stop.Reason.IsFinal() { // Nothing more will be sent.
		return a, nil
	}
	return a, err
}

// goOn follows a person's word, which has been recorded.
func (r *Runtime) goOn(ctx context.Context, j *journal.Journal, run *fold.Run, a *Agent, refusal error) error {
	if refusal != nil {
		return fmt.Errorf("%w: %w", ErrRecorded, refusal)
	}
	if r.Schedule == nil {
		return a.Loop.Resume(ctx, j, run, 0)
	}
	r.Schedule(run)
	return nil
}
