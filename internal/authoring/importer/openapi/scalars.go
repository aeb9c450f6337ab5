package openapi

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
)

// People put quotes round a number, or leave them off a version such as 2.0. The keyword or the schema's type says which was meant.

var (
	numberKeywords = strings.Fields(`minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems
		minContains maxContains minProperties maxProperties`)
	infinity     = pattern.New(`(?i)^[-+]?(\.inf|infinity)$`)
	leadingZeros = pattern.New(`^(-?)0+(\d)`)
)

// isOn also takes YAML 1.1's words for true.
func isOn(flag exact.Value) bool {
	return slices.Contains([]string{"true", "yes", "on"}, strings.ToLower(flag.Text))
}

// withMeantKinds gives each of a schema's own scalars the kind that its place calls for.
func withMeantKinds(s exact.Value) exact.Value {
	kind := strings.ToLower(typeOf(s))
	for _, field := range s.Fields {
		switch name, value := field.Name, field.Value; {
		case slices.Contains(numberKeywords, name) && infinity().MatchString(value.Text):
			s = s.Without(name)
		case slices.Contains(numberKeywords, name):
			s = s.With(name, asType("number", value))
		case name == "description", name == "pattern":
			s = s.With(name, asType("string", value))
		case name == "nullable", name == "x-nullable", name == "uniqueItems":
			s = s.With(name, exact.NewBool(isOn(value)))
		case name == "const", name == "default":
			s = s.With(name, asType(kind, value))
		case name == "enum" && value.Kind == exact.Array:
			var choices []exact.Value
			for _, choice := range value.Items {
				choices = append(choices, asType(kind, choice))
			}
			s = s.With(name, exact.NewArray(choices...))
		}
	}
	return s
}

// asType leaves a value that cannot be of the type as it is. 010 is ten, as in YAML 1.2.
func asType(kind string, value exact.Value) exact.Value {
	if kind == "string" && (value.Kind == exact.Number || value.Kind == exact.Bool) {
		return text(value.Text)
	}
	parsed, _ := exact.Parse(leadingZeros().ReplaceAllString(value.Text, "$1$2")) // What is no JSON has no kind.
	if (parsed.Kind == exact.Number && (kind == "number" || kind == "integer")) || (parsed.Kind == exact.Bool && kind == "boolean") {
		return parsed
	}
	return value
}
