package format

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const (
	maxHeadingLength = 120
	maxHeadingLevel  = 9
	// superscript stands before raised text, or 10³ would read as 103.
	superscript = "^"
)

// outline gathers what a reader finds into sections.
type outline struct {
	sections []Section
	// above holds the present heading and those over it.
	above []heading
	body  strings.Builder
	bytes int
}

type heading struct {
	level int
	title string
}

func (o *outline) isFull() bool { return o.bytes > maxTextBytes || len(o.sections) > maxSections }

func (o *outline) write(text string) {
	o.bytes += len(text)
	if !o.isFull() {
		o.body.WriteString(text)
	}
}

// begin starts a section. Level 1 is the highest.
func (o *outline) begin(level int, title string) {
	title, level = oneLine(clean(title)), min(level, maxHeadingLevel)
	if title == "" || o.isFull() {
		return
	}
	o.endSection(len(o.above) > 0 && level > o.above[len(o.above)-1].level)
	if runes := []rune(title); len(runes) > maxHeadingLength {
		o.write(title + "\n\n") // A paragraph was styled as a heading, and all of it must be found.
		title = string(runes[:maxHeadingLength]) + "…"
	}
	o.above = append(slices.DeleteFunc(o.above, func(h heading) bool { return h.level >= level }), heading{level, title})
}

func (o *outline) endSection(hasChild bool) {
	titles := make([]string, len(o.above))
	for i, h := range o.above {
		titles[i] = h.title
	}
	section := Section{Name: strings.Join(titles, " > "), Passages: split(clean(o.body.String()))}
	o.body.Reset()
	if len(section.Passages) == 0 && len(titles) > 0 && !hasChild {
		section.Passages = titles[len(titles)-1:]
	}
	if section.Name != "" || len(section.Passages) > 0 {
		o.sections, o.bytes = append(o.sections, section), o.bytes+len(section.Name)*max(len(section.Passages), 1)
	}
}

var terminalCode = pattern(`\x1b\[[0-9;?]*[A-Za-z]`)

// pattern is compiled when it is first used, so that an agent with no documents does not pay for it.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// clean makes text valid, and drops its control characters, its byte order marks and the colour codes of a saved log.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\f' || r == '\v':
			return '\n'
		case r == '\ufeff' || (unicode.IsControl(r) && r != '\n' && r != '\t'):
			return -1
		}
		return r
	}, terminalCode().ReplaceAllString(text, ""))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
