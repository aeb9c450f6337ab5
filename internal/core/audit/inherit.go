package audit

// inherited returns the scope that a clause starts with, from its shape and from the clauses before it.
func (s *splitter) inherited(c clause) scope {
	first := c.terms[0].role
	switch {
	case c.roles.is(conditionAfter), s.earlier == 0 && first.is(be|owns) && !first.is(not) && roleAt(c.terms, 1).is(determiner|pronoun|speaker):
		return scope{unreal: true}
	case first.is(gerund) && c.roles.is(auxiliary):
		return scope{unreal: true} // "Getting a refund is easy."
	case first.is(indefinite) && roleAt(c.terms, 1).is(name) && roleAt(c.terms, 2).is(speaker) && !c.roles.is(perfect|money):
		return scope{general: true} // "Any refund we issue goes to your card."
	case first.is(indefinite) && (roleAt(c.terms, 1) | roleAt(c.terms, 2)).is(price) && !c.roles.is(money):
		return scope{general: true} // "A faulty item is refunded."
	case (c.roles | s.earlier).is(general) && c.roles.is(be) && !c.roles.is(yours|money|gerund|will|pronoun):
		return scope{general: true} // "Credit is given for opened items."
	case s.rules && !c.particular() && ((c.roles | s.earlier).is(colon|limit) || s.clauses[len(s.clauses)-1].roles == number):
		return scope{general: true} // "Unopened: refunded in full", in a list of rules.
	case first.is(limit) && roleAt(c.terms, 1).is(money) && c.roles.is(reviewer) && !c.particular():
		return scope{general: true} // "Over $500 goes to a manager."
	case s.subject != nil && first.is(auxiliary):
		return scope{negated: s.subject.negated, general: s.subject.general, unreal: s.subject.unreal}
	case s.carried != nil && !c.roles.is(auxiliary|speaker):
		shared := *s.carried
		shared.priced, shared.negated = false, shared.negated && !c.roles.is(money)
		return shared
	case s.carried != nil && first.is(auxiliary):
		return scope{mine: s.carried.mine, general: s.carried.general, unreal: s.carried.unreal, elsewhere: s.carried.elsewhere}
	case s.previous.negated && s.continuesList(c):
		return s.previous // "Not refunded, credited, or escalated."
	case first.is(did|done) && !c.roles.is(auxiliary) && !s.previous.negated:
		// "It would be $60, paid to your card."
		return scope{modal: s.previous.modal, general: s.previous.general, future: s.previous.future}
	}
	return scope{elsewhere: first.is(determiner) && roleAt(c.terms, 1).is(price) && !c.roles.is(name|done)}
}

// continuesList reports whether a clause only adds a verb to the one that ended the clause before.
func (s *splitter) continuesList(c clause) bool {
	const verb = did | done | handoff
	before := s.clauses[len(s.clauses)-1].terms
	added := (len(c.terms) == 1 && c.roles.is(verb)) || (c.terms[0].role == filler && roleAt(c.terms, 1).is(verb))
	return added && roleAt(before, len(before)-1).is(verb)
}
