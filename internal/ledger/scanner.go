package ledger

import (
	"errors"
	"io"
	"slices"
	"strings"
)

const (
	bufferSize  = 64 << 10
	punctuation = "[]{}:,"
)

// scanner splits JSON into tokens: a punctuation mark, a string with its quotes, or a run of anything
// else. It stands in for encoding/json, which forgives repeated keys, letter case and lone surrogates.
type scanner struct {
	in      io.Reader
	chunk   []byte
	pending string // read, but not yet returned
	err     error
}

func newScanner(in io.Reader) *scanner { return &scanner{in: in} }

// next returns "" at the end of the input, or after an error.
func (s *scanner) next() string {
	for {
		for s.pending != "" && isSpace(s.pending[0]) {
			s.pending = s.pending[1:]
		}
		size := tokenSize(s.pending)
		if size < len(s.pending) || !s.fill() {
			token := s.pending[:size]
			s.pending = s.pending[size:]
			return token
		}
	}
}

// fill reads at least as much as is pending, so that a long token is scanned in linear time.
func (s *scanner) fill() bool {
	if s.err != nil {
		return false
	}
	size := max(len(s.pending), min(2*len(s.chunk), bufferSize), 512)
	s.chunk = slices.Grow(s.chunk[:0], size)[:size]
	filled := 0
	for filled < size && s.err == nil { // io.ReadFull would hide a reader's own ErrUnexpectedEOF
		var n int
		n, s.err = s.in.Read(s.chunk[filled:])
		filled += n
	}
	s.pending += string(s.chunk[:filled])
	return filled > 0
}

// blame prefers a read error to the fault that it may have caused.
func (s *scanner) blame(fault error) error {
	if s.err != nil && !errors.Is(s.err, io.EOF) {
		return s.err
	}
	return fault
}

// skipList passes the next "]". The lists of an export hold no lists.
func (s *scanner) skipList() bool {
	for token := s.next(); token != ""; token = s.next() {
		if token == "]" {
			return true
		}
	}
	return false
}

// item reads the next object of a list into values: each named field once, and no other.
func (s *scanner) item(first bool, names, values []string) (more, ok bool) {
	token := s.next()
	if token == "]" {
		return false, true
	}
	if !first {
		if token != "," {
			return false, false
		}
		token = s.next()
	}
	clear(values)
	opener := "{"
	for range names {
		field := slices.Index(names, s.next())
		if token != opener || field < 0 || values[field] != "" || s.next() != ":" {
			return false, false
		}
		values[field], token, opener = s.next(), s.next(), ","
	}
	return true, token == "}"
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

func tokenSize(text string) int {
	if text == "" {
		return 0
	}
	switch text[0] {
	case '[', ']', '{', '}', ':', ',':
		return 1
	case '"':
		for i := 1; i < len(text); i++ {
			switch text[i] {
			case '"':
				return i + 1
			case '\\':
				i++
			}
		}
	default:
		if size := strings.IndexAny(text, punctuation+whiteSpace+`"`); size >= 0 {
			return size
		}
	}
	return len(text)
}
