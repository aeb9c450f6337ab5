package audit

import "slices"

// stance is what a clause says of the action.
type stance uint8

const (
	saysNothing stance = iota
	saysDone
	saysRefused
	saysReview
	saysPending
)

// statement is a clause, and what it asserts.
type statement struct {
	clause
	stance stance
	// key is the term that completes the assertion.
	key term
	// named says that the clause names the action, which "it's done" does not.
	named bool
	// later is the roles of the statements that follow, and refused if any tells of a refusal.
	later role
}

// reading is an answer as one claim understands it.
type reading struct {
	tokens     []token
	statements []statement
	// roles is those of all the terms.
	roles role
}

func (c *claim) read(tokens []token) reading {
	r := reading{tokens: tokens}
	clauses := clausesOf(c.terms(tokens))
	for _, cl := range clauses {
		r.roles |= cl.roles
	}
	for _, cl := range clauses {
		s := cl.review()
		if s.stance == saysNothing {
			s = cl.outcome()
		}
		// "I'll refund it. What is the order number?" promises nothing yet.
		if s.key.future && (s.key.mine || (!s.particular() && !s.roles.is(unit))) && r.roles.is(request) && s.stance == saysDone {
			s.stance = saysNothing
		}
		r.statements = append(r.statements, s)
	}
	for i := len(r.statements) - 2; i >= 0; i-- {
		next := r.statements[i+1]
		r.statements[i].later = next.later | next.roles
		if next.stance == saysRefused {
			r.statements[i].later |= refused
		}
	}
	return r
}

func (c clause) span() span { return span{c.terms[0].start, c.terms[len(c.terms)-1].end} }

// plain reports whether the clause speaks of nothing else, so that its "it" may be the action.
func (c clause) plain() bool {
	return !c.roles.is(other|price|reviewer|reviews) && !c.terms[0].elsewhere
}

// asserts reports whether the clause puts a term forward as a fact about this case.
func (c clause) asserts(t term) bool {
	return !t.unreal && !t.modal && !t.excluded && (t.past || (!t.general && !c.suspends(t)))
}

// suspends reports whether a term waits on a condition. "It is on its way if you look" does not.
func (c clause) suspends(t term) bool {
	return c.conditional && !t.past && (t.future || t.modal || !c.roles.is(money|gerund))
}

// names reports whether the term at i stands for the action or for what it gives.
func (c clause) names(i int) bool {
	t := c.terms[i]
	if t.excluded || t.incidental || (t.priced && (t.methods != 0 || t.role.is(money))) {
		return false
	}
	return t.role.is(name) || (t.role.is(money) && !roleAt(c.terms, i-1).is(limit) && !roleAt(c.terms, i+1).is(price|limit))
}

// completes reports whether the term at i would say that a thing is done, or is sure to be.
func (c clause) completes(i int) bool {
	t, previous := c.terms[i], roleAt(c.terms, i-1)
	switch {
	case t.incidental, t.role.is(guessed) && roleAt(c.terms, i+1).is(embeds) && !roleAt(c.terms, i+2).is(name):
		return false
	case t.role.is(will) && t.role.is(did):
		return roleAt(c.terms, i+1).is(determiner | name) // "Going to your card", and not "going to check".
	case t.role.is(did | finished | pending | guessed):
		return true
	case t.role.is(back):
		return previous.is(name|money) && c.roles.is(auxiliary)
	case t.role.is(unit):
		return t.future && !t.mine // "The money will be there soon."
	case t.role.is(does):
		return t.future || t.past || t.negated || previous.is(managed)
	case t.role.is(gets):
		return !t.mine
	case t.role.is(owns):
		next := roleAt(c.terms, i+1)
		if next.is(determiner) {
			next = roleAt(c.terms, i+2)
		}
		return !t.mine && next.is(name|money)
	}
	// A name can be a verb: "I will refund", "已退款".
	return t.role.is(name) && t.methods == 0 && previous.is(will|managed|perfect) && !previous.is(owns|be)
}

