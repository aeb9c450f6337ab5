package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/expr"
)

// warning is a sentence about a place in the file. Those that differ only in their place are said once.
type warning struct{ before, place, after string }

// maxPlaces keeps a mistake that an import has repeated in every tool to one short line.
const maxPlaces = 5

func grouped(all []warning) []string {
	var kinds []warning
	places, seen := map[warning][]string{}, map[warning]bool{}
	for _, w := range all {
		kind := warning{before: w.before, after: w.after}
		if places[kind] == nil {
			kinds = append(kinds, kind)
		}
		if !seen[w] {
			seen[w], places[kind] = true, append(places[kind], w.place)
		}
	}
	lines := []string{}
	for _, kind := range kinds {
		named := places[kind]
		if len(named) > maxPlaces+1 {
			named = append(named[:maxPlaces], fmt.Sprintf("%d more", len(named)-maxPlaces))
		}
		lines = append(lines, kind.before+list(named)+kind.after)
	}
	return lines
}

func warnings(a *agent.Agent) []string {
	var ofTools []warning
	for _, t := range a.Offered() {
		ofTools = append(ofTools, guardedOnlyByTyping(t)...)
		if t.Lock != nil && t.Lock.Uses(expr.Now) {
			ofTools = append(ofTools, warning{"The lock of ", t.Name, " depends on `now`, so it may keep no two calls apart. Name the thing that is written."})
		}
	}
	for _, t := range a.Tools {
		if t.Preview == nil || t.Parameters != t.Preview.Parameters {
			ofTools = append(ofTools, slices.Concat(ignoredKeywords(t.Name+".parameters", t.Parameters.Source), undeclaredRequired(t))...)
		}
		ofTools = append(ofTools, slices.Concat(ignoredKeywords(t.Name+".returns", t.Returns), unknownLevels(a.Scorecard, t))...)
	}
	found := append(grouped(ofTools), serverWarnings(a)...)
	if d := a.Documents; d != nil && a.Searcher() == nil {
		found = append(found, "The model cannot search the documents. Add a tool with `builtin: answer_from_documents`.")
	} else if d != nil && d.Embeddings != nil && d.Threshold == 0 {
		found = append(found, "With embeddings and no threshold, every search finds something. Choose documents.threshold with `bridle search`.")
	}
	if len(a.Unguarded) > 0 {
		found = append(found, "In the guards file, "+list(a.Unguarded)+", which this agent does not have.")
	}
	if len(a.Credentials) > 0 {
		found = append(found, "The file holds a credential. Write ${NAME} in its place, and set that variable.")
	}
	return found
}

// guardedOnlyByTyping finds a write that goes ahead after taint for no other reason than that the user typed an argument.
func guardedOnlyByTyping(t *agent.Tool) []warning {
	if t.Tier != agent.Write {
		return nil
	}
	var found []warning
	always, _ := allowingRules(t)
	for i, rule := range t.Rules {
		conditions := t.Rules[i : i+1]
		if rule.When == nil { // It takes whatever the rules above let by.
			conditions = slices.DeleteFunc(slices.Clone(t.Rules[:i]), func(r *agent.Rule) bool { return r.Then == agent.Allow })
		}
		if slices.Contains(always, rule.ID) && testsOnlyTyping(t, conditions) {
			found = append(found, warning{"A value that the user typed is all that guards despite_taint in ", t.Name + " (" + rule.ID + ")",
				". A user who names a colleague has not asked for their removal, and outside text can choose the action and its other arguments. " +
					"Write `then: ask_user`, or test a fact as well."})
		}
	}
	return found
}

func testsOnlyTyping(t *agent.Tool, rules []*agent.Rule) bool {
	var read []*expr.Expr
	for _, rule := range rules {
		if rule.When != nil {
			read = append(read, rule.When)
		}
	}
	uses := func(name string) bool {
		return slices.ContainsFunc(read, func(x *expr.Expr) bool { return x.Uses(name) })
	}
	for _, let := range slices.Backward(t.Lets) { // Each comes after those that it uses.
		if uses(let.Name) {
			read = append(read, let.Value)
		}
	}
	isTyping := func(c expr.Comparison) bool { return strings.HasPrefix(c.Path, "origins.") && c.Text == agent.FromUser }
	testsTyping := slices.ContainsFunc(read, func(x *expr.Expr) bool { return slices.ContainsFunc(x.Comparisons, isTyping) })
	return testsTyping && !slices.ContainsFunc(t.Facts, func(f *agent.Fact) bool { return uses(f.Name) })
}
