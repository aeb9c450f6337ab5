package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

// policyFlags adds the flags that say how an agent file is read.
func policyFlags(cmd *cobra.Command, launch *event.Launch) {
	envFileFlag(cmd, launch)
	cmd.Flags().StringVar(&launch.Guards, "guards", "", "a `FILE` of further guards and quotas")
}

func envFileFlag(cmd *cobra.Command, launch *event.Launch) {
	cmd.Flags().StringVar(&launch.EnvFile, "env-file", "", "a `FILE` of NAME=value lines, for ${NAME} in the agent file")
}

func modelFlags(cmd *cobra.Command, launch *event.Launch) {
	cmd.Flags().StringVar(&launch.ModelFlag, "model", "", "use `PROVIDER/NAME` in place of the file's model")
	cmd.Flags().StringVar(&launch.BaseURL, "base-url", "", "the `URL` of the model's server")
}

func stepsFlag(cmd *cobra.Command, steps *int) {
	cmd.Flags().Var((*count)(steps), "max-steps", "the most steps that the run may take, in place of limits.steps")
}

// launchOf completes the flags of a new run.
func launchOf(launch event.Launch, file string) event.Launch {
	launch.File = file
	return runtime.Through(runtime.CommandLine, launch)
}

// load reads the agent file of a launch.
func (a *app) load(launch event.Launch, options agent.Options) (*agent.Agent, error) {
	loaded, err := runtime.Read(launch, a.storePath, options)
	return loaded, usageError(err)
}

// openAgent readies an agent until the command ends.
func (a *app) openAgent(ctx context.Context, launch event.Launch, use runtime.ModelUse) (*runtime.Agent, error) {
	loaded, err := a.load(launch, agent.Options{})
	if err != nil {
		return nil, err
	}
	settings := runtime.Settings{Launch: launch, Starting: ctx, Tell: a.logIndexing}
	if use != runtime.ModelRequired { // A run that a model drives keeps its own.
		if settings.Credentials, err = a.credentials(launch.EnvFile); err != nil {
			return nil, err
		}
	}
	opened, err := runtime.Open(loaded, settings, use)
	if err != nil {
		return nil, usageError(err)
	}
	a.agent, a.closers = opened, append(a.closers, opened.Close)
	return opened, nil
}

// newLoop readies an agent's tools and model, with progress on standard error.
func (a *app) newLoop(ctx context.Context, launch event.Launch) (*loop.Loop, error) {
	opened, err := a.openAgent(ctx, launch, runtime.ModelRequired)
	if err != nil {
		return nil, err
	}
	p := &progress{printer: a.log}
	opened.Loop.Observe, opened.Loop.Busy = a.observer(p), p.busy
	return opened.Loop, nil
}

// newLoopFor is newLoop for a turn, to which it gives the command's credentials.
func (a *app) newLoopFor(ctx context.Context, turn *loop.Turn) (*loop.Loop, error) {
	tokens, err := a.credentials(turn.Launch.EnvFile)
	if err != nil {
		return nil, err
	}
	l, err := a.newLoop(ctx, turn.Launch)
	if err != nil {
		return nil, err
	}
	turn.Credentials, err = tokens.Checked(l.Agent.CallerNames())
	return l, usageError(err)
}

// openRuntime opens the store, for a command that acts on a run.
func (a *app) openRuntime(ctx context.Context) (*runtime.Runtime, error) {
	s, err := a.openStore(ctx, false)
	if err != nil {
		return nil, err
	}
	return a.runtimeOn(s), nil
}

func (a *app) runtimeOn(s *store.Store) *runtime.Runtime {
	return &runtime.Runtime{Store: s, AgentFor: a.agentFor}
}

// agentFor is the command's agent, or else the one that the run was started with.
func (a *app) agentFor(ctx context.Context, run *fold.Run) (*runtime.Agent, error) {
	if a.agent != nil {
		return a.agent, nil
	}
	if run.Door != runtime.CommandLine { // It may have tools that only its own program has.
		return nil, runtime.Elsewhere(run)
	}
	_, err := a.newLoop(ctx, run.Launch)
	return a.agent, err
}