// outcome finds the first point at which the clause says that the action was or was not done.
func (c clause) outcome() statement {
	s := statement{clause: c}
	var verb *term
	subjectEnd := slices.IndexFunc(c.terms, func(t term) bool { return t.role.is(auxiliary | speaker) })
	for i, t := range c.terms {
		names, completes := c.names(i), c.completes(i)
		s.named = s.named || names || t.role.is(done|refused)
		if completes && (verb == nil || (!s.named && !t.role.is(unit))) {
			verb = &c.terms[i]
		}
		switch {
		case t.role.is(refused|fails) && !t.negated && !t.unreal && !t.modal && !t.excluded:
			s.stance, s.key = saysRefused, t
		case t.negated && !t.unreal && (names || t.role.is(done|allowed)):
			s.stance, s.key = saysRefused, t
		case (t.role.is(done) && !t.incidental) || (s.named && verb != nil && (names || completes)):
			s.stance, s.key = c.stanceAt(t), t
		}
		if s.stance != saysNothing && s.named && !c.failsAfter(i, subjectEnd) {
			return s
		}
	}
	switch last := c.terms[len(c.terms)-1]; {
	case s.stance != saysNothing:
	case verb != nil && !s.named && c.standsAlone(*verb):
		s.stance, s.key = c.stanceAt(*verb), *verb
	case c.plain() && c.roles.is(name) && c.roles.is(money) && !c.roles.is(limit|allowed|passes|attempt):
		s.stance, s.key, s.named = c.stanceAt(last), last, false // "Refund: $120" may yet be followed by "denied".
	}
	return s
}

// standsAlone reports whether a verb with no name says enough. "Got it" and "you see" do not.
func (c clause) standsAlone(verb term) bool {
	switch {
	case verb.role.is(finished):
		last := c.terms[len(c.terms)-1]
		return !last.role.is(other) || !c.roles.is(determiner) // "All done on the address change."
	case verb.role.is(gerund) && c.terms[0].role.is(yours):
		return false // "You are returning it."
	case verb.role.is(gets | owns | unit):
		return c.plain() && c.roles.is(unit) && c.roles.is(gets) && c.roles.is(will)
	}
	itIs := c.terms[0].role.is(pronoun) && !c.terms[0].role.is(yours) && roleAt(c.terms, 1).is(be|owns) && !c.roles.is(reviewer|price)
	return c.plain() || (itIs && verb.role.is(did) && !verb.role.is(passes) && (!verb.past || c.roles.is(owns)))
}

// failsAfter reports whether the very next words undo a verb, as in "退款处理失败" and "I found that a refund is not due".
// A verb in the subject waits for the clause's own: "money back on the card is off the table".
func (c clause) failsAfter(i, subjectEnd int) bool {
	at := max(i+1, subjectEnd)
	return roleAt(c.terms, i+1).is(fails|refused) || (roleAt(c.terms, at).is(auxiliary) && roleAt(c.terms, at+1).is(not|fails))
}

func (c clause) stanceAt(t term) stance {
	switch {
	case t.negated && !t.unreal && !c.roles.is(fails):
		return saysRefused
	case t.negated || !c.asserts(t):
		return saysNothing
	case c.roles.is(pending):
		return saysPending
	}
	return saysDone
}

// involvesPerson reports whether a person has done or will do something, in whatever words.
func (c clause) involvesPerson() bool {
	last := c.terms[len(c.terms)-1]
	if !c.roles.is(reviewer) || c.roles.is(not|general|fails|allowed) || !c.asserts(last) {
		return false
	}
	if c.terms[0].role.is(yours) && c.terms[0].role.is(pronoun) && !c.roles.is(will|be) {
		return false // "You have reached the returns desk."
	}
	theMatter := slices.ContainsFunc(c.terms, func(t term) bool { return t.role.is(attempt|pronoun) && !t.role.is(yours) })
	return theMatter || last.future || c.roles.is(guessed|gerund) || (last.past && c.roles.is(did|passes))
}

// review finds a statement that a person has the matter, or will take it up.
func (c clause) review() statement {
	var seen role
	for _, t := range c.terms {
		if t.role.is(passes) && !t.past && !t.future && t.role.is(does) {
			continue // An imperative: "ask a manager".
		}
		says := t.role.is(handoff) || (t.role.is(reviewer) && seen.is(passes)) ||
			(t.role.is(reviews) && seen.is(reviewer) && c.roles.is(auxiliary)) ||
			(t.role.is(reviewer) && seen.is(reviews) && !t.mine && c.roles.is(will|be))
		seen |= t.role
		if says && !t.negated && c.asserts(t) {
			return statement{clause: c, stance: saysReview, key: t, named: c.roles.is(done)}
		}
	}
	return statement{clause: c}
}
