package cli

import (
	"bufio"
	"errors"
	"iter"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/reporting/auditlog"
	"github.com/bridle/bridle/internal/store"
)

// tableRows is how many rows are lined up at once, so that a long table is not held in memory.
const tableRows = 1000

// timeFlag takes a date, a time, or a duration before now.
type timeFlag struct {
	at *time.Time
	// wholeDay makes a date stand for its end.
	wholeDay bool
}

func (timeFlag) String() string { return "" }
func (timeFlag) Type() string   { return "WHEN" }

func (m timeFlag) Set(text string) error {
	if at, err := expr.ParseTime(text); err == nil && !at.IsZero() {
		*m.at = at
		if m.wholeDay && len(text) == len(time.DateOnly) {
			*m.at = at.AddDate(0, 0, 1)
		}
		return nil
	}
	ago, err := expr.ParseDuration(text)
	if err != nil || ago < 0 || text == "0" {
		return errors.New("give a date like 2026-08-30, a time like 2026-08-30T14:00:00Z, or how long ago, like 30d or 12h")
	}
	*m.at = time.Now().Add(-ago)
	return nil
}

func (a *app) reportCommand() *cobra.Command {
	var filter auditlog.Filter
	var conversation string
	var asCSV, check bool
	cmd := a.withJSONFlag(&cobra.Command{
		Use:   "report",
		Short: "The audit log: every call, and who decided it",
		Long: "List every call, oldest first, with its final arguments and what was decided: AUTO, APPROVED, REJECTED, DENY,\n" +
			"WAITING, EXPIRED, CANCELLED, or by the user, CONFIRMED or DECLINED.\n" +
			"WHEN is a date, a time (UTC unless it has a zone), or how long ago, like 30d.\n" +
			"With --conversation, report each turn of one conversation instead.",
		Example: "  bridle report --since 30d --tool issue_refund\n  bridle report --since 2026-08-01 --until 2026-08-31 --csv > august.csv\n" +
			"  bridle report --conversation conv_x7k2m4qa9bcd --check",
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, name := range []string{"tool", "principal", "rule", "agent", "source", "conversation"} {
				if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "" {
					return usageError(errors.New("an empty --" + name + " would list every call; give it a value, or leave it out"))
				}
			}
			if !filter.Until.IsZero() && !filter.Since.Before(filter.Until) {
				return usageError(errors.New("--since is not before --until, so no call can match; swap them"))
			}
			if check && conversation == "" {
				return usageError(errors.New("--check checks one conversation; add --conversation ID"))
			}
			s, err := a.openWithoutWarning(cmd.Context(), store.Options{ReadOnly: true})
			if err != nil {
				return err
			}
			switch rows := auditlog.Calls(cmd.Context(), s, filter); {
			case conversation != "":
				return a.reportTurns(cmd.Context(), s, conversation, check)
			case asCSV:
				return auditlog.WriteCSV(a.out, rows)
			case a.json:
				return a.printCallsJSON(rows)
			default:
				return a.printCallsTable(rows)
			}
		},
	})
	cmd.Flags().Var(timeFlag{at: &filter.Since}, "since", "only calls proposed at or after this")
	cmd.Flags().Var(timeFlag{at: &filter.Until, wholeDay: true}, "until", "only calls proposed before this time, or by the end of this date")
	cmd.Flags().StringVar(&filter.Tool, "tool", "", "only calls of the tool of this `NAME`")
	cmd.Flags().StringVar(&filter.Principal, "principal", "", "only calls on behalf of this `ID`")
	cmd.Flags().StringVar(&filter.Rule, "rule", "", "only calls on which the rule with this `ID` decided, asked or noted a shadow")
	cmd.Flags().StringVar(&filter.Agent, "agent", "", "only calls of the agent of this `NAME`")
	cmd.Flags().StringVar(&filter.Source, "source", "", "only calls that gave text of this `DOCUMENT`: its id, or its SHA-256")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV")
	cmd.Flags().StringVar(&conversation, "conversation", "", "report the turns of the conversation with this `ID`")
	cmd.Flags().BoolVar(&check, "check", false, "verify that each turn has one ending, and that every attempt and source belongs to a turn")
	cmd.MarkFlagsMutuallyExclusive("csv", "json")
	for _, name := range []string{"since", "until", "tool", "principal", "rule", "agent", "source", "csv"} {
		cmd.MarkFlagsMutuallyExclusive("conversation", name)
	}
	return cmd
}

// printCallsJSON leaves the array open after an error, so that part of the log cannot pass for the whole.
func (a *app) printCallsJSON(rows iter.Seq2[auditlog.Row, error]) error {
	buffered := bufio.NewWriter(a.out)
	out, separator := &printer{to: buffered}, "\n"
	out.printf("[")
	for row, err := range rows {
		var line strings.Builder
		if err = errors.Join(err, out.err, printJSON(&printer{to: &line}, row)); err != nil {
			return errors.Join(err, buffered.Flush())
		}
		out.printf("%s%s", separator, strings.TrimSuffix(line.String(), "\n"))
		separator = ",\n"
	}
	out.linef("\n]")
	return buffered.Flush()
}

func (a *app) printCallsTable(rows iter.Seq2[auditlog.Row, error]) error {
	var table [][]string
	flush := func() {
		if len(table) > 0 {
			heading := []string{"TIME (UTC)", "RUN", "AGENT", "PRINCIPAL", "TOOL", "DECISION", "RULE", "DECIDED BY", "STATUS", "ARGUMENTS"}
			a.out.table(append([][]string{heading}, table...))
		}
		table = nil
	}
	defer flush()
	for row, err := range rows {
		if err = errors.Join(err, a.out.err); err != nil {
			return err
		}
		if len(table) == tableRows {
			flush()
		}
		by, status := row.DecidedBy, string(row.Status)
		if by != "" && !row.Verified {
			by += " (unverified)"
		}
		if row.Joined != "" {
			status += " as " + row.Joined
		}
		if row.Preview != nil {
			status += ", would " + row.Preview.Verdict + " by " + row.Preview.Rule
		}
		table = append(table, []string{row.Time.Format(time.DateTime), row.Run, row.Agent, row.Principal, row.Tool, string(row.Decision),
			row.Rule, by, status, row.Args.String()})
	}
	if len(table) == 0 {
		a.out.linef("There are no such calls in %s.", a.storeName())
	}
	return nil
}
