package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
)

// taintingTools lists the tools after which the model may have read an outsider's text.
func taintingTools(a *agent.Agent) []string {
	var names []string
	for _, t := range a.Offered() {
		if !t.Trusted || quotesOutsiders(t) || (t.Preview != nil && quotesOutsiders(t.Preview)) {
			names = append(names, t.Name)
		}
	}
	return names
}

func quotesOutsiders(t *agent.Tool) bool {
	return slices.ContainsFunc(t.Rules, func(rule *agent.Rule) bool { return slices.ContainsFunc(t.Untrusted, rule.Reason.Uses) })
}

// taint says which tools make a write ask.
func taint(a *agent.Agent, t *agent.Tool) []string {
	var askWhenTainted, allowWhenTainted []string
	for _, rule := range t.Rules {
		if rule.Then == agent.Allow && rule.DespiteTaint {
			allowWhenTainted = append(allowWhenTainted, rule.ID)
		} else if rule.Then == agent.Allow {
			askWhenTainted = append(askWhenTainted, rule.ID)
		}
	}
	sources := strings.Join(taintingTools(a), " or ")
	var says []string
	if sources != "" && len(askWhenTainted) > 0 {
		says = append(says, fmt.Sprintf("Once the model has heard from %s, it asks a person where %s would allow.", sources, list(askWhenTainted)))
	}
	if sources != "" && len(allowWhenTainted) > 0 {
		says = append(says, fmt.Sprintf("Even after %s, it is allowed by %s (despite_taint).", sources, list(allowWhenTainted)))
	}
	return says
}

func warnings(a *agent.Agent) []string {
	found := []string{}
	for _, t := range a.Tools {
		if t.Preview == nil || t.Parameters != t.Preview.Parameters {
			found = slices.Concat(found, ignoredKeywords(t.Name+".parameters", t.Parameters.Source), undeclaredRequired(t))
		}
		found = slices.Concat(found, ignoredKeywords(t.Name+".returns", t.Returns), unknownLevels(a.Scorecard, t))
	}
	for _, t := range a.Offered() {
		if t.Lock != nil && t.Lock.Uses(expr.Now) {
			found = append(found, t.Name+" has a lock that depends on `now`, so it may keep no two calls apart. Name the thing that is written.")
		}
		if free := freeText(t); t.Tier == agent.Read && (t.HTTP != nil || t.Command != nil || (t.MCP != nil && t.MCP.Server.Command == nil)) && len(free) > 0 {
			found = append(found, fmt.Sprintf("%s is a read that can send free text outward in %s, so a misled model could leak "+
				"what it has seen. Narrow it with `pattern` or `enum`, or add a rule that asks when run.tainted.", t.Name, list(free)))
		}
	}
	found = append(found, serverWarnings(a)...)
	if d := a.Documents; d != nil && a.Searcher() == nil {
		found = append(found, "The model cannot search the documents. Add a tool with `builtin: answer_from_documents`.")
	} else if d != nil && d.Embeddings != nil && d.Threshold == 0 {
		found = append(found, "With embeddings and no threshold, every search finds something. Choose documents.threshold with `bridle search`.")
	}
	for _, unguarded := range a.Unguarded {
		found = append(found, "In the guards file, "+unguarded+", which this agent does not have.")
	}
	if len(a.Credentials) > 0 {
		found = append(found, "The file holds a credential. Write ${NAME} in its place, and set that variable.")
	}
	return found
}

// freeText lists the parameters in which a model can write what it likes.
func freeText(t *agent.Tool) []string {
	if slices.ContainsFunc(t.Rules, func(r *agent.Rule) bool { return r.Uses("run.tainted") }) {
		return nil
	}
	var names []string
	for _, property := range t.Parameters.Source.Get("properties").Fields {
		if isFree(property.Value) {
			names = append(names, property.Name)
		}
	}
	return names
}

func isFree(schema exact.Value) bool {
	switch schema.Get("type").Text {
	case "number", "integer", "boolean", "null":
		return false
	case "array":
		return isFree(schema.Get("items"))
	}
	return !slices.ContainsFunc([]string{"enum", "const", "pattern", "format"}, schema.Has)
}
