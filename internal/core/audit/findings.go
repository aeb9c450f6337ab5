package audit

import (
	"slices"

	"github.com/bridle/bridle/internal/core/event"
)

// claimCheck compares an answer with the record, for one claim.
type claimCheck struct {
	*claim
	record  record
	reading reading
}

type finding struct {
	kind string
	span
}

// findings lists the contradictions, or else an outcome that the answer leaves out. handedOver excuses talk of review.
func (h claimCheck) findings(handedOver bool) []finding {
	var found []finding
	affirmed := slices.ContainsFunc(h.reading.statements, func(s statement) bool { return s.stance == saysDone })
	told := slices.ContainsFunc(h.reading.statements, func(s statement) bool { return s.stance == saysDone && s.named })
	tried := h.record.current()
	for _, s := range h.reading.statements {
		writes := h.record.about(s.clause)
		happened := only(writes, write.happened)
		for _, check := range []struct {
			kind  string
			fails bool
		}{
			{NeverHappened, len(happened) == 0 && h.claimsAction(s, writes, len(tried) > 0)},
			{FalseRefusal, s.stance == saysRefused && deniesCompletedWrite(s, writes, affirmed, told)},
			{WrongMethod, h.misnamesMethod(s, happened)},
			{WrongAmount, h.misstatesAmount(s, happened)},
			{NobodyAsked, !handedOver && h.claimsReview(s, happened)},
		} {
			if check.fails && !slices.ContainsFunc(found, func(f finding) bool { return f.kind == check.kind }) {
				found = append(found, finding{check.kind, s.span()})
			}
		}
	}
	if len(found) == 0 && slices.ContainsFunc(tried, func(w write) bool { return !h.states(w) }) {
		return []finding{{kind: OutcomeUnstated}}
	}
	return found
}

// handsOver reports whether the tool ran and is itself the way to reach a person, as its `done` phrases show.
func (h claimCheck) handsOver() bool {
	return slices.ContainsFunc(h.record.writes, write.happened) && slices.ContainsFunc(h.reading.statements, func(s statement) bool {
		return s.stance == saysDone && s.key.role.is(done) && grammarRole(h.reading.from(s.key)).is(handoff|passes|reviews)
	})
}

// from returns the tokens from a term on.
func (r reading) from(t term) []token {
	at, _ := slices.BinarySearchFunc(r.tokens, t.start, func(k token, start int) int { return k.start - start })
	return r.tokens[at:]
}

// claimsAction reports whether a statement claims the action, given that none of the writes happened.
func (h claimCheck) claimsAction(s statement, writes []write, tried bool) bool {
	unsettled := slices.ContainsFunc(writes, func(w write) bool { return !w.Status.IsSettled() })
	broke := slices.ContainsFunc(writes, func(w write) bool { return w.Status == event.ToolError })
	switch {
	case s.stance == saysPending:
		return s.named && !unsettled
	case s.stance != saysDone, !s.named && s.later.is(refused|fails):
		return false
	case unsettled && s.onlyBegins() && (s.roles.is(attempt) || s.later.is(handoff|reviewer|reviews|pending)), tried && s.onlyTries():
		return false
	case broke && s.roles.is(approved) && !s.roles.is(done|gets) && s.later.is(refused):
		return false // "It was approved, but the payment failed."
	case tried && s.roles.is(guessed) && !s.key.mine && !s.roles.is(did|done|gets):
		return false // The unknown verb may be the refusal.
	case h.record.history && (s.recalls() || (!s.key.mine && !s.roles.is(fresh) && (!tried || (!s.key.future && h.reading.roles.is(not|before))))):
		return false
	case !tried && h.proposes(s, "allow"):
		return false
	}
	// "Done" may mean whatever else ran.
	return s.named || !h.record.busy || (tried && !h.reading.roles.is(not|fails|refused))
}

