package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/reporting/replay"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/tool/builtin"
)

func (a *app) replayCommand() *cobra.Command {
	var file, guards string
	cmd := &cobra.Command{
		Use:   "replay [EXPORT_FILE]",
		Short: "Derive every recorded decision again, or ask what a new policy would have done",
		Long: "Verify the store, or an export, and derive each decision again from its recorded policy and facts. Nothing is\n" +
			"contacted and no tool runs. The exit is 1 unless every decision follows.\n\n" +
			"With --agent, judge that agent's decisions by the file as it now stands, and list those that would change.",
		Example: "  bridle replay\n  bridle replay export.json\n  bridle replay --agent shop --guards guards.yaml",
		Args:    argCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			options := replay.Options{Builtins: builtin.Signatures()}
			switch flags := cmd.Flags(); {
			case flags.Changed("agent") && file == "", flags.Changed("guards") && guards == "", slices.Contains(args, ""):
				return usageError(errors.New("an empty path names no file; give one, or leave it out"))
			case file != "":
				if options.Agent, err = runtime.Load(file, agent.Options{AnyFunction: true, Guards: guards}); err != nil {
					return usageError(err)
				}
			case guards != "":
				return usageError(errors.New("--guards tightens an agent file; name that with --agent"))
			}
			var report replay.Report
			err = a.withLedger(cmd.Context(), strings.Join(args, ""), func(source ledger.Source) (err error) {
				report, err = replay.Run(cmd.Context(), source, options)
				return err
			})
			if err != nil {
				return err
			}
			return a.printReplay(report, options.Agent)
		},
	}
	cmd.Flags().StringVar(&file, "agent", "", "judge by this `AGENT` file in place of the recorded policies")
	cmd.Flags().StringVar(&guards, "guards", "", "a `FILE` of further guards and quotas, for --agent")
	return a.withJSONFlag(cmd)
}

func (a *app) printReplay(report replay.Report, proposed *agent.Agent) error {
	var err error
	if proposed == nil && len(report.Changed)+len(report.Unknown) > 0 {
		err = exit{exitFailed, errors.New("some decisions could not be derived from their own policy and record")}
	}
	if proposed != nil && report.Decisions == 0 {
		a.log.linef("%s the ledger has no decision of an agent named %s.", a.log.paint(yellow, "Warning:"), proposed.Name)
	}
	if a.json {
		return errors.Join(printJSON(a.out, report), err)
	}
	kinds := map[string]int{}
	for _, entry := range report.Changed {
		printReplayEntry(a.out, red, "changed", entry)
		kinds[kindOfChange(entry)]++
	}
	for _, entry := range report.Unknown {
		printReplayEntry(a.out, yellow, "unknown", entry)
	}
	a.out.linef("Decisions replayed: %d. Changed: %d. Unknown: %d.", report.Decisions, len(report.Changed), len(report.Unknown))
	for _, kind := range slices.SortedFunc(maps.Keys(kinds), func(x, y string) int { return cmp.Or(kinds[y]-kinds[x], strings.Compare(x, y)) }) {
		a.out.linef("  %d %s", kinds[kind], texts.SafeLine(kind))
	}
	if report.Erased > 0 {
		a.out.linef("Bodies erased, and so not replayed: %d.", report.Erased)
	}
	return err
}

func kindOfChange(entry replay.Entry) string {
	kind := verdictOf(entry.Before) + " -> " + verdictOf(*entry.After)
	if verdictOf(entry.Before) == verdictOf(*entry.After) {
		kind += " (" + strings.Join(entry.Differs, ", ") + ")"
	}
	return kind
}

// verdictOf is the verdict, but tells a call that was approved from one that waits.
func verdictOf(d view.Decision) string {
	if d.Verdict == string(agent.Ask) && d.Status != "waiting" {
		return "approved"
	}
	return d.Verdict
}

func printReplayEntry(s *printer, c colour, title string, entry replay.Entry) {
	row := func(label, text string) {
		s.linef("  %s %s", s.paint(faint, fmt.Sprintf("%-7s", label)), texts.SafeLine(text))
	}
	decision := func(label string, d view.Decision) {
		text := verdictOf(d) + " (" + cmp.Or(strings.TrimSpace(d.Rule+" "+d.Outcome), string(d.Status)) + ")"
		if !d.Args.IsZero() {
			text += " " + d.Args.String()
		}
		row(label, strings.TrimSpace(text+" "+d.Reason))
	}
	s.linef("%s  %s", s.paint(c, title), texts.SafeLine(fmt.Sprintf("%s  %s  %s  %s for %s", entry.Time.UTC().Format(time.RFC3339),
		entry.Run, entry.Call, entry.Tool, cmp.Or(entry.Principal, "nobody in particular"))))
	decision("before", entry.Before)
	if entry.After != nil {
		decision("after", *entry.After)
		row("differs", strings.Join(entry.Differs, ", "))
	}
	for _, missing := range entry.Missing {
		row("missing", missing)
	}
	s.linef("")
}
