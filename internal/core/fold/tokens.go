package fold

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
)

// A token runs from one space to the next, less the punctuation around it. So a path, an address, a URL, a date and a
// signed or grouped number are each one token, and no part of one counts as written.

const (
	// separators end a token wherever they stand. A comma does too, except between digits.
	separators = "\"<>`|;“”„«»…—"
	openers    = "([{'‘#¿¡:"
	closers    = ")]}'’.,:!?%"
)

var (
	writtenNumber  = pattern.New(`[-+−]?\d+(?:[ \x{a0}\x{202f}]\d{3}\b|[.,]\d+)*`)
	groupedByComma = pattern.New(`^[-+]?\d{1,3}(,\d{3})+(\.\d+)?$`)
	groupedByDot   = pattern.New(`^[-+]?\d{1,3}(\.\d{3})+,\d+$`)
	withoutSpaces  = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "−", "-")
	// A space with these on either side may group a number's digits.
	groupBefore = pattern.New(`(^|\D)\d{1,3}[ \x{a0}\x{202f}]$`)
	groupAfter  = pattern.New(`^[ \x{a0}\x{202f}]\d{3}(\D|$)`)
	firstGroup  = pattern.New(`^[-+]?\d{1,3}$`)
	laterGroup  = pattern.New(`^\d{3}([.,]\d+)?$`)
)

// standsIn reports whether a string stands in source as whole tokens, or a number does by its value.
func standsIn(leaf exact.Value, source string) bool {
	if leaf.Kind == exact.Number {
		return numberStandsIn(leaf, source)
	}
	text := leaf.Text
	if strings.TrimSpace(text) == "" {
		return false
	}
	for from := 0; ; from++ {
		at := strings.Index(source[from:], text)
		if at < 0 {
			return false
		}
		from += at
		if isWhole(source, from, from+len(text)) {
			return true
		}
	}
}

func numberStandsIn(number exact.Value, source string) bool {
	wanted, err := exact.ParseDecimal(number.Text)
	if err != nil {
		return false
	}
	for _, at := range writtenNumber().FindAllStringIndex(source, -1) {
		value, ok := readNumber(source[at[0]:at[1]])
		if ok && value.Cmp(wanted) == 0 && isWhole(source, at[0], at[1]) {
			return true
		}
	}
	return false
}

// readNumber reads 1,000.5, 1 000,5 and 1.000,5. It takes 1,000 for a thousand and 1.000 for one.
func readNumber(written string) (exact.Decimal, bool) {
	text := withoutSpaces.Replace(written)
	switch {
	case groupedByComma().MatchString(text):
		text = strings.ReplaceAll(text, ",", "")
	case groupedByDot().MatchString(text):
		text = strings.ReplaceAll(text, ".", "")
	}
	value, err := exact.ParseDecimal(strings.TrimPrefix(strings.Replace(text, ",", ".", 1), "+"))
	return value, err == nil
}

// isWhole reports whether source[start:end] begins and ends where tokens do.
func isWhole(source string, start, end int) bool {
	const reach = 8 // as far as the patterns look
	text, before, after := source[start:end], source[:start], source[end:]
	if firstGroup().MatchString(text) && groupAfter().MatchString(after[:min(len(after), reach)]) {
		return false
	}
	if laterGroup().MatchString(text) && groupBefore().MatchString(before[max(len(before)-reach, 0):]) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	return endsToken(first, before, openers, dropLast) && endsToken(last, withoutPossessive(after), closers, dropFirst)
}

func withoutPossessive(after string) string {
	return strings.TrimPrefix(strings.TrimPrefix(after, "'s"), "’s")
}

func dropFirst(text string) (rune, string) {
	r, size := utf8.DecodeRuneInString(text)
	return r, text[size:]
}

func dropLast(text string) (rune, string) {
	r, size := utf8.DecodeLastRuneInString(text)
	return r, text[:len(text)-size]
}

// endsToken reports whether a token can end with edge, given the text beyond it. next walks away from the edge.
func endsToken(edge rune, beyond, punctuation string, next func(string) (rune, string)) bool {
	if unicode.IsSpace(edge) {
		return true
	}
	for previous := edge; beyond != ""; {
		r, rest := next(beyond)
		following, _ := next(rest)
		switch {
		case unicode.IsSpace(r) || strings.ContainsRune(separators, r) || isUnspaced(r):
			return true
		case isUnspaced(previous) && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			return true
		case r == ',':
			return !unicode.IsDigit(previous) || !unicode.IsDigit(following)
		case edge == '.' && r == '.', !strings.ContainsRune(punctuation, r) && !unicode.Is(unicode.Sc, r):
			return false
		}
		previous, beyond = r, rest
	}
	return true
}

// isUnspaced is true of the letters and punctuation of scripts that put no spaces between words.
func isUnspaced(r rune) bool {
	return r >= 0x0e00 && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) ||
		strings.ContainsRune("，。、；：？！（）《》「」『』【】ー", r))
}
