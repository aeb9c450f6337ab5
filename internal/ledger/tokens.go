package ledger

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// integer returns -1 unless the token is at most 15 digits, which every language reads exactly.
func integer(token string) int64 {
	value, err := strconv.ParseUint(token, 10, 63)
	if err != nil || len(token) > 15 || len(token) > 1 && token[0] == '0' {
		return -1
	}
	return int64(value)
}

// unquote takes the quotes off a token and leaves its escapes alone.
func unquote(token string) (string, bool) {
	if len(token) < 2 || token[0] != '"' || token[len(token)-1] != '"' {
		return "", false
	}
	return token[1 : len(token)-1], true
}

// decodeString refuses what is not Unicode text, rather than replacing it.
func decodeString(token string) ([]byte, bool) {
	text, ok := unquote(token)
	if !ok || !utf8.ValidString(text) {
		return nil, false
	}
	decoded := bytes.NewBuffer(make([]byte, 0, len(text)))
	for i := 0; i < len(text); {
		switch c := text[i]; {
		case c < ' ':
			return nil, false
		case c == '\\':
			r, size := decodeEscape(text[i:])
			if size == 0 {
				return nil, false
			}
			decoded.WriteRune(r)
			i += size
		default:
			decoded.WriteByte(c)
			i++
		}
	}
	return decoded.Bytes(), true
}

// decodeEscape returns a size of 0 unless text starts with the escape of a whole character.
func decodeEscape(text string) (r rune, size int) {
	if len(text) >= 2 {
		if i := strings.IndexByte(`"\/bfnrt`, text[1]); i >= 0 {
			return rune("\"\\/\b\f\n\r\t"[i]), 2
		}
	}
	unit := codeUnit(text)
	if unit < 0 {
		return 0, 0
	}
	if !utf16.IsSurrogate(unit) {
		return unit, 6
	}
	if r := utf16.DecodeRune(unit, codeUnit(text[6:])); r != utf8.RuneError {
		return r, 12
	}
	return 0, 0
}

func codeUnit(text string) rune {
	if len(text) >= 6 && strings.HasPrefix(text, `\u`) {
		if unit, err := strconv.ParseUint(text[2:6], 16, 16); err == nil {
			return rune(unit)
		}
	}
	return -1
}
