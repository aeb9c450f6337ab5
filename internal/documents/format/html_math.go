package format

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// math writes MathML on a line, as one would type it.
func (p *page) math(n *html.Node, l look) string {
	var parts []string
	for child, l := range p.shownChildren(n, l, 0) {
		parts = append(parts, p.math(child, l))
	}
	part := append(slices.Clone(parts), "", "", "")
	switch n.Data {
	case "annotation", "annotation-xml", "mphantom":
		return ""
	case "mi", "mn", "mo", "mtext", "ms":
		return flatten(p.blocksIn(n, l))
	case "mfrac":
		return fraction(part[0], part[1])
	case "msup", "mover":
		return withScripts(part[0], "", part[1])
	case "msub", "munder", "msubsup", "munderover":
		return withScripts(part[0], part[1], part[2])
	case "msqrt":
		return root("", strings.Join(parts, ""))
	case "mroot":
		return root(part[1], part[0])
	case "mtable":
		return "[" + strings.Join(parts, "; ") + "]"
	case "mtr":
		return strings.Join(parts, ", ")
	case "mfenced":
		return "(" + strings.Join(parts, ", ") + ")"
	case "mspace", "mmultiscripts":
		return strings.Join(parts, " ") + " "
	}
	return strings.Join(parts, "")
}
