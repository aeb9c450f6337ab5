package scheduler

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

// Version is one version of an agent, ready to run.
type Version struct {
	// Its Loop has no model where the file has none.
	*runtime.Agent

	launch event.Launch
	users  sync.WaitGroup
	// files belongs to reload.
	files watchedFiles
	// problem is why a later version does not load.
	problem string
}

// Agents are the agents of a scheduler, each at the last version that loaded.
type Agents struct {
	storePath string
	log       *slog.Logger
	mu        sync.Mutex
	byName    map[string]*Version
	closing   sync.WaitGroup
}

// LoadAgents loads each launch's file. The result must be closed.
func LoadAgents(ctx context.Context, launches []event.Launch, storePath string, log *slog.Logger) (*Agents, error) {
	agents := &Agents{storePath: storePath, log: log, byName: map[string]*Version{}}
	for _, launch := range launches {
		version, loaded, err := agents.readUnchanged(launch, nil)
		if err != nil {
			return nil, errors.Join(err, agents.Close())
		}
		if err := agents.connect(ctx, version, loaded); err != nil {
			return nil, errors.Join(err, agents.Close())
		}
		name := version.Loop.Agent.Name
		if other := agents.byName[name]; other != nil {
			err = fmt.Errorf("%s and %s are both named %s; give each its own name", other.Launch.File, version.Launch.File, name)
			return nil, errors.Join(err, version.Close(), agents.Close())
		}
		agents.byName[name] = version
	}
	return agents, nil
}

func (a *Agents) connect(ctx context.Context, version *Version, loaded *agent.Agent) (err error) {
	tell := func(line string) { a.log.Info("tools", "agent", loaded.Name, "note", line) }
	version.Agent, err = runtime.Open(loaded, runtime.Settings{Launch: version.launch, Starting: ctx, Tell: tell}, runtime.ModelOptional)
	if err == nil && ctx.Err() != nil {
		return errors.Join(ctx.Err(), version.Close())
	}
	return err
}

// Names lists the agents in order.
func (a *Agents) Names() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Sorted(maps.Keys(a.byName))
}

// Current returns an agent's version in force, to be read. A reload may close its tools at any time.
func (a *Agents) Current(name string) (*Version, error) {
	version, release, err := a.Acquire(name)
	if err != nil {
		return nil, err
	}
	release()
	return version, nil
}

// Acquire returns an agent's version in force, whose tools stay open until release is called.
func (a *Agents) Acquire(name string) (version *Version, release func(), err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if version = a.byName[name]; version == nil {
		return nil, nil, fmt.Errorf("the agent %q was %w on this server; %s", name, store.ErrNotFound,
			texts.Remedy(name, slices.Sorted(maps.Keys(a.byName))))
	}
	version.users.Add(1)
	return version, version.users.Done, nil
}

// Problem says why an agent's file as it is on disk is not the version in force, or is "".
func (a *Agents) Problem(name string) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.byName[name].problem
}

func (a *Agents) replace(name string, old, fresh *Version, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if err != nil {
		if old.problem != err.Error() {
			a.log.Error("the changed agent file does not load, so the version before it stays in force", "agent", name, "error", err)
		}
		old.problem = err.Error()
		return
	}
	a.byName[name] = fresh
	a.log.Info("agent reloaded", "agent", name, "policy", fresh.Loop.Agent.Digest)
	a.closing.Go(func() {
		old.users.Wait()
		if err := old.Close(); err != nil {
			a.log.Warn("an old version's tools did not close", "agent", name, "error", err)
		}
	})
}

// Close closes every agent's tools. Every version must have been released.
func (a *Agents) Close() error {
	a.closing.Wait()
	var err error
	for _, version := range a.byName {
		err = errors.Join(err, version.Close())
	}
	return err
}
