// Package scheduler keeps agents' runs going with nobody attending: it accepts turns, drives them, and takes up whatever a
// decision, an expiry or a dead process has left ready. Its queue is the store, so it holds nothing for a waiting run.
package scheduler

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

// Why a turn is not accepted.
var (
	ErrBusy     = errors.New("the server is running as many runs as it may; try again shortly")
	ErrDraining = errors.New("the server is shutting down; try again shortly")
	ErrNoModel  = errors.New("the agent has no model, so it takes calls and not messages; give its file a model")
)

// Options are what a host is made with.
type Options struct {
	Log *slog.Logger
	// MostRuns bounds the runs that are driven at once.
	MostRuns int
	// Observe, if set, hears of each event that this host's drivers record, on their goroutines.
	Observe func(*fold.Run, event.Body)
}

// Host is safe for concurrent use.
type Host struct {
	Store   *store.Store
	Agents  *Agents
	options Options
	feed    feed
	waiters waiters

	// driving ends when the time for draining is up.
	driving   context.Context
	interrupt context.CancelFunc
	drivers   sync.WaitGroup

	mu sync.Mutex
	// active has each run that is being driven here.
	active map[string]bool
	// slots counts those runs and the ones being accepted.
	slots int
	// slotsOf counts them by principal.
	slotsOf map[string]int
	// queued is no less than the number of runs that were accepted here and whose jobs no server has taken.
	queued   int
	draining bool
	trouble  error
	// failed is when each run whose driver failed may be tried again.
	failed map[string]time.Time
	// warned has the setups of the runs that this host has said it cannot drive.
	warned map[string]bool
}

// New returns a host, whose runs go on while Tend runs.
func New(s *store.Store, agents *Agents, options Options) *Host {
	h := &Host{Store: s, Agents: agents, options: options, active: map[string]bool{}, failed: map[string]time.Time{},
		slotsOf: map[string]int{}, warned: map[string]bool{},
		waiters: waiters{byRun: map[string][]chan struct{}{}}}
	h.driving, h.interrupt = context.WithCancel(context.Background())
	return h
}

// Accept records a turn, which is then driven in the background. A request whose key has been seen gives the run that it started.
func (h *Host) Accept(ctx context.Context, agent string, turn loop.Turn, key *store.RequestKey) (string, error) {
	hosted, release, err := h.Agents.Hold(agent)
	if err != nil {
		return "", err
	}
	defer release()
	if turn.Call == nil && hosted.Loop.Model == nil {
		return "", ErrNoModel
	}
	principal := turn.Principal.ID
	if err := h.admit(ctx, principal); err != nil {
		return "", err
	}
	var earlier string
	errRepeated := errors.New("repeated")
	turn.Launch = hosted.Launch
	run, err := hosted.Loop.Accept(ctx, h.Store, turn, func(tx *store.Tx, run string) (err error) {
		if key == nil {
			return nil
		}
		if earlier, err = tx.RunOfRequest(tx.Context(), *key); err != nil || earlier != "" {
			return errors.Join(err, errRepeated)
		}
		return tx.KeepRequest(*key, run)
	})
	if err != nil {
		h.release(principal)
		if earlier != "" {
			return earlier, nil
		}
		return "", err
	}
	if h.Store.HasJobs() {
		h.mu.Lock()
		h.queued++
		h.mu.Unlock()
		h.release(principal)
	} else {
		h.launch(store.ReadyRun{ID: run.ID, Principal: principal}, run)
	}
	return run.ID, nil
}

// Runtime returns the operations on runs, whose driving it leaves to the host.
func (h *Host) Runtime() *runtime.Runtime {
	return &runtime.Runtime{Store: h.Store, AgentFor: h.agentFor, Schedule: h.goOn}
}

// agentFor gives an agent that may be closed at any time, and so is only to be asked about.
func (h *Host) agentFor(_ context.Context, run *fold.Run) (*runtime.Agent, error) {
	hosted, release, err := h.Agents.Hold(run.Agent)
	if err != nil {
		return nil, fmt.Errorf("this server does not have the agent %s, and another may; %w", run.Agent, runtime.ErrElsewhere)
	}
	release()
	return hosted.Agent, nil
}

// CanDrive refuses a run that this host does not go on with.
func (h *Host) CanDrive(ctx context.Context, run *fold.Run) error {
	a, err := h.agentFor(ctx, run)
	if err != nil {
		return err
	}
	return a.CanDrive(ctx, h.Store.Reader, run)
}

// goOn drives a run now, if there is room and it has no job. A queued run that is left is taken up by Tend.
func (h *Host) goOn(run *fold.Run) {
	if run.Driver == event.ByQueue && h.Store.HasJobs() {
		return
	}
	ready := store.ReadyRun{ID: run.ID, Principal: run.Caller.ID}
	if h.reserve(ready.Principal) == nil {
		h.launch(ready, nil)
	}
}

// Active is how many runs are being driven here.
func (h *Host) Active() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.active)
}

// Drain accepts no more, and waits for the runs that are being driven. When ctx ends they are left pending for the
// next server, though a write that has started is still seen through.
func (h *Host) Drain(ctx context.Context) {
	h.mu.Lock()
	h.draining = true
	h.mu.Unlock()
	defer context.AfterFunc(ctx, h.interrupt)()
	h.drivers.Wait()
	h.interrupt()
}
