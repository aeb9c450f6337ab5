package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/loop"
	"github.com/bridle/bridle/internal/runtime"
)

// policyFlags adds the flags that say how an agent file is read.
func policyFlags(cmd *cobra.Command, launch *event.Launch) {
	cmd.Flags().StringVar(&launch.EnvFile, "env-file", "", "a `FILE` of NAME=value lines, for ${NAME} in the agent file")
	cmd.Flags().StringVar(&launch.Guards, "guards", "", "a `FILE` of further guards and quotas")
}

func modelFlags(cmd *cobra.Command, launch *event.Launch) {
	cmd.Flags().StringVar(&launch.ModelFlag, "model", "", "use `PROVIDER/NAME` in place of the file's model")
	cmd.Flags().StringVar(&launch.BaseURL, "base-url", "", "the `URL` of the model's server")
}

func stepsFlag(cmd *cobra.Command, steps *int) {
	cmd.Flags().Var((*count)(steps), "max-steps", "the most steps that the run may take, in place of limits.steps")
}

// launched completes the flags of a new run. Paths are made absolute, so that it can go on from any folder.
func launched(launch event.Launch, file string) event.Launch {
	launch.Door, launch.File = event.CommandLine, file
	for _, path := range []*string{&launch.EnvFile, &launch.Guards} {
		if absolute, err := filepath.Abs(*path); err == nil && *path != "" {
			*path = absolute
		}
	}
	return launch
}

// load reads the agent file of a launch.
func (a *app) load(launch event.Launch, options agent.Options) (*agent.Agent, error) {
	options.Guards = launch.Guards
	loaded, err := runtime.Load(launch.File, options)
	if err == nil {
		err = runtime.CheckReach(loaded, launch.EnvFile, a.storePath)
	}
	return loaded, misuse(err)
}

// connect readies an agent's tools until the command ends.
func (a *app) connect(ctx context.Context, launch event.Launch) (*runtime.Connection, error) {
	loaded, err := a.load(launch, agent.Options{})
	if err != nil {
		return nil, err
	}
	connection, err := runtime.Connect(loaded, runtime.Settings{Launch: launch, Starting: ctx, Tell: a.tell})
	if err != nil {
		return nil, misuse(err)
	}
	a.closers = append(a.closers, connection.Close)
	return connection, nil
}

// newLoop readies an agent's tools and model, with progress on standard error.
func (a *app) newLoop(ctx context.Context, launch event.Launch) (*loop.Loop, error) {
	connection, err := a.connect(ctx, launch)
	if err != nil {
		return nil, err
	}
	l, err := connection.Loop()
	if err != nil {
		return nil, misuse(err)
	}
	p := &progress{screen: a.log}
	l.Observe, l.Busy = a.observer(p), p.busy
	return l, nil
}

// errElsewhere marks a run that only the program which began it can drive, since it may have tools of its own.
var errElsewhere = errors.New("the program that began it must resume it")

// loopOf readies what a run was started with.
func (a *app) loopOf(ctx context.Context, run *fold.Run) (*loop.Loop, error) {
	if run.Door != event.CommandLine {
		return nil, fmt.Errorf("%s came in through the %s, so %w", run.ID, run.Door, errElsewhere)
	}
	return a.newLoop(ctx, run.Launch)
}
