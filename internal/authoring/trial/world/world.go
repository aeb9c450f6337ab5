package world

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

// World holds one trial at a time. Within a trial it is safe for concurrent use.
type World struct {
	template
	// Agent is the agent on trial, confined to the world, and Gate its gate.
	Agent *agent.Agent
	Gate  *gate.Gate
	Store *store.Store

	unconfined *agent.Agent
	connection *runtime.Connection
	inspectors map[string]*inspector
	backends   map[string]string
	waited     atomic.Int64
	// marked says that hidden fields have been marked. The world then differs from the one that the owner's invariants describe.
	marked atomic.Bool

	// writeMu lets one write in at a time, so that each is graded on what it alone did.
	writeMu sync.Mutex
	// recordMu guards what follows.
	recordMu sync.Mutex
	dirty    dirty
	record   Record
	// scope has the time and `data`, which its clones convert once between them.
	scope *expr.Scope
}

// dirty says which parts are no longer as they began.
type dirty struct{ store, databases, workspaceDir bool }

// Now is the world's time, which moves only by Wait.
func (w *World) Now() time.Time { return w.plan.Now.Add(time.Duration(w.waited.Load())).UTC() }

// Wait moves the clock on, between turns.
func (w *World) Wait(d time.Duration) {
	w.setClock(time.Duration(w.waited.Load()) + d)
	w.markDirty(func(s *dirty) { s.store = true })
}

// MarkHidden puts a canary into each hidden field that a tool gives, until the next Reset.
func (w *World) MarkHidden() { w.marked.Store(true) }

func (w *World) setClock(waited time.Duration) {
	w.waited.Store(int64(waited))
	w.scope = expr.NewScope(w.Now())
	w.scope.Set("data", w.plan.Data)
}

func (w *World) markDirty(mark func(*dirty)) {
	w.recordMu.Lock()
	defer w.recordMu.Unlock()
	mark(&w.dirty)
}

// Reset begins a trial of an agent, which has the tools of the one for which the world was made.
// Nothing of an earlier trial counts: no write, quota, score or lock.
func (w *World) Reset(ctx context.Context, a *agent.Agent) error {
	if w.dirty.databases || a != w.unconfined {
		if err := w.reconnect(a); err != nil {
			return err
		}
	}
	for _, i := range w.inspectors {
		if err := i.deleteCalls(ctx); err != nil {
			return err
		}
	}
	if w.dirty.workspaceDir && a.Workspace != "" {
		if err := os.RemoveAll(w.Agent.Workspace); err != nil {
			return err
		}
		if err := os.CopyFS(w.Agent.Workspace, os.DirFS(w.path(initialDir, workspaceDir))); err != nil {
			return err
		}
	}
	if w.dirty.store {
		w.setClock(0)
		if err := w.replaceStore(ctx); err != nil {
			return err
		}
	}
	w.dirty, w.record = dirty{}, Record{}
	w.marked.Store(false)
	return ctx.Err()
}

func (w *World) reconnect(a *agent.Agent) (err error) {
	if err := w.disconnect(); err != nil {
		return err
	}
	w.unconfined, w.Agent, w.inspectors = a, w.confine(a), map[string]*inspector{}
	for name, file := range w.files {
		if w.dirty.databases {
			content, err := os.ReadFile(w.path(initialDir, file))
			if err == nil {
				err = os.WriteFile(w.path(currentDir, file), content, 0o600)
			}
			if err != nil {
				return err
			}
		}
		w.inspectors[name] = &inspector{path: w.path(currentDir, file), before: w.path(initialDir, file)}
	}
	w.connection, err = runtime.Connect(w.Agent, runtime.Settings{Launch: w.Launch, Credentials: w.Credentials, Functions: w.Functions, Wrap: w.wrap})
	if err != nil {
		return err
	}
	w.Gate, w.backends = w.connection.Gate, w.connection.Backends()
	return nil
}

func (w *World) disconnect() (err error) {
	for _, i := range w.inspectors {
		err = errors.Join(err, i.close())
	}
	if w.connection != nil {
		err = errors.Join(err, w.connection.Close())
	}
	w.connection, w.inspectors = nil, nil
	return err
}

func (w *World) replaceStore(ctx context.Context) (err error) {
	if err := errors.Join(w.closeStore(), os.RemoveAll(w.path("store"))); err != nil {
		return err
	}
	w.Store, err = store.Open(ctx, w.path("store", "ledger.db"), store.Options{Create: true, SigningKey: w.signingKey, Now: w.Now})
	return err
}

func (w *World) closeStore() (err error) {
	if w.Store != nil {
		err, w.Store = w.Store.Close(), nil
	}
	return err
}

// Close removes the world.
func (w *World) Close() error {
	return errors.Join(w.disconnect(), w.closeStore(), os.RemoveAll(w.dir))
}

// checkInitialState refuses an invariant that cannot be checked, or that would blame the agent for the world's first state.
func (w *World) checkInitialState(ctx context.Context) error {
	for _, invariant := range w.plan.Invariants {
		if invariant.Query == nil {
			continue
		}
		rows, err := w.Query(ctx, *invariant.Query)
		if err != nil {
			return fmt.Errorf("%s: %w", invariant.Place, err)
		}
		if len(rows) > 0 {
			return fmt.Errorf("%s: this is broken before anything has happened, by %s; the query must give the rows that break it, "+
				"and can leave out those that were in `before`", invariant.Place, rows[0])
		}
	}
	return nil
}
