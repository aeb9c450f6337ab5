package texts

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const maxListed = 48

// Remedy offers the known name nearest to a misspelt one, or else lists them.
func Remedy(name string, known []string) string {
	length := utf8.RuneCountInString(name)
	best, least := "", 2+length/4
	for _, candidate := range known {
		if length > utf8.RuneCountInString(candidate)+least {
			continue
		}
		if d := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate)); d <= least && d < length {
			best, least = candidate, d-1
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
