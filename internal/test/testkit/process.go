package testkit

import (
	"context"
	"errors"

	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/store"
)

// Secret is redacted by every process, as a value from the environment would be.
const Secret = "sk-not-a-real-key"

// ErrCrashed is what each commit of a crashed process returns.
var ErrCrashed = errors.New("the process has crashed")

// Process does what a door does. It shares only the store's file with other processes.
type Process struct {
	Store *store.Store
	Loop  *loop.Loop
}

// Spawn opens the world's store again.
func (w *World) Spawn(options store.Options) *Process {
	w.t.Helper()
	options.Create = true
	s, err := store.Open(w.t.Context(), w.Path, options)
	Check(w.t, err)
	w.t.Cleanup(func() { _ = s.Close() }) // The test may have closed it.
	secrets := secret.NewEnv(nil)
	secrets.Hide(Secret, "${SECRET}")
	return &Process{s, &loop.Loop{Agent: w.Agent, Gate: gate.New(w.Agent, w.Backend.tools(w.Agent), w.Backend.names(w.Agent), secrets), Model: w.Model,
		ModelLabel: "script/test", Redact: secrets.Redact}}
}

// CrashWhen returns options under which a process records nothing more once dead has been true.
func CrashWhen(dead func() bool) store.Options {
	crashed := false
	return store.Options{Commit: func(_ store.Durability, commit func() error) error {
		if crashed = crashed || dead(); crashed {
			return ErrCrashed
		}
		return commit()
	}}
}

// Start runs a turn.
func (p *Process) Start(ctx context.Context, turn loop.Turn) (*fold.Run, error) {
	return p.Loop.Start(ctx, p.Store, turn)
}

// Read folds a run from the ledger.
func (p *Process) Read(ctx context.Context, id string) (*fold.Run, error) {
	_, run, err := journal.OpenRun(ctx, p.Store, id)
	return run, err
}

// Resume goes on with a run. A maxSteps of 0 keeps its limit.
func (p *Process) Resume(ctx context.Context, id string, maxSteps int) (*fold.Run, error) {
	j, run, err := journal.OpenRun(ctx, p.Store, id)
	if err != nil {
		return nil, err
	}
	return run, p.Loop.Resume(ctx, j, run, maxSteps)
}

// Review answers a request, and goes on with its run.
func (p *Process) Review(ctx context.Context, id string, review event.Reviewed) (*fold.Run, error) {
	j, request, err := gate.FindRequest(ctx, p.Store, id)
	if err != nil {
		return nil, err
	}
	if err = gate.Review(j, request, review); err == nil {
		err = p.Loop.Resume(ctx, j, request.Call.Run, 0)
	}
	return request.Call.Run, err
}

// Resolve settles a write in doubt, and goes on with its run.
func (p *Process) Resolve(ctx context.Context, id string, happened bool) (*fold.Run, error) {
	j, call, err := gate.FindCall(ctx, p.Store, id)
	if err != nil {
		return nil, err
	}
	if err = gate.Resolve(ctx, j, call, event.Resolved{Happened: happened, Person: event.Person{By: "dana"}}); err == nil {
		err = p.Loop.Resume(ctx, j, call.Run, 0)
	}
	return call.Run, err
}

// Cancel ends a run.
func (p *Process) Cancel(ctx context.Context, id string) (*fold.Run, error) {
	j, run, err := journal.OpenRun(ctx, p.Store, id)
	if err != nil {
		return nil, err
	}
	return run, loop.Cancel(ctx, j, run, "dana")
}
