package explain

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/texts"
)

// unmeetable finds a required argument that the schema would refuse.
func unmeetable(t *agent.Tool) []string {
	var found []string
	properties := t.Parameters.Source.Get("properties")
	for _, required := range t.Parameters.Source.Get("required").Items {
		if !properties.Has(required.Text) && expr.ListsAllFields(t.Parameters.Source) {
			found = append(found, fmt.Sprintf("%s requires %q, which is not among its properties, so no call can fit; %s",
				t.Name, required.Text, texts.Remedy(required.Text, properties.Names())))
		}
	}
	return found
}

var comparedLevel = regexp.MustCompile(`\bscorecard\.level\s*[!=]=\s*['"]([^'"]*)['"]`)

// unknownLevels finds a rule or guard that waits for a level which no score has.
func unknownLevels(card *agent.Scorecard, t *agent.Tool) []string {
	if card == nil {
		return nil
	}
	var levels, found []string
	for _, level := range card.Levels {
		levels = append(levels, level.Name)
	}
	rules := slices.Clone(t.Rules)
	for _, guard := range t.Guards {
		rules = append(rules, guard.Rule)
	}
	for _, rule := range rules {
		for _, match := range comparedLevel.FindAllStringSubmatch(clause("", rule.When), -1) {
			if !slices.Contains(levels, match[1]) {
				found = append(found, fmt.Sprintf("%s of %s looks for the level %q, which the scorecard does not have; %s",
					rule.ID, t.Name, match[1], texts.Remedy(match[1], levels)))
			}
		}
	}
	return found
}
