package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/view"
)

func (a *app) approvalsCommand() *cobra.Command {
	return a.withJSONFlag(&cobra.Command{
		Use:     "approvals",
		Short:   "List the calls that wait for a person, oldest first",
		Example: "  bridle approvals\n  bridle approvals --json",
		Args:    argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			approvals, err := a.inbox(cmd.Context())
			switch {
			case err != nil:
				return err
			case a.json:
				return printJSON(a.out, approvals)
			case len(approvals) == 0:
				a.out.linef("Nothing is waiting in %s.", a.storeName())
			}
			for _, approval := range approvals {
				printApproval(a.out, approval)
				next := a.command("approve", approval.ID)
				if approval.Held {
					next = a.command("show", approval.Run)
				}
				a.out.linef("  %s\n", next)
			}
			return nil
		},
	})
}

func (a *app) inbox(ctx context.Context) ([]view.Approval, error) {
	approvals := []view.Approval{}
	s, err := a.openStoreToList(ctx)
	if s == nil {
		return approvals, err
	}
	for approval, err := range view.Inbox(ctx, s) {
		if err != nil {
			return nil, err
		}
		approvals = append(approvals, approval)
	}
	return approvals, nil
}

// printApproval shows all that a person is asked to agree to. Nothing is cut short.
func printApproval(s *printer, approval view.Approval) {
	row := func(label, text string) {
		s.linef("  %s %s", s.paint(faint, label+strings.Repeat(" ", 9-len(label))), texts.SafeLine(text))
	}
	cite := func(c event.Citation) string { return strings.TrimSuffix(c.Rule+": "+c.Reason, ": ") }
	s.linef("%s  %s wants to call %s for %s", s.paint(yellow, approval.ID), approval.Agent, s.paint(bold, texts.SafeLine(approval.Tool)),
		texts.SafeLine(cmp.Or(approval.Principal, "nobody in particular")))
	row("says", approval.Says)
	for _, change := range approval.Changed {
		row("changed", change)
	}
	for _, arg := range approval.Args.Fields {
		text := arg.Name + " = " + arg.Value.String()
		if origins := approval.Origins[arg.Name]; len(origins) > 0 {
			text += "  (from " + strings.Join(origins, ", ") + ")"
		}
		row("argument", text)
	}
	for _, ask := range approval.Asks {
		row("asked by", cite(ask))
	}
	if approval.Who == event.WhoEither {
		row("who", "The user can confirm this too.")
	}
	for _, message := range approval.SaidSince {
		row("user said", message)
	}
	for _, need := range approval.Needs {
		row("needs", fmt.Sprintf("%d signed in, of %s", need.People, cmp.Or(strings.Join(need.Approvers, ", "), "any approvers")))
	}
	for _, name := range approval.ApprovedBy {
		row("approved", name)
	}
	for _, fact := range approval.Facts.Fields {
		row("fact", fact.Name+" = "+fact.Value.String())
	}
	if approval.Held {
		row("beware", "The store was restored, and this may already have been done. Its run must be released or cancelled.")
	}
	if approval.Tainted {
		row("beware", "The model had read text that an outsider may have written.")
	}
	if approval.ThenDenied != nil {
		row("beware", "Even if approved, it will be denied by "+cite(*approval.ThenDenied))
	}
	row("expires", approval.ExpiresAt.Local().Format(time.DateTime+" MST"))
}

func (a *app) completeApprovals(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	var ids []string
	if approvals, err := a.inbox(cmd.Context()); err == nil && len(args) == 0 {
		for _, approval := range approvals {
			ids = append(ids, cobra.CompletionWithDesc(approval.ID, texts.SafeLine(approval.Tool)))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
