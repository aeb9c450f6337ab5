package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
)

// minAge keeps `--before 6m`, typed for six months, from erasing all but the last six minutes.
const minAge = 24 * time.Hour

// cutoffFlag is --before: a time, or an age.
type cutoffFlag struct {
	at  time.Time
	age time.Duration
}

func (*cutoffFlag) String() string { return "" }
func (*cutoffFlag) Type() string   { return "WHEN" }

func (c *cutoffFlag) Set(text string) error {
	if at, err := expr.ParseTime(text); err == nil {
		*c = cutoffFlag{at: at}
		return nil
	}
	age, err := expr.ParseDuration(text)
	if err != nil {
		return errors.New("give a date like 2026-01-30, a time like 2026-01-30T14:00:00Z, or an age in days, like 90d")
	}
	if age < minAge {
		return errors.New("that is less than a day, and m means minutes; give the age in days, like 180d for six months")
	}
	*c = cutoffFlag{age: age}
	return nil
}

func (c *cutoffFlag) time(now time.Time) time.Time {
	if c.age > 0 {
		return now.Add(-c.age)
	}
	return c.at
}

// erasure is what `ledger forget` was told to erase: a principal's conversations or, with no principal, the old ones.
type erasure struct {
	principal string
	before    time.Time
}

func (e erasure) String() string {
	if e.principal != "" {
		return "the conversations of " + texts.SafeLine(e.principal)
	}
	return "the conversations whose last event is before " + e.before.Format(time.RFC3339)
}

func (e erasure) preview(ctx context.Context, s *store.Store) (store.Erasure, error) {
	if e.principal != "" {
		return s.PreviewForget(ctx, e.principal)
	}
	return s.PreviewForgetBefore(ctx, e.before)
}

func (e erasure) apply(ctx context.Context, s *store.Store, by event.Person) (store.Erasure, error) {
	if e.principal != "" {
		return s.Forget(ctx, e.principal, by)
	}
	return s.ForgetBefore(ctx, e.before, by)
}

func (a *app) forgetCommand() *cobra.Command {
	var person event.Person
	var before cutoffFlag
	var dryRun, yes bool
	cmd := &cobra.Command{
		Use:   "forget [PRINCIPAL]",
		Short: "Erase a person's conversations, or all the old ones",
		Long: "Erase whole conversations from the ledger and from the database's files, for good. The chain still verifies.\n" +
			"Quotas and lockouts live on under pseudonyms. WHEN is a past date or time, or an age of a day or more, like 90d.\n" +
			"On a terminal it says how much would be erased, and asks first.",
		Example: "  bridle ledger forget C001 --note \"Request 4711.\"\n  bridle ledger forget --before 90d --dry-run",
		Args:    argCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, principal, by := cmd.Context(), strings.Join(args, ""), withLoginName(person)
			switch byAge := cmd.Flag("before").Changed; {
			case !byAge && principal == "", byAge && len(args) > 0:
				return usageError(errors.New("say what to erase: either a principal, or --before DATE"))
			case principal != "" && mentions(by.By+" "+by.Note, principal):
				return usageError(errors.New("the record of an erasure is kept for ever; give a --by and a --note that do not name the principal"))
			}
			s, err := a.openAndWarn(ctx, store.Options{ReadOnly: dryRun})
			if err != nil {
				return err
			}
			what := erasure{principal, before.time(s.Now())}
			if dryRun {
				return a.printErasure(what.preview(ctx, s))
			}
			if !yes && a.log.isTerminal && term.IsTerminal(int(a.in.Fd())) {
				if err := a.confirmErasure(ctx, s, what); err != nil {
					return err
				}
			}
			return a.printErasure(what.apply(ctx, s, by))
		},
	}
	cmd.Flags().Var(&before, "before", "erase the conversations whose last event is before this")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "say how much would be erased, and erase nothing")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask on a terminal")
	byFlag(cmd, &person)
	cmd.Flags().StringVar(&person.Note, "note", "", "`TEXT` for the record, which can never be erased")
	return a.withJSONFlag(cmd)
}

// confirmErasure returns nil if the person says yes, or if there is nothing to lose.
func (a *app) confirmErasure(ctx context.Context, s *store.Store, what erasure) error {
	planned, err := what.preview(ctx, s)
	if err != nil {
		return a.printErasure(planned, err)
	}
	if planned.Bodies == 0 {
		return nil
	}
	a.log.linef("This erases %s from %s, for good.", what, a.storeName())
	a.log.linef("Conversations: %d. Bodies: %d.", planned.Conversations, planned.Bodies)
	answer, err := a.askLine(ctx, "Erase them? [y/N] ")
	if errors.Is(err, context.Canceled) {
		return err
	}
	if err != nil || !isYes(answer) {
		return errors.New("nothing was erased, because the answer was not yes")
	}
	return nil
}

// mentions reports whether a name stands whole in text.
func mentions(text, name string) bool {
	pattern, err := regexp.Compile(`(?i)(^|[^\p{Lu}\p{Ll}\pN])` + regexp.QuoteMeta(name) + `($|[^\p{Lu}\p{Ll}\pN])`)
	return err == nil && pattern.MatchString(text)
}

// remedies says, for each unfinished run, how to finish it.
func (a *app) remedies(unfinished []store.Unfinished) []string {
	var remedies []string
	for _, u := range unfinished {
		remedy := fmt.Sprintf("%s is %s: let it end, or `%s`", u.Run, u.State, a.command("cancel", u.Run))
		if u.InDoubt != "" {
			remedy = fmt.Sprintf("%s has a write in doubt: `%s` with --happened or --not-happened", u.Run, a.command("resolve", u.InDoubt))
		}
		remedies = append(remedies, remedy)
	}
	return remedies
}

func (a *app) printErasure(done store.Erasure, err error) error {
	remedies := a.remedies(done.Unfinished)
	switch {
	case errors.Is(err, store.ErrFutureDate):
		return usageError(err)
	case errors.Is(err, store.ErrUnfinished):
		err = fmt.Errorf("%w:\n  %s", err, strings.Join(remedies, "\n  "))
		if !a.json {
			return err
		}
	case errors.Is(err, store.ErrNotScrubbed), err != nil && done.Bodies > 0 && !done.DryRun:
		err = fmt.Errorf("%w; run this command again to finish", err)
	case err != nil:
		return err
	}
	switch {
	case a.json:
		return errors.Join(printJSON(a.out, done), err)
	case done.Bodies == 0:
		a.out.linef("There was nothing to erase in %s.", a.storeName())
	case done.DryRun:
		a.out.linef("Conversations that would be erased: %d. Bodies: %d. Nothing was changed.", done.Conversations, done.Bodies)
	default:
		a.out.linef("Conversations erased: %d. Bodies erased: %d.", done.Conversations, done.Bodies)
	}
	if len(remedies) > 0 {
		a.out.linef("The conversations of these unfinished runs were passed over:")
		a.out.quote("  ", strings.Join(remedies, "\n"))
	}
	switch {
	case done.DryRun || err != nil:
	case done.Scrubbed:
		a.out.linef("The database's files hold no erased text. Exports and backups are as they were.")
	default:
		a.out.linef("No query can reach the text. PostgreSQL's files and log hold it until they are reused, and so do exports and backups.")
	}
	return err
}
