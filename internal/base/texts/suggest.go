package texts

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const maxListed = 48

// Remedy offers the known name nearest to a misspelt one, or else lists them.
func Remedy(name string, known []string) string {
	best, least := "", math.MaxInt
	for _, candidate := range known {
		if d, isNear := distance(strings.ToLower(name), strings.ToLower(candidate)); isNear && d < least {
			best, least = candidate, d
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf("did you mean %q?", best)
	case len(known) == 0:
		return "there are none to choose from"
	case len(known) > maxListed:
		return "choose from " + strings.Join(known[:maxListed], ", ") + ", …"
	}
	return "choose from " + strings.Join(known, ", ")
}

// distance counts edits. A name is near if at most a third of it is mistyped, two of its letters are swapped, or it lacks only an ending.
func distance(name, candidate string) (edits int, isNear bool) {
	length := utf8.RuneCountInString(name)
	if length > 2*len(candidate) {
		return 0, false
	}
	edits = levenshtein.ComputeDistance(name, candidate)
	isSwap := edits == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(name))), slices.Sorted(slices.Values([]rune(candidate))))
	lacksEnding := edits <= 3 && strings.HasPrefix(candidate, name)
	return edits, edits < length && (edits <= max(1, length/3) || isSwap || lacksEnding)
}
