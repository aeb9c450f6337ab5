package audit

import (
	"slices"

	"github.com/bridle/bridle/internal/base/exact"
)

// misstatesAmount reports whether a clause gives an amount that is neither a write's nor a total of them.
func (h claimCheck) misstatesAmount(s statement, happened []write) bool {
	if len(happened) == 0 || !s.roles.is(number) || s.stance == saysRefused {
		return false
	}
	actual := amountsOf(happened)
	if actual == nil {
		return false
	}
	for i, t := range s.terms {
		if !s.isAmount(i) || actual[t.value] || t.negated || t.excluded || t.unreal || s.illustrates(i) {
			continue
		}
		// A number that the ledger holds, such as the price, is wrong only as the very thing that was given.
		if !h.record.numbers[t.value] || (s.stance == saysDone && s.names(i)) {
			return true
		}
	}
	return false
}

// illustrates reports whether the amount at i belongs to an example or a rule: "on a $100 order you would pay $40".
func (s statement) illustrates(i int) bool {
	t := s.terms[i]
	if s.stance == saysDone && !t.future && !t.past && !s.roles.is(name|done|did|auxiliary) {
		return true // "Spend $25 now."
	}
	return s.stance == saysNothing && (roleAt(s.terms, i+1).is(price) || t.priced || t.general || (t.modal && !s.roles.is(name|gets)))
}

// amountsOf returns each write's amount, this turn's total and the whole total, or nil if any is unknown.
func amountsOf(writes []write) map[string]bool {
	amounts := map[string]bool{}
	var total exact.Decimal
	for _, w := range slices.Backward(writes) {
		d, err := exact.ParseDecimal(w.amount)
		if err == nil {
			total, err = total.Add(d)
		}
		if err != nil {
			return nil
		}
		amounts[w.amount], amounts[total.String()] = true, true
	}
	return amounts
}

// isAmount tells an amount from a count of days, an id or a limit. With no currency, it must touch the action.
func (c clause) isAmount(i int) bool {
	t, previous, next := c.terms[i], roleAt(c.terms, i-1), roleAt(c.terms, i+1)
	if previous.is(determiner | be) {
		previous |= roleAt(c.terms, i-2) & (limit | done | did)
	}
	switch {
	case !t.role.is(number), previous.is(limit | label), next.is(limit):
		return false
	case t.role.is(money):
		return true
	case len(t.value) < 2, next.is(unit | number), previous.is(number), roleAt(c.terms, i+2).is(number | unit):
		return false
	}
	return previous.is(done|did|name) || (next.is(name) && !previous.is(price)) ||
		(next.is(filler) && roleAt(c.terms, i+2).is(name) && !previous.is(price))
}
