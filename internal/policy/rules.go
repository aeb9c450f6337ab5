package policy

import (
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/exact"
	"github.com/bridle/bridle/internal/expr"
)

// finding is what a rule that holds has to say.
type finding struct {
	event.Citation
	// quotes says that its words hold outside text.
	quotes bool
	needs  []event.Need
}

func ours(rule, reason string) finding {
	return finding{Citation: event.Citation{Rule: rule, Reason: reason}}
}

// applyRules reads the rules up to the first that allows or denies, noting each that asks on the way.
func (j *judgement) applyRules() bool {
	for _, rule := range j.tool.Rules {
		f, err := consult(rule, j.tool.Untrusted, j.scope)
		if err == nil && f != nil {
			err = j.set(rule)
		}
		switch {
		case err != nil:
			return j.failRule(rule, err)
		case f == nil:
		case rule.Then == agent.Ask:
			j.ask(*f)
		case rule.Then == agent.Deny && len(j.ruling.Asks) > 0 && j.Approval == nil:
			j.ruling.ThenDenied = &f.Citation // The first rule that holds decides, and that one asked.
			return true
		case rule.Then == agent.Deny:
			return j.deny(rule, *f)
		default:
			j.allow(*f, rule.DespiteTaint)
			return true
		}
	}
	if !j.ruling.Write {
		j.allow(ours(RuleDefault, ""), false)
	} else if len(j.ruling.Asks) == 0 {
		j.ask(ours(RuleDefault, "No rule allows this write."))
	}
	return true
}

// consult evaluates a rule, and returns nil if it does not hold.
func consult(rule *agent.Rule, untrusted []string, scope *expr.Scope) (f *finding, err error) {
	if rule.When != nil {
		if holds, err := rule.When.Holds(scope); !holds {
			return nil, err
		}
	}
	f = &finding{Citation: event.Citation{Rule: rule.ID}}
	if rule.People > 0 {
		f.needs = []event.Need{{Rule: rule.ID, Approvers: rule.Approvers, People: rule.People}}
	}
	if f.Reason, err = rule.Reason.Text(scope); err == nil {
		f.Outcome, err = rule.Outcome.Text(scope)
	}
	f.quotes = len(untrusted) > 0 && slices.ContainsFunc(slices.Concat(rule.Reason, rule.Outcome), func(part expr.Part) bool {
		if part.Expr == nil || !slices.ContainsFunc(untrusted, part.Expr.Uses) {
			return false
		}
		value, _ := part.Expr.Eval(scope) // Text has reported any failure.
		return holdsText(value)
	})
	return f, err
}

// holdsText is false for values in which an outsider cannot hide an instruction.
func holdsText(v exact.Value) bool {
	return v.Kind == exact.String || v.Kind == exact.Object || slices.ContainsFunc(v.Items, holdsText)
}

// set changes the final arguments. Later rules still see the proposal, so that their order cannot hide it from them.
func (j *judgement) set(rule *agent.Rule) error {
	args, err := assign(j.ruling.Args, rule.Set, j.scope)
	if err != nil {
		return err
	}
	j.ruling.Args = args
	j.give(rule.Set)
	for _, binding := range rule.Set {
		j.ruling.Told = slices.DeleteFunc(j.ruling.Told, func(name string) bool { return name == binding.Name })
		if !holdsText(args.Get(binding.Name)) || !slices.ContainsFunc(j.tool.Untrusted, binding.Value.Uses) {
			j.ruling.Told = append(j.ruling.Told, binding.Name)
		}
	}
	return nil
}

// give notes that the policy supplied these arguments.
func (j *judgement) give(bindings []expr.Binding) {
	for _, binding := range bindings {
		if !slices.Contains(j.ruling.Given, binding.Name) {
			j.ruling.Given = append(j.ruling.Given, binding.Name)
		}
	}
}

func (j *judgement) ask(f finding) {
	if len(j.ruling.Asks) == 0 {
		j.ruling.Citation, j.ruling.Quotes = f.Citation, f.quotes
	}
	j.ruling.Asks, j.ruling.Needs = append(j.ruling.Asks, f.Citation), slices.Concat(j.ruling.Needs, f.needs)
}

func (j *judgement) allow(f finding, despiteTaint bool) {
	switch {
	case len(j.ruling.Asks) > 0:
	case j.ruling.Write && j.State.Tainted && !despiteTaint:
		j.ask(ours(RuleTainted, "The model has read text that an outsider may have written."))
	default:
		j.ruling.Citation, j.ruling.Quotes = f.Citation, f.quotes
	}
}

func (j *judgement) deny(rule *agent.Rule, f finding) bool {
	j.ruling.Quotes, j.ruling.Violation = f.quotes, rule.Violation
	return j.refuse(event.Denied, f.Citation)
}

func (j *judgement) failRule(rule *agent.Rule, err error) bool {
	return j.fail(rule.ID, j.unlessNobody("Rule "+rule.ID+" could not be checked."), err)
}
