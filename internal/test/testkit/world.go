// Package testkit sets up the real loop, gate and store between a scripted model and a recording backend.
// It is for tests alone. Inside testing/synctest, time.Sleep moves the clock of everything in it.
package testkit

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
)

// World is an agent, its backend and its store. Its own methods fail the test on an error; those of Process return it.
type World struct {
	t       testing.TB
	Path    string
	Agent   *agent.Agent
	Backend *Backend
	Model   *Script
	*Process
}

// Load reads the text of an agent file. Give each tool the kind `function: NAME`, with any name: the backend runs it.
func Load(t testing.TB, file string) *agent.Agent {
	t.Helper()
	path := filepath.Join(t.TempDir(), "agent.yaml")
	Check(t, os.WriteFile(path, []byte(file), 0o600))
	a, err := agent.Load(path, agent.Options{AnyFunction: true})
	Check(t, err)
	return a
}

// New returns a world for the text of an agent file.
func New(t testing.TB, file string) *World {
	t.Helper()
	return NewWith(t, Load(t, file))
}

// NewWith returns a world for an agent, with an empty store.
func NewWith(t testing.TB, a *agent.Agent) *World {
	t.Helper()
	w := &World{t: t, Path: filepath.Join(t.TempDir(), "ledger.db"), Agent: a, Backend: &Backend{}, Model: &Script{}}
	w.Process = w.Spawn(store.Options{})
	return w
}

// Reload goes on under another agent file, as after a restart.
func (w *World) Reload(file string) {
	w.t.Helper()
	w.Agent = Load(w.t, file)
	w.Process = w.Spawn(store.Options{})
}

// Turn is a message from a principal, or from nobody for "".
func Turn(principal, message string) loop.Turn {
	return loop.Turn{Message: message, Principal: event.Principal{ID: principal, Verified: principal != ""},
		Launch: event.Launch{Door: "library"}}
}

// Next is another message in the conversation of a run.
func Next(after *fold.Run, message string) loop.Turn {
	return loop.Turn{Message: message, Principal: after.Caller, Conversation: after.Conversation.ID, Launch: after.Launch}
}

// Play runs a turn in which the model gives these replies.
func (w *World) Play(turn loop.Turn, replies ...model.Reply) *fold.Run {
	w.t.Helper()
	w.Model.Add(replies...)
	return w.Must(w.Start(w.t.Context(), turn))
}

// Propose runs a new conversation whose first step makes these calls.
func (w *World) Propose(principal string, calls ...model.Call) *fold.Run {
	w.t.Helper()
	return w.Play(Turn(principal, "Please help."), Step(calls...))
}

// Approve approves a run's first open request in Dana's name, with an edit unless that is "", and goes on.
func (w *World) Approve(run *fold.Run, edit string) *fold.Run {
	w.t.Helper()
	review := event.Reviewed{Answer: event.Approve, Person: event.Person{By: "dana"}}
	if edit != "" {
		review.Edit = exact.MustParse(edit)
	}
	if len(run.OpenRequests()) == 0 {
		w.t.Fatalf("there is nothing to approve: the run is %s", Summary(run))
	}
	return w.Must(w.Review(w.t.Context(), run.OpenRequests()[0].ID, review))
}

// Fresh reads a run again.
func (w *World) Fresh(run *fold.Run) *fold.Run {
	w.t.Helper()
	return w.Must(w.Read(w.t.Context(), run.ID))
}

// Must fails the test on an error.
func (w *World) Must(run *fold.Run, err error) *fold.Run {
	w.t.Helper()
	Check(w.t, err)
	return run
}
