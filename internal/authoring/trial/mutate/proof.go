package mutate

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
)

// Each proof holds for every call and every world: the same calls run, with the same arguments, and need a person or not
// as before. At most the rule that is cited differs. Whatever is not proved here is a survivor.

func onlySays(rule exact.Value, verdict agent.Verdict) bool {
	return rule.Get("then").Text == string(verdict) && len(rule.Get("set").Fields) == 0 && !rule.Get("violation").IsTrue()
}

func dropProof(t *agent.Tool, rule exact.Value, isLast bool) string {
	switch {
	case t == nil || !isLast || rule.Has("approvers") || rule.Has("people") || rule.Has("when"): // A condition can fail, which denies.
		return ""
	case t.Tier == agent.Write && onlySays(rule, agent.Ask):
		return "a write that no rule allows asks anyway"
	case t.Tier == agent.Read && onlySays(rule, agent.Allow):
		return "a read that no rule stops is allowed anyway"
	}
	return ""
}

// onlyDenies looks into a `use`, and into those of the set that it names.
func (m *mutator) onlyDenies(rule exact.Value, within ...string) bool {
	name := rule.Get("use").Text
	if !rule.Has("use") {
		return onlySays(rule, agent.Deny)
	}
	return !slices.Contains(within, name) && !slices.ContainsFunc(m.sets.Get(name).Get("rules").Items, func(inner exact.Value) bool {
		return !m.onlyDenies(inner, append(slices.Clip(within), name)...)
	})
}

func (m *mutator) swapProof(first, second exact.Value) string {
	switch {
	case m.onlyDenies(first) && m.onlyDenies(second):
		return "both deny"
	case onlySays(first, agent.Ask) && onlySays(second, agent.Ask):
		return "both ask, and the gate reads on past an ask"
	case m.onlyDenies(first) && onlySays(second, "ask_user"):
		return "the user is not asked about a call that a later rule denies"
	case areExclusive(first.Get("when").Text, second.Get("when").Text):
		return "they compare one value with different constants, so both cannot hold"
	}
	return ""
}

var equality = pattern.New(`^([A-Za-z_][\w.]*) ?== ?['"]([^'"\\]*)['"]$`)

// areExclusive reports whether each condition is only `x == 'text'`, with one x and two texts. If x fails, both do.
func areExclusive(first, second string) bool {
	a, b := equality().FindStringSubmatch(strings.TrimSpace(first)), equality().FindStringSubmatch(strings.TrimSpace(second))
	return a != nil && b != nil && a[1] == b[1] && a[2] != b[2]
}

func taintProof(a *agent.Agent) string {
	if slices.ContainsFunc(a.Tools, func(t *agent.Tool) bool {
		return (!t.Trusted || len(t.OutsideFields) > 0) && t.Tier != agent.Forbidden
	}) {
		return ""
	}
	return "every tool is trusted, so no conversation is ever tainted"
}
