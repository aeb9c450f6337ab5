package agent

import (
	"slices"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

// expansion is a tool's policy with each `use` written out.
type expansion struct {
	// parts are the rule sets that the tool uses, and last the tool itself.
	parts []*yamlfile.Node
	rules []*yamlfile.Node
}

// expand writes a tool's `use` entries out. A set counts where it is first used.
func (l *loader) expand(tool *yamlfile.Node) expansion {
	var e expansion
	var seen []*yamlfile.Node
	var walk func(part *yamlfile.Node)
	walk = func(part *yamlfile.Node) {
		for _, rule := range part.Get("rules").Items() {
			use := rule.Get("use")
			if use == nil {
				e.rules = append(e.rules, rule)
				continue
			}
			rule.Allow("use")
			if set := l.ruleSets.Get(use.Text()); set == nil {
				use.Failf("there is no rule set %q; %s", use.Text(), texts.Remedy(use.Text(), l.ruleSets.Value().Names()))
			} else if !slices.Contains(seen, set) {
				seen, l.usedSets = append(seen, set), append(l.usedSets, set)
				walk(set.Allow("facts", "let", "rules"))
			}
		}
		e.parts = append(e.parts, part)
	}
	walk(tool)
	return e
}

func (l *loader) checkRuleSetsUsed() {
	for _, set := range l.ruleSets.Fields() {
		if !slices.Contains(l.usedSets, set) {
			set.Failf("no tool uses the rule set %s; add `- use: %[1]s` to a tool's rules, or remove it", set.Name)
		}
	}
}
