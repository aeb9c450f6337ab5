package suite

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/core/view"
)

// FromRun writes a run's decisions as entries of `tests`. Each carries the facts that the gate fetched, so it needs
// nothing of the world in which it ran. left says which calls a single decision cannot hold, and whether
// sensitive values were masked.
func FromRun(a *agent.Agent, run *fold.Run) (tests string, left []string, err error) {
	if run.Agent != a.Name {
		return "", nil, fmt.Errorf("%s is a run of the agent %s, not of %s; name that agent's file", run.ID, run.Agent, a.Name)
	}
	mask, isMasked := view.MaskOf(run.Conversation), false
	hide := func(entry exact.Value) exact.Value {
		hidden := exact.NewObject()
		for _, field := range entry.Fields { // The test's own keys are not fields of the run, whatever they are called.
			hidden = hidden.With(field.Name, mask.Value(field.Value))
		}
		isMasked = isMasked || !hidden.Equal(entry)
		return hidden
	}
	for _, call := range run.Calls {
		if len(call.Decisions) == 0 {
			left = append(left, call.ID+" was never decided")
			continue
		}
		first, name := call.Decisions[0], call.Tool+" in "+call.ID
		if why := whyLeftOut(first); why != "" {
			left = append(left, call.ID+why)
			continue
		}
		tests += plan.WriteDecision(name, hide(question(a, call, first)), false, hide(expectation(first)))
		if next := afterConfirmation(call); next != nil && whyLeftOut(next) == "" {
			tests += plan.WriteDecision(name+", confirmed", hide(question(a, call, next)), true, hide(expectation(next)))
		}
	}
	if tests == "" {
		return "", nil, fmt.Errorf("%s has no decision that a test could hold; choose a run in which the model made a call", run.ID)
	}
	if isMasked {
		left = append(left, "the values of sensitive fields; write a made-up one where a rule or a schema reads it")
	}
	return tests, left, nil
}

// afterConfirmation returns the decision that followed the user's yes to a call, unless the call had changed meanwhile.
func afterConfirmation(call *fold.Call) *event.Decided {
	first := call.Decisions[0]
	request := call.Run.Conversation.Request(first.Opens)
	if !request.IsApproved() || !request.Review.AsUser || len(call.Decisions) < 2 {
		return nil
	}
	next := call.Decisions[1]
	if next.Status == event.Denied || !next.Args.Equal(first.Args) || next.Says.Text != first.Says.Text {
		return nil
	}
	return next
}

func whyLeftOut(d *event.Decided) string {
	switch {
	case dependsOnStore(d):
		return " was decided by a quota, a lock, a pause or a limit"
	case d.State.Tainted && (!d.Write || d.BeforeFacts) && d.Rule == policy.RuleTainted:
		return " was decided by what the model had read and the user had typed"
	}
	return ""
}

func dependsOnStore(d *event.Decided) bool {
	overQuota := slices.ContainsFunc(d.Charges, func(c event.Charge) bool {
		return c.Quota == d.Rule || slices.ContainsFunc(d.Asks, func(ask event.Citation) bool { return ask.Rule == c.Quota })
	})
	return overQuota || d.State.Paused || d.State.Obstacle != nil || d.Status == event.Locked || d.Status == event.ToolRejected
}

func question(a *agent.Agent, call *fold.Call, d *event.Decided) exact.Value {
	in := call.Input(d.Now, d.State)
	q := exact.NewObject().With("tool", exact.NewString(call.Tool)).With("args", call.Proposed())
	add := func(needed bool, key string, value exact.Value) {
		if needed {
			q = q.With(key, value)
		}
	}
	origins := exact.NewObject()
	for _, name := range call.Proposed().Names() {
		if places := d.State.Seen[name]; places != nil {
			origins = origins.With(name, exact.NewStrings(places))
		}
	}
	add(in.Principal.ID != "", "principal", plan.PrincipalValue(in.Principal))
	add(len(d.Facts.Fields) > 0, "facts", d.Facts)
	add(true, "now", exact.NewString(d.Now.Format(time.RFC3339Nano)))
	add(d.State.Tainted, "tainted", exact.NewBool(true))
	add(strings.Contains(a.Text, "run.calls"), "calls", in.History())
	add(d.State.Tainted || strings.Contains(a.Text, "origins"), "origins", origins)
	return q
}

func expectation(d *event.Decided) exact.Value {
	expect := exact.NewObject().With("verdict", exact.NewString(d.Verdict))
	decision := view.OfRuling(d.Ruling)
	if decision.Who != "" && !d.State.NoUser {
		expect = expect.With("who", exact.NewString(string(decision.Who)))
	}
	if decision.Says != "" {
		expect = expect.With("says", exact.NewString(decision.Says))
	}
	if d.Verdict == string(agent.Ask) {
		expect = expect.With("status", exact.NewString(string(decision.Status)))
	}
	if d.Rule == "" {
		return expect.With("status", exact.NewString(string(d.Status)))
	}
	expect = expect.With("rule", exact.NewString(d.Rule))
	if d.Error != "" {
		return expect.With("reason", exact.NewString(d.Reason))
	}
	return expect.With("args", d.Args)
}
