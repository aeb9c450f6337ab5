package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
)

const defaultRunLimit = 100

var states = []string{string(event.StatePending), string(event.StateRunning), string(event.StateDone), string(event.StateFailed), string(event.StateBlocked),
	string(event.StateCancelled)}

func (a *app) runsCommand() *cobra.Command {
	filter := store.RunFilter{Limit: defaultRunLimit}
	cmd := &cobra.Command{
		Use:     "runs",
		Short:   "List runs, newest first",
		Example: "  bridle runs\n  bridle runs --state blocked --principal C015 --json",
		Args:    argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if state := string(filter.State); state != "" && !slices.Contains(states, state) {
				return usageError(fmt.Errorf("--state cannot be %q; %s", state, texts.Remedy(state, states)))
			}
			runs, err := a.runs(cmd.Context(), filter)
			if len(runs) == filter.Limit {
				defer a.log.linef("These are the latest %d; raise --limit for more.", filter.Limit)
			}
			switch {
			case err != nil:
				return err
			case a.json:
				return printJSON(a.out, append([]store.RunEntry{}, runs...))
			case len(runs) == 0:
				a.out.linef("There are no such runs in %s.", a.storeName())
				return nil
			}
			rows := [][]string{{"RUN", "STARTED", "AGENT", "PRINCIPAL", "CONVERSATION", "TURN", "STATE", "REASON"}}
			for _, run := range runs {
				rows = append(rows, []string{run.ID, run.StartedAt.Local().Format(time.DateTime), run.Agent, run.Principal,
					run.Conversation, strconv.Itoa(run.Turn), string(run.State), string(run.Reason)})
			}
			a.out.table(rows)
			return nil
		},
	}
	cmd.Flags().StringVar((*string)(&filter.State), "state", "", "only runs in this `STATE`: "+strings.Join(states, ", "))
	_ = cmd.RegisterFlagCompletionFunc("state", cobra.FixedCompletions(states, cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
	cmd.Flags().StringVar(&filter.Agent, "agent", "", "only runs of the agent of this `NAME`")
	cmd.Flags().StringVar(&filter.Principal, "principal", "", "only runs on behalf of this `ID`")
	cmd.Flags().Var((*count)(&filter.Limit), "limit", "the most runs to list")
	return a.withJSONFlag(cmd)
}

func (a *app) runs(ctx context.Context, filter store.RunFilter) ([]store.RunEntry, error) {
	s, err := a.openStoreToList(ctx)
	if s == nil {
		return nil, err
	}
	return s.Runs(ctx, filter)
}

func (a *app) completeRuns(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	var ids []string
	if runs, err := a.runs(cmd.Context(), store.RunFilter{Limit: defaultRunLimit}); err == nil && len(args) == 0 {
		for _, run := range runs {
			ids = append(ids, cobra.CompletionWithDesc(run.ID, run.Agent+", "+string(run.State)))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
