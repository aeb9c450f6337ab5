package scheduler

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

const file = `
version: 1
name: payer
tools:
  pay: {tier: write, command: [cat], rules: [{id: R1, then: ask}]}
`

var pay = loop.Turn{Call: &model.Call{Tool: "pay", Arguments: "{}"}}

// newScheduler is not run, so that each test makes the moves itself.
func newScheduler(t *testing.T) (*Scheduler, *Version) {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, ".bridle", "ledger.db")
	testkit.Check(t, os.WriteFile(filepath.Join(dir, "agent.yaml"), []byte(file), 0o600))
	s, err := store.Open(t.Context(), path, store.Options{Create: true})
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, s.Close()) })
	agents, err := LoadAgents(t.Context(), []event.Launch{{File: dir}}, path, slog.New(slog.DiscardHandler))
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, agents.Close()) })
	return New(s, agents, Options{Log: slog.New(slog.DiscardHandler), MaxRuns: 1}), agents.byName["payer"]
}

func TestARunThatHasStoppedSinceItWasFoundReadyIsLeftAlone(t *testing.T) {
	h, _ := newScheduler(t)
	id, err := h.Accept("payer", pay)
	testkit.Check(t, err)
	testkit.Check(t, h.Await(t.Context(), id))
	before, err := h.Store.LastSeq(t.Context())
	testkit.Check(t, err)
	testkit.Check(t, h.resume(id))
	after, err := h.Store.LastSeq(t.Context())
	testkit.Check(t, err)
	testkit.Equal(t, after, before)
}

func TestNoSlotIsHeldBehindALiveDriver(t *testing.T) {
	h, version := newScheduler(t)
	turn := pay
	turn.Launch = runtime.Through(runtime.CommandLine, version.Launch)
	run, drive, err := version.Loop.Accept(t.Context(), h.Store, turn)
	testkit.Check(t, err)
	defer func() { testkit.Check(t, drive()) }()

	testkit.Check(t, h.CanDrive(t.Context(), run))
	h.schedule(run)
	patience, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	h.Drain(patience)
	testkit.Check(t, patience.Err())
	testkit.Equal(t, len(h.failed), 0)
}

func TestAFileIsNotReloadedWhileItIsBeingWritten(t *testing.T) {
	h, first := newScheduler(t)
	for _, more := range []string{"limits:\n", "limits: {steps: 2}\n"} {
		testkit.Check(t, os.WriteFile(first.Launch.File, []byte(file+more), 0o600))
		h.Agents.reload(t.Context())
		testkit.Equal(t, h.Agents.byName["payer"] == first, true)
	}
	h.Agents.reload(t.Context())
	testkit.Equal(t, h.Agents.byName["payer"].Loop.Agent.Limits.Steps, 2)
}

func TestAJoinedRunIsReadyWhenItsLeaderEndsElsewhere(t *testing.T) {
	h, version := newScheduler(t)
	turn := pay
	turn.Launch = runtime.Through(runtime.CommandLine, version.Launch)
	leader, err := version.Loop.Start(t.Context(), h.Store, turn)
	testkit.Check(t, err)
	turn.Conversation = leader.Conversation.ID
	joined, err := h.Accept("payer", turn)
	testkit.Check(t, err)
	testkit.Check(t, h.Await(t.Context(), joined))

	j, request, err := gate.FindRequest(t.Context(), h.Store, leader.OpenRequests()[0].ID)
	testkit.Check(t, err)
	testkit.Check(t, gate.Review(j, request, event.Reviewed{Answer: event.Approve, Person: event.Person{By: "dana"}}))
	testkit.Check(t, h.resume(joined)) // too early, so it blocks again
	testkit.Check(t, version.At(runtime.CommandLine).Loop.Resume(t.Context(), j, request.Call.Run, 0))
	ready, err := h.Store.IsMoving(t.Context(), joined)
	testkit.Check(t, err)
	testkit.Equal(t, ready, true)
}

func TestOnePrincipalTakesAtMostHalfOfTheSlots(t *testing.T) {
	h, _ := newScheduler(t)
	h.options.MaxRuns = 8
	taken := func(principal string) (count int) {
		for h.reserve(principal) == nil {
			count++
		}
		return count
	}
	testkit.Equal(t, [...]int{taken("ann"), taken("bob"), taken(""), taken("eve")}, [...]int{4, 2, 0, 1})
	h.release("bob")
	testkit.Equal(t, [...]int{taken("ann"), taken("joe")}, [...]int{0, 1})
}
