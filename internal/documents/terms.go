package documents

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Terms are what is searched for. There is no language setting: words are cut to prefixes, which stands in for stemming in
// languages that inflect at the end, and scripts without spaces give pairs of characters.
//
// A word gives two terms. The short prefix joins its forms, and the long one favours the closer of them.
const (
	shortPrefix = 4
	longPrefix  = 6
	// maxCodeLength bounds a word that has a digit, which is kept whole: 5432 is not a form of 54321.
	maxCodeLength = 64
	// longMark keeps the two kinds of term apart. No word holds it.
	longMark = "·"
)

// termsOf returns the terms of a passage, with repeats. A term has no space, and no ASCII but letters and digits.
func termsOf(text string) []string { return termsOfWords(splitWords(normalize(text))) }

// termsOfQuery returns each term of a query once. The words that merely make it a question are left out, unless it has no others.
func termsOfQuery(query string) []string {
	folded := normalize(query)
	found := termsOfWords(slices.DeleteFunc(splitWords(withoutQuestionWords.Replace(folded)), func(word []rune) bool {
		return functionWords[string(word)]
	}))
	if len(found) == 0 {
		found = termsOfWords(splitWords(folded))
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func termsOfWords(words [][]rune) []string {
	var found []string
	for _, word := range words {
		prefix := func(length int) string { return string(word[:min(len(word), length)]) }
		switch {
		case isUnspaced(word[0]):
			for i := range word {
				found = append(found, string(word[i]))
				if i > 0 {
					found = append(found, string(word[i-1:i+1]))
				}
			}
		case slices.ContainsFunc(word, unicode.IsDigit):
			found = append(found, prefix(maxCodeLength), prefix(maxCodeLength)+longMark)
		default:
			found = append(found, prefix(shortPrefix), prefix(longPrefix)+longMark)
		}
	}
	return found
}

// normalize drops case, width, accents and invisible characters, since people type "haslo" for "hasło".
func normalize(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		r = unicode.ToLower(r)
		switch {
		case r <= unicode.MaxASCII:
			return r
		case r == 'ł':
			return 'l'
		case r >= '\u0300' && r <= '\u036f', unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, norm.NFKD.String(partNumbers(text))))
}

// partNumbers puts a space between a digit and a power or a fraction, or 10³ would be found as 103.
func partNumbers(text string) string {
	isOtherNumber := func(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.No, r) }
	if !strings.ContainsFunc(text, isOtherNumber) {
		return text
	}
	var parted strings.Builder
	previous := ' '
	for _, r := range text {
		if isOtherNumber(r) && unicode.IsDigit(previous) {
			parted.WriteByte(' ')
		}
		parted.WriteRune(r)
		previous = r
	}
	return parted.String()
}

// splitWords are runs of letters and digits. One also ends where a script without spaces begins or ends.
func splitWords(text string) [][]rune {
	var found [][]rune
	runes, start := []rune(text+" "), 0
	for i, r := range runes {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
		if i > start && (!inWord || isUnspaced(r) != isUnspaced(runes[start])) {
			found, start = append(found, runes[start:i]), i
		}
		if !inWord {
			start = i + 1
		}
	}
	return found
}

func isUnspaced(r rune) bool {
	return r >= 'ก' && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}
