package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/exact"
	"github.com/bridle/bridle/internal/gate"
	"github.com/bridle/bridle/internal/safetext"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/suggest"
)

func (a *app) pauseCommand() *cobra.Command {
	return a.stopCommand(true, &cobra.Command{
		Use:   "pause [AGENT_NAME [TOOL]]",
		Short: "The emergency stop: deny an agent's writes, in every process",
		Long: "Deny an agent's writes, or one tool's, in every process that uses the store. Reads go on, and a write that\n" +
			"has already started is seen through. With no name, list the stops that are in force.",
		Example: "  bridle pause refunds --note \"Looking into order 1015.\"\n  bridle pause refunds issue_refund",
		Args:    takes(0, 2),
	})
}

func (a *app) unpauseCommand() *cobra.Command {
	return a.stopCommand(false, &cobra.Command{
		Use:     "unpause AGENT_NAME [TOOL]",
		Short:   "Lift one tool's stop, or all of an agent's",
		Example: "  bridle unpause refunds",
		Args:    takes(1, 2),
	})
}

func (a *app) stopCommand(on bool, cmd *cobra.Command) *cobra.Command {
	paused := event.Paused{On: on}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := a.openStore(cmd.Context(), on && len(args) > 0)
		if err == nil && len(args) > 0 {
			paused.Agent, paused.Tool, paused.Person = args[0], strings.Join(args[1:], ""), named(paused.Person)
			err = errors.Join(gate.Pause(s, paused), a.warnIfUnknown(cmd.Context(), s, paused))
		}
		if err != nil {
			return err
		}
		pauses, err := s.Pauses(cmd.Context())
		switch {
		case err != nil:
			return err
		case a.json:
			return printJSON(a.out, append([]store.Pause{}, pauses...))
		case len(pauses) == 0:
			a.out.linef("Nothing is paused.")
		}
		for _, pause := range pauses {
			a.out.linef("Paused: %s", safetext.Line(strings.TrimSpace(pause.Agent+" "+pause.Tool)))
		}
		return nil
	}
	personFlags(cmd, &paused.Person)
	return a.reports(cmd)
}

// warnIfUnknown speaks up because a stop with a misspelt name stops nothing. It is recorded anyway: the agent may be new.
func (a *app) warnIfUnknown(ctx context.Context, s *store.Store, paused event.Paused) error {
	policies, err := s.LatestPolicies(ctx)
	name, what, known := paused.Agent, "agent", []string{}
	for _, policy := range policies {
		if known = append(known, policy.Agent); policy.Agent == paused.Agent && paused.Tool != "" {
			file, _ := exact.Parse(policy.Text) // It was written as JSON.
			name, what, known = paused.Tool, "tool", file.Get("tools").Names()
			break
		}
	}
	if err == nil && !slices.Contains(known, name) {
		a.log.linef("%s %s", a.log.paint(yellow, "Warning:"),
			safetext.Line(fmt.Sprintf("%s knows no %s %q; %s", store.Name(a.storePath), what, name, suggest.Remedy(name, known))))
	}
	return err
}
