package format

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	softHyphen = '\u00ad'
	// columnGap is the least space between two cells, in sizes of the font.
	columnGap = 1.1
	// maxCellLines tells a cell that wraps from a column of prose.
	maxCellLines = 6
)

// phrase is text on one line with no wide gap in it, or a cell of a table.
type phrase struct {
	text string
	rect
	size float64
	// spaces are where the text as it was drawn has them.
	spaces []pdfSpace
	// isField says that it is a form's value, and isFilled that it is a label with its value.
	isField, isFilled bool
}

type pdfSpace struct {
	// offset is in the phrase's text.
	offset      int
	left, right float64
	// isWide says that it is wider than a space between words, even in a typewriter's font.
	isWide bool
}

// cutAt gives the phrase before one of its spaces, and the phrase after.
func (p phrase) cutAt(index int) (left, right phrase) {
	space := p.spaces[index]
	left, right = p, p
	left.text, left.right, left.spaces = p.text[:space.offset], space.left, p.spaces[:index]
	right.text, right.left, right.spaces = p.text[space.offset+1:], space.right, slices.Clone(p.spaces[index+1:])
	for i := range right.spaces {
		right.spaces[i].offset -= space.offset + 1
	}
	return left, right
}

// part cuts a phrase at each space that isBorder picks.
func (p phrase) part(isBorder func(rest phrase, space pdfSpace) bool) (parts []phrase) {
	for i := 0; i < len(p.spaces) && len(parts) < maxSpan; i++ {
		if isBorder(p, p.spaces[i]) {
			left, right := p.cutAt(i)
			parts, p, i = append(parts, left), right, -1
		}
	}
	return append(parts, p)
}

// phrasesOf keeps the order in which the file draws its text, which is nearly always the order of reading.
func phrasesOf(glyphs []glyph) (phrases []phrase) {
	var text line
	var present phrase
	// base is the latest glyph that stood on the line.
	var last, base glyph
	end := func() {
		present.text = text.take()
		phrases = append(phrases, present)
	}
	for i, g := range glyphs {
		if i > 0 && beginsPhrase(last, g) {
			end()
		}
		at := onLine
		switch {
		case len(phrases) > 0 && len(text.text) == 0 && len(text.script) == 0, i == 0:
			present, base = phrase{rect: g.rect}, g
		case last.text == string(softHyphen):
			if !unicode.IsLower([]rune(g.text)[0]) {
				text.write("-", onLine) // It is part of a range or a name, as in 10-20.
			}
		default:
			at = positionAgainst(base, g)
			isAfterMark := at == onLine && positionAgainst(g, base) == raised
			gap := g.left - last.right
			if g.before == ' ' || isAfterMark || (g.pdfRun != last.pdfRun && gap > 0.2*min(base.size, g.size) && at == onLine) {
				text.write(" ", min(at, text.at))
				if at == onLine {
					isWide := gap > 0.5*base.size && math.Abs(gap-last.width())+math.Abs(gap-g.width()) > 0.02*base.size
					present.spaces = append(present.spaces, pdfSpace{len(text.text) - 1, last.right, g.left, isWide})
				}
			}
		}
		if at == onLine {
			base = g
		}
		text.write(g.text, at)
		present.rect, present.size, last = present.with(g.rect), max(present.size, g.size), g
	}
	if len(glyphs) > 0 {
		end()
	}
	return phrases
}

func beginsPhrase(last, g glyph) bool {
	size := max(last.size, g.size)
	switch {
	case last.text == string(softHyphen):
		return false
	case !last.isUpright || !g.isUpright || isRightToLeft(last) || isRightToLeft(g):
		return g.before == '\n'
	case g.before == 0 && math.Abs(g.baseline-last.baseline) < size && g.left-last.right < columnGap*size:
		return false
	}
	return math.Abs(g.baseline-last.baseline) > 0.7*size || g.left-last.right > columnGap*size || g.right < last.left-size
}

func isRightToLeft(g glyph) bool {
	r, _ := utf8.DecodeRuneInString(g.text)
	return r >= '\u0590' && unicode.In(r, unicode.Arabic, unicode.Hebrew)
}

func positionAgainst(base, g glyph) position {
	rise := (base.baseline - g.baseline) / base.size
	switch isSmaller := g.size < 0.92*base.size; {
	case !g.isUpright || !base.isUpright:
	case isSmaller && rise > 0.2, rise > 0.25 && g.before == 0 && hasDigit(g.text) && hasDigit(base.text):
		return raised
	case isSmaller && rise < -0.1:
		return lowered
	}
	return onLine
}

var footnoteStart = pattern(`^(\d{1,3}) \pL`)

// withNotes makes a note of small text at the foot of the page, if it begins with a number that is raised once in the text above.
// The raised number stays, since it may after all be a power.
func (p *pdfPage) withNotes(phrases []phrase) []phrase {
	foot := 0.6 * p.place(p.bounds).height()
	for i := len(phrases) - 1; i > 0 && !p.isStopped(); i-- {
		note := phrases[i]
		found := footnoteStart().FindStringSubmatch(note.text)
		if found == nil || note.top < foot {
			continue
		}
		mark := regexp.MustCompile(`\D\^` + found[1] + `\b`)
		refers := func(other phrase) bool {
			return other.size > 1.05*note.size && other.top < note.top && mark.MatchString(other.text)
		}
		at := slices.IndexFunc(phrases[:i], refers)
		if at < 0 || slices.ContainsFunc(phrases[at+1:i], refers) {
			continue
		}
		end, text := i+1, strings.TrimPrefix(note.text, found[1])
		for ; end < len(phrases) && phrases[end].isNextLineOf(phrases[end-1]) && !footnoteStart().MatchString(phrases[end].text); end++ {
			text += " " + phrases[end].text
		}
		place := mark.FindStringIndex(phrases[at].text)[1]
		phrases[at].text, phrases[at].spaces = phrases[at].text[:place]+p.addNote(textBlocks(text))+phrases[at].text[place:], nil
		phrases = slices.Delete(phrases, i, end)
	}
	return phrases
}

func (p phrase) isNextLineOf(above phrase) bool {
	return p.sharesColumnWith(above.rect) && p.top > above.top && math.Abs(p.top-above.bottom) < 0.6*p.size && math.Abs(p.size-above.size) < 0.5
}

func (p *phrase) extend(next phrase) { p.text, p.rect = p.text+" "+next.text, p.with(next.rect) }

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

var itemLabel = pattern(`^(?:[•◦▪■●○·*–o\p{Co}\p{Cc}\p{So}-]|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]+)[.)])$`)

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
