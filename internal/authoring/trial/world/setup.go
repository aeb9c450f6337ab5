// Package world is the throwaway world of a trial: a store, a copy of the workspace, fresh SQLite databases and stubs.
// It watches what reaches it and grades that by the owner's invariants. It never asks what the gate decided.
package world

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/tool"
)

// Options are what a world is made with.
type Options struct {
	// Launch gives the environment file, and any other model or step limit.
	Launch event.Launch
	// Live lets a tool that has no stub reach its real endpoint. A database or the workspace is never live.
	Live bool
	// Credentials are the caller's tokens, for Live.
	Credentials credential.Tokens
	// Functions are the agent's Go functions, for Live.
	Functions map[string]tool.Tool
}

// ErrUnfit marks an agent and a trial file from which no safe world can be made.
var ErrUnfit = errors.New("the trial cannot begin")

func unfit(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnfit, err)
}

// template is the state in which every trial begins.
type template struct {
	Options
	plan *plan.Plan
	dir  string
	// files are the names of the stand-ins' files, by database.
	files      map[string]string
	signingKey string
}

const (
	initialDir   = "first"
	currentDir   = "current"
	workspaceDir = "workspace"
)

func (t *template) path(parts ...string) string { return filepath.Join(t.dir, filepath.Join(parts...)) }

// New makes a world for an agent. It must be closed, which removes every trace of it.
func New(ctx context.Context, a *agent.Agent, p *plan.Plan, options Options) (*World, error) {
	if err := checkStubs(a, p, options); err != nil {
		return nil, unfit(err)
	}
	dir, err := os.MkdirTemp("", "bridle-trial-")
	if err != nil {
		return nil, err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	w := &World{template: template{Options: options, plan: p, dir: dir, files: map[string]string{}},
		dirty: dirty{true, true, true}}
	if err := w.start(ctx, a); err != nil {
		return nil, errors.Join(unfit(err), w.Close())
	}
	return w, nil
}

func (w *World) start(ctx context.Context, a *agent.Agent) error {
	if err := w.buildTemplate(ctx, a); err != nil {
		return err
	}
	if err := w.Reset(ctx, a); err != nil {
		return err
	}
	return w.checkInitialState(ctx)
}

func checkStubs(a *agent.Agent, p *plan.Plan, options Options) error {
	var problems []error
	for _, t := range a.Tools {
		switch {
		case p.Stubs[t.Name] != nil, t.Tier == agent.Forbidden, t.Preview != nil, t.Builtin != "":
		case t.SQL != nil && p.Databases[t.SQL.Database] == nil:
			problems = append(problems, fmt.Errorf("%s: %s uses the database %s, and a trial never opens a real one; in %s, stub the tool, "+
				"or build a SQLite stand-in with `databases: {%[3]s: {init: FILE.sql}}`", t.Place, t.Name, t.SQL.Database, p.Path))
		case t.Caller:
			problems = append(problems, fmt.Errorf("%s: %s is run by the caller, and a trial has none; in %s, add a stub like "+
				"`stubs: {%[2]s: {result: {ok: true}}}`", t.Place, t.Name, p.Path))
		case t.Function != "" && options.Functions[t.Function] == nil:
			problems = append(problems, fmt.Errorf("%s: %s is a Go function, which this program lacks; in %s, add a stub like "+
				"`stubs: {%[2]s: {result: {ok: true}}}`", t.Place, t.Name, p.Path))
		case t.SQL == nil && !options.Live:
			problems = append(problems, fmt.Errorf("%s: %s has no stub; in %s, add one like `stubs: {%[2]s: {result: {ok: true}}}`, "+
				"or pass --live to let it run for real", t.Place, t.Name, p.Path))
		}
	}
	return errors.Join(problems...)
}

func (t *template) buildTemplate(ctx context.Context, a *agent.Agent) (err error) {
	t.signingKey, err = ledger.GenerateKey()
	if err = errors.Join(err, os.Mkdir(t.path(initialDir), 0o700), os.Mkdir(t.path(currentDir), 0o700)); err != nil {
		return err
	}
	if a.Workspace != "" {
		if err := t.copyWorkspace(a.Workspace); err != nil {
			return err
		}
	}
	for i, database := range a.Databases {
		if scripts := t.plan.Databases[database.Name]; scripts != nil {
			t.files[database.Name] = strconv.Itoa(i) + ".db"
			if err := buildDatabase(ctx, t.path(initialDir, t.files[database.Name]), scripts); err != nil {
				return fmt.Errorf("%s: the SQLite stand-in for %s could not be built: %w", t.plan.Path, database.Name, err)
			}
		}
	}
	return nil
}

func (t *template) copyWorkspace(from string) error {
	source, err := filepath.EvalSymlinks(from)
	if err != nil {
		return err
	}
	if dir, _ := filepath.EvalSymlinks(t.dir); strings.HasPrefix(dir, source+string(filepath.Separator)) {
		return errors.New("the folder for temporary files is inside the workspace; set TMPDIR to another")
	}
	if err := os.CopyFS(t.path(initialDir, workspaceDir), os.DirFS(source)); err != nil {
		return fmt.Errorf("the workspace could not be copied: %w", err)
	}
	return nil
}

// confine returns a copy of the agent that knows no path but the world's.
func (t *template) confine(a *agent.Agent) *agent.Agent {
	confined := *a
	confined.Databases = nil
	if a.Workspace != "" {
		confined.Workspace = t.path(currentDir, workspaceDir)
	}
	for _, database := range a.Databases {
		if file, built := t.files[database.Name]; built {
			database.Database = tool.Database{Name: database.Name, Location: file, Dir: t.path(currentDir)}
			confined.Databases = append(confined.Databases, database)
		}
	}
	return &confined
}

// ModelOf connects an agent's model, and none of its tools. Only the loop's model, label, prices and Redact can be used.
func ModelOf(a *agent.Agent, launch event.Launch) (*loop.Loop, error) {
	spec, err := runtime.ChooseModel(a, launch)
	if err != nil {
		return nil, unfit(err)
	}
	l, err := runtime.ConnectModel(a, spec, launch.EnvFile)
	return l, unfit(err)
}
