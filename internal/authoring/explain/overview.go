package explain

import (
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
)

// namedList is a line of the overview, which is left out if it names nothing.
type namedList struct {
	opening string
	names   []string
}

func linesOf(lists ...namedList) []string {
	lines := []string{}
	for _, l := range lists {
		if len(l.names) > 0 {
			lines = append(lines, l.opening+": "+list(l.names)+".")
		}
	}
	return lines
}

func namesWhere(a *agent.Agent, holds func(*agent.Tool) bool) []string {
	var names []string
	for _, t := range a.Offered() {
		if holds(t) {
			names = append(names, t.Name)
		}
	}
	return names
}

// unasked says what a model that obeys an attacker could do with nobody asked.
func unasked(a *agent.Agent) []string {
	var despiteTaint, beforeTaint []string
	for _, t := range a.Offered() {
		if t.Tier != agent.Write {
			continue
		}
		always, untilTainted := allowingRules(t)
		if len(always) > 0 {
			despiteTaint = append(despiteTaint, t.Name+" (by "+list(always)+")")
		}
		if len(untilTainted) > 0 {
			beforeTaint = append(beforeTaint, t.Name+" (by "+list(untilTainted)+")")
		}
	}
	if !canBeTainted(a) {
		return linesOf(namedList{"Write, whatever it has read, since the file trusts every result", slices.Concat(despiteTaint, beforeTaint)},
			namedList{"Send text of its own to the backend of a read", namesWhere(a, canSendText)})
	}
	lines := linesOf(
		namedList{"Write, even after reading outside text (despite_taint)", despiteTaint},
		namedList{"Write, until it has read outside text", beforeTaint},
		namedList{"Send text of its own to the backend of a read, even after reading outside text", namesWhere(a, sendsTextDespiteTaint)},
		namedList{"Send text that holds no address to the one backend that it has heard from", namesWhere(a, func(t *agent.Tool) bool {
			return canSendText(t) && !sendsTextDespiteTaint(t) && t.Outward == agent.OutwardMaybe
		})})
	if len(beforeTaint) == 0 {
		return lines
	}
	return append(lines, linesOf(namedList{"Read, without that counting as outside text", namesWhere(a, func(t *agent.Tool) bool {
		return t.Trusted && len(t.OutsideFields) == 0 && t.Builtin == "" && t.Preview == nil
	})})...)
}

// asked says who is asked about the calls that do not go ahead by themselves.
func asked(a *agent.Agent) []string {
	afterTaint := map[agent.OnTaint]string{
		agent.TaintAsksUser:     "The user or an approver, after outside text",
		agent.TaintAsksApprover: "An approver, after outside text (on_taint: ask)",
		agent.TaintDenies:       "Nobody, since they are denied after outside text (on_taint: deny)",
	}
	mayBeTainted := canBeTainted(a)
	return linesOf(
		namedList{"The user", namesWhere(a, AsksUser)},
		namedList{"An approver", namesWhere(a, asksApprover)},
		namedList{afterTaint[a.OnTaint], namesWhere(a, func(t *agent.Tool) bool { return mayBeTainted && isStoppedByTaint(t) })})
}

// enforced lists a tool's rules, its guards that are not in shadow mode, and its quotas.
func enforced(t *agent.Tool) []*agent.Rule {
	rules := slices.Clone(t.Rules)
	for _, guard := range t.Guards {
		if !guard.Shadow {
			rules = append(rules, guard.Rule)
		}
	}
	for _, quota := range t.Quotas {
		rules = append(rules, quota.Rule)
	}
	return rules
}

// AsksUser reports whether the file has the user confirm any call of the tool.
func AsksUser(t *agent.Tool) bool {
	return slices.ContainsFunc(enforced(t), func(r *agent.Rule) bool { return r.AsksUser })
}

