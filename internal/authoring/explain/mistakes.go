package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/expr"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
)

// The keywords of JSON Schema, from draft 4 to 2020-12, by what their values hold.
var (
	holdSchemas = strings.Fields(`items prefixItems additionalItems unevaluatedItems contains additionalProperties
		unevaluatedProperties propertyNames allOf anyOf oneOf not if then else contentSchema`)
	holdNamedSchemas = strings.Fields(`properties patternProperties dependentSchemas dependencies $defs definitions`)
	keywords         = slices.Concat(strings.Fields(`type description required enum const default minimum maximum exclusiveMinimum
		exclusiveMaximum multipleOf minLength maxLength pattern format minItems maxItems uniqueItems minContains maxContains
		minProperties maxProperties dependentRequired title examples deprecated readOnly writeOnly contentEncoding contentMediaType
		$schema $id id $ref $anchor $dynamicRef $dynamicAnchor $recursiveRef $recursiveAnchor $vocabulary $comment`),
		holdSchemas, holdNamedSchemas)
)

// ignoredKeywords finds what a validator passes over in silence, as the standard tells it to. Names that begin with
// x- are somebody's extension.
func ignoredKeywords(path string, schema exact.Value) []string {
	var found []string
	for i, item := range schema.Items {
		found = append(found, ignoredKeywords(fmt.Sprintf("%s[%d]", path, i), item)...)
	}
	for _, field := range schema.Fields {
		switch inner := path + "." + field.Name; {
		case slices.Contains(holdSchemas, field.Name):
			found = append(found, ignoredKeywords(inner, field.Value)...)
		case slices.Contains(holdNamedSchemas, field.Name):
			for _, named := range field.Value.Fields {
				found = append(found, ignoredKeywords(inner+"."+named.Name, named.Value)...)
			}
		case !slices.Contains(keywords, field.Name) && !strings.HasPrefix(field.Name, "x-"):
			found = append(found, fmt.Sprintf("%q in %s is not a JSON Schema keyword, so it checks nothing; %s",
				field.Name, path, keywordRemedy(field)))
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
func undeclaredRequired(t *agent.Tool) []string {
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
