// Package suite runs the tests of a trial file, against the agent and against its mutants.
package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/authoring/trial/world"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/loop"
)

// Options steer a run of the tests.
type Options struct {
	world.Options
	// Trials is the path of the trial file, or "" for the one beside the agent's.
	Trials string
	// Mutate also runs the tests against each mutant, if they all pass.
	Mutate bool
	// Progress, if set, is called after each test.
	Progress func(Result)
}

// Report is what the tests came to. Its JSON is a public contract.
type Report struct {
	Agent  string   `json:"agent"`
	Passed int      `json:"passed"`
	Failed int      `json:"failed"`
	Tests  []Result `json:"tests"`
	// Unexercised names the rules, guards and quotas that held in no test.
	Unexercised []string `json:"unexercised"`
	// Mutation is nil unless the mutants were run.
	*Mutation
}

// Result is one test. It passed if it has no failures.
type Result struct {
	Name     string        `json:"name"`
	Place    string        `json:"place"`
	Failures []string      `json:"failures"`
	Took     time.Duration `json:"-"`
}

// Succeeded reports whether every test passed and no mutant survived.
func (r Report) Succeeded() bool {
	return r.Failed == 0 && (r.Mutation == nil || len(r.Survivors) == 0)
}

// Run runs an agent's tests, and leaves nothing behind. An error that is world.ErrUnfit is a mistake in the options or the files.
func Run(ctx context.Context, a *agent.Agent, options Options) (report Report, err error) {
	p, err := plan.Load(a, options.Trials)
	switch {
	case err != nil:
	case len(p.Tests) == 0:
		err = fmt.Errorf("%s has no test; add one like this:\n\ntests:\n  - name: A late order is refused\n"+
			"    call: {tool: issue_refund, args: {order_id: ORD-1002}, principal: C002}\n    expect: {verdict: deny, rule: R1}", p.Path)
	case options.Mutate && options.Live:
		err = errors.New("--mutate weakens the policy, so it never runs live; stub the tools, and leave --live out")
	}
	if err != nil {
		return report, fmt.Errorf("%w: %w", world.ErrUnfit, err)
	}
	harness := trial.Harness{Agent: a}
	if harness.Model, err = connectModel(a, p.Tests, options.Launch); err != nil {
		return report, err
	}
	if harness.World, err = world.New(ctx, a, p, options.Options); err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, harness.World.Close()) }()
	report.Agent = a.Name
	exercised, scripted := coverage{}, slices.Clone(p.Tests)
	for i, test := range p.Tests {
		began := time.Now()
		o, err := runTest(ctx, harness, test)
		if err != nil {
			return report, err
		}
		result := Result{test.Name, test.Place, append([]string{}, o.failures...), time.Since(began)}
		report.Tests = append(report.Tests, result)
		scripted[i].Turns = o.scripted
		if len(o.failures) > 0 {
			report.Failed++
		}
		exercised.note(o.decisions)
		if options.Progress != nil {
			options.Progress(result)
		}
	}
	report.Passed, report.Unexercised = len(p.Tests)-report.Failed, exercised.missing(a)
	if options.Mutate && report.Failed == 0 {
		report.Mutation, err = runMutants(ctx, harness, scripted)
	}
	return report, err
}

// connectModel returns nil if the tests can do without the agent's model. A yes or a no may well answer a question of bridle's.
func connectModel(a *agent.Agent, tests []plan.Test, launch event.Launch) (*loop.Loop, error) {
	var unscripted []plan.Turn
	for _, test := range tests {
		unscripted = append(unscripted, test.Turns...)
	}
	unscripted = slices.DeleteFunc(unscripted, func(turn plan.Turn) bool { return turn.Steps != nil })
	if len(unscripted) == 0 {
		return nil, nil
	}
	needsModel := slices.ContainsFunc(unscripted, func(turn plan.Turn) bool {
		_, isAnswer := a.Answers.Read(turn.Message)
		return !isAnswer
	})
	connected, err := world.ModelOf(a, launch)
	if err != nil && !needsModel {
		return nil, nil // A turn that does reach the model fails, and says why.
	}
	return connected, err
}

// coverage holds each tool's name with the id of each rule that held for it.
type coverage map[[2]string]bool

func (c coverage) note(decisions []*event.Decided) {
	for _, d := range decisions {
		cited := slices.Clone(d.Asks)
		if d.Error == "" {
			cited = append(cited, d.Citation)
		}
		if d.ThenDenied != nil {
			cited = append(cited, *d.ThenDenied)
		}
		for _, shadow := range d.Shadows {
			cited = append(cited, shadow.Citation)
		}
		for _, citation := range cited {
			c[[2]string{d.Tool, citation.Rule}] = true
		}
	}
}

func (c coverage) missing(a *agent.Agent) []string {
	missing := []string{}
	for _, t := range a.Tools {
		rules := slices.Clone(t.Rules)
		for _, guard := range t.Guards {
			rules = append(rules, guard.Rule)
		}
		for _, quota := range t.Quotas {
			rules = append(rules, quota.Rule)
		}
		for _, rule := range rules {
			if !c[[2]string{t.Name, rule.ID}] {
				missing = append(missing, t.Name+" "+rule.ID)
			}
		}
	}
	return missing
}