func asksApprover(t *agent.Tool) bool {
	if t.Tier == agent.Write && !slices.ContainsFunc(t.Rules, alwaysHolds) {
		return true
	}
	return slices.ContainsFunc(enforced(t), func(r *agent.Rule) bool { return r.Then == agent.Ask && !r.AsksUser })
}

func alwaysHolds(r *agent.Rule) bool { return r.When == nil || r.When.IsAlways(true) }

func holdsAfterTaint(r *agent.Rule) bool {
	return alwaysHolds(r) || r.When.Source == "run.tainted"
}

// isGuarded reports whether a guard of that kind stands in the way of what the rules allow.
func isGuarded(t *agent.Tool, holds func(*agent.Rule) bool) bool {
	return slices.ContainsFunc(t.Guards, func(g *agent.Guard) bool { return !g.Shadow && holds(g.Rule) })
}

// allowingRules names the rules by which a call can go ahead with nobody asked: after taint too, and only before it.
func allowingRules(t *agent.Tool) (always, untilTainted []string) {
	if isGuarded(t, alwaysHolds) {
		return nil, nil
	}
	isStopped := isGuarded(t, holdsAfterTaint)
	for _, rule := range t.Rules {
		switch {
		case rule.Then != agent.Allow && alwaysHolds(rule):
			return always, untilTainted
		case rule.Then != agent.Allow:
			isStopped = isStopped || holdsAfterTaint(rule)
		case rule.DespiteTaint && !isStopped:
			always = append(always, rule.ID)
		default:
			untilTainted = append(untilTainted, rule.ID)
		}
	}
	return always, untilTainted
}

// isStoppedByTaint reports whether taint can keep a call that the rules allow from going ahead.
func isStoppedByTaint(t *agent.Tool) bool {
	if t.Tier == agent.Write {
		_, untilTainted := allowingRules(t)
		return len(untilTainted) > 0
	}
	isOutward := func(f *agent.Fact) bool { return f.Tool.Outward != agent.OutwardNever && f.IsByArguments() }
	return (t.Outward != agent.OutwardNever && takesArguments(t)) || slices.ContainsFunc(t.Facts, isOutward)
}

func takesArguments(t *agent.Tool) bool {
	return len(t.Parameters.Source.Get("properties").Fields) > 0 || !expr.ListsAllFields(t.Parameters.Source)
}

// canSendText reports whether the tool is a read that takes free text out of this process with nobody asked.
func canSendText(t *agent.Tool) bool {
	if t.Tier != agent.Read || t.Builtin != "" || t.SQL != nil || t.Preview != nil || isGuarded(t, alwaysHolds) {
		return false
	}
	if len(t.Rules) > 0 && t.Rules[0].Then != agent.Allow && alwaysHolds(t.Rules[0]) {
		return false
	}
	return isFree(t.Parameters.Source)
}

func sendsTextDespiteTaint(t *agent.Tool) bool {
	if !canSendText(t) || isGuarded(t, holdsAfterTaint) {
		return false
	}
	always, untilTainted := allowingRules(t)
	isStopped := slices.ContainsFunc(t.Rules, func(r *agent.Rule) bool { return r.Then != agent.Allow && holdsAfterTaint(r) })
	return len(always) > 0 || (t.Outward == agent.OutwardNever && (!isStopped || len(untilTainted) > 0))
}

// isFree reports whether a model can write what it likes in a value of that schema.
func isFree(schema exact.Value) bool {
	switch schema.Get("type").Text {
	case "number", "integer", "boolean", "null":
		return false
	case "array":
		return isFree(schema.Get("items"))
	case "object":
		return !expr.ListsAllFields(schema) || slices.ContainsFunc(schema.Get("properties").Fields, func(f exact.Field) bool { return isFree(f.Value) })
	}
	isDate := slices.Contains([]string{"date", "time", "date-time"}, schema.Get("format").Text)
	return !isDate && !schema.Has("enum") && !schema.Has("const")
}
