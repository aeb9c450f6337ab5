package scheduler

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestAddedGuardsApplyOnlyOnAServerThatReplacedTheRunsOwn(t *testing.T) {
	live, version := newScheduler(t)
	id, err := live.Accept("payer", pay)
	testkit.Check(t, err)
	testkit.Check(t, live.Await(t.Context(), id))
	live.Drain(t.Context())
	j, run, err := journal.OpenRun(t.Context(), live.Store, id)
	testkit.Check(t, err)
	testkit.Check(t, gate.Review(j, run.Requests[0], event.Reviewed{Answer: event.Approve, Person: event.Person{By: "dana"}}))

	dir := t.TempDir()
	launch := event.Launch{File: version.Launch.File, Guards: filepath.Join(dir, "guards.yaml")}
	testkit.Check(t, os.WriteFile(launch.Guards, []byte("guards: [{id: G, then: deny}]"), 0o600))
	agents, err := LoadAgents(t.Context(), []event.Launch{launch}, filepath.Join(dir, "ledger.db"), live.options.Log)
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, agents.Close()) })

	staging := New(live.Store, agents, live.options)
	staging.startedAt = staging.startedAt.Add(-2 * store.LeaseTime)
	testkit.Check(t, live.noteUnguarded(store.LeaseTime))
	testkit.Is(t, staging.resume(id), runtime.ErrOtherSetup)
	testkit.Check(t, live.noteUnguarded(0))
	testkit.Is(t, staging.resume(id), runtime.ErrOtherSetup)

	testkit.Check(t, New(live.Store, agents, live.options).resume(id))
	_, run, err = journal.OpenRun(t.Context(), live.Store, id)
	testkit.Check(t, err)
	testkit.Expect(t, run, "answered: denied/G")
}
