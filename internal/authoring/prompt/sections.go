package prompt

import (
	"slices"
	"strings"
	"unicode"

	"github.com/bridle/bridle/internal/base/pattern"
)

var (
	sections = []string{"Goal", "Duties", "Tone", "Rules of interaction"}
	// heading takes the ways in which models write one: "## Goal", "**1. Goal**", "Goal: and its text".
	heading = pattern.New(`(?i)^[#*_\d.)\s]*(` + strings.Join(sections, "|") + `)[#*_\s]*(?:$|[:：](.*))`)
	fenced  = pattern.New("(?s)^```\\w*\n(.*)\n```$")
)

func headings() string { return "## " + strings.Join(sections, ", ## ") }

// unfenced takes off a code fence that goes round the whole text.
func unfenced(text string) string {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
	if match := fenced().FindStringSubmatch(text); match != nil {
		return strings.TrimSpace(match[1])
	}
	return text
}

// missingSections lists the sections that have no heading, or no word under it.
func missingSections(text string) []string {
	missing, current := slices.Clone(sections), ""
	for line := range strings.SplitSeq(text, "\n") {
		if match := heading().FindStringSubmatch(line); match != nil {
			current, line = match[1], match[2]
		}
		if !strings.HasPrefix(line, "#") && strings.ContainsFunc(line, unicode.IsLetter) {
			missing = slices.DeleteFunc(missing, func(name string) bool { return strings.EqualFold(name, current) })
		}
	}
	return missing
}
