package format

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/bridle/bridle/internal/base/pattern"
)

// page is an HTML document, as a wide screen shows it before any script has run.
type page struct {
	*document
	sheet styleSheet
	byID  map[string]*html.Node
	// marks has the mark of each element that was read as a footnote.
	marks map[*html.Node]string
	added map[pseudoPart]addedText
	// usual is the look of text that no style has touched.
	usual  look
	inNote bool
}

// flow gathers the blocks of the page, or of one cell, heading or note.
type flow struct {
	*page
	blocks []block
	line   line
	// label is that of a list's item, until its first text takes it. depth is how many lists it is in.
	label string
	depth int
	// endsInSpace says that a space which came next would not show.
	endsInSpace bool
}

func readHTML(d *document, data []byte) error {
	source, err := decodeHTML(data)
	if err != nil {
		return err
	}
	return readPage(d, source, false)
}

func readPage(d *document, source string, keepsSpaces bool) error {
	tree, err := parseHTML(source)
	if err != nil {
		return err
	}
	p := &page{document: d, byID: map[string]*html.Node{}, marks: map[*html.Node]string{}}
	p.usual = look{colour: black, background: white, keepsSpaces: keepsSpaces}
	for n := range tree.Descendants() {
		if n.DataAtom == atom.Link && strings.EqualFold(attributeOf(n, "rel"), "stylesheet") {
			p.usual.colour = colour{}
		}
		if id := attributeOf(n, "id"); id != "" {
			p.byID[id] = n
		}
		if n.DataAtom == atom.Style && isWideScreen(attributeOf(n, "media")) {
			p.sheet.add(rawText(n))
		}
	}
	if p.sheet.addsText {
		p.added = map[pseudoPart]addedText{}
		(&counting{page: p}).visit(tree)
	}
	d.blocks = p.blocksIn(tree, p.usual)
	return nil
}

func (p *page) blocksIn(n *html.Node, inherited look) []block {
	f := flow{page: p, endsInSpace: true}
	f.readChildren(n, inherited)
	f.endBlock()
	return f.blocks
}

func (f *flow) readChildren(n *html.Node, l look) {
	f.writeAdded(n, "before", l)
	for child := range n.ChildNodes() {
		f.read(child, l)
		if l.partsChildren {
			f.write(" ", l)
		}
	}
	f.writeAdded(n, "after", l)
}

func (f *flow) read(n *html.Node, inherited look) {
	if n.Type == html.TextNode {
		f.write(n.Data, inherited)
	} else if l, isShown := f.lookOf(n, inherited); isShown {
		f.readElement(n, l)
	}
}

// lookOf reports false for a node that is no part of what the page says.
func (p *page) lookOf(n *html.Node, inherited look) (look, bool) {
	if n.Type != html.ElementNode || p.isStopped() || p.marks[n] != "" {
		return look{}, false
	}
	switch n.DataAtom {
	case atom.Head, atom.Title, atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Noembed, atom.Noframes, atom.Nav, atom.Svg,
		atom.Del, atom.S, atom.Strike, atom.Datalist, atom.Rp, atom.Rt, atom.Canvas, atom.Audio, atom.Video:
		return look{}, false
	case atom.Iframe, atom.Object, atom.Embed, atom.Frameset:
		p.leaveOut(embeddedObjects)
		return look{}, false
	default:
	}
	// KaTeX and Wikipedia draw a formula, and keep its MathML out of sight.
	class := attributeOf(n, "class")
	if class == "katex-html" || class == "katex-mathml" || strings.Contains(class, "mwe-math-mathml-a11y") {
		return inherited, class != "katex-html"
	}
	s := p.sheet.styleOf(n)
	if n.DataAtom == atom.Html || n.DataAtom == atom.Body { // A page is hidden whole only until it has loaded.
		delete(s, "visibility")
		return s.look(inherited), true
	}
	if s.isHidden() {
		if !isBlank(rawText(n)) {
			p.leaveOut(hiddenText)
		}
		return look{}, false
	}
	return s.look(inherited), !s.isStruck()
}

var spaces = pattern.New(`[ \t\r\n\f]+`)

func (f *flow) write(text string, l look) {
	if !l.isVisible() && !isBlank(text) {
		f.leaveOut(hiddenText)
		text = " "
	}
	if !l.keepsSpaces {
		if text = spaces().ReplaceAllString(text, " "); f.endsInSpace {
			text = strings.TrimPrefix(text, " ")
		}
	}
	if text != "" {
		f.line.write(f.count(text), l.at)
		f.endsInSpace = strings.HasSuffix(text, " ") || strings.HasSuffix(text, "\n")
	}
}

func (f *flow) endBlock() {
	text := f.line.take()
	f.endsInSpace = true
	if isBlank(text) {
		return
	}
	b := block{kind: paragraph, text: strings.ReplaceAll(text, " \n", "\n")}
	if f.depth > 0 {
		b.kind, b.text = listItem, indent(f.depth-1)+cmp.Or(f.label, " ")+" "+strings.TrimSpace(b.text)
	}
	f.blocks, f.label = append(f.blocks, b), ""
}

func (f *flow) readElement(n *html.Node, l look) {
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		f.endBlock()
		title := strings.TrimRight(flatten(f.blocksIn(n, l)), " ¶")
		f.blocks = append(f.blocks, block{kind: heading, level: int(n.Data[1] - '0'), text: strings.TrimPrefix(f.label, "-") + " " + title})
		f.label = ""
	case atom.Table:
		f.endBlock()
		f.blocks = append(f.blocks, f.table(n, l)...)
	case atom.Ul, atom.Ol, atom.Menu:
		f.readList(n, l)
	case atom.Br:
		f.line.write("\n", onLine)
		f.endsInSpace = true
	case atom.Math:
		f.write(" "+oneLine(f.math(n, l))+" ", l)
	case atom.Input, atom.Select:
		f.write(" "+f.controlValue(n, l)+" ", l)
	case atom.A:
		if mark := f.footnote(n); mark != "" && l.isVisible() {
			f.line.write(mark, l.at)
		} else {
			f.readChildren(n, l)
		}
	default:
		f.readBox(n, l)
	}
}

func (f *flow) readBox(n *html.Node, l look) {
	part := func() {}
	switch l.box {
	case blockBox:
		part = f.endBlock
	case inlineBox:
		part = func() { f.write(" ", l) }
	case noBox:
	}
	part()
	f.readChildren(n, l)
	part()
}

// controlValue gives what a form's control shows.
func (p *page) controlValue(n *html.Node, l look) string {
	switch strings.ToLower(attributeOf(n, "type")) {
	case "hidden", "password", "file", "image", "range", "color":
		return ""
	case "checkbox", "radio":
		return checkbox(hasAttribute(n, "checked"))
	}
	var options, chosen []string
	for option := range n.Descendants() {
		if option.DataAtom != atom.Option {
			continue
		}
		if l, isShown := p.lookOf(option, l); isShown {
			if options = append(options, flatten(p.blocksIn(option, l))); hasAttribute(option, "selected") {
				chosen = append(chosen, options[len(options)-1])
			}
		}
	}
	return cmp.Or(strings.Join(chosen, "; "), strings.Join(options, "; "), attributeOf(n, "value"))
}
