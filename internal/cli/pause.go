package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/store"
)

func (a *app) pauseCommand() *cobra.Command {
	return a.pausingCommand(a.pause, &cobra.Command{
		Use:   "pause [AGENT_NAME [TOOL]]",
		Short: "The emergency stop: deny an agent's writes, in every process",
		Long: "Deny an agent's writes, or one tool's, in every process that uses the store. Reads go on, and a write that\n" +
			"has already started is seen through. With no name, list the stops that are in force.",
		Example: "  bridle pause refunds --note \"Looking into order 1015.\"\n  bridle pause refunds issue_refund",
		Args:    argCount(0, 2),
	})
}

func (a *app) unpauseCommand() *cobra.Command {
	return a.pausingCommand(a.unpause, &cobra.Command{
		Use:     "unpause AGENT_NAME [TOOL]",
		Short:   "Lift an agent's stop, or one tool's",
		Long:    "Lift an agent's stop, or one tool's. The stops of its tools outlast an agent's own: run this again to lift them all.",
		Example: "  bridle unpause refunds",
		Args:    argCount(1, 2),
	})
}

// pausingCommand makes a change if it is given a name, and then lists the stops in force.
func (a *app) pausingCommand(change func(context.Context, *store.Store, event.Paused) error, cmd *cobra.Command) *cobra.Command {
	var person event.Person
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if slices.Contains(args, "") {
			return usageError(fmt.Errorf("a name is empty; use it like `%s`", cmd.UseLine()))
		}
		s, err := a.openAndWarn(cmd.Context(), store.Options{ReadOnly: len(args) == 0})
		if err != nil {
			return err
		}
		if len(args) > 0 {
			paused := event.Paused{Agent: args[0], Tool: strings.Join(args[1:], ""), Person: withLoginName(person)}
			if err := change(cmd.Context(), s, paused); err != nil {
				return err
			}
		}
		return a.printPauses(cmd.Context(), s)
	}
	personFlags(cmd, &person)
	return a.withJSONFlag(cmd)
}

// pause records even a stop whose name the store does not know, since the agent or tool may be about to run for the first time.
func (a *app) pause(ctx context.Context, s *store.Store, paused event.Paused) error {
	paused.On = true
	if err := gate.Pause(s, paused); err != nil {
		return err
	}
	if err := a.checkKnown(ctx, s, paused); err != nil {
		return fmt.Errorf("this may have stopped nothing: %w\nThe stop is recorded in case the name is new. If it is not, check the name and --store", err)
	}
	return nil
}

func (a *app) unpause(ctx context.Context, s *store.Store, paused event.Paused) error {
	pauses, err := s.Pauses(ctx)
	if err != nil {
		return err
	}
	if paused.Tool != "" && slices.Contains(pauses, store.Pause{Agent: paused.Agent}) {
		return fmt.Errorf("nothing was unpaused, because all of the agent's writes are paused; lift that with `%s`", a.command("unpause", paused.Agent))
	}
	isLifted := func(p store.Pause) bool {
		return p.Agent == paused.Agent && (paused.Tool == "" || p.Tool == paused.Tool)
	}
	if slices.ContainsFunc(pauses, isLifted) {
		return gate.Pause(s, paused)
	}
	if err := a.checkKnown(ctx, s, paused); err != nil {
		return fmt.Errorf("nothing was unpaused: %w", err)
	}
	return nil
}

// checkKnown fails unless the store has seen the agent, and a write of that name if the stop is for one tool.
func (a *app) checkKnown(ctx context.Context, s *store.Store, paused event.Paused) error {
	agents, err := s.AgentNames(ctx)
	if err != nil {
		return err
	}
	if !slices.Contains(agents, paused.Agent) {
		return fmt.Errorf("%s knows no agent %q; %s", a.storeName(), paused.Agent, texts.Remedy(paused.Agent, agents))
	}
	if paused.Tool == "" {
		return nil
	}
	writes, err := s.WriteNames(ctx, paused.Agent)
	if err != nil {
		return err
	}
	if !slices.Contains(writes, paused.Tool) {
		return fmt.Errorf("%s knows no write %q of that agent; %s", a.storeName(), paused.Tool, texts.Remedy(paused.Tool, writes))
	}
	return nil
}

func (a *app) printPauses(ctx context.Context, s *store.Store) error {
	pauses, err := s.Pauses(ctx)
	if err != nil {
		return err
	}
	if a.json {
		return printJSON(a.out, append([]store.Pause{}, pauses...))
	}
	a.log.linef("In the store %s:", a.storeName())
	if len(pauses) == 0 {
		a.out.linef("Nothing is paused.")
	}
	for _, pause := range pauses {
		a.out.linef("Paused: %s", texts.SafeLine(strings.TrimSpace(pause.Agent+" "+pause.Tool)))
	}
	return nil
}
