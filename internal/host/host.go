// Package host keeps agents' runs going with nobody attending: it accepts turns, drives them, and takes up whatever a
// decision, an expiry or a dead process has left ready. Its queue is the store, so it holds nothing for a waiting run.
package host

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/loop"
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
	// queued is no less than the number of runs that were accepted here and whose jobs no server has taken.
	queued   int
	draining bool
	trouble  error
	// failed is when each run whose driver failed may be tried again.
	failed map[string]time.Time
}

// New returns a host, whose runs go on while Tend runs.
func New(s *store.Store, agents *Agents, options Options) *Host {
	h := &Host{Store: s, Agents: agents, options: options, active: map[string]bool{}, failed: map[string]time.Time{},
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
	if err := h.admit(ctx); err != nil {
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
		if h.release(); earlier != "" {
			return earlier, nil
		}
		return "", err
	}
	if h.Store.HasJobs() {
		h.mu.Lock()
		h.queued++
		h.mu.Unlock()
		h.release()
	} else {
		h.launch(run.ID, run)
	}
	return run.ID, nil
}

// admit reserves a slot for a new run, unless the runs that wait for a server would fill those that are left.
func (h *Host) admit(ctx context.Context) error {
	if err := h.reserve(); err != nil {
		return err
	}
	h.mu.Lock()
	assumed, room := h.queued, h.slots+h.queued <= h.options.MostRuns
	h.mu.Unlock()
	if room {
		return nil
	}
	ready, err := h.Store.ReadyRuns(ctx, h.Agents.Names(), h.options.MostRuns)
	if err == nil {
		h.mu.Lock()
		waiting := len(slices.DeleteFunc(ready, func(id string) bool { return h.active[id] || time.Now().Before(h.failed[id]) }))
		if h.queued = waiting + max(h.queued-assumed, 0); h.slots+waiting > h.options.MostRuns {
			err = ErrBusy
		}
		h.mu.Unlock()
	}
	if err != nil {
		h.release()
	}
	return err
}

func (h *Host) reserve() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.draining:
		return ErrDraining
	case h.trouble != nil:
		return h.trouble
	case h.slots >= h.options.MostRuns:
		return ErrBusy
	}
	h.slots++
	h.drivers.Add(1)
	return nil
}

func (h *Host) release() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.slots--
	h.drivers.Done()
}

// CanDrive reports whether a run is the server's, or was begun at the command line with just what the server has.
func (h *Host) CanDrive(run *fold.Run) bool {
	hosted, release, err := h.Agents.Hold(run.Agent)
	if err != nil {
		return false
	}
	defer release()
	same := hosted.Launch
	same.Door, same.MaxSteps = event.CommandLine, run.MaxSteps
	return run.Door == event.Server || run.Launch == same
}

// GoOn drives a run now, if this host can and has room, and it has no job. A server's run that is left is taken up by Tend.
func (h *Host) GoOn(run *fold.Run) {
	if hasJob := run.Door == event.Server && h.Store.HasJobs(); !hasJob && h.CanDrive(run) && h.reserve() == nil {
		h.launch(run.ID, nil)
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
