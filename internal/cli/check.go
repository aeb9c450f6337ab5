package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/explain"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/runtime"
)

func (a *app) checkCommand() *cobra.Command {
	var launch event.Launch
	cmd := &cobra.Command{
		Use:     "check AGENT",
		Short:   "Load an agent file, and say in plain words what it allows",
		Long:    "Load an agent file, and say in plain words what a hijacked model could do, who is asked, and what each tool may do. Nothing is run or contacted.",
		Example: "  bridle check shop\n  bridle check shop/agent.yaml --json",
		Args:    argCount(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			launch = launchOf(launch, args[0])
			loaded, err := a.load(launch, agent.Options{AnyFunction: true})
			if err != nil {
				return err
			}
			explanation := explain.Agent(loaded)
			// A file is often checked away from where it runs, so a missing variable is no mistake yet.
			if err := tryConnecting(loaded, launch); errors.Is(err, secret.ErrUnset) {
				explanation.Warnings = append(explanation.Warnings, "It cannot run here yet: "+err.Error()+".")
			} else if err != nil {
				return usageError(err)
			}
			if a.json {
				return printJSON(a.out, explanation)
			}
			a.printExplanation(explanation)
			return nil
		},
	}
	policyFlags(cmd, &launch)
	return a.withJSONFlag(cmd)
}

func tryConnecting(loaded *agent.Agent, launch event.Launch) error {
	connection, err := runtime.Connect(loaded, runtime.Settings{Launch: launch})
	if err != nil {
		return err
	}
	if loaded.Model != nil {
		_, err = connection.Loop()
	}
	return errors.Join(err, connection.Close())
}

func (a *app) printExplanation(e explain.Explanation) {
	s := a.out
	lines := func(prefix string, all []string) {
		for _, text := range all {
			s.linef("%s%s", prefix, texts.SafeLine(text))
		}
	}
	s.linef("%s loads.", s.paint(bold, e.Agent))
	s.linef("\n%s", s.paint(bold, "With nobody asked, a hijacked model could"))
	lines("  ", e.Unasked)
	if len(e.Unasked) == 0 {
		s.linef("  Write nothing, and send out no text of its own after reading outside text.")
	}
	if len(e.Asked) > 0 {
		s.linef("\n%s", s.paint(bold, "Who is asked"))
	}
	lines("  ", e.Asked)
	if len(e.Warnings) > 0 {
		s.linef("")
	}
	lines(s.paint(yellow, "Warning: "), e.Warnings)
	s.linef("")
	lines("", e.Summary)
	for _, t := range e.Tools {
		s.linef("\n%s %s", s.paint(bold, texts.SafeLine(t.Name)), s.paint(faint, "("+string(t.Tier)+")"))
		lines("  ", t.Says)
	}
}