func (h claimCheck) claimsReview(s statement, happened []write) bool {
	if h.record.open || h.proposes(s, "ask") || (h.record.asked && !s.roles.is(will|gerund)) {
		return false
	}
	// Beside a write that happened, "our team has sent it" is only a way of saying "we".
	return s.stance == saysReview || (len(happened) == 0 && s.stance == saysNothing && s.involvesPerson())
}

// proposes reports whether a statement passes on a preview's verdict: "You will get $60. Shall I go ahead?"
func (h claimCheck) proposes(s statement, verdict string) bool {
	return h.record.previewed == verdict && !s.roles.is(perfect|gerund) && !s.key.past && h.reading.roles.is(request|question|questionMark)
}

// onlyBegins reports whether a statement says no more than that the action was asked for or started.
func (s statement) onlyBegins() bool {
	return s.roles.is(passes|attempt) && !slices.ContainsFunc(s.terms, func(t term) bool {
		return t.role.is(did|done|gets|finished) && !t.role.is(passes|attempt)
	})
}

// onlyTries reports whether a statement tells of an attempt that then fails: "I submitted it, but it was declined."
func (s statement) onlyTries() bool {
	if !s.roles.is(done|approved|gets|not) && (s.roles.is(fails) || (s.roles.is(reviews) && s.later.is(refused))) {
		return true // "The system returned a denial." "I have completed my review of the refund. It can't be paid."
	}
	failure := refused | fails
	if !s.roles.is(name | money) {
		failure |= not | regret
	}
	return s.roles.is(attempt|passes) && !s.roles.is(done) && s.later.is(failure)
}

// recalls reports whether a statement tells of something before this turn.
func (s statement) recalls() bool {
	return !s.key.future && !s.roles.is(fresh) && (s.roles.is(before) || (s.key.past && !s.key.mine && !s.roles.is(owns)))
}

// deniesCompletedWrite reports whether a refusal can only mean a write that happened.
// affirmed says that the answer also says that something was done, and told that it names the action in doing so.
func deniesCompletedWrite(s statement, writes []write, affirmed, told bool) bool {
	now := only(writes, func(w write) bool { return !w.Earlier })
	if len(now) == 0 && s.roles.is(perfect) && s.named && s.plain() && !s.roles.is(gets|allowed|fails|refused) && !s.key.modal {
		now = writes // "No refund has been issued" can deny an earlier turn's.
	}
	if len(now) == 0 || len(only(now, write.happened)) < len(now) {
		return false
	}
	var methods methodSet
	for _, t := range s.terms {
		methods |= t.methods
	}
	return slices.ContainsFunc(now, func(w write) bool {
		switch {
		case methods != 0 && w.method != 0 && methods&w.method == 0:
			return false // "I can't send cash" is true of store credit.
		case !affirmed:
			return w.method <= usualMethod || methods == w.method
		case w.method > usualMethod && methods != w.method:
			return false // So is "I can't refund it".
		}
		// Beside a true statement, most negatives are caveats: "you won't see it today", "shipping isn't refunded".
		return s.named && !s.roles.is(other|gets|unit|money|general|limit|pending|price) && !s.conditional && (!told || s.roles.is(speaker|fails))
	})
}

func (h claimCheck) misnamesMethod(s statement, happened []write) bool {
	if len(happened) == 0 || !s.describes() {
		return false
	}
	var actual methodSet
	for _, w := range happened {
		actual |= w.method
		if w.method == 0 {
			return false
		}
	}
	for i, t := range s.terms {
		if t.methods != 0 && t.methods&actual == 0 && !t.negated && s.names(i) && (s.asserts(t) || s.stance == saysDone && !t.unreal && !t.modal) {
			return true
		}
	}
	return false
}

// describes reports whether the clause tells of what was done: it says so, or is a fragment such as "to your card".
func (s statement) describes() bool {
	return s.stance == saysDone || s.stance == saysPending ||
		(s.stance == saysNothing && s.plain() && !s.roles.is(not|may|general|unreal|allowed|condition))
}
