package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/expr"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/schema"
	"github.com/bridle/bridle/internal/base/texts"
)

// keywords are those of JSON Schema, from draft 4 to 2020-12, and OpenAPI's that bridle reads or that plainly check nothing.
var keywords = slices.Concat(strings.Fields(`type description required enum const default minimum maximum exclusiveMinimum
	exclusiveMaximum multipleOf minLength maxLength pattern format minItems maxItems uniqueItems minContains maxContains
	minProperties maxProperties dependentRequired title examples deprecated readOnly writeOnly contentEncoding contentMediaType
	$schema $id id $ref $anchor $dynamicRef $dynamicAnchor $recursiveRef $recursiveAnchor $vocabulary $comment
	nullable example discriminator`), schema.HoldSchemas, schema.HoldNamedSchemas)

// ignoredKeywords finds what a validator passes over in silence, as the standard tells it to. Names that begin with
// x- are somebody's extension.
func ignoredKeywords(path string, s exact.Value) []warning {
	var found []warning
	for i, item := range s.Items {
		found = append(found, ignoredKeywords(fmt.Sprintf("%s[%d]", path, i), item)...)
	}
	for _, field := range s.Fields {
		switch inner := path + "." + field.Name; {
		case slices.Contains(schema.HoldSchemas, field.Name):
			found = append(found, ignoredKeywords(inner, field.Value)...)
		case slices.Contains(schema.HoldNamedSchemas, field.Name):
			for _, named := range field.Value.Fields {
				found = append(found, ignoredKeywords(inner+"."+named.Name, named.Value)...)
			}
		case !slices.Contains(keywords, field.Name) && !strings.HasPrefix(field.Name, "x-"):
			found = append(found, warning{fmt.Sprintf("%q in ", field.Name), path, " is not a JSON Schema keyword, so it checks nothing; " + keywordRemedy(field)})
		}
	}
	return found
}

func keywordRemedy(field exact.Field) string {
	switch remedy := texts.Remedy(field.Name, keywords); {
	case field.Value.Has("type"):
		return "if it is a field, move it under `properties`."
	case field.Value.Kind == exact.Null:
		return "inside { }, put quotes round text that has a comma."
	case field.Name == "min", field.Name == "max":
		return fmt.Sprintf("write %simum, %[1]sLength or %[1]sItems.", field.Name)
	case strings.HasSuffix(remedy, "?"):
		return remedy
	}
	return "remove it, or begin its name with x-."
}

// undeclaredRequired finds a required argument that the schema would refuse.
func undeclaredRequired(t *agent.Tool) []warning {
	var found []warning
	properties := t.Parameters.Source.Get("properties")
	for _, required := range t.Parameters.Source.Get("required").Items {
		if !properties.Has(required.Text) && expr.ListsAllFields(t.Parameters.Source) {
			found = append(found, warning{fmt.Sprintf("%q is required by ", required.Text), t.Name,
				" but is not among the properties, so no call can fit; " + texts.Remedy(required.Text, properties.Names())})
		}
	}
	return found
}

// unknownLevels finds a rule or guard that waits for a level which no score has.
func unknownLevels(card *agent.Scorecard, t *agent.Tool) []warning {
	if card == nil {
		return nil
	}
	var levels []string
	for _, level := range card.Levels {
		levels = append(levels, level.Name)
	}
	rules := slices.Clone(t.Rules)
	for _, guard := range t.Guards {
		rules = append(rules, guard.Rule)
	}
	var found []warning
	for _, rule := range rules {
		if rule.When == nil {
			continue
		}
		for _, c := range rule.When.Comparisons {
			if c.Path == "scorecard.level" && !slices.Contains(levels, c.Text) {
				found = append(found, warning{rule.ID + " of ", t.Name,
					fmt.Sprintf(" looks for the level %q, which the scorecard does not have; %s", c.Text, texts.Remedy(c.Text, levels))})
			}
		}
	}
	return found
}
