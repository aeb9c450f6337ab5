package suite

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/authoring/trial"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/core/view"
)

type outcome struct {
	failures  []string
	decisions []*event.Decided
	// scripted is the test's turns with what the model did in them.
	scripted []plan.Turn
}

func runTest(ctx context.Context, harness trial.Harness, test plan.Test) (o outcome, err error) {
	played, err := harness.Play(ctx, test.Turns)
	if err != nil {
		return o, err
	}
	if d := test.Decision; d != nil {
		ruling := harness.World.Gate.Decide(ctx, d.Input)
		o.decisions = []*event.Decided{{Tool: d.Input.Tool, Ruling: ruling}}
		switch {
		case !d.Confirmed:
			o.failures, err = compare(d.Expect, ruling)
		case ruling.Who != event.WhoUser && ruling.Who != event.WhoEither:
			o.failures = []string{"confirm: the user was not asked", summary(ruling)}
		default:
			in := d.Input
			in.Confirmation, in.MayFetch = &policy.Approval{Shown: ruling}, true
			ruling = harness.World.Gate.Decide(ctx, in)
			o.decisions = append(o.decisions, &event.Decided{Tool: in.Tool, Ruling: ruling})
			o.failures, err = compare(d.Expect, ruling)
		}
	} else {
		o.failures, o.scripted = played.Unmet(ctx, test.Expect), played.ScriptedTurns()
	}
	for _, run := range played.FinalRuns() {
		for _, call := range run.Calls {
			o.decisions = append(o.decisions, call.Decisions...)
		}
	}
	record := harness.World.Record()
	for _, breach := range record.Breaches {
		o.failures = append(o.failures, fmt.Sprintf("the invariant %q was broken by %s", breach.Invariant, played.Evidence(breach.Invariant)))
	}
	o.failures = append(o.failures, record.Faults...)
	return o, cmp.Or(ctx.Err(), err)
}

func compare(want exact.Value, ruling event.Ruling) ([]string, error) {
	var got exact.Value
	text, err := json.Marshal(view.OfRuling(ruling))
	if err == nil {
		err = json.Unmarshal(text, &got)
	}
	got = got.With("violation", exact.NewBool(ruling.Violation))
	for _, list := range []string{"rules", "shadows"} {
		got = got.With(list, exact.NewArray(got.Get(list).Items...))
	}
	var failures []string
	for _, field := range want.Fields {
		if !trial.Fits(field.Value, got.Get(field.Name)) {
			failures = append(failures, fmt.Sprintf("%s: expected %s, got %s", field.Name, field.Value, got.Get(field.Name)))
		}
	}
	switch {
	case ruling.Error != "" && (len(failures) > 0 || !expectsFailure(want)):
		failures = append(failures, "the gate denied the call because a part of it failed: "+ruling.Error)
	case len(failures) > 0:
		failures = append(failures, summary(ruling))
	}
	return failures, err
}

func summary(ruling event.Ruling) string {
	return strings.TrimSpace(fmt.Sprintf("the decision was: %s %s %s", ruling.Verdict, ruling.Rule, ruling.Reason))
}

// expectsFailure keeps a deny that comes of a missing fact or a broken expression from passing for the rule's own.
func expectsFailure(want exact.Value) bool {
	rule := want.Get("rule").Text
	return want.Has("reason") || strings.HasPrefix(rule, policy.RuleFact) || slices.Contains([]string{policy.RuleBind, policy.RuleLock}, rule)
}
