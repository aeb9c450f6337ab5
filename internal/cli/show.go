package cli

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/reporting/page"
)

func (a *app) showCommand() *cobra.Command {
	var html bool
	cmd := &cobra.Command{
		Use:               "show RUN",
		Short:             "Show a run, step by step",
		Example:           "  bridle show run_x7k2m4qa9bcd\n  bridle show run_x7k2m4qa9bcd --html > run.html",
		Args:              argCount(1, 1),
		ValidArgsFunction: a.completeRuns,
		RunE: func(cmd *cobra.Command, args []string) error {
			j, run, err := a.readRun(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			if a.json {
				return printJSON(a.out, view.Unmasked.Trajectory(run, j.Store.Now()))
			}
			trajectory := view.MaskOf(run.Conversation).Trajectory(run, j.Store.Now())
			if html {
				return page.Trajectory(a.out, trajectory)
			}
			a.printTrajectory(trajectory, run.Door)
			return nil
		},
	}
	cmd.Flags().BoolVar(&html, "html", false, "print one self-contained page")
	a.withJSONFlag(cmd).MarkFlagsMutuallyExclusive("html", "json")
	return cmd
}

func (a *app) readRun(ctx context.Context, id string) (*journal.Journal, *fold.Run, error) {
	s, err := a.openStoreToRead(ctx)
	if err != nil {
		return nil, nil, err
	}
	return journal.OpenRun(ctx, s, id)
}

func (a *app) printTrajectory(t view.Trajectory, door string) {
	s := a.out
	s.linef("%s · %s · %s", s.paint(bold, t.ID), t.Agent, modelName(t.Model))
	s.linef("Turn %d of %s, for %s\n", t.Turn, t.Conversation, texts.SafeLine(cmp.Or(t.Principal, "nobody in particular")))
	s.field("message    ", t.Message)
	for _, step := range t.Trajectory {
		s.linef("%s", s.paint(bold, "Step "+strconv.Itoa(step.Number)))
		for _, wait := range step.Waits {
			s.field("waited     ", wait)
		}
		s.field("thought    ", step.Thought)
		s.field("said       ", step.Text)
		if step.Problem != "" {
			s.field("raw reply  ", step.Raw)
			s.field("problem    ", step.Problem)
		}
		for _, call := range t.CallsOf(step) {
			s.field("action     ", texts.SafeLine(call.Tool+" "+call.Gated().String()))
			s.field("says       ", call.Says)
			if call.Verdict != "" {
				s.linef("   %s %s", s.paint(faint, "rule       "), ruling(s, call))
			}
			for _, shadow := range call.Shadows {
				s.field("shadow     ", texts.SafeLine(shadow.Rule+" would "+shadow.Verdict+". "+shadow.Reason))
			}
			for _, review := range call.Reviews {
				s.field("person     ", texts.SafeLine(review.String()))
			}
			s.linef("   %s %s  %s", s.paint(faint, "state      "), paintEnding(s, call), s.paint(faint, call.ID))
			s.field("observation", call.Observation())
		}
	}
	s.linef("\n%s", strings.TrimSpace(paintState(s, t.State, t.Reason)+" "+texts.SafeLine(t.Detail)))
	s.field("answer     ", t.Answer)
	for _, reply := range t.Replies {
		s.field("staff      ", texts.SafeLine(reply.By)+": "+reply.Message)
	}
	if t.SourceOrigin != nil {
		s.field("sources    ", "from "+*t.SourceOrigin)
		printSources(s, "               ", t.Sources)
	}
	for _, line := range append(t.Actions, t.Evidence...) {
		s.linef("%s %s", s.paint(faint, "•"), texts.SafeLine(line))
	}
	for _, command := range a.nextSteps(t.Run, door) {
		s.linef("  %s", command)
	}
}
