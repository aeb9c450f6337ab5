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
	private := explain.NamesFrom(t, func(source *agent.Tool) bool { return source.Hidden || len(source.Hide) > 0 })
	standIn := &agent.Tool{Tier: t.Tier}
	standIn.Lets = slices.DeleteFunc(slices.Clone(t.Lets), func(let agent.Let) bool { return slices.Contains(private, let.Name) })
	for _, rule := range t.Rules {
		standIn.Rules = append(standIn.Rules, withoutPrivateParts(*rule, private))
	}
	var says []string
	if t.Tier == agent.Write || len(t.Rules) > 0 {
		says = explain.Rules(standIn)
	}
	if explain.AsksUser(t) {
		says = append(says, "Code shows the user the call and gets their yes, so do not ask for one yourself.")
	}
	return says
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
