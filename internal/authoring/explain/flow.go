package explain

import (
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/expr"
)

// taintingTools lists the tools after which the model may have read an outsider's text.
func taintingTools(a *agent.Agent) []string {
	return namesWhere(a, func(t *agent.Tool) bool {
		return !t.Trusted || len(t.OutsideFields) > 0 || quotesOutsiders(t) || (t.Preview != nil && quotesOutsiders(t.Preview))
	})
}

func quotesOutsiders(t *agent.Tool) bool {
	outside := NamesFrom(t, func(source *agent.Tool) bool { return !source.Trusted || len(source.OutsideFields) > 0 })
	quotes := func(rule *agent.Rule) bool {
		isSet := slices.ContainsFunc(rule.Set, func(b expr.Binding) bool { return slices.ContainsFunc(outside, b.Value.Uses) })
		return isSet || slices.ContainsFunc(outside, rule.Reason.Uses) || slices.ContainsFunc(outside, rule.Outcome.Uses)
	}
	return slices.ContainsFunc(enforced(t), quotes) || slices.ContainsFunc(outside, t.Says.Uses)
}

// NamesFrom lists the facts of a tool that come from such a source, and the `let` values that rest on them.
func NamesFrom(t *agent.Tool, isSource func(*agent.Tool) bool) []string {
	var names []string
	for _, fact := range t.Facts {
		if isSource(fact.Tool) {
			names = append(names, fact.Name)
		}
	}
	for _, let := range t.Lets {
		if slices.ContainsFunc(names, let.Value.Uses) {
			names = append(names, let.Name)
		}
	}
	return names
}

var taintVerbs = map[agent.OnTaint]string{
	agent.TaintAsksUser:     "asks the user or an approver",
	agent.TaintAsksApprover: "asks an approver",
	agent.TaintDenies:       "is denied",
}

// afterTaint says what becomes of a call once the model has read outside text.
func afterTaint(a *agent.Agent, t *agent.Tool) []string {
	var says []string
	always, untilTainted := allowingRules(t)
	switch opening := "After outside text it " + taintVerbs[a.OnTaint]; {
	case t.Tier == agent.Write && len(untilTainted) > 0:
		says = append(says, fmt.Sprintf("%s where %s would allow.", opening, list(untilTainted)))
	case t.Tier == agent.Write || !takesArguments(t):
	case t.Outward == agent.OutwardAlways:
		says = append(says, opening+" if it would send a value that the user did not type (outward).")
	case t.Outward == agent.OutwardMaybe:
		says = append(says, opening+" if a value that the user did not type could hold an address, or the model has heard from another backend.")
	case canSendText(t):
		says = append(says, "Its arguments are taken to reach no outsider, so outside text does not make it ask.")
	}
	if len(always) > 0 {
		says = append(says, fmt.Sprintf("Even after outside text, it is allowed by %s (despite_taint).", list(always)))
	}
	return says
}

// results says what the model is shown of a tool's results, and whether they taint.
func results(t *agent.Tool) []string {
	var says []string
	if len(t.Hide) > 0 {
		says = append(says, "No model or customer sees "+list(t.Hide)+" in its results. Rules and approvers do.")
	}
	switch {
	case len(t.OutsideFields) > 0:
		says = append(says, "An outsider can write "+list(t.OutsideFields)+", so text there counts as outside text. The rest is trusted.")
	case !t.Trusted:
		says = append(says, "Its results count as outside text.")
	}
	return says
}

func canBeTainted(a *agent.Agent) bool { return a.AssumeTainted || len(taintingTools(a)) > 0 }
