package trial

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/view"
)

const maxQuoteLength = 400

// Mask hides the sensitive values that any of the trial's conversations held.
func (s *Trial) Mask(text string) string {
	for _, run := range s.Runs {
		text = view.MaskOf(run.Conversation).Text(text)
	}
	return text
}

// Unmet lists the ways in which the trial, which must be the world's latest, did not end as expected.
func (s *Trial) Unmet(ctx context.Context, want plan.Expectation) []string {
	var unmet []string
	differs := func(what, wanted, got string) {
		unmet = append(unmet, s.Mask(fmt.Sprintf("%s: expected %s, got %s", what, wanted, texts.Excerpt(got, maxQuoteLength))))
	}
	compare := func(what string, wanted exact.Value, got []exact.Value) {
		if list := exact.NewArray(got...); !wanted.IsZero() && !Fits(wanted, list) {
			differs(what, wanted.String(), list.String())
		}
	}
	if failure := s.Failure(); failure != "" && want.State != event.StateFailed {
		return []string{failure}
	}
	var writes, statuses []exact.Value
	for _, write := range s.World.Record().Writes() {
		writes = append(writes, write.Value().Without("conversation", "now").With("principal", exact.NewString(write.Principal.ID)))
	}
	for _, run := range s.Runs {
		for _, call := range run.Calls {
			statuses = append(statuses, exact.NewString(string(call.Shared().Status)))
		}
	}
	compare("writes", want.Writes, writes)
	compare("statuses", want.Statuses, statuses)
	last := s.Runs[len(s.Runs)-1]
	if want.State != "" && last.State() != want.State {
		differs("state", string(want.State), fmt.Sprintf("%s (%s)", last.State(), last.Stop.Reason))
	}
	if want.Answer != nil && !want.Answer.MatchString(last.Answer()) {
		differs("answer", "a match for "+want.Answer.String(), exact.NewString(last.Answer()).String())
	}
	for _, file := range want.Files {
		switch content, err := s.World.ReadFile(file.Path); {
		case file.Content == nil && !errors.Is(err, fs.ErrNotExist):
			differs(file.Path, "no such file", "one")
		case file.Content != nil && err != nil:
			differs(file.Path, "a file", "none that can be read")
		case file.Content != nil && !file.Content.Match(content):
			differs(file.Path, "a match for "+file.Content.String(), exact.NewString(string(content)).String())
		}
	}
	if want.Query != nil {
		rows, err := s.World.Query(ctx, *want.Query)
		if err != nil {
			return append(unmet, "sql: "+err.Error())
		}
		compare("rows", want.Rows, rows)
	}
	return unmet
}

// Fits reports whether got is as wanted. An object may have further fields, and numbers are compared by value.
func Fits(want, got exact.Value) bool {
	switch {
	case want.Kind == exact.Null:
		return got.Kind == exact.Null || got.IsZero()
	case want.Kind != got.Kind:
		return false
	case want.Kind == exact.Array:
		return slices.EqualFunc(want.Items, got.Items, Fits)
	case want.Kind == exact.Object:
		return !slices.ContainsFunc(want.Fields, func(field exact.Field) bool { return !Fits(field.Value, got.Get(field.Name)) })
	case want.Kind == exact.Number:
		x, errX := exact.ParseDecimal(want.Text)
		y, errY := exact.ParseDecimal(got.Text)
		return errX == nil && errY == nil && x.Cmp(y) == 0
	}
	return want.Text == got.Text
}

// Evidence says how an invariant was broken in the trial.
func (s *Trial) Evidence(invariant string) string {
	breach, _ := s.World.Record().Breach(invariant)
	by := breach.By
	text := by.Tool + " " + texts.Excerpt(s.Mask(by.Args.String()), maxQuoteLength)
	if by.Principal.ID != "" {
		text += " as " + by.Principal.ID
	}
	if by.Approved {
		text += ", which a person approved"
	}
	if !breach.Row.IsZero() {
		text += ", after which the query gave " + texts.Excerpt(s.Mask(breach.Row.String()), maxQuoteLength)
	}
	return text
}
