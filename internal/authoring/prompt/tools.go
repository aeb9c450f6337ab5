package prompt

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/explain"
	"github.com/bridle/bridle/internal/base/expr"
)

// Tool is what a system message may say of a tool.
type Tool struct {
	Name, Description string
	Parameters        []string
	// Rules are sentences.
	Rules []string
}

func (t Tool) summary() string {
	return strings.TrimSuffix(t.Name+"("+strings.Join(t.Parameters, ", ")+"): "+t.Description, ": ")
}

// Tools describes the tools that a model is offered. Users can coax a system message out of a model, so nothing is said
// of a hidden or forbidden tool, or of what a rule reads from one.
func Tools(a *agent.Agent) []Tool {
	offered := a.Offered()
	var hiddenNames []*regexp.Regexp
	for _, t := range a.Tools {
		if !slices.Contains(offered, t) {
			hiddenNames = append(hiddenNames, regexp.MustCompile(`(^|\W)`+regexp.QuoteMeta(t.Name)+`($|\W)`))
		}
	}
	reveals := func(text string) bool {
		return slices.ContainsFunc(hiddenNames, func(name *regexp.Regexp) bool { return name.MatchString(text) })
	}
	var tools []Tool
	for _, t := range offered {
		described := Tool{Name: t.Name, Parameters: t.Parameters.Source.Get("properties").Names(), Rules: slices.DeleteFunc(rulesOf(t), reveals)}
		if !reveals(t.Description) {
			described.Description = strings.Join(strings.Fields(t.Description), " ")
		}
		tools = append(tools, described)
	}
	return tools
}

// rulesOf explains a stand-in that has only the tool's tier and rules. Guards and quotas are backstops, and stay untold.
func rulesOf(t *agent.Tool) []string {
	if t.Tier == agent.Read && len(t.Rules) == 0 {
		return nil
	}
	standIn := &agent.Tool{Name: t.Name, Tier: t.Tier, Parameters: t.Parameters, Trusted: true, Builtin: t.Name}
	var private []string
	for _, fact := range t.Facts {
		if fact.Tool.Hidden {
			private = append(private, fact.Name)
		}
	}
	for _, let := range t.Lets {
		if slices.ContainsFunc(private, let.Value.Uses) {
			private = append(private, let.Name)
		} else {
			standIn.Lets = append(standIn.Lets, let)
		}
	}
	for _, rule := range t.Rules {
		standIn.Rules = append(standIn.Rules, withoutPrivateParts(*rule, private))
	}
	says := explain.Describe(&agent.Agent{Tools: []*agent.Tool{standIn}}, standIn)
	// The first sentence gives the kind, and a write's last its lock.
	if t.Tier == agent.Write {
		return says[1 : len(says)-1]
	}
	return says[1:]
}

// withoutPrivateParts takes out of a rule the parts that use these names.
func withoutPrivateParts(rule agent.Rule, private []string) *agent.Rule {
	if rule.When != nil && slices.ContainsFunc(private, rule.When.Uses) {
		rule.When = &expr.Expr{Source: "a private check holds"}
	}
	if slices.ContainsFunc(private, rule.Reason.Uses) {
		rule.Reason = nil
	}
	rule.Set = slices.DeleteFunc(slices.Clone(rule.Set), func(b expr.Binding) bool { return slices.ContainsFunc(private, b.Value.Uses) })
	return &rule
}
