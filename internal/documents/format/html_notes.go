package format

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/bridle/bridle/internal/base/pattern"
)

var noteLabel = pattern.New(`^\s*[\[(]?(?:\d{1,3}|[a-z]|[*†‡]+)[\])]?\s*$`)

// footnote gives the mark for a raised link to a note on the same page, and "" for any other link.
func (p *page) footnote(link *html.Node) string {
	id, isOnPage := strings.CutPrefix(attributeOf(link, "href"), "#")
	target := p.byID[id]
	if !isOnPage || target == nil || p.inNote {
		return ""
	}
	isRaised := link.Parent.DataAtom == atom.Sup || (link.FirstChild != nil && link.FirstChild.DataAtom == atom.Sup)
	if attributeOf(link, "role") != "doc-noteref" && (!isRaised || !noteLabel().MatchString(rawText(link))) {
		return ""
	}
	if mark, isRead := p.marks[target]; isRead {
		return mark
	}
	p.marks[target] = ""
	path := slices.Collect(target.Ancestors())
	isNote := slices.Contains([]atom.Atom{atom.Li, atom.P, atom.Div, atom.Aside}, target.DataAtom)
	if !isNote || slices.Contains(slices.Collect(link.Ancestors()), target) || len(rawText(target)) > 2*PassageBytes {
		return ""
	}
	l, isShown := p.usual, false
	for _, n := range slices.Backward(slices.Insert(path[:len(path)-1], 0, target)) {
		if l, isShown = p.lookOf(n, l); !isShown {
			return ""
		}
	}
	p.inNote = true
	p.marks[target] = p.addNote(p.blocksIn(target, l))
	p.inNote = false
	return p.marks[target]
}
