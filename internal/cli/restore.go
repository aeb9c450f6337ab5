package cli

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/store"
)

func (a *app) restoredCommand() *cobra.Command {
	var person event.Person
	cmd := &cobra.Command{
		Use:   "restored",
		Short: "Say that the store is a restored backup, which holds its unfinished runs",
		Long: "Say that the store is a restored backup. It has forgotten the writes made since, so each unfinished run is held\n" +
			"until `bridle release` or `bridle cancel`. Run this after every restore, before any server starts: bridle notices\n" +
			"most restores by itself, but not that of a whole folder or disk.",
		Example: `  bridle ledger restored --note "From Monday's backup."`,
		Args:    argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := a.openWithoutWarning(cmd.Context(), store.Options{})
			if err != nil {
				return err
			}
			held, err := s.DeclareRestored(withLoginName(person))
			switch {
			case err != nil:
				return err
			case a.json:
				return printJSON(a.out, map[string]int{"held": held})
			}
			a.out.linef("Runs held: %d.", held)
			if held > 0 {
				a.log.linef("  %s", a.command("runs", "--state", string(event.StateBlocked)))
			}
			return nil
		},
	}
	personFlags(cmd, &person)
	return a.withJSONFlag(cmd)
}

func (a *app) releaseCommand() *cobra.Command {
	var person event.Person
	var all bool
	cmd := &cobra.Command{
		Use:   "release RUN... | --all",
		Short: "Let runs go on that were held after a restore",
		Long: "Let runs go on that were held after a restore, having looked in the systems that they write to and found that\n" +
			"they did nothing more than the store shows. Cancel one that did. A run stands again as it did in the backup:\n" +
			"a server goes on with its own, and `bridle resume` with one that was begun here.",
		Example:           "  bridle release run_x7k2m4qa9bcd --note \"No refund in the bank's statement.\"\n  bridle release --all",
		ValidArgsFunction: a.completeRuns,
		RunE: func(cmd *cobra.Command, ids []string) error {
			if all == (len(ids) > 0) {
				return usageError(errors.New("name the runs to release, or pass --all; `bridle runs --state blocked` lists them"))
			}
			s, err := a.openStore(cmd.Context(), false)
			if err != nil {
				return err
			}
			if err := s.NoticeRestore(); err != nil {
				return err
			}
			if all {
				if ids, err = heldRuns(cmd.Context(), s); err != nil {
					return err
				}
			}
			return a.release(cmd.Context(), s, ids, withLoginName(person))
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "release every run that is held")
	personFlags(cmd, &person)
	return a.withJSONFlag(cmd)
}

func heldRuns(ctx context.Context, s *store.Store) ([]string, error) {
	entries, err := s.Runs(ctx, store.RunFilter{State: event.StateBlocked, Reason: event.ReasonRestored, Limit: math.MaxInt32})
	var ids []string
	for _, entry := range slices.Backward(entries) {
		ids = append(ids, entry.ID)
	}
	return ids, err
}

// release goes on past a run that is not held, and reports those that it did release whatever else fails.
func (a *app) release(ctx context.Context, s *store.Store, ids []string, by event.Person) (failure error) {
	released := []string{}
	for _, id := range ids {
		run, err := a.runtimeOn(s).Release(ctx, id, by)
		failure = errors.Join(failure, err)
		if errors.Is(err, gate.ErrTooLate) || errors.Is(err, store.ErrNotFound) {
			continue
		}
		if err != nil {
			break
		}
		released = append(released, id)
		if !a.json {
			a.out.linef("%s is released: %s", id, paintState(a.out, run.State(), run.Stop.Reason))
		}
	}
	if a.json {
		return errors.Join(printJSON(a.out, map[string][]string{"released": released}), failure)
	}
	if len(ids) == 0 {
		a.out.linef("No run is held.")
	}
	return failure
}
