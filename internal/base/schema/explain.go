package schema

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const (
	maxProblems      = 8
	maxProblemLength = 1000
)

var english = message.NewPrinter(language.English)

func explainCompile(err error) error {
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		return fmt.Errorf("this is not a JSON Schema: %w", explain(invalid.Err))
	}
	if outside, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		return fmt.Errorf("%s is never fetched; a $ref can only point inside the schema, and $schema only name a standard draft",
			strings.TrimPrefix(outside.URL, "bridle:///"))
	}
	return fmt.Errorf("%s; a $ref can only point inside the schema", strings.ReplaceAll(err.Error(), location, ""))
}

func explain(err error) error {
	failure, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	problems := appendLeaves(nil, failure)
	slices.Sort(problems) // The library's order is random, and a decision must be derived again word for word.
	problems = slices.Compact(problems)
	return errors.New(strings.Join(problems[:min(len(problems), maxProblems)], "; "))
}

func appendLeaves(problems []string, failure *jsonschema.ValidationError) []string {
	for _, cause := range failure.Causes {
		problems = appendLeaves(problems, cause)
	}
	if len(failure.Causes) > 0 {
		return problems
	}
	text := word(failure.ErrorKind)
	if len(failure.InstanceLocation) > 0 {
		text = strings.Join(failure.InstanceLocation, ".") + ": " + text
	}
	if len(text) > maxProblemLength { // It quotes a long value, and says what is wrong at the end.
		text = strings.ToValidUTF8(text[:maxProblemLength/2]+" … "+text[len(text)-maxProblemLength/2:], "")
	}
	return append(problems, text)
}

func word(cause jsonschema.ErrorKind) string {
	switch cause := cause.(type) {
	case *kind.AdditionalProperties:
		slices.Sort(cause.Properties)
	case *kind.FalseSchema:
		return "not allowed"
	case *kind.Minimum:
		return bound("at least", cause.Want, cause.Got)
	case *kind.Maximum:
		return bound("at most", cause.Want, cause.Got)
	case *kind.ExclusiveMinimum:
		return bound("more than", cause.Want, cause.Got)
	case *kind.ExclusiveMaximum:
		return bound("less than", cause.Want, cause.Got)
	case *kind.MultipleOf:
		return bound("a multiple of", cause.Want, cause.Got)
	}
	return cause.LocalizedString(english)
}

// bound keeps every digit, where the library would round both numbers, perhaps to the same one.
func bound(relation string, want, got *big.Rat) string {
	return fmt.Sprintf("must be %s %s, not %s", relation, digits(want), digits(got))
}

func digits(number *big.Rat) string {
	places, _ := number.FloatPrec()
	return number.FloatString(places)
}
