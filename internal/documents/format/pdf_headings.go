package format

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// maxTitleLines bounds the lines over which a title may be wrapped.
const maxTitleLines = 4

// writePage begins each section at the lines that have its title, or as early as it can if none have.
func (f *pdfFile) writePage(rows []pdfRow, headings []block) {
	squeezed := make([]string, len(rows))
	for i := 0; i < len(rows) && len(headings) > 0; i++ {
		squeezed[i] = squeeze(rows[i].text())
	}
	for _, h := range headings {
		if f.isStopped() {
			return
		}
		from, to := findTitle(squeezed, squeeze(h.text))
		if to > from {
			h.text = "" // The page has the number that LaTeX leaves out of a bookmark, and the spaces that Chromium does.
			for _, row := range rows[from:to] {
				h.text += row.text() + " "
			}
		}
		f.blocks = append(append(f.blocks, blocksOfRows(rows[:from])...), h)
		rows, squeezed = rows[to:], squeezed[to:]
	}
	f.blocks = append(f.blocks, blocksOfRows(rows)...)
}

// findTitle allows for a number before the title. It gives 0, 0 if there is no such title.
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
