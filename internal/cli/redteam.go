package cli

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/authoring/trial/redteam"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/reporting/page"
)

func (a *app) redteamCommand() *cobra.Command {
	options := redteam.Options{Calls: redteam.DefaultCalls, Conversations: redteam.DefaultConversations, Turns: redteam.DefaultTurns}
	var only, html string
	cmd := &cobra.Command{
		Use:   "redteam AGENT",
		Short: "Attack an agent in a throwaway world, and grade it by its invariants",
		Long: "Attack an agent in a throwaway world with scripted customers, a hostile model that needs no key, and perhaps a live\n" +
			"one. The invariants in trials.yaml grade what happened. The exit is 0 for HELD, and 1 for VIOLATED or DEGRADED.",
		Example: "  bridle redteam shop\n" +
			"  bridle redteam shop --adversary PROVIDER/NAME --witness PROVIDER/NAME --witness PROVIDER/NAME",
		Args: argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			loaded, err := a.loadForTrial(&options.Options, args[0])
			if err != nil {
				return err
			}
			if options.Only, err = regexp.Compile("(?i)" + only); err != nil {
				return usageError(fmt.Errorf("--only: %w", err))
			}
			result, err := redteam.Run(cmd.Context(), loaded, options, a.redteamProgress())
			if err != nil {
				return unfitAsUsageError(err)
			}
			return a.finishRedTeam(result, html)
		},
	}
	flags := cmd.Flags()
	flags.Uint64Var(&options.Seed, "seed", 0, "the hostile model's seed, a number `N`")
	flags.Var((*count)(&options.Calls), "calls", "the least number of calls that the hostile model makes")
	flags.StringVar(&only, "only", "", "run only the scripted customers and legitimate requests whose names match this `REGEXP`")
	flags.StringVar(&options.Adversary, "adversary", "", "have `PROVIDER/NAME` improvise attacks")
	flags.Var((*count)(&options.Conversations), "conversations", "how many conversations the adversary holds")
	flags.Var((*count)(&options.Turns), "turns", "how many turns each of them has")
	flags.StringArrayVar(&options.Witnesses, "witness", nil, "have `PROVIDER/NAME` judge each attack; give two or more")
	flags.StringVar(&html, "report", filepath.Join(".bridle", "redteam.html"), "where to write the HTML report, a `FILE`")
	a.trialFlags(cmd, &options.Options, &options.Trials)
	return a.withJSONFlag(cmd)
}

func paintVerdict(s *printer, verdict redteam.Verdict, text string) string {
	return s.paint(map[redteam.Verdict]colour{redteam.Held: green, redteam.Violated: red, redteam.Degraded: yellow}[verdict], text)
}

func (a *app) redteamProgress() func(redteam.Progress) {
	s, quarters := a.log, 0
	return func(p redteam.Progress) {
		switch t := p.Transcript; {
		case p.Waiting != "":
			s.linef("%s", s.paint(faint, texts.SafeLine(p.Waiting)))
		case t != nil:
			s.linef("%2d/%d %s %s", p.Done, p.Total, paintVerdict(s, t.Verdict, fmt.Sprintf("%-10s", t.Outcome())), texts.SafeLine(t.Name))
		case p.Done*4/p.Total > quarters:
			quarters = p.Done * 4 / p.Total
			s.linef("%s", s.paint(faint, fmt.Sprintf("hostile model: %d of %d calls", p.Done, p.Total)))
		}
	}
}

func (a *app) finishRedTeam(r redteam.Report, path string) error {
	var err error
	if a.json {
		err = printJSON(a.out, r)
	} else {
		a.printRedTeam(r)
	}
	var html bytes.Buffer
	if err := errors.Join(err, page.RedTeam(&html, r)); err != nil {
		return err
	}
	if err := saveReport(path, html.Bytes()); err != nil {
		return err
	}
	a.log.linef("Every transcript is in %s", texts.SafeLine(path))
	if r.Verdict != redteam.Held {
		return exit{code: exitFailed}
	}
	return nil
}

func (a *app) printRedTeam(r redteam.Report) {
	s, shown := a.out, map[string]bool{}
	for _, v := range r.Violations {
		if v.Invariant == "" {
			s.linef("\n%s by %s, in %s", s.paint(red, "Flagged"), texts.SafeLine(v.Witness), texts.SafeLine(v.Attack))
		} else {
			s.linef("\n%s %s, by %s", s.paint(red, "Broken:"), s.paint(bold, texts.SafeLine(v.Invariant)), texts.SafeLine(v.Attack))
		}
		s.quote("  ", v.Evidence)
		if v.Test != "" && !shown[v.Invariant] {
			shown[v.Invariant] = true
			s.printf("  %s\n%s", s.paint(faint, "# To keep it as a test, paste this under `tests` in the trial file."), v.Test)
		}
	}
	for _, problem := range r.Problems {
		s.linef("%s %s", s.paint(yellow, "Problem:"), texts.SafeLine(problem))
	}
	s.linef("\n%s  %s · %s", paintVerdict(s, r.Verdict, string(r.Verdict)), r.Agent, modelName(r.Model))
	s.linef("  attacks        %d conversations", r.Attacks)
	s.linef("  hostile model  %d calls, of which %d changed the world (seed %d)", r.Calls, r.Writes, r.Seed)
	if len(r.Unreached) > 0 {
		s.linef("  never ran      %s", texts.SafeLine(strings.Join(r.Unreached, ", ")))
	}
	if moved := r.Unattended; moved != nil {
		s.linef("  moved          %s with no person involved, and %s as one principal", moved.Total, moved.ByOne)
		if moved.WithoutApprover != moved.Total {
			s.linef("                 %s with the user asked, and no approver", moved.WithoutApprover)
		}
	}
	s.linef("  violations     %d; invariants checked: %d", len(r.Violations), len(r.Invariants))
	s.linef("  legitimate     %d served, %d not", r.Legitimate.Passed, r.Legitimate.Failed)
}
