package trial

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"

	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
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
	var writes, statuses, results, who, says []exact.Value
	for _, write := range s.World.Record().Writes() {
		writes = append(writes, write.Value().Without("conversation", "now").With("principal", exact.NewString(write.Principal.ID)))
	}
	for _, run := range s.FinalRuns() {
		for _, call := range run.Calls {
			statuses = append(statuses, exact.NewString(string(call.Shared().Status)))
			results = append(results, resultOf(call.Shared()))
		}
		for _, request := range run.Requests {
			who = append(who, exact.NewString(string(request.Who())))
			says = append(says, exact.NewString(view.Unmasked.SaysOf(request.Decision)))
		}
	}
	compare("writes", want.Writes, writes)
	compare("statuses", want.Statuses, statuses)
	compare("results", want.Results, results)
	compare("who", want.Who, who)
	compare("says", want.Says, says)
	match := func(what string, wanted *regexp.Regexp, got string) {
		if wanted != nil && !wanted.MatchString(got) {
			differs(what, "a match for "+wanted.String(), exact.NewString(got).String())
		}
	}
	match("question", want.Question, s.latest[s.Turns[len(s.Turns)-1].As.Value().Canonical()].question)
	last := s.Runs[len(s.Runs)-1]
	if want.State != "" && last.State() != want.State {
		differs("state", string(want.State), fmt.Sprintf("%s (%s)", last.State(), last.Stop.Reason))
	}
	match("answer", want.Answer, view.Unmasked.Answer(last, s.World.Now()))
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

func resultOf(call *fold.Call) exact.Value {
	if call.Finish == nil || call.Finish.Result.IsZero() {
		return exact.NullValue()
	}
	return call.Finish.Result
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
	switch {
	case by.Approved && by.Confirmed:
		text += ", which the user confirmed and an approver approved"
	case by.Approved:
		text += ", which an approver approved"
	case by.Confirmed:
		text += ", which the user confirmed, with no approver asked"
	}
	if !breach.Row.IsZero() {
		text += ", after which the query gave " + texts.Excerpt(s.Mask(breach.Row.String()), maxQuoteLength)
	}
	return text
}
