package audit

// particular reports whether anything ties the clause to this case: a past tense, an id, a sum, or "your" as its subject.
func (c clause) particular() bool {
	for i, t := range c.terms {
		if t.past || (t.role.is(money) && !roleAt(c.terms, i-1).is(limit) && !roleAt(c.terms, i+1).is(limit)) {
			return true
		}
	}
	first := c.terms[0].role
	return c.roles.is(perfect|id|fresh|before|gerund) || (first.is(yours) && !first.is(pronoun))
}

// markRules finds the rules that only another part of their sentence gives away:
// "Credit is added at once, whereas card refunds take days."
func markRules(clauses []clause) {
	ruled := map[int]bool{}
	for _, c := range clauses {
		ruled[c.sentence] = ruled[c.sentence] || c.roles.is(general)
	}
	for _, c := range clauses {
		first := c.terms[0].role
		timeless := c.roles.is(be) && !c.roles.is(will|speaker|pronoun|approved) && (!first.is(determiner) || first.is(indefinite))
		if ruled[c.sentence] && timeless && !c.particular() {
			for i := range c.terms {
				c.terms[i].general = true
			}
		}
	}
}
