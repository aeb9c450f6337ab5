package format

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func (f *flow) readList(list *html.Node, l look) {
	f.endBlock()
	f.depth++
	number, step := 1, 1
	if hasAttribute(list, "reversed") {
		number, step = 0, -1
		for item := range list.ChildNodes() {
			if item.DataAtom == atom.Li {
				number++
			}
		}
	}
	number = numberIn(list, "start", number)
	for item := range list.ChildNodes() {
		if item.DataAtom != atom.Li {
			f.read(item, l)
			continue
		}
		itemLook, isShown := f.lookOf(item, l)
		if !isShown && f.sheet.styleOf(item).isRemoved() {
			continue
		}
		if number = numberIn(item, "value", number); isShown { // An item that is struck out keeps its number.
			f.endBlock()
			f.label = cmp.Or(oneLine(f.added[pseudoPart{item, "marker"}].text), listLabel(number, itemLook.listStyle))
			f.readChildren(item, itemLook)
			f.endBlock()
		}
		number += step
	}
	f.endBlock()
	f.depth, f.label = f.depth-1, ""
}

func numberIn(n *html.Node, name string, otherwise int) int {
	number, err := strconv.Atoi(strings.TrimSpace(attributeOf(n, name)))
	if err != nil {
		return otherwise
	}
	return min(max(number, -maxListNumber), maxListNumber)
}

func listLabel(number int, style string) string {
	switch style {
	case "", "none", "disc", "circle", "square":
		return "-"
	case "a", "lower-alpha", "lower-latin":
		return cmp.Or(alphabetic(number), strconv.Itoa(number)) + "."
	case "A", "upper-alpha", "upper-latin":
		return strings.ToUpper(listLabel(number, "a"))
	case "i", "lower-roman":
		return numeral(number, "lowerRoman") + "."
	case "I", "upper-roman":
		return numeral(number, "upperRoman") + "."
	}
	return strconv.Itoa(number) + "."
}
