package expr

import (
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
)

// token matches whatever can hold a digit or a brace that is not one: strings, comments and names, and then numbers.
var token = pattern.New(`(?s)^(?:` +
	`[bB]?[rR](?:""".*?"""|'''.*?'''|"[^"\n]*"|'[^'\n]*')|` +
	`[bB]?(?:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*')|` +
	"//[^\n]*|`[^`]*`|[A-Za-z_][A-Za-z0-9_]*|" +
	`((?:[0-9]*\.[0-9]+|[0-9]+)(?:[eE][+-]?[0-9]+)?))`)

// next returns the length of the token that begins source, which is not empty.
func next(source string) (length int, isNumber bool) {
	if match := token().FindStringSubmatchIndex(source); match != nil {
		return match[1], match[2] >= 0
	}
	return 1, false
}

// quoteNumbers writes 0.1 as number("0.1"), because CEL's parser would round it to a float.
func quoteNumbers(source string) string {
	var out strings.Builder
	for source != "" {
		length, isNumber := next(source)
		if isNumber {
			out.WriteString(fnNumber + `("` + source[:length] + `")`)
		} else {
			out.WriteString(source[:length])
		}
		source = source[length:]
	}
	return out.String()
}

// closing returns where the "}}" that ends an embedded expression begins, or -1.
func closing(source string) int {
	for at, depth := 0, 0; at < len(source); {
		switch {
		case depth == 0 && strings.HasPrefix(source[at:], "}}"):
			return at
		case source[at] == '{':
			depth++
		case source[at] == '}':
			depth--
		}
		length, _ := next(source[at:])
		at += length
	}
	return -1
}
