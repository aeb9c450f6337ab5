package format

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

var errNotDOCX = errors.New("it is damaged, has a password, or is not a Word document; save it again as .docx")

// wordFile reads a Word document as it shows with its tracked changes accepted.
type wordFile struct {
	*officeFile
	links     links
	styles    wordStyles
	numbering wordNumbering
	// unread has the footnotes and endnotes, and marks those that were read, by kind and id.
	unread map[string]*element
	marks  map[string]string
	// fields are those that are open, the outermost first. A field can span paragraphs.
	fields []wordField
	// joined is the text of paragraphs whose ends were deleted. It begins the next one.
	joined string
	// margins are the parts that hold the headers and footers in use.
	margins      []string
	inMargin     bool
	hasEvenPages bool
	// hasBackdrop says that a picture or a shape may lie behind the text of this page.
	hasBackdrop bool
}

func readDOCX(d *document, data []byte) error {
	file, err := openOffice(d, data, errNotDOCX)
	if err != nil {
		return err
	}
	main := file.linksOf("").ofKind("officeDocument", "word/document.xml")
	f := &wordFile{officeFile: file, links: file.linksOf(main), unread: map[string]*element{}, marks: map[string]string{}}
	part := func(kind string) *element { return f.read(f.links.ofKind(kind, "word/"+kind+".xml")) }
	f.styles = newWordStyles(part("styles"))
	f.numbering = newWordNumbering(part("numbering"), f.styles)
	for _, note := range slices.Concat(part("footnotes").all(), part("endnotes").all()) {
		f.unread[note.name+note.attribute("id")] = note
	}
	settings, paper := part("settings"), white
	f.hasEvenPages = settings.child("evenAndOddHeaders").isOn()
	if settings.child("displayBackgroundShape").isOn() {
		paper = colour{}
	}
	var body []block
	document := f.stream(main, "body", func(e *element) {
		if body = append(body, f.blocksOf([]*element{e}, paper)...); len(body) > maxElements {
			f.stop(errTooLong)
		}
	})
	if document.child("body") == nil {
		return errNotDOCX
	}
	body = append(body, textBlocks(f.joined)...)
	d.blocks = append(f.readMargins(paper), body...)
	return nil
}

// readMargins gives each header and footer once. They often say what a document covers, and until when.
func (f *wordFile) readMargins(paper colour) (blocks []block) {
	f.inMargin, f.fields, f.joined = true, nil, ""
	seen := map[string]bool{}
	for _, part := range f.margins {
		f.hasBackdrop = false
		text := flatten(f.blocksOf(f.read(part).all(), paper))
		if !seen[text] {
			blocks = append(blocks, block{kind: paragraph, text: text})
		}
		seen[text] = true
	}
	return blocks
}

func (f *wordFile) noteMargins(section *element) {
	for _, e := range section.all() {
		pages := e.attribute("type")
		isShown := (pages != "first" || section.child("titlePg").isOn()) && (pages != "even" || f.hasEvenPages)
		if (e.name != "headerReference" && e.name != "footerReference") || !isShown {
			continue
		}
		if part := f.links.withID(e.attribute("id")); !slices.Contains(f.margins, part) {
			f.margins = append(f.margins, part)
		}
	}
}

// shown takes the wrappers off elements, and drops what was deleted.
func shown(elements []*element) (kept []*element) {
	for _, e := range elements {
		switch e.name {
		case "del", "moveFrom":
		case "sdt":
			if !e.child("sdtPr", "showingPlcHdr").isOn() || e.child("sdtContent", "tc") != nil {
				kept = append(kept, shown(e.child("sdtContent").all())...)
			}
		case "AlternateContent": // Its choices are copies of one thing.
			choice := e.child("Choice")
			if choice == nil || choice.child("symEx") != nil {
				choice = e.child("Fallback")
			}
			kept = append(kept, shown(choice.all())...)
		case "ins", "moveTo", "customXml", "smartTag", "hyperlink", "dir", "bdo":
			kept = append(kept, shown(e.children)...)
		default:
			kept = append(kept, e)
		}
	}
	return kept
}

func (f *wordFile) blocksOf(elements []*element, background colour) (blocks []block) {
	for _, e := range shown(elements) {
		if f.isStopped() {
			return nil
		}
		switch e.name {
		case "p":
			blocks = append(blocks, f.paragraph(e, background)...)
		case "tbl":
			blocks = append(blocks, f.table(e, background)...)
		case "oMath", "oMathPara":
			blocks = append(blocks, f.paragraph(&element{children: []*element{e}}, background)...)
		case "altChunk":
			f.leaveOut(embeddedObjects)
		case "sectPr":
			f.noteMargins(e)
		}
	}
	return blocks
}

