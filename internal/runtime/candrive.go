package runtime

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/store"
)

var (
	// ErrElsewhere marks a run that another door or program goes on with.
	ErrElsewhere = errors.New("it must go on there")
	// ErrOtherSetup marks a run that began with other backends or guards than the ones at hand.
	ErrOtherSetup = errors.New("go on where it began, or move it here with `bridle move`")
)

// Elsewhere is the refusal to drive a run of another door.
func Elsewhere(run *fold.Run) error {
	return fmt.Errorf("%s came in through the %s, so %w", run.ID, run.Door, ErrElsewhere)
}

// CanDrive refuses a run that this agent must not go on with. A run keeps its door, its backends and its guards.
// Edits to its policy, and new credentials, apply to it.
func (a *Agent) CanDrive(ctx context.Context, from store.Reader, run *fold.Run) error {
	if name := a.Loop.Agent.Name; run.Agent != name {
		return fmt.Errorf("%s is a run of the agent %s, but %s is named %s; load that agent, or name it back", run.ID, run.Agent, a.Launch.File, name)
	}
	if !a.takesDoorOf(run) {
		return Elsewhere(run)
	}
	err := a.checkSetup(ctx, from, run)
	if errors.Is(err, ErrOtherSetup) && run.Door != a.Launch.Door {
		return Elsewhere(run)
	}
	return err
}

// takesDoorOf also lets a server go on with a run from the command line, which keeps its flags wherever it goes on.
func (a *Agent) takesDoorOf(run *fold.Run) bool {
	if run.Door != CommandLine {
		return run.Door == a.Launch.Door
	}
	if a.Launch.Door != CommandLine && a.Launch.Door != Server {
		return false
	}
	same := Through(CommandLine, a.Launch)
	same.MaxSteps = run.MaxSteps
	return run.Launch == same
}

func (a *Agent) checkSetup(ctx context.Context, from store.Reader, run *fold.Run) error {
	now := a.Loop.Setup
	began := &event.Setup{} // A run from before format 3 recorded none.
	if run.Setup == now.Digest {
		began = now
	} else if run.Setup != "" {
		var err error
		if began, err = from.Setup(ctx, run.Setup); err != nil {
			return err
		}
	}
	if change := a.changeSince(run, began); change != "" {
		return fmt.Errorf("%s began %s; %w", run.ID, change, ErrOtherSetup)
	}
	return nil
}

// changeSince says what a run began with that this agent does not have, or is "".
func (a *Agent) changeSince(run *fold.Run, began *event.Setup) string {
	now := a.Loop.Setup
	hasSameGuards := run.Guards == a.Launch.Guards || (began.Guards != "" && began.Guards == now.Guards)
	if run.Guards != "" && !hasSameGuards { // Guards only tighten, so a run that had none can be given some.
		return "under the guards in " + run.Guards
	}
	for _, name := range slices.Sorted(maps.Keys(began.Backends)) {
		digest, known := now.Backends[name]
		if !known || digest == began.Backends[name] {
			continue
		}
		if secret.HasReference(name) {
			return "with another value of " + name
		}
		return "with another backend for " + name
	}
	if !a.isFileOf(run) {
		return "under " + run.File + ", which is another file than " + a.Launch.File
	}
	return ""
}

// isFileOf tells the run's own file, though it was moved or copied, from a second agent of the same name.
func (a *Agent) isFileOf(run *fold.Run) bool {
	if run.File == a.Launch.File {
		return true
	}
	beganText, err := os.ReadFile(run.File)
	if err != nil { // It may be on another host, so only the ledger can say what it held.
		return hasRunUnder(run, a.Loop.Agent.Digest)
	}
	nowText, err := os.ReadFile(a.Launch.File)
	return err == nil && bytes.Equal(beganText, nowText)
}

func hasRunUnder(run *fold.Run, policy string) bool {
	return run.Policy == policy || slices.ContainsFunc(run.Calls, func(call *fold.Call) bool {
		return call.Decision != nil && call.Decision.Policy == policy
	})
}
