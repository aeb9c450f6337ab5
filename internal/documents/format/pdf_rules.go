package format

import (
	"cmp"
	"slices"
	"strings"
)

// strikeOut is dropGlyphs, but leaves no gap within a line, which would look like one between columns.
func strikeOut(glyphs []glyph, isStruck func(glyph) bool) []glyph {
	struck := make([]bool, len(glyphs))
	for i, g := range glyphs {
		struck[i] = isStruck(g)
		if i > 0 && struck[i-1] && !beginsPhrase(glyphs[i-1], g) {
			glyphs[i].left = glyphs[i-1].left
		}
	}
	return dropGlyphs(glyphs, func(i int) bool { return struck[i] })
}

// withoutStruck drops the glyphs that a rule runs through, if it begins and ends with them. A chart's grid does not.
func withoutStruck(glyphs []glyph, rule rect) []glyph {
	y := (rule.top + rule.bottom) / 2
	isCrossed := func(g glyph) bool {
		x := (g.left + g.right) / 2
		return g.isUpright && rule.left < x && x < rule.right && y < g.baseline-0.15*g.size && y > g.baseline-0.5*g.size
	}
	first := slices.IndexFunc(glyphs, isCrossed)
	if first < 0 {
		return glyphs
	}
	crossed := glyphs[first].rect
	for _, g := range glyphs[first:] {
		if isCrossed(g) {
			crossed = crossed.with(g.rect)
		}
	}
	if slack := 0.6 * glyphs[first].size; crossed.left-rule.left > slack || rule.right-crossed.right > slack {
		return glyphs
	}
	return strikeOut(glyphs, isCrossed)
}

// withFraction makes one glyph of those that stand just over a short rule and those that follow just under it.
func withFraction(glyphs []glyph, rule rect) []glyph {
	isWithin := func(g glyph, from, to float64) bool {
		drop := (g.baseline - rule.top) / g.size
		return g.isUpright && g.left > rule.left-1 && g.right < rule.right+1 && from < drop && drop < to
	}
	start := slices.IndexFunc(glyphs, func(g glyph) bool { return isWithin(g, -0.9, -0.05) })
	if start < 0 {
		return glyphs
	}
	middle := start
	for middle < len(glyphs) && isWithin(glyphs[middle], -1.6, 0) {
		middle++
	}
	end := middle
	for end < len(glyphs) && isWithin(glyphs[end], 0.3, 1.6) {
		end++
	}
	if end == middle {
		return glyphs
	}
	over, under := phrasesOf(glyphs[start:middle]), phrasesOf(glyphs[middle:end])
	g := glyphs[start]
	isBeside := func(i int) bool {
		return i >= 0 && i < len(glyphs) && rule.top > glyphs[i].top && rule.top < glyphs[i].baseline
	}
	if len(over) > 1 || len(under) > 1 || rule.width() > max(over[0].width(), under[0].width())+0.6*g.size {
		return glyphs
	}
	var base glyph
	before := ' '
	switch {
	case isBeside(start-1) && rule.left > glyphs[start-1].left:
		base = glyphs[start-1]
	case isBeside(end) && rule.right < glyphs[end].right && glyphs[end].left-rule.right < g.size: // It begins its line.
		base, before = glyphs[end], g.before
	default:
		return glyphs
	}
	g = glyph{strings.TrimSpace(fraction(over[0].text, under[0].text)), rect{rule.left, base.top, rule.right, base.bottom}, base.pdfRun, before}
	if end < len(glyphs) {
		glyphs[end].before = cmp.Or(glyphs[end].before, ' ')
		if isBeside(end) {
			glyphs[end].before = ' '
		}
	}
	return slices.Replace(glyphs, start, end, g)
}
