package format

import (
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/pattern"
)

var terminalCode = pattern.New(`\x1b\[[0-9;?]*[A-Za-z]`)

// clean makes text valid, and drops the characters that show nothing and the colour codes of a saved log.
func clean(text string) string {
	if strings.Contains(text, "\x1b") {
		text = terminalCode().ReplaceAllString(text, "")
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\f' || r == '\v' || r == '\u0085':
			return '\n'
		case isInvisible(r):
			return -1
		}
		return r
	}, text)
}

// isInvisible includes the tag characters, which can spell a whole sentence. It spares the joiners, with which some scripts are spelt.
func isInvisible(r rune) bool {
	if r < '\u00ad' {
		return unicode.IsControl(r) && r != '\n' && r != '\t'
	}
	return r == '\u00ad' || r == '\u200b' || r == '\ufeff' || (r >= '\u202a' && r <= '\u202e') || (r >= '\u2060' && r <= '\u206f') ||
		(r >= 0xe0000 && r <= 0xe0fff)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// integer reads a number from a file, and holds it between two bounds. What is no number gives the least.
func integer(text string, least, most int) int {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if errors.Is(err, strconv.ErrSyntax) {
		return least
	}
	return min(max(n, least), most)
}

func checkbox(checked bool) string {
	if checked {
		return "☒"
	}
	return "☐"
}

// position is where text stands against the line.
type position int

const (
	onLine position = iota
	raised
	lowered
)

// line gathers runs of text. It marks those that are raised or lowered, or 10³ would read as 103.
type line struct {
	text []byte
	// script is the raised or lowered text that is not yet written.
	script []byte
	at     position
	// isOpen says that the text ends in a script which a digit would seem to go on.
	isOpen bool
}

func (l *line) write(text string, at position) {
	if text == "" {
		return
	}
	if at != l.at {
		l.endScript()
		l.at = at
	}
	if at != onLine {
		l.script = append(l.script, text...)
		return
	}
	if first, _ := utf8.DecodeRuneInString(text); l.isOpen && (unicode.IsDigit(first) || unicode.IsLetter(first)) {
		l.text = append(l.text, ' ')
	}
	l.text, l.isOpen = append(l.text, text...), false
}

// plainWhenRaised is what cannot be misread.
var plainWhenRaised = pattern.New(`^(?:st|nd|rd|th|er|re|ème|[^\pL\pN+−-]*|\[.*\])$`)

// numerator ends text in which a fraction is typed as a raised number, a stroke and a lowered one.
var numerator = pattern.New(` ?\^(\d+)[/⁄]$`)

func (l *line) endScript() {
	if len(l.script) == 0 {
		return
	}
	script := string(l.script)
	core := strings.TrimSpace(script)
	last, _ := utf8.DecodeLastRune(l.text)
	tail := max(len(l.text)-len("^1000⁄"), 0)
	switch {
	case l.at == lowered && numerator().Match(l.text[tail:]):
		l.text = append(l.text[:tail], numerator().ReplaceAll(l.text[tail:], []byte(" $1/"))...)
	case l.at == raised && !plainWhenRaised().MatchString(core):
		script = strings.Replace(script, core, "^"+grouped(core), 1)
	case l.at == lowered && unicode.IsDigit(last) && core != "": // After a letter it is left plain, so that CO2 is found.
		script = strings.Replace(script, core, "_"+grouped(core), 1)
	default:
		core = ""
	}
	l.text, l.script, l.isOpen = append(l.text, script...), nil, core != "" && !strings.HasSuffix(script, " ")
}

// take returns the text, and empties the line.
func (l *line) take() string {
	l.endScript()
	text := string(l.text)
	*l = line{}
	return text
}

var oneTerm = pattern.New(`^(?:[−-]?\pN+(?:[.,]\pN+)*|\pL+|\([^()]*\)|.)?$`)

// grouped puts brackets around a part of a formula, unless it is one term.
func grouped(text string) string {
	if text = strings.TrimSpace(text); oneTerm().MatchString(text) {
		return text
	}
	return "(" + text + ")"
}

// fraction has spaces around it, or 1½ would read as 11/2.
func fraction(over, under string) string { return " " + grouped(over) + "/" + grouped(under) + " " }

func withScripts(base, below, above string) string {
	text := grouped(base)
	if !isBlank(below) {
		text += "_" + grouped(below)
	}
	if !isBlank(above) {
		text += "^" + grouped(above)
	}
	return text + " "
}

func root(degree, of string) string {
	if isBlank(degree) {
		return "√" + grouped(of) + " "
	}
	return " " + grouped(of) + "^(1/" + grouped(degree) + ") "
}
