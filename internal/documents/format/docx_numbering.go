package format

import (
	"cmp"
	"slices"

	"github.com/bridle/bridle/internal/base/pattern"
)

const wordListLevels = 9

// wordNumbering has the lists by id, and counts their items as Word does.
type wordNumbering map[string]*wordList

type wordList struct {
	levels [wordListLevels]*element
	// restarts has the numbers at which the list begins its levels anew, until it has done so.
	restarts [wordListLevels]*element
	// counts is shared by the lists that have one definition.
	counts *[wordListLevels]wordCount
}

type wordCount struct {
	isBegun bool
	number  int
}

func newWordNumbering(part *element, styles wordStyles) wordNumbering {
	definitions, definitionOf := map[string]*element{}, map[string]*element{}
	for _, e := range part.find("abstractNum") {
		definitions[e.attribute("abstractNumId")] = e
	}
	for _, e := range part.find("num") {
		definitionOf[e.attribute("numId")] = definitions[e.child("abstractNumId").value()]
	}
	numbering, counts := wordNumbering{}, map[*element]*[wordListLevels]wordCount{}
	for _, e := range part.find("num") {
		definition := definitionOf[e.attribute("numId")]
		if style := definition.child("numStyleLink").value(); style != "" {
			definition = cmp.Or(definitionOf[styles.properties(style, "pPr").get("numPr", "numId").value()], definition)
		}
		counts[definition] = cmp.Or(counts[definition], new([wordListLevels]wordCount))
		list := &wordList{counts: counts[definition]}
		for _, level := range definition.find("lvl") {
			list.levels[listDepth(level.attribute("ilvl"))] = level
		}
		for _, override := range e.find("lvlOverride") {
			depth := listDepth(override.attribute("ilvl"))
			list.levels[depth] = cmp.Or(override.child("lvl"), list.levels[depth])
			list.restarts[depth] = override.child("startOverride")
		}
		numbering[e.attribute("numId")] = list
	}
	return numbering
}

func listDepth(text string) int { return integer(text, 0, wordListLevels-1) }

// next counts a paragraph, and gives its label, such as "Clause 8.". That is "" for one that is in no list.
func (n wordNumbering) next(p properties, style string) (label string, depth int) {
	list := n[p.get("numPr", "numId").value()]
	if list == nil {
		return "", 0
	}
	if level := p.get("numPr", "ilvl"); level != nil {
		depth = listDepth(level.value())
	} else if style != "" {
		depth = max(slices.IndexFunc(list.levels[:], func(level *element) bool { return level.child("pStyle").value() == style }), 0)
	}
	list.advance(depth)
	return list.label(depth), depth
}

func (l *wordList) advance(depth int) {
	for i := range depth + 1 {
		switch count := &l.counts[i]; {
		case l.restarts[i] != nil:
			*count, l.restarts[i] = wordCount{true, integer(l.restarts[i].value(), 0, maxListNumber)}, nil
		case !count.isBegun:
			*count = wordCount{true, integer(l.levels[i].child("start").value(), 0, maxListNumber)}
		case i == depth:
			count.number++
		}
	}
	for i := depth + 1; i < wordListLevels; i++ {
		if after := l.levels[i].child("lvlRestart"); after == nil || depth < integer(after.value(), 0, wordListLevels) {
			l.counts[i].isBegun = false
		}
	}
}

var levelNumber = pattern.New(`%[1-9]`)

func (l *wordList) label(depth int) string {
	level := l.levels[depth]
	text := level.child("lvlText").value()
	if level == nil || numberStyle(level) == "bullet" || len(text) > maxLabelBytes {
		return "-"
	}
	return levelNumber().ReplaceAllStringFunc(text, func(place string) string {
		i := int(place[1] - '1')
		style := numberStyle(l.levels[i])
		switch {
		case style == "none" || style == "bullet":
			return ""
		case level.child("isLgl").isOn() && style != "decimalZero":
			style = "decimal"
		}
		return numeral(l.counts[i].number, style)
	})
}

func numberStyle(level *element) string {
	return cmp.Or(level.child("numFmt"), level.child("AlternateContent", "Fallback", "numFmt")).value()
}
