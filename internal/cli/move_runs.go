package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/runtime"
)

func (a *app) moveRunsCommand() *cobra.Command {
	var launch event.Launch
	var person event.Person
	var all bool
	cmd := &cobra.Command{
		Use:   "move AGENT RUN... | --all",
		Short: "Let runs go on against other backends or guards than they began with",
		Long: "A run goes on only against the backends and guards that it began with. This moves it to those of AGENT, with the\n" +
			"variables and flags given here. It resumes nothing. An approval that has not been acted on is asked for again,\n" +
			"and a write in doubt is left to a person.",
		Example: "  bridle move shop run_x7k2m4qa9bcd --env-file live.env\n  bridle move shop --all --guards org.yaml",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, ids := cmd.Context(), args[1:]
			if all == (len(ids) > 0) {
				return usageError(errors.New("name the runs to move, or pass --all for every unfinished run of the agent"))
			}
			r, err := a.openRuntime(ctx)
			if err != nil {
				return err
			}
			opened, err := a.openAgent(ctx, launchOf(launch, args[0]), runtime.ModelUnused)
			if err != nil {
				return err
			}
			if all {
				if ids, err = r.Stranded(ctx, opened); err != nil {
					return err
				}
			}
			return a.moveRuns(ctx, r, ids, withLoginName(person))
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "move each unfinished run of the agent that began with other backends or guards")
	policyFlags(cmd, &launch)
	personFlags(cmd, &person)
	return a.withJSONFlag(cmd)
}

// moveRuns goes on past a run that cannot be moved.
func (a *app) moveRuns(ctx context.Context, r *runtime.Runtime, ids []string, by event.Person) (failure error) {
	moved := []string{}
	for _, id := range ids {
		if _, err := r.Move(ctx, id, by); err != nil {
			failure = errors.Join(failure, err)
			continue
		}
		moved = append(moved, id)
	}
	if a.json {
		return errors.Join(printJSON(a.out, map[string][]string{"moved": moved}), failure)
	}
	for _, id := range moved {
		a.out.linef("%s is moved.", id)
	}
	if len(ids) == 0 {
		a.out.linef("No run needs to be moved.")
	}
	return failure
}
