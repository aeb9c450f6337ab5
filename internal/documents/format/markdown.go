package format

import "strings"

var (
	frontMatter = pattern(`\A---\n(?:#.*\n)*[\w-]+:.*\n(?:.*\n){0,100}?---\n`)
	hashHeading = pattern(`^ {0,3}(#{1,6})[ \t\x{a0}\x{3000}]+(.*?)(?:[ \t]+#+)?\s*$`)
	underline   = pattern(`^ {0,3}(?:=+|-{2,})\s*$`)
	fenceMark   = pattern("^[ \t]*(?:(?:[-*+]|\\d+[.)]) +)?(?:(`{3,})[^`]*|(~{3,}).*\\s*)$")
	// notTitle begins a line that dashes below do not make a heading: a list item, a quotation, a table or code.
	notTitle = pattern(`^(?:\s*$|    |\t|\s*(?:[-*+] |\d+[.)] |[>|]|---))`)
)

// readMarkdown looks only for headings, in one pass. The rest stays as it was written, which models read well.
func readMarkdown(text string, o *outline) {
	if strings.HasPrefix(text, "---\n") {
		text = text[len(frontMatter().FindString(text)):]
	}
	// held is the line before, which an underline would make a heading.
	var fence, held string
	afterText := false
	for line := range strings.Lines(text) {
		if held != "" && underline().MatchString(line) {
			level := 1
			if strings.Contains(line, "-") {
				level = 2
			}
			o.begin(level, held)
			held, afterText = "", false
			continue
		}
		o.write(held)
		held = ""
		trimmed, isText := strings.TrimSpace(line), false
		switch {
		case fence != "":
			o.write(line)
			if strings.HasPrefix(trimmed, fence) && strings.Trim(trimmed, fence[:1]) == "" {
				fence = ""
			}
		case fenceMark().MatchString(line):
			o.write(line)
			fence = strings.Join(fenceMark().FindStringSubmatch(line)[1:], "")
		case hashHeading().MatchString(line):
			found := hashHeading().FindStringSubmatch(line)
			o.begin(len(found[1]), found[2])
		case afterText || notTitle().MatchString(line):
			o.write(line)
			isText = trimmed != ""
		default:
			held, isText = line, true
		}
		afterText = isText
	}
	o.write(held)
}
