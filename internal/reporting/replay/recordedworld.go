package replay

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
)

// recordedWorld answers the proposed policy from what a decision read under its own, and notes what it cannot answer.
type recordedWorld struct {
	recordedDecision
	proposed *version
	served   map[*read]bool
	missing  []string
}

func (w *recordedWorld) fetch(fact *agent.Fact, args exact.Value, _ *expr.Scope) (exact.Value, error) {
	if r := w.find(fact, args); r != nil {
		w.served[r] = true
		return r.value, r.err
	}
	inShadow := func(g *agent.Guard) bool { return g.Shadow && slices.Contains(g.Facts, fact) }
	if !slices.ContainsFunc(w.proposed.Tool(w.recorded.Tool).Guards, inShadow) { // A shadow changes nothing, known or not.
		w.missing = append(w.missing, fmt.Sprintf("the fact %s: this read of %s was not recorded", fact.Key, fact.Tool.Name))
	}
	return exact.Value{}, errNotRecorded
}

// find prefers the fact's own next read, because the same read made twice may have given two answers.
func (w *recordedWorld) find(fact *agent.Fact, args exact.Value) (found *read) {
	reads := w.reads[w.proposed.readKey(fact, args)]
	for i := range reads {
		switch r := &reads[i]; {
		case !r.answers(fact):
		case r.fact.Key == fact.Key && !w.served[r]:
			return r
		case found == nil || w.served[found]:
			found = r
		}
	}
	return found
}

// answers reports whether the record of a read says enough for another fact that makes the same one.
func (r *read) answers(fact *agent.Fact) bool {
	switch {
	case errors.Is(r.err, errNotRecorded):
		return false
	case r.err != nil && r.fact.Each != nil: // The record does not say which item failed.
		return fact.Each != nil && fact.Each.Source == r.fact.Each.Source && fact.Optional == r.fact.Optional
	}
	// An optional fact is null both when it is null and when it was not found.
	return fact.Optional || !r.fact.Optional || r.value.Kind != exact.Null
}

func (w *recordedWorld) used(quota *agent.Quota, per string) (exact.Decimal, error) {
	var was []*agent.Quota
	if t := w.policy.Tool(w.recorded.Tool); t != nil {
		was = t.Quotas
	}
	at := slices.IndexFunc(was, func(q *agent.Quota) bool { return q.ID == quota.ID })
	why := "was not recorded"
	if at >= 0 && was[at].Counting != quota.Counting {
		why = "was counted in another way"
	} else if used, err := w.recordedUse(quota, per); at >= 0 && !errors.Is(err, errNotRecorded) {
		return used, err
	}
	w.missing = append(w.missing, fmt.Sprintf("the use of the quota %s, which %s", quota.ID, why))
	return exact.Decimal{}, errNotRecorded
}
