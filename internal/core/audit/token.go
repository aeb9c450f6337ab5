package audit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// span is a part of the answer, in bytes.
type span struct{ start, end int }

// token is a word, a run of digits, an id such as "ord1001", one Han character or one mark.
type token struct {
	text string
	span
}

// letter is a character in its plain form, and the place of the one that was written.
type letter struct {
	r rune
	span
}

// letters folds case, width and typography, and drops what is invisible or only emphasis.
func letters(text string) []letter {
	plain := make([]letter, 0, len(text))
	for at := 0; at < len(text); {
		written, size := utf8.DecodeRuneInString(text[at:])
		form := text[at : at+size]
		if written >= utf8.RuneSelf {
			form = plainForm(written)
		}
		for _, r := range form {
			if r != '*' && r != '\\' && (r < utf8.RuneSelf || !unicode.In(r, unicode.Cf, unicode.Mn)) {
				plain = append(plain, letter{unicode.ToLower(r), span{at, at + size}})
			}
		}
		at += size
	}
	return plain
}

func plainForm(r rune) string {
	switch r {
	case '’', '‘', 'ʼ', '´':
		return "'"
	case '‐', '‑', '–', '−':
		return "-"
	case '，', '—', '…':
		return "(" // A pause which, unlike a comma, never joins digits.
	case '。':
		return "!"
	case '✅', '✔', '✓', '☑':
		return "✓"
	case '❌', '✗', '✘', '🚫':
		return "✗"
	}
	return norm.NFKD.String(string(r))
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isHan(r rune) bool { return r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r) }

func isAlphabetic(r rune) bool { return unicode.IsLetter(r) && !isHan(r) }

type scanner []letter

func (s scanner) at(i int) rune {
	if i < 0 || i >= len(s) {
		return ' '
	}
	return s[i].r
}

func (s scanner) skip(i int, is func(rune) bool) int {
	for i < len(s) && is(s[i].r) {
		i++
	}
	return i
}

func (s scanner) text(from, to int) string {
	var b strings.Builder
	for _, l := range s[from:to] {
		b.WriteRune(l.r)
	}
	return b.String()
}

func tokenize(text string) []token {
	s := scanner(letters(text))
	var tokens []token
	for i := 0; i < len(s); {
		words, end := s.mark(i), i+1
		switch r := s.at(i); {
		case isDigit(r):
			words, end = s.digits(i)
		case isAlphabetic(r):
			words, end = s.word(i)
		}
		for word := range strings.FieldsSeq(words) {
			tokens = append(tokens, token{word, span{s[i].start, s[end-1].end}})
		}
		i = end
	}
	return tokens
}

func (s scanner) digits(i int) (string, int) {
	end := s.skip(i, isDigit)
	text := s.text(i, end)
	for len(text) < maxNumberLength && s.at(end) == ',' && s.skip(end+1, isDigit) == end+4 {
		text, end = text+s.text(end+1, end+4), end+4
	}
	if last := s.skip(end+1, isDigit); (s.at(end) == '.' && last > end+1) || (s.at(end) == ',' && last == end+3) {
		text, end = text+"."+s.text(end+1, last), last
	}
	return text, end
}

func (s scanner) word(i int) (string, int) {
	end := s.skip(i, isAlphabetic)
	for s.at(end) == '\'' && isAlphabetic(s.at(end+1)) {
		end = s.skip(end+1, isAlphabetic)
	}
	word, digits := s.text(i, end), end
	if s.at(end) == '-' {
		digits++
	}
	if isDigit(s.at(digits)) && !currencies[word] {
		end = s.skip(digits, func(r rune) bool { return isDigit(r) || isAlphabetic(r) })
		return word + s.text(digits, end), end
	}
	return uncontract(word), end
}

func (s scanner) mark(i int) string {
	switch r := s.at(i); {
	case r == '\n' && s.at(i+1) == '|' && s.at(s.skip(i+2, func(r rune) bool { return r == ' ' || r == ':' })) == '-':
		return "?" // A table's heading asks what its rows answer.
	case r == '.' || r == '!' || r == ';' || r == '\n' || r == '•':
		return "."
	case r == ',' || r == '(' || r == ')', r == '-' && s.at(i-1) == ' ', r == '-' && s.at(i+1) == '-':
		return ","
	case r == ':' || r == '|' || r == '=':
		return ":"
	case r == '&':
		return "and"
	case r == '#' && isDigit(s.at(i+1)):
		return "number"
	case r == '?' || r == '%' || r == '✓' || r == '✗' || isHan(r) || unicode.Is(unicode.Sc, r):
		return string(r)
	}
	return ""
}

// isID reports whether a token is letters and then digits.
func isID(text string) bool {
	return !isDigit(rune(text[0])) && strings.ContainsAny(text, "0123456789")
}
