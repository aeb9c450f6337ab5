package sqltext

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
)

var (
	listFunction = pattern.New(`^(JSON.*|TO_JSONB?|ARRAY_.*|ANY|ALL|SOME|UNNEST|CARDINALITY|CAST)$`)
	// These match the three tokens before a parameter, and the two after it.
	listOperatorBefore = pattern.New(`(@ >|<@|& &|\? \||\? &|# >|# > >)$`)
	listOperatorAfter  = pattern.New(`^(::|\[|@ >|<@|& &|- >|IS NULL|IS NOT$)`)
	assignmentBefore   = pattern.New(`^(SET|,) .* =$`)
	comparisons        = strings.Fields("= < > ! ~ LIKE ILIKE GLOB REGEXP MATCH BETWEEN IS NOT IN")

	storingClauses = strings.Fields("VALUES SELECT CALL RETURNING THEN ELSE")
	testingClauses = strings.Fields("WHERE ON HAVING WHEN CASE")
)

// takesList reports whether the parameter at that index stands where a whole list is meant: it is cast, given to something
// that reads lists, or stored. Anywhere else it would be compared as JSON text, which differs from every row.
func takesList(tokens []token, i int) bool {
	before := at(tokens, i-3).keyword() + " " + at(tokens, i-2).keyword() + " " + at(tokens, i-1).keyword()
	after := at(tokens, i+1).keyword() + " " + at(tokens, i+2).keyword()
	if listOperatorBefore().MatchString(before) || listOperatorAfter().MatchString(after) {
		return true
	}
	isComparedLeft := slices.Contains(comparisons, at(tokens, i-1).keyword()) && !assignmentBefore().MatchString(before)
	if isComparedLeft || slices.Contains(comparisons, at(tokens, i+1).keyword()) {
		return false
	}
	return isReadOrStored(tokens, i)
}

// isReadOrStored looks outward from an index for a function that reads lists, or else for the clause.
func isReadOrStored(tokens []token, from int) bool {
	depth, isStored := 0, false
	for i := from - 1; i >= 0; i-- {
		switch word := tokens[i].keyword(); {
		case word == ")":
			depth++
		case word == "(" && depth > 0:
			depth--
		case depth > 0:
		case word == "(" && listFunction().MatchString(at(tokens, i-1).keyword()):
			return true
		case word == "SET":
			return true
		case slices.Contains(storingClauses, word):
			isStored = true // unless this is a subquery in a condition
		case slices.Contains(testingClauses, word):
			return isStored && (word == "WHEN" || word == "CASE")
		}
	}
	return isStored
}
