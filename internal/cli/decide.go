package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/runtime"
)

func (a *app) decideCommand() *cobra.Command {
	var launch event.Launch
	cmd := &cobra.Command{
		Use:   "decide AGENT",
		Short: "Ask the gate alone about calls, one JSON line each",
		Long: "Read JSON lines {tool, args, principal, facts?, now?, tainted?, origins?}, and print one\n" +
			"{verdict, status, rule, outcome, reason, args, who} for each.\n" +
			" Facts that a line does not give are fetched; nothing else runs. No store is used, so every quota is\n" +
			"untouched and nothing is paused or locked. A line that cannot be read is denied, and the exit is then 1.",
		Example: `  echo '{"tool": "issue_refund", "args": {"order_id": "ORD-1002"}, "principal": "C002"}' | bridle decide shop`,
		Args:    argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			opened, err := a.openAgent(cmd.Context(), launchOf(launch, args[0]), runtime.ModelUnused)
			if err != nil {
				return err
			}
			return a.decideAll(cmd.Context(), opened.Loop.Gate)
		},
	}
	policyFlags(cmd, &launch)
	a.credentialFlag(cmd)
	return a.withJSONFlag(cmd)
}

func (a *app) decideAll(ctx context.Context, g *gate.Gate) error {
	next, out := a.pipedLines(ctx), &printer{to: a.out}
	var unread error
	for number := 1; ; number++ {
		line, err := next()
		switch {
		case errors.Is(err, io.EOF):
			return unread
		case err != nil:
			return err
		case strings.TrimSpace(line) == "":
			continue
		}
		var ruling event.Ruling
		if in, err := readQuestion(line); err == nil {
			ruling = g.Decide(ctx, in)
		} else {
			err = fmt.Errorf("line %d: %w", number, err)
			ruling = event.Ruling{Verdict: string(agent.Deny), Status: event.InvalidArguments, Citation: event.Citation{Reason: err.Error()}}
			unread = cmp.Or(unread, err)
		}
		if err := errors.Join(ctx.Err(), printJSON(out, view.OfRuling(ruling))); err != nil {
			return err
		}
	}
}

func readQuestion(line string) (policy.Input, error) {
	question, err := exact.Parse(line)
	if err != nil {
		return policy.Input{}, err
	}
	return policy.Question(question, time.Now())
}
