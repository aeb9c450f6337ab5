package format

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf8"
)

const (
	softHyphen = '\u00ad'
	// columnGap is the least space between two cells, in sizes of the font.
	columnGap = 1.1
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
	// table is the same for the cells of one ruledTable, and 0 for other text.
	table int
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
		isFirst := i == 0 || beginsPhrase(last, g)
		if i > 0 && isFirst {
			end()
		}
		at := onLine
		switch {
		case isFirst:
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

func (p phrase) isNextLineOf(above phrase) bool {
	return p.sharesColumnWith(above.rect) && p.top > above.top && math.Abs(p.top-above.bottom) < 0.6*p.size && math.Abs(p.size-above.size) < 0.5
}

func (p *phrase) extend(next phrase) { p.text, p.rect = p.text+" "+next.text, p.with(next.rect) }
