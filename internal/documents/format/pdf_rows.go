package format

import (
	"math"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
)

// maxCellLines tells a cell that wraps from a column of prose.
const maxCellLines = 6

// pdfRow is a line of text, or a row of a table.
type pdfRow []phrase

func (r pdfRow) text() string {
	parts := make([]string, len(r))
	for i, p := range r {
		parts[i] = p.text
	}
	return strings.Join(parts, "  ")
}

func (r pdfRow) bounds() rect {
	bounds := r[0].rect
	for _, p := range r[1:] {
		bounds = bounds.with(p.rect)
	}
	return bounds
}

var itemLabel = pattern.New(`^(?:[•◦▪■●○·*–o\p{Co}\p{Cc}\p{So}-]|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]+)[.)])$`)

// rowsOf puts phrases side by side, and joins the lines of a cell that wraps.
func rowsOf(phrases []phrase) (rows []pdfRow) {
	lines := 0 // of the latest cell
	for i, p := range phrases {
		if len(rows) == 0 {
			rows = append(rows, pdfRow{p})
			continue
		}
		row := rows[len(rows)-1]
		last := &row[len(row)-1]
		isOnRight, wrapped := p.left >= last.right, firstCellLines(rows, p)
		switch {
		case isOnRight && len(row) == 1 && last.isLevelWith(p.rect) && itemLabel().MatchString(last.text) && p.left-last.right < 3*p.size:
			last.extend(p)
		case isOnRight && len(row) == 1 && last.isLevelWith(p.rect) && p.text == "." && len(last.spaces) > 3: // A sentence that ends in a picture.
			last.extend(p)
		case wrapped > 1:
			rows = rows[:len(rows)-wrapped+1]
			first := &rows[len(rows)-1][0]
			for _, line := range rows[len(rows) : len(rows)+wrapped-1] {
				first.extend(line[0])
			}
			rows[len(rows)-1], lines = pdfRow{*first, p}, 1
		case isOnRight && len(row) < maxSpan && row.bounds().isLevelWith(cellBounds(phrases[i:], last.right)):
			rows[len(rows)-1], lines = append(row, p), 1
		case len(row) > 1 && lines < maxCellLines && p.isNextLineOf(*last) && p.left > row[len(row)-2].right && !isNumber(last.text):
			last.extend(p)
			lines++
		default:
			rows = append(rows, pdfRow{p})
		}
	}
	return rows
}

// cellBounds is the place of a cell that begins with the first phrase, and may wrap.
func cellBounds(phrases []phrase, leftEdge float64) rect {
	bounds := phrases[0].rect
	for i := 1; i < len(phrases) && phrases[i].left >= leftEdge && phrases[i].isNextLineOf(phrases[i-1]); i++ {
		if i == maxCellLines {
			return phrases[0].rect
		}
		bounds = bounds.with(phrases[i].rect)
	}
	return bounds
}

// firstCellLines counts the latest lines that are its row's first cell: they are left of a phrase, which stands at their top or middle.
func firstCellLines(rows []pdfRow, p phrase) (lines int) {
	bottom := rows[len(rows)-1][0].bottom
	for n := 1; n <= min(len(rows), maxCellLines); n++ {
		row := rows[len(rows)-n]
		if len(row) > 1 || row[0].right > p.left || (n > 1 && !rows[len(rows)-n+1][0].isNextLineOf(row[0])) {
			break
		}
		if math.Abs(row[0].top-p.top) < p.size/4 || math.Abs(row[0].top+bottom-p.top-p.bottom) < p.size/2 {
			lines = n
		}
	}
	return lines
}
