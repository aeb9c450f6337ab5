package format

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// wordParagraph is a paragraph that is being read.
type wordParagraph struct {
	*wordFile
	style      string
	background colour
	line       line
	// floating has the text boxes, charts and diagrams that are anchored in it.
	floating []block
	// hasDropped says that some of its text was hidden or struck out.
	hasDropped bool
}

// wordField is text that Word works out. Its code comes first, and then the result that is shown.
type wordField struct {
	code     string
	inResult bool
}

const maxFieldDepth = 64

func (p *wordParagraph) readRuns(elements []*element) {
	for _, e := range shown(elements) {
		switch e.name {
		case "r":
			p.readRun(e)
		case "fldSimple":
			if !p.isPageNumber(e.attribute("instr")) {
				p.readRuns(e.children)
			}
		case "oMath":
			p.line.write(" "+oneLine(p.math(e))+" ", onLine)
		case "oMathPara":
			for _, formula := range e.find("oMath") {
				p.line.write("\n"+oneLine(p.math(formula))+"\n", onLine)
			}
		}
	}
}

func (p *wordParagraph) runProperties(own *element) properties {
	return slices.Concat(properties{own}, p.styles.properties(own.child("rStyle").value(), "rPr"), p.styles.properties(p.style, "rPr"),
		properties{p.styles.defaults})
}

// isDropped reports whether a run is struck out or cannot be seen.
func (p *wordParagraph) isDropped(run *element, look properties) bool {
	background := shaded(p.background, look.get("shd"))
	if highlight := look.get("highlight").value(); p.hasBackdrop || (highlight != "" && highlight != "none" && highlight != "white") {
		background = colour{}
	}
	halfPoints, err := strconv.ParseFloat(look.get("sz").value(), 64)
	isHidden := look.get("vanish").isOn() || hexColour(look.get("color").value()).blendsInto(background) || (err == nil && halfPoints < 2*minFontSize)
	if isHidden && !isBlank(run.child("t").content()) {
		p.leaveOut(hiddenText)
	}
	return isHidden || look.get("strike").isOn() || look.get("dstrike").isOn()
}

func (p *wordParagraph) readRun(run *element) {
	look := p.runProperties(run.child("rPr"))
	isDropped, at := p.isDropped(run, look), positionOf(look)
	for _, e := range shown(run.children) {
		switch {
		case e.name == "fldChar":
			p.readFieldMark(e, isDropped)
		case e.name == "instrText" && len(p.fields) > 0:
			field := &p.fields[len(p.fields)-1]
			field.code = cmp.Or(field.code, strings.TrimSpace(e.text))
		case slices.ContainsFunc(p.fields, func(f wordField) bool { return !f.inResult || p.isPageNumber(f.code) }):
		case e.name == "drawing" || e.name == "pict" || e.name == "object":
			if !look.get("vanish").isOn() {
				p.readDrawing(e, p.background)
			}
		case isDropped:
			p.hasDropped = true
			if e.name == "tab" || e.name == "br" || (e.name == "t" && isBlank(e.text)) {
				p.line.write(" ", onLine) // A white space still parts two words.
			}
		default:
			p.readContent(e, at, look)
		}
	}
}

func positionOf(look properties) position {
	const leastShift = 4 // In half points. Less only lines text up.
	shift, _ := strconv.Atoi(look.get("position").value())
	switch alignment := look.get("vertAlign").value(); {
	case alignment == "superscript" || shift >= leastShift:
		return raised
	case alignment == "subscript":
		return lowered
	}
	return onLine
}

func (p *wordParagraph) readContent(e *element, at position, look properties) {
	switch e.name {
	case "t":
		p.line.write(p.count(inFont(e.text, look.get("rFonts").attribute("ascii"))), at)
	case "sym":
		code, _ := strconv.ParseUint(e.attribute("char"), 16, 16)
		p.line.write(inFont(string(rune(code)), e.attribute("font")), at)
	case "tab", "ptab":
		p.line.write("\t", onLine)
	case "br", "cr":
		p.line.write("\n", onLine)
		p.hasBackdrop = p.hasBackdrop && e.attribute("type") != "page"
	case "lastRenderedPageBreak":
		p.hasBackdrop = false
	case "noBreakHyphen":
		p.line.write("-", at)
	case "ruby":
		p.readRuns(e.child("rubyBase").all())
	case "footnoteReference", "endnoteReference":
		p.line.write(p.note(strings.TrimSuffix(e.name, "Reference")+e.attribute("id")), onLine)
	}
}

// isPageNumber tells a field of a header or footer that holds for one page alone.
func (p *wordParagraph) isPageNumber(code string) bool {
	name, _, _ := strings.Cut(strings.TrimSpace(code), " ")
	return p.inMargin && (name == "PAGE" || name == "NUMPAGES" || name == "SECTIONPAGES")
}

func (p *wordParagraph) readFieldMark(e *element, isDropped bool) {
	switch kind := e.attribute("fldCharType"); {
	case kind == "begin" && len(p.fields) == maxFieldDepth:
		p.stop(errNotDOCX)
	case kind == "begin":
		p.fields = append(p.fields, wordField{})
		if !isDropped {
			p.line.write(p.count(formValue(e.child("ffData"))), onLine)
		}
	case len(p.fields) == 0:
	case kind == "separate":
		p.fields[len(p.fields)-1].inResult = true
	case kind == "end":
		p.fields = p.fields[:len(p.fields)-1]
	}
}

// formValue gives what a box or a list of a form shows. Neither has a result.
func formValue(field *element) string {
	if box := field.child("checkBox"); box != nil {
		return checkbox(cmp.Or(box.child("checked"), box.child("default")).isOn())
	}
	list := field.child("ddList")
	entries := list.find("listEntry")
	if len(entries) == 0 {
		return ""
	}
	return entries[integer(cmp.Or(list.child("result"), list.child("default")).value(), 0, len(entries)-1)].value()
}
