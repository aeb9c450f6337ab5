package policy

import (
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/event"
)

// finding is what a rule that holds has to say.
type finding struct {
	event.Citation
	// shown is the citation less what the model must not learn, or nil if that is all of it.
	shown *event.Citation
	// quotes says that its words hold outside text.
	quotes bool
	// who is whom it asks, if it does.
	who   event.Who
	needs []event.Need
}

// ownFinding is a finding in the gate's own words.
func ownFinding(rule, reason string) finding {
	return finding{Citation: event.Citation{Rule: rule, Reason: reason}, who: event.WhoApprover}
}

// applyRules reads the rules up to the first that allows or denies, noting each that asks on the way.
func (j *judge) applyRules() *refusal {
	for _, rule := range j.tool.Rules {
		f, err := j.consult(rule, j.rules)
		if err != nil {
			return j.failRule(rule, err)
		}
		if f == nil {
			continue
		}
		if err := j.set(rule); err != nil {
			return j.failRule(rule, err)
		}
		switch {
		case rule.Then == agent.Ask:
			j.ask(*f)
		case rule.Then == agent.Allow:
			j.allow(*f)
			j.despiteTaint = rule.DespiteTaint
			return nil
		case j.asks(event.WhoApprover) && j.Approval == nil:
			j.ruling.ThenDenied = &f.Citation // The first rule that holds decides, and that one asked.
			return nil
		default:
			return denyByRule(rule, *f)
		}
	}
	if !j.ruling.Write {
		j.allow(ownFinding(RuleDefault, ""))
	} else if len(j.ruling.Asks) == 0 {
		j.ask(ownFinding(RuleDefault, "No rule allows this write."))
	}
	return nil
}

// consult evaluates a rule, and returns nil if it does not hold.
func (j *judge) consult(rule *agent.Rule, in *frame) (*finding, error) {
	if rule.When != nil {
		holds, err := rule.When.Holds(in.scope)
		if err != nil || !holds {
			return nil, err
		}
	}
	isAsk := rule.Then == agent.Ask
	reason, err := j.fill(rule.Reason, in, isAsk)
	if err != nil {
		return nil, err
	}
	outcome, err := j.fill(rule.Outcome, in, false)
	if err != nil {
		return nil, err
	}
	f := &finding{Citation: event.Citation{Rule: rule.ID, Outcome: outcome.whole, Reason: reason.whole}, quotes: reason.quotes || outcome.quotes}
	if shown := (event.Citation{Rule: rule.ID, Outcome: outcome.shown, Reason: reason.shown}); shown != f.Citation {
		f.shown = &shown
	}
	f.who = event.WhoApprover
	if rule.AsksUser {
		f.who = event.WhoUser
	}
	if rule.People > 0 {
		f.needs = []event.Need{{Rule: rule.ID, Approvers: rule.Approvers, People: rule.People}}
	}
	return f, nil
}

// set changes the final arguments. Later rules still see the proposal, so that their order cannot hide it from them.
func (j *judge) set(rule *agent.Rule) error {
	args, err := assign(j.ruling.Args, rule.Set, j.rules.scope)
	if err != nil {
		return err
	}
	j.ruling.Args = args
	j.noteGiven(rule.Set)
	for _, binding := range rule.Set {
		mayTell := !slices.Contains(j.outsideArgs, binding.Name) && !slices.Contains(j.hiddenArgs, binding.Name)
		j.ruling.Told = withName(j.ruling.Told, binding.Name, mayTell)
		j.reworkedArgs = withName(j.reworkedArgs, binding.Name, j.reworks(binding))
	}
	return nil
}

// noteGiven notes that the policy supplied these final arguments, and what each carries.
func (j *judge) noteGiven(bindings []expr.Binding) {
	for _, binding := range bindings {
		if !slices.Contains(j.ruling.Given, binding.Name) {
			j.ruling.Given = append(j.ruling.Given, binding.Name)
		}
		value := j.ruling.Args.Get(binding.Name)
		j.outsideArgs = withName(j.outsideArgs, binding.Name, j.carriesOutsideText(binding.Value, value, j.rules))
		j.hiddenArgs = withName(j.hiddenArgs, binding.Name, j.carriesHidden(binding.Value, value, j.rules))
		j.ruling.Hidden = withName(j.ruling.Hidden, binding.Name, j.carriesHiddenField(binding.Value, value, j.rules))
		j.traceMadeUp(binding, value)
	}
}

// withName returns a copy of names that ends with name, or lacks it.
func withName(names []string, name string, present bool) []string {
	names = slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })
	if present {
		return append(names, name)
	}
	return names
}

func (j *judge) cite(f finding) {
	j.ruling.Citation, j.ruling.Shown, j.ruling.Quotes = f.Citation, f.shown, f.quotes
}

func (j *judge) ask(f finding) {
	if len(j.ruling.Asks) == 0 {
		j.cite(f)
	}
	if j.State.NoUser {
		f.who = event.WhoApprover
	}
	j.asked = append(slices.Clip(j.asked), f.who)
	j.ruling.Asks = append(j.ruling.Asks, f.Citation)
	j.ruling.Needs = slices.Concat(j.ruling.Needs, f.needs)
}

func (j *judge) asks(who event.Who) bool { return slices.Contains(j.asked, who) }

func (j *judge) allow(f finding) {
	if len(j.ruling.Asks) == 0 {
		j.cite(f)
	}
}

// checkEarlierWrite keeps a write from being made twice, where the backend's facts may not show the first.
func (j *judge) checkEarlierWrite() *refusal {
	if j.State.MayHaveAskedAgain {
		j.ask(ownFinding(RuleRepeat, "This turn failed at first, and the user may since have had the same done in another conversation."))
	}
	switch earlier := j.State.Earlier; {
	case earlier == nil:
	case earlier.Similar:
		j.ask(ownFinding(RuleRepeat, "A similar write ("+earlier.Call+") may have acted, or may still."))
	case earlier.Status == event.InDoubt:
		return deny(RuleInDoubt, BehindDoubt)
	case earlier.Status == event.Executed:
		j.ask(ownFinding(RuleRepeat, "The same write ("+earlier.Call+") was accepted before, and may not have finished."))
	default:
		j.ask(ownFinding(RuleRepeat, "The same write ("+earlier.Call+") reported an error before, and may have acted."))
	}
	return nil
}

// BehindDoubt is the reason given for a write that a doubt blocks.
const BehindDoubt = "It is not yet known whether an earlier action happened, and that must be found out first."

// reworks reports whether a `set` replaces an argument of the model's with something made of the model's arguments.
func (j *judge) reworks(binding expr.Binding) bool {
	chosen := j.rules.args
	for _, bound := range j.tool.Bind {
		chosen = chosen.Without(bound.Name)
	}
	return chosen.Has(binding.Name) && differs(binding.Value, j.ruling.Args.Get(binding.Name), j.scopeWithout(j.rules, chosen.Names(), keepAll))
}
