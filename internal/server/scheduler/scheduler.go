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
	"github.com/bridle/bridle/internal/core/journal"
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

// Options are what a scheduler is made with.
type Options struct {
	Log *slog.Logger
	// MaxRuns bounds the runs that are driven at once.
	MaxRuns int
	// Observe, if set, is called with each event that this scheduler's drivers record, on their goroutines.
	Observe func(*fold.Run, event.Body)
}

// Scheduler is safe for concurrent use.
type Scheduler struct {
	Store  *store.Store
	Agents *Agents
	// Recent is shared by the drivers and the requests of a server.
	Recent  journal.Recent
	options Options
	feed    feed
	// watched belongs to watchLedger.
	watched store.Status
	waiters waiters
	// startedAt is by the store's clock.
	startedAt time.Time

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
	slotsOf  map[string]int
	draining bool
	storeErr error
	// failed is when each run whose driver failed may be tried again.
	failed map[string]time.Time
	// warned has the setups of the runs that this scheduler has said it cannot drive.
	warned map[string]bool
}

// New returns a scheduler, whose runs go on while Run runs.
func New(ledger *store.Store, agents *Agents, options Options) *Scheduler {
	s := &Scheduler{Store: ledger, Agents: agents, options: options, active: map[string]bool{}, failed: map[string]time.Time{},
		slotsOf: map[string]int{}, warned: map[string]bool{}, startedAt: ledger.Now(),
		feed:    feed{byConversation: followers{}, byRun: followers{}, ownDrafts: map[string]string{}, drafted: map[string]bool{}},
		waiters: waiters{byRun: map[string][]*waiter{}}}
	s.driving, s.interrupt = context.WithCancel(context.Background())
	return s
}

// Accept records a turn, which is then driven in the background.
func (s *Scheduler) Accept(agent string, turn loop.Turn) (string, error) {
	d, err := s.newDriver(agent)
	if err != nil {
		return "", err
	}
	if turn.Call == nil && d.loop.Model == nil {
		d.close()
		return "", ErrNoModel
	}
	ready := store.ReadyRun{Principal: turn.Principal.ID}
	if err := s.reserve(ready.Principal); err != nil {
		d.close()
		return "", err
	}
	turn.Launch = d.version.Launch
	run, drive, err := d.loop.Accept(d.ctx, s.Store, turn)
	if err != nil {
		d.close()
		s.release(ready.Principal)
		return "", err
	}
	ready.ID = run.ID
	if drive == nil {
		d.close()
		s.launch(ready)
		return ready.ID, nil
	}
	s.markActive(ready.ID)
	go s.driveClaimed(ready, func() error {
		defer d.close()
		return drive()
	})
	return ready.ID, nil
}

// Runtime returns the operations on runs, whose driving it leaves to the scheduler.
func (s *Scheduler) Runtime() *runtime.Runtime {
	return &runtime.Runtime{Store: s.Store, AgentFor: s.agentFor, Schedule: s.schedule}
}

// agentFor gives an agent that may be closed at any time, and so is only to be asked about.
func (s *Scheduler) agentFor(_ context.Context, run *fold.Run) (*runtime.Agent, error) {
	version, err := s.Agents.Current(run.Agent)
	if err != nil {
		return nil, fmt.Errorf("this server does not have the agent %s, and another may; %w", run.Agent, runtime.ErrElsewhere)
	}
	return version.Agent, nil
}

// CanDrive refuses a run that this scheduler does not go on with.
func (s *Scheduler) CanDrive(ctx context.Context, run *fold.Run) error {
	a, err := s.agentFor(ctx, run)
	if err != nil {
		return err
	}
	return s.checkDriver(ctx, a, run)
}

func (s *Scheduler) checkDriver(ctx context.Context, a *runtime.Agent, run *fold.Run) error {
	if err := a.CanDrive(ctx, s.Store.Reader, run); err != nil {
		return err
	}
	return s.checkAddedGuards(ctx, a, run)
}

// schedule drives a run now, if there is room and it has no job. A queued run that is left is taken up by Run.
func (s *Scheduler) schedule(run *fold.Run) {
	if run.Driver == event.ByQueue && s.Store.HasJobs() {
		return
	}
	ready := store.ReadyRun{ID: run.ID, Principal: run.Caller.ID}
	if s.reserve(ready.Principal) == nil {
		s.launch(ready)
	}
}

// Active is how many runs are being driven here.
func (s *Scheduler) Active() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.active)
}

// Drain accepts no more, and waits for the runs that are being driven. When ctx ends they are left pending for the
// next server, though a write that has started is still seen through.
func (s *Scheduler) Drain(ctx context.Context) {
	s.mu.Lock()
	s.draining = true
	s.mu.Unlock()
	defer context.AfterFunc(ctx, s.interrupt)()
	s.drivers.Wait()
	s.interrupt()
}
