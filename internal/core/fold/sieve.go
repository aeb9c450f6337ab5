package fold

import (
	"strconv"
	"strings"
	"sync"

	"github.com/bridle/bridle/internal/base/exact"
)

// sieve quickly rules out most values that some texts cannot hold, so that a call's cost hardly grows with its conversation.
// Each part is made when it is first needed.
type sieve struct {
	source func() exact.Value

	joining, counting sync.Once
	text              string
	// numbers are rounded, which only lets more through.
	numbers map[float64]bool
}

func sieveOf(source func() exact.Value) *sieve { return &sieve{source: source} }

// sought is a string or a number that is being looked for.
type sought struct {
	exact.Value
	rounded float64
}

func seek(leaf exact.Value) sought {
	if leaf.Kind != exact.Number {
		return sought{Value: leaf}
	}
	return sought{leaf, rounded(leaf.Text)}
}

func rounded(number string) float64 {
	value, _ := strconv.ParseFloat(number, 64) // It is infinite if it is too large.
	return value
}

// mayHold is true whenever Holds is true of the source.
func (s *sieve) mayHold(leaf sought) bool {
	if leaf.Kind == exact.Number {
		s.counting.Do(s.findNumbers)
		return s.numbers[leaf.rounded]
	}
	s.joining.Do(s.join)
	return strings.Contains(s.text, leaf.Text)
}

func (s *sieve) join() {
	var text strings.Builder
	for _, leaf := range s.source().Leaves() {
		text.WriteString(leaf.Text)
	}
	s.text = text.String()
}

func (s *sieve) findNumbers() {
	s.numbers = map[float64]bool{}
	for _, leaf := range s.source().Leaves() {
		for _, written := range writtenNumber().FindAllString(leaf.Text, -1) {
			if value, ok := readNumber(written); ok {
				s.numbers[rounded(value.String())] = true
			}
		}
	}
}
