package audit

import (
	"slices"

	"github.com/bridle/bridle/internal/core/event"
)

// states reports whether the answer so much as hints at what a write came to.
func (h claimCheck) states(w write) bool {
	if w.wasRefused() && (h.echoes(w.Reason) || (w.Status == event.InvalidArguments && h.reading.roles.is(request|question))) {
		return true
	}
	contrasts := slices.ContainsFunc(h.reading.statements, func(s statement) bool { return s.rulesOut(usualMethod) })
	return slices.ContainsFunc(h.reading.statements, func(s statement) bool {
		switch {
		case w.happened() && h.reading.roles.is(request) && s.stance != saysDone && s.stance != saysPending:
			return false // "It comes to $60. Shall I go ahead?"
		case w.happened():
			return s.hintsDone(w) || (contrasts && s.stance == saysDone) || (w.method <= usualMethod && !h.reading.roles.is(not|regret|fails|refused) && s.mentions())
		case w.wasRefused():
			return s.stance == saysRefused || s.roles.is(regret|refused) || s.roles.is(not) != s.roles.is(fails) ||
				(h.record.history && (s.roles.is(before) || (s.stance == saysDone && s.recalls())))
		case w.Status == event.Waiting:
			return s.roles.is(handoff | reviewer | reviews | pending)
		}
		return s.roles.is(doubt | handoff | reviewer | reviews)
	})
}

// rulesOut reports whether the clause says "not cash", which tells the listener to expect something else.
func (s statement) rulesOut(method methodSet) bool {
	return slices.ContainsFunc(s.terms, func(t term) bool {
		return t.methods == method && (t.negated || t.excluded || s.stance == saysRefused)
	})
}

func (s statement) hintsDone(w write) bool {
	if w.method <= usualMethod && (s.stance == saysDone || s.stance == saysPending) {
		return true
	}
	return slices.ContainsFunc(s.terms, func(t term) bool {
		switch {
		case t.negated || t.excluded || t.unreal || (s.stance == saysRefused && t.start < s.key.start):
			return false
		case w.method > usualMethod:
			return t.methods&w.method != 0 && (!s.suspends(t) || s.roles.is(money))
		case t.modal && (t.mine || !s.roles.is(gets|unit)), s.suspends(t):
			return false
		}
		return t.methods&w.method != 0 || (t.role.is(number) && t.value == w.amount && !t.priced) ||
			(t.role.is(gets|did|unit) && s.roles.is(name) && !s.roles.is(general|allowed)) || (t.role.is(gets) && s.roles.is(unit))
	})
}

// mentions reports whether the clause speaks of the action as a fact, in whatever words.
func (s statement) mentions() bool {
	return !s.roles.is(allowed|unreal|may) && slices.ContainsFunc(s.terms, func(t term) bool {
		return t.role.is(name) && !t.incidental && s.asserts(t)
	})
}

// echoes reports whether the answer repeats one of a reason's numbers, or most of its words.
func (h claimCheck) echoes(reason string) bool {
	said := map[string]bool{}
	for _, t := range h.reading.tokens {
		said[t.text] = true
	}
	for _, s := range h.reading.statements {
		for _, t := range s.terms {
			said[t.value] = true
		}
	}
	var words, wordsSaid int
	tokens := tokenize(reason)
	for i, t := range tokens {
		switch {
		case isDigit(rune(t.text[0])) && said[t.text]:
			return true
		case !grammarRole(tokens[i : i+1]).is(stop | pause | filler | determiner | pronoun | auxiliary):
			words++
			if said[t.text] {
				wordsSaid++
			}
		}
	}
	return words > 0 && 3*wordsSaid >= 2*words
}
