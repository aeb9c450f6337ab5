package format

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"github.com/bridle/bridle/internal/base/texts"
)

var (
	spaces     = pattern(`\s+`)
	lineEdges  = pattern(` *\n *`)
	blankLines = pattern(`\n{3,}`)

	headingLevels = map[atom.Atom]int{atom.H1: 1, atom.H2: 2, atom.H3: 3, atom.H4: 4, atom.H5: 5, atom.H6: 6}
	// notContent are the elements whose text is no part of what the page says.
	notContent = map[atom.Atom]bool{atom.Script: true, atom.Style: true, atom.Template: true, atom.Noscript: true, atom.Title: true,
		atom.Nav: true, atom.Svg: true, atom.Iframe: true, atom.Del: true}
	// separators stand before the text of an element.
	separators = map[atom.Atom]string{atom.Br: "\n", atom.Li: "\n- ", atom.Tr: "\n", atom.Dt: "\n", atom.Dd: "\n", atom.Td: " | ", atom.Th: " | ",
		atom.Sup: superscript, atom.Option: " ", atom.Button: " "}
	blocks = map[atom.Atom]bool{atom.P: true, atom.Div: true, atom.Section: true, atom.Article: true, atom.Main: true, atom.Aside: true,
		atom.Header: true, atom.Footer: true, atom.Blockquote: true, atom.Ul: true, atom.Ol: true, atom.Dl: true, atom.Table: true,
		atom.Hr: true, atom.Figure: true, atom.Figcaption: true, atom.Details: true, atom.Summary: true, atom.Address: true, atom.Form: true}
)

// page is where reading a page has got to.
type page struct {
	*outline
	text strings.Builder
	// level is that of the heading being read, or 0.
	level        int
	preformatted bool
	// inRow keeps a table's row on one line, though its cells hold paragraphs.
	inRow bool
}

// readHTML goes by tokens and builds no tree, so that depth costs nothing.
func readHTML(data []byte, o *outline) error {
	if !utf8.Valid(data) {
		encoding, _, _ := charset.DetermineEncoding(data, "")
		var err error
		if data, err = encoding.NewDecoder().Bytes(data); err != nil {
			return texts.ErrNotText
		}
	}
	if bytes.ContainsRune(data, 0) {
		return texts.ErrNotText
	}
	p, tokens := page{outline: o}, html.NewTokenizer(bytes.NewReader(data))
	var skipped atom.Atom
	depth := 0
	for kind := tokens.Next(); kind != html.ErrorToken && !o.isFull(); kind = tokens.Next() {
		if kind == html.TextToken {
			if depth == 0 {
				p.add(string(tokens.Text()))
			}
			continue
		}
		name, _ := tokens.TagName()
		switch tag := atom.Lookup(name); {
		case kind == html.StartTagToken && notContent[tag] && (depth == 0 || tag == skipped):
			skipped, depth = tag, depth+1
		case depth == 0:
			p.tag(tag, kind != html.EndTagToken)
		case kind == html.EndTagToken && tag == skipped:
			depth--
		}
	}
	p.flush()
	return nil
}

func (p *page) add(text string) {
	if !p.preformatted {
		text = spaces().ReplaceAllString(text, " ")
	}
	p.text.WriteString(text)
}

func (p *page) tag(tag atom.Atom, opens bool) {
	if tag == atom.Tr || tag == atom.Table {
		p.inRow = opens && tag == atom.Tr
	}
	switch {
	case headingLevels[tag] > 0:
		p.flush()
		if opens {
			p.level = headingLevels[tag]
		}
	case tag == atom.Pre:
		p.flush()
		p.preformatted = opens
	case blocks[tag] && p.inRow:
		p.separate(" ")
	case blocks[tag]:
		p.text.WriteString("\n\n")
	case opens:
		p.separate(separators[tag])
	}
}

// separate does not double a space.
func (p *page) separate(separator string) {
	if strings.HasSuffix(p.text.String(), " ") {
		separator = strings.TrimPrefix(separator, " ")
	}
	p.text.WriteString(separator)
}

func (p *page) flush() {
	switch text := p.text.String(); {
	case p.level > 0:
		p.begin(p.level, strings.TrimRight(text, " ¶"))
	case p.preformatted:
		p.write(strings.Trim(text, "\n") + "\n\n")
	case strings.TrimSpace(text) != "":
		p.write(blankLines().ReplaceAllString(lineEdges().ReplaceAllString(strings.TrimSpace(text), "\n"), "\n\n") + "\n\n")
	}
	p.text.Reset()
	p.level = 0
}