// paragraph gives a paragraph, and then the text boxes that are anchored in it.
func (f *wordFile) paragraph(e *element, background colour) []block {
	own := e.child("pPr")
	style := cmp.Or(own.child("pStyle").value(), f.styles.usual)
	properties := append(properties{own}, f.styles.properties(style, "pPr")...)
	p := &wordParagraph{wordFile: f, style: style, background: shaded(background, properties.get("shd"))}
	p.line.write(f.joined, onLine)
	f.joined = ""
	p.readRuns(e.children)
	f.noteMargins(own.child("sectPr"))
	text, end := singleSpaced(p.line.take()), own.child("rPr")
	if end.child("del") != nil || end.child("moveFrom") != nil {
		if text != "" {
			f.joined = text + " "
		}
		return p.floating
	}
	if text == "" && p.runProperties(end).get("vanish").isOn() {
		return p.floating
	}
	b := block{kind: paragraph, text: text, level: f.styles.headingLevel(style, own)}
	label, depth := f.numbering.next(properties, style)
	switch {
	case text == "" && (p.hasDropped || label == "-"):
		return p.floating
	case b.level > 0:
		b.kind, b.text = heading, f.count(label)+" "+text
	case label != "":
		b.kind, b.text = listItem, indent(depth)+f.count(label)+" "+text
	}
	return append([]block{b}, p.floating...)
}

// singleSpaced drops the spaces that are left over around a formula or text that was dropped.
func singleSpaced(text string) string {
	return strings.TrimSpace(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' }), " "))
}

// shaded gives the colour behind text that may have a shading.
func shaded(background colour, shading *element) colour {
	switch fill := shading.attribute("fill"); {
	case !slices.Contains([]string{"", "clear", "nil"}, shading.value()):
		return colour{}
	case fill == "" || fill == "auto":
		return background
	default:
		return hexColour(fill)
	}
}

func (f *wordFile) table(e *element, background colour) []block {
	if f.styles.hasShading(e.child("tblPr", "tblStyle").value()) {
		background = colour{}
	}
	background = shaded(background, e.child("tblPr", "shd"))
	var t tableBuilder
	// above has the index of the last cell that began in each column.
	above, row := map[int]int{}, 0
	for _, tr := range shown(e.children) {
		properties := tr.child("trPr")
		if tr.name != "tr" || properties.child("del") != nil {
			continue
		}
		if properties.child("hidden").isOn() {
			f.leaveOut(hiddenText)
			continue
		}
		column := integer(properties.child("gridBefore").value(), 0, maxSpan)
		for _, tc := range shown(tr.children) {
			if tc.name != "tc" {
				continue
			}
			own := tc.child("tcPr")
			span := integer(own.child("gridSpan").value(), 1, maxSpan)
			continues := func(merge string) bool { return own.child(merge) != nil && own.child(merge).value() != "restart" }
			switch i, hasAbove := above[column]; {
			case continues("vMerge") && hasAbove:
				t.cells[i].moreRows = row - t.cells[i].row
			case continues("hMerge") && len(t.cells) > 0:
				last := &t.cells[len(t.cells)-1]
				last.moreColumns = max(last.moreColumns, column+span-1-last.column)
			default:
				above[column] = len(t.cells)
				contents := append(f.blocksOf(tc.children, shaded(background, own.child("shd"))), textBlocks(f.joined)...)
				f.joined = ""
				t.add(cell{row: row, column: column, moreColumns: span - 1, isHeader: properties.child("tblHeader").isOn()}, contents)
			}
			column += span
		}
		row++
	}
	return t.blocks()
}

// note reads a footnote or an endnote when it is first referred to.
func (f *wordFile) note(key string) string {
	if e := f.unread[key]; e != nil {
		delete(f.unread, key)
		f.marks[key] = f.addNote(f.aside(e.children, white))
	}
	return f.marks[key]
}

// aside reads text that is no part of the fields around it.
func (f *wordFile) aside(elements []*element, background colour) []block {
	fields := f.fields
	f.fields = nil
	blocks := append(f.blocksOf(elements, background), textBlocks(f.joined)...)
	f.fields, f.joined = fields, ""
	return blocks
}
