package modeltext

import (
	"strings"
	"unicode"

	"github.com/bridle/bridle/internal/base/rawjson"
)

// maxWrappings allows for a fence inside a string inside a string.
const maxWrappings = 4

// Arguments takes off wrappings that lose nothing: a code fence, or a second encoding as a string.
// Nothing and null mean no arguments. Whatever is not an object underneath is returned as written.
func Arguments(written string) string {
	text := written
	for range maxWrappings {
		text = Unfence(text)
		if text == "" || text == "null" {
			return "{}"
		}
		if text[0] == '{' {
			return text
		}
		inner, ok := rawjson.String([]byte(text))
		if !ok {
			break
		}
		text = inner
	}
	return written
}

// ArgumentsObject is what a history shows of a call's arguments: servers refuse anything but an object.
func ArgumentsObject(arguments string) string {
	if rawjson.IsObject([]byte(arguments)) {
		return arguments
	}
	return "{}"
}

// Unfence trims text, and removes a code fence that encloses all of it.
func Unfence(text string) string {
	text = strings.TrimSpace(text)
	if inner, ok := OpenFence(text); ok && strings.HasSuffix(inner, fence) {
		return strings.TrimSpace(strings.TrimSuffix(inner, fence))
	}
	return text
}

// OpenFence returns what follows the fence and language tag with which text begins, if it does.
func OpenFence(text string) (string, bool) {
	inner, ok := strings.CutPrefix(text, fence)
	if !ok {
		return text, false
	}
	afterTag := strings.TrimLeftFunc(inner, func(r rune) bool { return unicode.IsLetter(r) || r == '_' })
	if next := strings.TrimLeft(afterTag, " \t"); next != "" && strings.ContainsRune("\r\n{[", rune(next[0])) {
		inner = afterTag
	}
	return strings.TrimSpace(inner), true
}
