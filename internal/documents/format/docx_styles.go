package format

import (
	"slices"
	"strings"
)

// maxStyleDepth bounds a chain of styles, which can form a circle.
const maxStyleDepth = 16

// properties are the places that can set a property, the one that counts most first.
type properties []*element

func (p properties) get(path ...string) *element {
	for _, e := range p {
		if found := e.child(path...); found != nil {
			return found
		}
	}
	return nil
}

type wordStyles struct {
	byID map[string]*element
	// usual is the style of a paragraph that names none, and defaults are the properties of every run.
	usual    string
	defaults *element
}

func newWordStyles(part *element) wordStyles {
	s := wordStyles{byID: map[string]*element{}, defaults: part.child("docDefaults", "rPrDefault", "rPr")}
	for _, style := range part.find("style") {
		s.byID[style.attribute("styleId")] = style
		if style.attribute("type") == "paragraph" && isTrue(style.attribute("default")) {
			s.usual = style.attribute("styleId")
		}
	}
	return s
}

// chain gives a style, and those that it is based on.
func (s wordStyles) chain(id string) (styles []*element) {
	for id != "" && s.byID[id] != nil && len(styles) < maxStyleDepth {
		styles = append(styles, s.byID[id])
		id = s.byID[id].child("basedOn").value()
	}
	return styles
}

func (s wordStyles) properties(id, kind string) (found properties) {
	for _, style := range s.chain(id) {
		found = append(found, style.child(kind))
	}
	return found
}

func (s wordStyles) hasShading(id string) bool {
	return slices.ContainsFunc(s.chain(id), func(style *element) bool { return len(style.find("shd")) > 0 })
}

// headingLevel is 0 for a paragraph that is no heading. Word translates the ids of styles, but not their names.
func (s wordStyles) headingLevel(id string, own *element) int {
	if outline := own.child("outlineLvl"); outline != nil {
		return levelOfOutline(outline)
	}
	for _, style := range s.chain(id) {
		if outline := style.child("pPr", "outlineLvl"); outline != nil {
			return levelOfOutline(outline)
		}
		if level := levelOfStyle(style.child("name").value()); level > 0 {
			return level
		}
	}
	return levelOfStyle(id)
}

func levelOfStyle(name string) int {
	if number, isHeading := strings.CutPrefix(strings.ToLower(name), "heading"); isHeading {
		return integer(number, 0, maxHeadingLevel)
	}
	return 0
}

// levelOfOutline reads Word's own count, which begins at 0 and in which 9 means plain text.
func levelOfOutline(e *element) int {
	return (integer(e.value(), -1, maxHeadingLevel) + 1) % (maxHeadingLevel + 1)
}
