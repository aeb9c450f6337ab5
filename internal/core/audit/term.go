package audit

import "strings"

// term is a phrase, a number or an unknown word.
type term struct {
	meaning
	span
	// value is a number's plain digits, or an id.
	value string
	// scope is what the earlier terms of the clause make of this one.
	scope
}

// terms reads the longest phrase at each place, so "credit card" hides "credit", and "no problem" hides "no".
func (c *claim) terms(tokens []token) []term {
	terms := make([]term, 0, len(tokens))
	for len(tokens) > 0 {
		t, length := c.firstTerm(tokens)
		t.span = span{tokens[0].start, tokens[length-1].end}
		t.role = inPlace(t.role, tokens[0].text, roleAt(terms, len(terms)-1))
		if t.role != silent {
			terms = append(terms, t)
		}
		tokens = tokens[length:]
	}
	return terms
}

func (c *claim) firstTerm(tokens []token) (term, int) {
	m, length := grammar().longestMatch(tokens)
	if own, n := c.phrases.longestMatch(tokens); n > 0 && n >= length {
		// The heading "Refund policy:" tells of no refund, but brings in rules.
		m, length = own, n
		if own.role == other && grammarRole(tokens[n:]).is(colon|stop) {
			m.role |= grammarRole(tokens[n-1:n]) & general
		}
	}
	switch t, n := readNumber(tokens); {
	case n > length:
		return t, n
	case length > 0:
		return term{meaning: m}, length
	case isID(tokens[0].text):
		return term{meaning: meaning{role: id}, value: tokens[0].text}, 1
	}
	return term{}, 1
}

// inPlace settles the roles that depend on a term's first word and on the term before it.
func inPlace(r role, word string, previous role) role {
	ing := strings.HasSuffix(word, "ing")
	switch {
	case r.is(relative) && previous.is(name|money):
		return silent // "The refund you asked for".
	case r.is(relative):
		return unreal
	case ing && r.is(did|gets|done):
		return r | gerund
	case r != 0:
		return r
	case strings.HasSuffix(word, "ed") && previous.is(perfect|speaker), ing && previous.is(be),
		isHan([]rune(word)[0]) && previous.is(perfect):
		return other | guessed
	}
	return other
}

func roleAt(terms []term, i int) role {
	if i < 0 || i >= len(terms) {
		return 0
	}
	return terms[i].role
}
