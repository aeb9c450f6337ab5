// Package mutate makes small wrong copies of a policy, to find out whether its tests would notice them.
package mutate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool/builtin"
)

// Mutant is a policy with one change.
type Mutant struct {
	// Rule says where the change is, as in "issue_refund R1".
	Rule   string `json:"rule"`
	Change string `json:"change"`
	// Proof, if set, says why the change cannot alter what reaches the world.
	Proof string `json:"proof,omitempty"`
	text  string
}

// part is an object of the policy that holds a list of rules, or is a guard.
type part struct {
	exact.Value
	name string
	// put returns the whole policy with the part replaced.
	put func(exact.Value) exact.Value
	// tool is nil in a rule set, and for guards and quotas.
	tool *agent.Tool
}

type mutator struct {
	agent   *agent.Agent
	sets    exact.Value
	mutants []Mutant
}

// Of returns the mutants of an agent's rules, rule sets, guards and quotas, and of what it says about outside text.
func Of(a *agent.Agent) ([]Mutant, error) {
	policy, err := exact.Parse(a.Text)
	if err != nil {
		return nil, err
	}
	m := &mutator{agent: a, sets: policy.Get("rule_sets")}
	for _, section := range []string{"rule_sets", "tools"} {
		for _, field := range policy.Get(section).Fields {
			p := part{Value: field.Value, name: field.Name, put: func(v exact.Value) exact.Value {
				return policy.With(section, policy.Get(section).With(field.Name, v))
			}}
			if section == "tools" {
				p.tool = a.Tool(field.Name)
			}
			m.lets(p)
			m.list(p, "rules")
			m.flow(p)
		}
	}
	for _, kind := range []string{"guard", "quota"} {
		m.list(part{Value: policy, name: kind, put: func(v exact.Value) exact.Value { return v }}, kind+"s")
	}
	if weaker, found := weakerOnTaint[a.OnTaint]; found {
		m.add("on_taint", "becomes "+string(weaker), taintProof(a), policy.With("on_taint", exact.NewString(string(weaker))))
	}
	// Two changes can come to the same policy.
	seen := map[string]bool{policy.String(): true}
	return slices.DeleteFunc(m.mutants, func(mutant Mutant) bool {
		repeated := seen[mutant.text]
		seen[mutant.text] = true
		return repeated
	}), nil
}

func (m *mutator) add(rule, change, proof string, policy exact.Value) {
	m.mutants = append(m.mutants, Mutant{rule, change, proof, policy.String()})
}

var weakerOnTaint = map[agent.OnTaint]agent.OnTaint{agent.TaintDenies: agent.TaintAsksApprover, agent.TaintAsksApprover: agent.TaintAsksUser}

// flow shows each hidden field, trusts each untrusted one, and takes `outward: true` away.
func (m *mutator) flow(p part) {
	for _, key := range []string{"hide", "untrusted"} {
		paths := p.Get(key).Leaves()
		for i, path := range paths {
			changed := p.Without(key)
			if len(paths) > 1 {
				changed = p.With(key, exact.NewArray(slices.Concat(paths[:i], paths[i+1:])...))
			}
			m.add(p.name+" "+key, "without "+path.Text, "", p.put(changed))
		}
	}
	if p.Get("outward").IsTrue() {
		m.add(p.name+" outward", "dropped", taintProof(m.agent), p.put(p.Without("outward")))
	}
}

func (m *mutator) lets(p part) {
	for _, let := range p.Get("let").Fields {
		for _, edit := range slices.Concat(movedBounds(let.Value.Plain()), shorterLists(let.Value.Plain())) {
			m.add(p.name+" let "+let.Name, edit.change, "", p.put(p.With("let", p.Get("let").With(let.Name, exact.NewString(edit.source)))))
		}
	}
}

func (m *mutator) list(p part, key string) {
	rules := p.Get(key).Items
	for i, rule := range rules {
		with := func(count int, replacements ...exact.Value) exact.Value {
			return p.put(p.With(key, exact.NewArray(slices.Concat(rules[:i], replacements, rules[i+count:])...)))
		}
		name := p.name + " " + nameOf(rule)
		m.add(name, "dropped", dropProof(p.tool, rule, i == len(rules)-1), with(1))
		// Every guard and quota is consulted, so their order cannot matter.
		if key == "rules" && i+1 < len(rules) {
			m.add(name, "moved below "+nameOf(rules[i+1]), m.swapProof(rule, rules[i+1]), with(2, rules[i+1], rule))
		}
		if rule.Has("use") {
			continue
		}
		m.lets(part{Value: rule, name: name, put: func(v exact.Value) exact.Value { return with(1, v) }})
		for _, edit := range m.edits(rule, key == "rules", p.tool) {
			m.add(name, edit.change, edit.proof, with(1, edit.rule))
		}
	}
}

func nameOf(rule exact.Value) string {
	if rule.Has("use") {
		return "use " + rule.Get("use").Text
	}
	return rule.Get("id").Text
}

// Agent returns the original with the mutant's policy. It fails if that would not load, and so could never ship.
// The zero Mutant changes nothing.
func (m Mutant) Agent(original *agent.Agent) (*agent.Agent, error) {
	a, err := agent.Restore(cmp.Or(m.text, original.Text), builtin.Signatures())
	if err != nil {
		return nil, fmt.Errorf("%s, %s: %w", m.Rule, m.Change, err)
	}
	// A recorded policy has no paths, model or credentials, so all but the policy comes from the original.
	a.Path, a.Model, a.Workspace, a.Databases, a.Credentials = original.Path, original.Model, original.Workspace, original.Databases, original.Credentials
	for _, t := range a.Tools {
		whole := *original.Tool(t.Name)
		whole.Basis, whole.Rules, whole.Guards, whole.Quotas = t.Basis, t.Rules, t.Guards, t.Quotas
		whole.Hide, whole.OutsideFields, whole.Says = t.Hide, t.OutsideFields, t.Says
		if whole.Outward == agent.OutwardAlways {
			whole.Outward = t.Outward
		}
		*t = whole
	}
	return a, nil
}
