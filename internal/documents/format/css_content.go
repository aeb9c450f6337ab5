package format

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/bridle/bridle/internal/base/pattern"
)

// addedText is what a page's styles write at an element, such as a clause's number or a currency.
type addedText struct {
	text  string
	style style
}

type pseudoPart struct {
	of     *html.Node
	pseudo string
}

// counter lasts until the element that is its scope ends.
type counter struct {
	name  string
	value int
	scope *html.Node
}

// counting goes through a page in the order that it is written, which is not always the order of reading.
type counting struct {
	*page
	counters []counter
}

func (c *counting) visit(n *html.Node) {
	if n.Type != html.ElementNode && n.Type != html.DocumentNode {
		return
	}
	s := c.sheet.styleOf(n)
	if s.isRemoved() || c.isStopped() {
		return
	}
	switch n.DataAtom {
	case atom.Ol, atom.Ul:
		c.reset("list-item", numberIn(n, "start", 1)-1, n.Parent)
	case atom.Li:
		item := c.innermost("list-item", n.Parent)
		item.value = numberIn(n, "value", item.value+1)
	default:
	}
	c.update(s, n.Parent)
	c.add(n, "marker")
	c.add(n, "before")
	for child := range n.ChildNodes() {
		c.visit(child)
	}
	c.add(n, "after")
	c.counters = slices.DeleteFunc(c.counters, func(open counter) bool { return open.scope == n })
}

var counterChange = pattern.New(`([a-z_][\w-]*) ?(-?\d+)?`)

func (c *counting) update(s style, scope *html.Node) {
	each := func(property, usual string, change func(name string, value int)) {
		for _, found := range counterChange().FindAllStringSubmatch(s[property], maxCounters) {
			change(found[1], integer(cmp.Or(found[2], usual), -maxListNumber, maxListNumber))
		}
	}
	each("counter-reset", "0", func(name string, value int) { c.reset(name, value, scope) })
	each("counter-increment", "1", func(name string, value int) { c.innermost(name, scope).value += value })
	each("counter-set", "0", func(name string, value int) { c.innermost(name, scope).value = value })
}

// maxCounters is for one property.
const maxCounters = 16

func (c *counting) reset(name string, value int, scope *html.Node) {
	c.counters = slices.DeleteFunc(c.counters, func(open counter) bool { return open.name == name && open.scope == scope })
	c.counters = append(c.counters, counter{name, value, scope})
}

func (c *counting) innermost(name string, scope *html.Node) *counter {
	for i, open := range slices.Backward(c.counters) {
		if open.name == name {
			return &c.counters[i]
		}
	}
	c.reset(name, 0, scope)
	return &c.counters[len(c.counters)-1]
}

const cssString = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`

// contentPart finds a string, a function with its name, separator and style, or the stroke before alternative text.
var contentPart = pattern.New(`(` + cssString + `)|(counters?|attr)\( ?([\w-]+)(?: ?, ?(` + cssString + `))?(?: ?, ?([\w-]+))? ?\)|[\w-]+\([^)]*\)|/`)

func (c *counting) add(n *html.Node, pseudo string) {
	s := c.sheet.styleOfPart(n, pseudo)
	if s["content"] == "" || s["content"] == "none" || s.isRemoved() {
		return
	}
	c.update(s, n)
	var text strings.Builder
	for _, part := range contentPart().FindAllStringSubmatch(s["content"], maxCounters) {
		if part[0] == "/" {
			break
		}
		switch function, name := part[2], strings.ToLower(part[3]); function {
		case "attr":
			text.WriteString(attributeOf(n, name))
		case "counter":
			text.WriteString(counterText(c.innermost(name, n).value, part[5]))
		case "counters":
			text.WriteString(strings.Join(c.levels(name, part[5]), unquoteCSS(part[4])))
		default:
			text.WriteString(unquoteCSS(part[1]))
		}
	}
	// Arrows, icons and quotation marks only adorn.
	if saysSomething().MatchString(text.String()) && !s.isHidden() && !s.isStruck() {
		c.added[pseudoPart{n, pseudo}] = addedText{c.count(text.String()), s}
	}
}

var saysSomething = pattern.New(`[\pL\pN\p{Sc}%✓✔✗✘]`)

func (c *counting) levels(name, listStyle string) (levels []string) {
	for _, open := range c.counters {
		if open.name == name {
			levels = append(levels, counterText(open.value, listStyle))
		}
	}
	return levels
}

func counterText(value int, listStyle string) string {
	return strings.TrimSuffix(listLabel(value, cmp.Or(listStyle, "decimal")), ".")
}

var cssEscape = pattern.New(`\\(?:[0-9A-Fa-f]{1,6} ?|.)`)

func unquoteCSS(quoted string) string {
	if quoted == "" {
		return ""
	}
	return cssEscape().ReplaceAllStringFunc(quoted[1:len(quoted)-1], func(escape string) string {
		if code, err := strconv.ParseInt(strings.TrimSpace(escape[1:]), 16, 32); err == nil {
			return string(rune(code))
		}
		return escape[1:]
	})
}

// writeAdded keeps a space between what is added and the element's own text, or clause 8 and 30 days would read as 830.
func (f *flow) writeAdded(n *html.Node, pseudo string, l look) {
	added, ok := f.added[pseudoPart{n, pseudo}]
	if !ok {
		return
	}
	if hasDigit(added.text) {
		added.text = " " + added.text + " "
	}
	f.write(added.text, added.style.look(l))
}
