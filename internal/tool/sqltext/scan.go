package sqltext

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/pattern"
)

type tokenKind uint8

const (
	symbol tokenKind = iota
	blank
	word
	quoted
	parameter
	// otherParameter is ?1, $1, $x or @x.
	otherParameter
)

type token struct {
	kind  tokenKind
	start int
	text  string
}

func (t token) end() int { return t.start + len(t.text) }

func (t token) keyword() string { return strings.ToUpper(t.text) }

var dollarQuote = pattern.New(`^\$([\pL_][\pL\d_]*)?\$`)

type scanner struct {
	position int
	last     token
	// subscripts counts the open [ of PostgreSQL arrays.
	subscripts int
}

// scan lists the tokens of text, less its spaces and comments.
func scan(text string) ([]token, error) {
	if strings.ContainsRune(text, 0) {
		return nil, errors.New("the SQL holds a NUL character; remove it")
	}
	var tokens []token
	for s := (scanner{}); s.position < len(text); {
		kind, length, err := s.next(text[s.position:])
		if err != nil {
			return nil, err
		}
		if kind != blank {
			s.last = token{kind, s.position, text[s.position : s.position+length]}
			tokens = append(tokens, s.last)
		}
		s.position += length
	}
	return tokens, nil
}

// next gives the kind and length of the token that rest begins with.
func (s *scanner) next(rest string) (tokenKind, int, error) {
	switch first := rest[0]; {
	case strings.IndexByte(" \t\r\n\f\v", first) >= 0:
		return blank, 1, nil
	case strings.HasPrefix(rest, "--"):
		line, _, _ := strings.Cut(rest, "\n")
		return blank, len(line), nil
	case strings.HasPrefix(rest, "/*"):
		return comment(rest)
	case strings.HasPrefix(rest, "E'"), strings.HasPrefix(rest, "e'"):
		return escapedString(rest)
	case first == '\'', first == '"', first == '`':
		// A doubled quote reads as two strings that touch, which comes to the same.
		return enclosed(rest, rest[:1], rest[:1])
	case first == '$' && dollarQuote().MatchString(rest):
		tag := dollarQuote().FindString(rest)
		return enclosed(rest, tag, tag)
	case first == '[' && !s.opensSubscript():
		return enclosed(rest, "[", "]")
	case isWordByte(first) && first != '$':
		return word, wordLength(rest), nil
	}
	kind, length := s.punctuation(rest)
	return kind, length, nil
}

func (s *scanner) punctuation(rest string) (tokenKind, int) {
	name := rest[1 : 1+wordLength(rest[1:])]
	isNumber := name != "" && name[0] >= '0' && name[0] <= '9'
	isName := name != "" && !isNumber && name[0] != '$'
	isSlice := s.subscripts > 0 && s.touches() && s.last.kind != symbol
	switch first := rest[0]; {
	case strings.HasPrefix(rest, "::"), strings.HasPrefix(rest, "@@"), strings.HasPrefix(rest, "<@"):
		return symbol, 2
	case first == ':' && isName && !isSlice:
		return parameter, 1 + len(name)
	case first == '$' && name != "", first == '@' && isName, (first == '?' || first == ':' && s.subscripts == 0) && isNumber:
		return otherParameter, 1 + len(name)
	case first == '[':
		s.subscripts++
	case first == ']' && s.subscripts > 0:
		s.subscripts--
	case first == ';':
		s.subscripts = 0
	}
	return symbol, 1
}

// opensSubscript tells PostgreSQL's tags[1] and ARRAY[:a] from SQLite's [quoted name].
func (s *scanner) opensSubscript() bool {
	followsValue := s.last.kind != symbol || s.last.text == ")" || s.last.text == "]"
	return s.subscripts > 0 || s.last.keyword() == "ARRAY" || s.touches() && followsValue
}

func (s *scanner) touches() bool { return s.last.end() == s.position }

func enclosed(rest, opening, closing string) (tokenKind, int, error) {
	inside, _, found := strings.Cut(rest[len(opening):], closing)
	if !found {
		return quoted, 0, fmt.Errorf("a %s is not closed; end it with %s", opening, closing)
	}
	return quoted, len(opening) + len(inside) + len(closing), nil
}

func comment(rest string) (tokenKind, int, error) {
	_, length, err := enclosed(rest, "/*", "*/")
	if err == nil && strings.Contains(rest[2:length-1], "/*") {
		err = errors.New("a comment holds another /*, which SQLite and PostgreSQL read differently; remove it")
	}
	return blank, length, err
}

func escapedString(rest string) (tokenKind, int, error) {
	for i := 2; i < len(rest); i++ {
		if rest[i] == '\\' || strings.HasPrefix(rest[i:], "''") {
			i++
		} else if rest[i] == '\'' {
			return quoted, i + 1, nil
		}
	}
	return quoted, 0, errors.New("an E' is not closed; end it with '")
}

func wordLength(text string) int {
	length := 0
	for length < len(text) && isWordByte(text[length]) {
		length++
	}
	return length
}

func isWordByte(b byte) bool {
	return b >= 'a' && b <= 'z' || b >= 'A' && b <= 'Z' || b >= '0' && b <= '9' || b == '_' || b == '$' || b >= utf8.RuneSelf
}
