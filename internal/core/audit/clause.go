package audit

// scope is the force that a clause has reached.
type scope struct {
	negated bool
	// unreal words are asked, wished or supposed, and modal ones merely possible.
	unreal, modal bool
	// future, past and general give the time: "will", "has", "usually".
	future, past, general bool
	// mine says that the subject is the speaker.
	mine bool
	// excluded is the "cash" of "rather than cash", and incidental the "refund" of "an email about the refund".
	excluded, incidental bool
	// priced words tell what was bought, not what was given.
	priced bool
	// elsewhere says that the subject is what was bought: "your order has shipped and is on its way".
	elsewhere bool
}

type clause struct {
	terms []term
	// roles is those of all the terms.
	roles    role
	sentence int
	// conditional says that the sentence sets a condition on what this clause foretells.
	conditional bool
}

// splitter cuts terms into clauses. Speech has no punctuation, so a new subject or a second verb cuts too.
type splitter struct {
	clauses  []clause
	open     []term
	roles    role
	sentence int
	// earlier is the roles of the sentence's closed clauses.
	earlier role
	// carried is the scope of a clause that the next may share, and subject that of a subject which awaits its verb.
	carried, subject *scope
	// previous is the scope at the end of the sentence's last closed clause.
	previous scope
	// rules says that the answer has turned to rules, and has not yet come back to this case.
	rules bool
}

func clausesOf(terms []term) []clause {
	var s splitter
	for i, t := range terms {
		switch {
		case t.role == condition|filler && roleAt(terms, i+1).is(number) && roleAt(terms, i+2).is(unit):
			// "After 30 days" sets no condition.
		case t.role.is(stop | turn | questionMark):
			s.end(t.role.is(questionMark))
		case t.role.is(pause), t.role.is(colon) && (s.roles.is(auxiliary) || len(s.open) == 0 || !isFragment(terms[i+1:])):
			if last := s.cut(); last != nil && last.modal && last.unreal && t.role.is(colon) {
				s.carried = last // "Here is what would happen:"
			}
		case t.role.is(and):
			if last := s.cut(); last != nil {
				s.carried = last
			}
		default:
			s.add(t, roleAt(terms, i+1))
		}
	}
	s.end(false)
	markConditions(s.clauses)
	markRules(s.clauses)
	return s.clauses
}

// isFragment reports whether the terms open with a few words and no auxiliary, as the value in "Refund: denied" does.
func isFragment(terms []term) bool {
	const maxTerms = 5
	for i := range maxTerms {
		switch r := roleAt(terms, i); {
		case r.is(auxiliary) && !r.is(not):
			return false
		case r == 0 || r.is(stop|pause|colon):
			return true
		}
	}
	return false
}

func (s *splitter) add(t term, next role) {
	last := roleAt(s.open, len(s.open)-1)
	newSubject := t.role.is(speaker) || (t.role.is(pronoun) && next.is(auxiliary))
	switch {
	case t.role.is(question | aside | condition | request):
		s.cut()
	case newSubject && last.is(name) && s.open[0].role.is(indefinite) && !s.roles.is(auxiliary|predicate):
		// "Any refund we issue" is one subject.
	case newSubject && !last.is(embeds|condition|unreal|doubt|question|aside|colon) && !s.inverted():
		s.cut()
	case t.role.is(be|perfect|will) && !last.is(auxiliary|not|before|fresh|general|pronoun|speaker) &&
		s.roles.is(auxiliary) && !s.roles.is(embeds|unreal|doubt|question|aside):
		s.cutBeforeSubject()
	}
	s.open, s.roles = append(s.open, t), s.roles|t.role
	if t.role.is(conditionAfter) {
		s.cut()
	}
}

// inverted reports whether the clause has put its auxiliary first, as in "has it" and "nor has it".
func (s *splitter) inverted() bool {
	return roleAt(s.open, len(s.open)-1).is(auxiliary) && (len(s.open) == 1 || (len(s.open) == 2 && s.open[0].role.is(not)))
}

// cutBeforeSubject moves the last noun to a new clause: "I can't send cash | your store credit is ready".
func (s *splitter) cutBeforeSubject() {
	at := len(s.open)
	if roleAt(s.open, at-1).is(name|money|reviewer|price) && !roleAt(s.open, at-2).is(not|auxiliary) {
		at--
	}
	for at > 0 && s.open[at-1].role.is(determiner|money) {
		at--
	}
	moved := s.open[at:]
	s.open = s.open[:at:at]
	s.cut()
	for _, t := range moved {
		s.open, s.roles = append(s.open, t), s.roles|t.role
	}
}

func (s *splitter) end(asks bool) {
	// "Did you see the refund I sent?" does not ask whether I sent it.
	if asks && len(s.open) > 0 && (!s.open[0].role.is(speaker) || !s.earlier.is(question)) {
		s.open[0].role |= unreal
		if !(s.roles | s.earlier).is(aside) {
			s.open[0].role |= questionMark
		}
	}
	s.cut()
	s.sentence++
	s.carried, s.subject, s.earlier, s.previous = nil, nil, 0, scope{}
}

// cut closes the open clause, if there is one, and returns the scope at its end.
func (s *splitter) cut() *scope {
	c := clause{terms: s.open, sentence: s.sentence}
	s.open, s.roles = nil, 0
	if len(c.terms) == 0 {
		return nil
	}
	for _, t := range c.terms {
		c.roles |= t.role
	}
	last := c.spread(s.inherited(c))
	s.carried = nil
	switch {
	case c.roles.is(auxiliary | predicate):
		s.subject = nil
	case s.subject == nil && c.roles.is(name|general):
		s.subject = &last
	}
	s.clauses, s.earlier, s.previous = append(s.clauses, c), s.earlier|c.roles, last
	s.rules = c.roles.is(general) || (s.rules && !c.particular())
	return &last
}

// spread gives each term the scope of those before it.
func (c *clause) spread(now scope) scope {
	n := len(c.terms)
	// "Refund issued: no".
	now.negated = now.negated || (c.terms[n-1].role.is(not) && roleAt(c.terms, n-2).is(colon))
	for i := range c.terms {
		r := c.terms[i].role
		if r.is(auxiliary | colon) {
			now.excluded, now.incidental = false, false
		}
		now.negated = now.negated || r.is(not)
		now.unreal = now.unreal || r.is(unreal|question|condition|request|aside|doubt) || (r.is(gerund) && roleAt(c.terms, i-1).is(filler))
		now.modal = now.modal || r.is(may)
		now.future = (now.future && !r.is(speaker)) || r.is(will)
		simplePast := r.is(did|done|guessed|passes) && !r.is(gerund|does) && roleAt(c.terms, i-1).is(speaker)
		now.past = now.past || ((r.is(perfect|managed) || simplePast) && !now.future)
		now.general = now.general || (r.is(general) && !roleAt(c.terms, i-1).is(determiner))
		now.mine = now.mine || r.is(speaker)
		now.excluded = now.excluded || r.is(instead)
		now.incidental = now.incidental || r.is(about)
		now.priced = (now.priced && !r.is(done|did)) || r.is(price)
		c.terms[i].scope = now
	}
	return now
}

// markConditions lets a condition govern the rest of its sentence, and the clause before it.
func markConditions(clauses []clause) {
	governed := -1
	for i := range clauses {
		c := &clauses[i]
		if c.roles.is(condition | conditionAfter | request) {
			governed = c.sentence
			if i > 0 && clauses[i-1].sentence == c.sentence && c.roles.is(condition) {
				clauses[i-1].conditional = true
			}
		}
		c.conditional = c.sentence == governed
	}
}
