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

// Hosted is one version of an agent, ready to run.
type Hosted struct {
	// Its Loop has no model where the file has none.
	*runtime.Agent

	launch  event.Launch
	holders sync.WaitGroup
	// files belongs to reload.
	files watchedFiles
	// problem is why a later version does not load.
	problem string
}

// Agents are the agents of a host, each at the last version that loaded.
type Agents struct {
	storePath string
	log       *slog.Logger
	mu        sync.Mutex
	byName    map[string]*Hosted
	retiring  sync.WaitGroup
}

// LoadAgents loads each launch's file. The result must be closed.
func LoadAgents(ctx context.Context, launches []event.Launch, storePath string, log *slog.Logger) (*Agents, error) {
	agents := &Agents{storePath: storePath, log: log, byName: map[string]*Hosted{}}
	for _, launch := range launches {
		hosted, loaded, err := agents.readUnchanged(launch, nil)
		if err == nil {
			err = agents.connect(ctx, hosted, loaded)
		}
		if err != nil {
			return nil, errors.Join(err, agents.Close())
		}
		name := hosted.Loop.Agent.Name
		if other := agents.byName[name]; other != nil {
			err = fmt.Errorf("%s and %s are both named %s; give each its own name", other.Launch.File, hosted.Launch.File, name)
			return nil, errors.Join(err, hosted.Close(), agents.Close())
		}
		agents.byName[name] = hosted
	}
	return agents, nil
}

// read starts nothing.
func (a *Agents) read(launch event.Launch) (*Hosted, *agent.Agent, error) {
	launch = runtime.Through(runtime.Server, launch)
	loaded, err := runtime.Read(launch, a.storePath, agent.Options{})
	return &Hosted{launch: launch}, loaded, err
}

func (a *Agents) connect(ctx context.Context, hosted *Hosted, loaded *agent.Agent) (err error) {
	tell := func(line string) { a.log.Info("documents", "agent", loaded.Name, "note", line) }
	hosted.Agent, err = runtime.Open(loaded, runtime.Settings{Launch: hosted.launch, Starting: ctx, Tell: tell}, runtime.ModelOptional)
	if err == nil && ctx.Err() != nil {
		return errors.Join(ctx.Err(), hosted.Close())
	}
	return err
}

// Names lists the agents in order.
func (a *Agents) Names() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Sorted(maps.Keys(a.byName))
}

// Hold returns an agent's version in force, whose tools stay open until release is called.
func (a *Agents) Hold(name string) (hosted *Hosted, release func(), err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if hosted = a.byName[name]; hosted == nil {
		return nil, nil, fmt.Errorf("the agent %q was %w on this server; %s", name, store.ErrNotFound,
			texts.Remedy(name, slices.Sorted(maps.Keys(a.byName))))
	}
	hosted.holders.Add(1)
	return hosted, hosted.holders.Done, nil
}

// Problem says why an agent's file as it is on disk is not the version in force, or is "".
func (a *Agents) Problem(name string) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.byName[name].problem
}

func (a *Agents) replace(name string, old, fresh *Hosted, err error) {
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
	a.retiring.Go(func() {
		old.holders.Wait()
		if err := old.Close(); err != nil {
			a.log.Warn("an old version's tools did not close", "agent", name, "error", err)
		}
	})
}

// Close closes every agent's tools. Nothing may hold one.
func (a *Agents) Close() error {
	a.retiring.Wait()
	var err error
	for _, hosted := range a.byName {
		err = errors.Join(err, hosted.Close())
	}
	return err
}
