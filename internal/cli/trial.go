package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/world"
)

// trialFlags adds the flags that say in what world an agent is tried.
func (a *app) trialFlags(cmd *cobra.Command, options *world.Options, trials *string) {
	cmd.Flags().StringVar(trials, "trials", "", "the trial `FILE` (default trials.yaml beside the agent file)")
	cmd.Flags().BoolVar(&options.Live, "live", false, "let tools that have no stub reach their real endpoints, writes too")
	stepsFlag(cmd, &options.Launch.MaxSteps)
	modelFlags(cmd, &options.Launch)
	policyFlags(cmd, &options.Launch)
	a.credentialFlag(cmd)
}

// loadForTrial lets the file name Go functions, which a trial can stub.
func (a *app) loadForTrial(options *world.Options, file string) (_ *agent.Agent, err error) {
	options.Launch = launchOf(options.Launch, file)
	if options.Credentials, err = a.credentials(options.Launch.EnvFile); err != nil {
		return nil, err
	}
	return a.load(options.Launch, agent.Options{AnyFunction: true})
}

func unfitAsUsageError(err error) error {
	if errors.Is(err, world.ErrUnfit) {
		return usageError(err)
	}
	return err
}

func saveReport(path string, content []byte) error {
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = os.WriteFile(path, content, 0o600)
	}
	if err != nil {
		return fmt.Errorf("the report could not be saved: %w", err)
	}
	return nil
}
