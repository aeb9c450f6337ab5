package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/suite"
	"github.com/bridle/bridle/internal/base/texts"
)

func (a *app) testCommand() *cobra.Command {
	var options suite.Options
	var junit, fromRun string
	cmd := &cobra.Command{
		Use:   "test AGENT",
		Short: "Run the tests in trials.yaml, in a throwaway world",
		Long: "Run the tests in the trials.yaml beside an agent file: single decisions, and conversations with approvals. They use\n" +
			"a throwaway store, a copy of the workspace, fresh SQLite databases and stubs. The exit is 1 if a test fails, or if\n" +
			"with --mutate a wrong copy of the policy passes them all.",
		Example: "  bridle test shop\n  bridle test shop --mutate --junit results.xml\n" +
			"  bridle test shop --from-run run_x7k2m4qa9bcd >> shop/trials.yaml",
		Args: argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			loaded, err := a.loadForTrial(&options.Options, args[0])
			if err != nil {
				return err
			}
			if fromRun != "" {
				return a.printTestsOfRun(cmd.Context(), loaded, fromRun)
			}
			if !a.json {
				options.Progress = a.printTest
			}
			report, err := suite.Run(cmd.Context(), loaded, options)
			if err != nil {
				return unfitAsUsageError(err)
			}
			return a.finishTests(report, options.Mutate, junit)
		},
	}
	cmd.Flags().BoolVar(&options.Mutate, "mutate", false, "also check that the tests notice each small change to a rule")
	cmd.Flags().StringVar(&junit, "junit", "", "also write JUnit XML to this `FILE`")
	cmd.Flags().StringVar(&fromRun, "from-run", "", "print the decisions of this `RUN` as tests, and run nothing")
	a.trialFlags(cmd, &options.Options, &options.Trials)
	a.withJSONFlag(cmd)
	for _, other := range []string{"json", "mutate", "junit"} {
		cmd.MarkFlagsMutuallyExclusive("from-run", other)
	}
	return cmd
}

func (a *app) printTestsOfRun(ctx context.Context, loaded *agent.Agent, id string) error {
	_, run, err := a.readRun(ctx, id)
	if err != nil {
		return err
	}
	tests, left, err := suite.FromRun(loaded, run)
	for _, why := range left {
		a.log.linef("Left out: %s.", why)
	}
	a.out.printf("%s", tests)
	return err
}

func (a *app) printTest(test suite.Result) {
	s := a.out
	if len(test.Failures) == 0 {
		s.linef("%s   %s", s.paint(green, "ok"), texts.SafeLine(test.Name))
		return
	}
	s.linef("%s %s %s", s.paint(red, "FAIL"), texts.SafeLine(test.Name), s.paint(faint, texts.SafeLine(test.Place)))
	for _, failure := range test.Failures {
		s.linef("       %s", texts.SafeLine(failure))
	}
}

func (a *app) finishTests(report suite.Report, mutate bool, junit string) (err error) {
	if a.json {
		err = printJSON(a.out, report)
	} else {
		a.printTests(report, mutate)
	}
	if junit != "" && err == nil {
		var text []byte
		if text, err = report.JUnit(); err == nil {
			err = saveReport(junit, text)
		}
	}
	if err == nil && !report.Succeeded() {
		return exit{code: exitFailed}
	}
	return err
}

func (a *app) printTests(report suite.Report, mutate bool) {
	s := a.out
	s.linef("\n%d passed, %d failed.", report.Passed, report.Failed)
	if len(report.Unexercised) > 0 {
		s.linef("%s %s", s.paint(yellow, "Never exercised:"), texts.SafeLine(strings.Join(report.Unexercised, ", ")))
	}
	if report.Mutation == nil {
		if mutate {
			s.linef("No mutant was tried, because the tests must pass first.")
		}
		return
	}
	for _, m := range report.Equivalent {
		s.linef("%s", s.paint(faint, texts.SafeLine("Equivalent: "+m.Rule+", "+m.Change+": "+m.Proof+".")))
	}
	for _, m := range report.Survivors {
		s.linef("%s %s", s.paint(red, "Survived:"), texts.SafeLine(m.Rule+", "+m.Change))
	}
	s.linef("%d mutants: %d noticed, %d equivalent, %d survived.", report.Mutants,
		report.Mutants-len(report.Equivalent)-len(report.Survivors), len(report.Equivalent), len(report.Survivors))
}
