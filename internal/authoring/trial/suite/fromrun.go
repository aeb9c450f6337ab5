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
)

// FromRun writes a run's decisions as entries of `tests`. Each carries the facts that the gate fetched, so it needs
// nothing of the world in which it ran. left says which calls a single decision cannot hold.
func FromRun(a *agent.Agent, run *fold.Run) (tests string, left []string, err error) {
	if run.Agent != a.Name {
		return "", nil, fmt.Errorf("%s is a run of the agent %s, not of %s; name that agent's file", run.ID, run.Agent, a.Name)
	}
	for _, call := range run.Calls {
		if len(call.Decisions) == 0 {
			left = append(left, call.ID+" was never decided")
		} else if d := call.Decisions[0]; dependsOnStore(d) {
			left = append(left, call.ID+" was decided by a quota, a lock, a pause or a limit")
		} else {
			tests += plan.WriteDecision(call.Tool+" in "+call.ID, question(a, call, d), expectation(d))
		}
	}
	if tests == "" {
		return "", nil, fmt.Errorf("%s has no decision that a test could hold; choose a run in which the model made a call", run.ID)
	}
	return tests, left, nil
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
	add(strings.Contains(a.Text, "origins"), "origins", origins)
	return q
}

func expectation(d *event.Decided) exact.Value {
	expect := exact.NewObject().With("verdict", exact.NewString(d.Verdict))
	if d.Rule == "" {
		return expect.With("status", exact.NewString(string(d.Status)))
	}
	expect = expect.With("rule", exact.NewString(d.Rule))
	if d.Error != "" {
		return expect.With("reason", exact.NewString(d.Reason))
	}
	return expect.With("args", d.Args)
}
