package format

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
)

var (
	frontMatter = pattern.New(`\A---\n(?:#.*\n)*[\w-]+:.*\n(?:.*\n){0,100}?---\n`)
	hashHeading = pattern.New(`^ {0,3}(#{1,6})[ \t\x{a0}\x{3000}]+(.*?)(?:[ \t]+#+)?\s*$`)
	underline   = pattern.New(`^ {0,3}(?:=+|-{2,})\s*$`)
	fenceMark   = pattern.New("^[ \t>]*(?:(?:[-*+]|\\d+[.)]) +)?(?:(`{3,})[^`]*|(~{3,}).*\\s*)$")
	// notTitle begins a line that dashes below do not make a heading: a list item, a quotation, a table or code.
	notTitle = pattern.New(`^(?:\s*$|    |\t|\s*(?:[-*+] |\d+[.)] |[>|]|---))`)
	// tableRule is the line under a table's header.
	tableRule = pattern.New(`^[ \t>]*\|?[ \t]*:?-+:?[ \t]*(?:\|[ \t]*:?-+:?[ \t]*)*\|?\s*$`)
	listMark  = pattern.New(`^([ \t]*)(?:[-*+]|(\d{1,9})[.)])[ \t]`)
	// definition gives a footnote its text, or a link its address. One that nothing uses serves as a comment.
	definition = pattern.New(`^ {0,3}\[(?:\^([^\]\s]+)\]:[ \t]*(.*)|([^\]]+)\]:[ \t]*(\S+)(?:[ \t]+["'(].*["')])?\s*$)`)
)

// markdown turns what has a structure or can hide text into HTML, for that reader. The rest stays as it was written,
// which models read well, and in which 2*3*4 keeps its signs.
type markdown struct {
	lines []string
	html  strings.Builder
	inline
	// text is the lines of the present paragraph.
	text []string
	// inBlock says that an indented line belongs to a list or to HTML, and is no code.
	inBlock bool
	// numbers has the latest item of each numbered list that is open, by indent.
	numbers   []listNumber
	footnotes strings.Builder
}

type listNumber struct{ indent, shown int }

func readMarkdown(d *document, text string) error {
	if strings.HasPrefix(text, "---\n") {
		text = text[len(frontMatter().FindString(text)):]
	}
	if strings.Count(text, "\n")+strings.Count(text, "|") > maxElements {
		return errTooLong
	}
	m := markdown{lines: strings.Split(text, "\n"), inline: newInline(text)}
	m.html.WriteString("<body>")
	// fromLastClose counts the lines from the last that ends a comment.
	fromLastClose := math.MaxInt
	if at := strings.LastIndex(text, "-->"); at >= 0 {
		fromLastClose = 1 + strings.Count(text[at:], "\n")
	}
	for len(m.lines) > 0 && !d.isStopped() {
		if len(m.text) == 0 {
			m.closesComment = len(m.lines) >= fromLastClose
		}
		m.readBlock()
	}
	m.endText()
	return readPage(d, m.html.String()+m.footnotes.String(), true)
}

func (m *markdown) take() string {
	line := m.lines[0]
	m.lines = m.lines[1:]
	return line
}

func (m *markdown) nextIs(expression *regexp.Regexp) bool {
	return len(m.lines) > 0 && expression.MatchString(m.lines[0])
}

func isIndented(line string) bool {
	return strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")
}

func (m *markdown) readBlock() {
	line := m.take()
	trimmed := strings.TrimSpace(line)
	switch {
	case trimmed == "":
		m.endText()
		m.html.WriteString("\n")
		return
	case isIndented(line) && len(m.text) == 0 && !m.inBlock:
		m.html.WriteString(asText(line) + "\n")
		return
	case (strings.Contains(line, "```") || strings.Contains(line, "~~~")) && fenceMark().MatchString(line):
		m.readFence(line)
	case trimmed[0] == '#' && hashHeading().MatchString(line):
		found := hashHeading().FindStringSubmatch(line)
		m.writeHeading(len(found[1]), found[2])
	case strings.Contains(line, "|") && m.nextIs(tableRule()) && strings.Contains(m.lines[0], "|"):
		m.readTable(line)
	case len(m.text) == 0 && m.nextIs(underline()) && !notTitle().MatchString(line):
		m.writeHeading(1+strings.Count(strings.TrimSpace(m.take())[:1], "-"), line)
	case trimmed[0] == '[' && definition().MatchString(line):
		m.readDefinition(line)
	default:
		m.text = append(m.text, m.numbered(line))
	}
	if line[0] != ' ' && line[0] != '\t' && !listMark().MatchString(line) {
		m.numbers = nil
	}
	if !isIndented(line) && (line[0] != ' ' || !m.inBlock) {
		m.inBlock = trimmed[0] == '<' || strings.HasPrefix(trimmed, "!!!") || listMark().MatchString(line)
	}
}

