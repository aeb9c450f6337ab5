// Package texts has the helpers for people's text: it reads their files, shows what they wrote without letting it act on a
// terminal or hide itself, suggests the name that they meant, and looks for addresses.
package texts

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// SafeBlock writes every control and invisible character but the line break and the tab as an escape.
func SafeBlock(text string) string {
	var out strings.Builder
	previous := ' ' // as it was written
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		shown := r == '\n' || r == '\t' || !isHidden(r) || joins(previous, r)
		previous = ' '
		switch {
		case shown:
			previous = r
			out.WriteRune(r)
		case r > 0xffff:
			fmt.Fprintf(&out, `\U%08x`, r)
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	return out.String()
}

// joins reports whether r is a joiner in a place where emoji and several scripts are spelt with one.
// After ASCII, a space or a European letter it can only be hiding something.
func joins(previous, r rune) bool {
	if r == '\u200d' && previous == '\ufe0f' {
		return true
	}
	return (r == '\u200c' || r == '\u200d' || r == '\ufe0f') && previous >= utf8.RuneSelf && !isHidden(previous) &&
		!unicode.In(previous, unicode.White_Space, unicode.Latin, unicode.Greek, unicode.Cyrillic)
}

func isHidden(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Variation_Selector,
		unicode.Other_Default_Ignorable_Code_Point)
}

var breaks = strings.NewReplacer("\n", `\n`, "\t", `\t`)

// SafeLine is SafeBlock on one line, so that the text cannot pass for the next line of ours.
func SafeLine(text string) string { return breaks.Replace(SafeBlock(text)) }

// Excerpt is SafeLine, cut to about that many characters.
func Excerpt(text string, limit int) string {
	count := 0
	for at := range text {
		count++
		if count > limit {
			return SafeLine(text[:at]) + "…"
		}
	}
	return SafeLine(text)
}
