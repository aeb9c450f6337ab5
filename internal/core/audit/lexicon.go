package audit

import (
	"errors"
	"fmt"
	"strings"
)

const maxSpellings = 5000

// methodSet has a bit for each value of the method that a phrase can mean.
type methodSet uint

// usualMethod is the first that is declared. It goes without saying.
const usualMethod methodSet = 1

type meaning struct {
	role    role
	methods methodSet
}

// lexicon is a tree of phrases, one token to a branch.
type lexicon struct {
	meaning
	next map[string]*lexicon
}

// add enters every spelling of a phrase. One that is entered twice has both meanings.
// It goes word by word, since reading each whole spelling would take a third of a short run's time.
func (l *lexicon) add(phrase string, m meaning) error {
	words, err := spellings(phrase)
	if err != nil {
		return err
	}
	ends := []*lexicon{l}
	for _, word := range words {
		further := make([]*lexicon, 0, len(ends)*len(word))
		for _, spelling := range word {
			tokens := tokenize(spelling)
			for _, end := range ends {
				further = append(further, end.grow(tokens))
			}
		}
		ends = further
	}
	for _, end := range ends {
		if end == l {
			return fmt.Errorf("the phrase %q can be empty; give it a word", phrase)
		}
		end.role |= m.role
		end.methods |= m.methods
	}
	return nil
}

// grow returns the branch that the tokens lead to, which it makes if need be.
func (l *lexicon) grow(tokens []token) *lexicon {
	for _, t := range tokens {
		if l.next == nil {
			l.next = map[string]*lexicon{}
		}
		if l.next[t.text] == nil {
			l.next[t.text] = &lexicon{}
		}
		l = l.next[t.text]
	}
	return l
}

// spellings turns "pa(y|id) back" into its words: "pay" or "paid", then "back".
func spellings(phrase string) ([][]string, error) {
	var words [][]string
	word, count := []string{""}, 1
	for rest := phrase; rest != ""; {
		fixed, after, opened := strings.Cut(rest, "(")
		group, after, closed := strings.Cut(after, ")")
		if opened != closed || strings.ContainsAny(fixed, ")|[]{}^*+\\") || strings.Contains(group, "(") {
			return nil, fmt.Errorf("%q is not a phrase; write plain words, with any choices like `(call|called) off`", phrase)
		}
		choices := strings.Split(group, "|")
		count *= len(choices)
		if count > maxSpellings {
			return nil, errors.New("the phrase has too many choices; split it into several")
		}
		for i, piece := range strings.Split(fixed, " ") {
			if i > 0 {
				words, word = append(words, word), []string{""}
			}
			word = followedBy(word, piece)
		}
		word, rest = followedBy(word, choices...), after
	}
	return append(words, word), nil
}

func followedBy(beginnings []string, choices ...string) []string {
	all := make([]string, 0, len(beginnings)*len(choices))
	for _, begun := range beginnings {
		for _, choice := range choices {
			all = append(all, begun+choice)
		}
	}
	return all
}

// longestMatch returns the longest phrase that the tokens begin with, and its length.
func (l *lexicon) longestMatch(tokens []token) (m meaning, length int) {
	for i, t := range tokens {
		l = l.next[t.text]
		if l == nil {
			break
		}
		if l.role != 0 {
			m, length = l.meaning, i+1
		}
	}
	return m, length
}