func (m *markdown) endText() {
	if len(m.text) > 0 {
		m.html.WriteString(m.toHTML(strings.Join(m.text, "\n")) + "\n")
	}
	m.text = nil
}

func (m *markdown) writeHeading(level int, title string) {
	m.endText()
	fmt.Fprintf(&m.html, "<h%d>%s</h%[1]d>", level, m.toHTML(title))
}

func (m *markdown) readFence(opening string) {
	m.endText()
	fence := strings.Join(fenceMark().FindStringSubmatch(opening)[1:], "")
	m.html.WriteString(asText(opening) + "\n")
	for len(m.lines) > 0 {
		line := m.take()
		m.html.WriteString(asText(line) + "\n")
		if mark := strings.Trim(line, " \t>"); strings.HasPrefix(mark, fence) && strings.Trim(mark, fence[:1]) == "" {
			return
		}
	}
}

func (m *markdown) readTable(header string) {
	m.endText()
	m.take()
	m.html.WriteString("<table>")
	m.writeRow("<th>", header)
	for len(m.lines) > 0 && strings.Contains(m.lines[0], "|") && !m.nextIs(hashHeading()) {
		m.writeRow("<td>", m.take())
	}
	m.html.WriteString("</table>")
}

func (m *markdown) writeRow(tag, line string) {
	const escapedBar = "\x00" // Text has none.
	line = strings.ReplaceAll(strings.TrimLeft(line, " \t>"), `\|`, escapedBar)
	m.html.WriteString("<tr>")
	for text := range strings.SplitSeq(strings.TrimPrefix(line, "|"), "|") {
		m.html.WriteString(tag + m.toHTML(strings.ReplaceAll(text, escapedBar, "|")))
	}
}

func (m *markdown) readDefinition(line string) {
	found := definition().FindStringSubmatch(line)
	label, text := found[1], []string{found[2]}
	if label == "" {
		if m.isLinked(found[3]) {
			m.text = append(m.text, "["+found[3]+"]: "+found[4])
		}
		return
	}
	for len(m.lines) > 0 {
		goesOn := !isBlank(m.lines[0]) && !m.nextIs(definition()) && !m.nextIs(hashHeading())
		if !goesOn && (!isBlank(m.lines[0]) || len(m.lines) == 1 || !isIndented(m.lines[1])) {
			break
		}
		text = append(text, m.take())
	}
	if m.isLinked("^" + label) {
		fmt.Fprintf(&m.footnotes, `<aside id="%s">%s</aside>`, noteID(label), m.toHTML(strings.Join(text, "\n")))
	}
}

// numbered gives an item the number that it shows with, where the author left the counting to Markdown. A jump ahead is kept.
func (m *markdown) numbered(line string) string {
	at := listMark().FindStringSubmatchIndex(line)
	if at == nil {
		return line
	}
	indent := at[3]
	m.numbers = slices.DeleteFunc(m.numbers, func(n listNumber) bool { return n.indent > indent || (n.indent == indent && at[4] < 0) })
	if at[4] < 0 {
		return line
	}
	written := integer(line[at[4]:at[5]], 0, maxListNumber)
	if len(m.numbers) == 0 || m.numbers[len(m.numbers)-1].indent != indent {
		m.numbers = append(m.numbers, listNumber{indent, written})
		return line
	}
	list := &m.numbers[len(m.numbers)-1]
	list.shown = max(list.shown+1, written)
	return line[:at[4]] + strconv.Itoa(list.shown) + line[at[5]:]
}
