package format

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// maxTitleLines bounds the lines over which a title may be wrapped.
const maxTitleLines = 4

// writePage begins each section at the lines that have its title, or as early as it can if none have.
func writePage(ctx context.Context, text string, headings []heading, o *outline) {
	lines := slices.Collect(strings.Lines(text))
	squeezed := make([]string, len(lines))
	for i, line := range lines {
		squeezed[i] = squeeze(line)
	}
	for _, h := range headings {
		if ctx.Err() != nil {
			return
		}
		from, to := findTitle(squeezed, squeeze(h.title))
		if to-from > 1 {
			h.title = strings.Join(lines[from:to], "") // Chromium's bookmark lacks the spaces at which the title was wrapped.
		}
		o.write(strings.Join(lines[:from], ""))
		o.begin(h.level, h.title)
		lines, squeezed = lines[to:], squeezed[to:]
	}
	o.write(strings.Join(lines, "") + "\n")
}

// findTitle allows for a number before the title, which LaTeX leaves out of a bookmark. It gives 0, 0 if there is no such title.
func findTitle(lines []string, title string) (from, to int) {
	for from, line := range lines {
		for _, start := range []string{line, strings.TrimLeft(line, "0123456789.")} {
			rest, begun := strings.CutPrefix(title, start)
			for to := from + 1; begun && start != "" && to-from <= maxTitleLines; to++ {
				if rest == "" {
					return from, to
				}
				begun = to < len(lines)
				if begun {
					rest, begun = strings.CutPrefix(rest, lines[to])
				}
			}
		}
	}
	return 0, 0
}

func squeeze(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(text)), ""))
}
