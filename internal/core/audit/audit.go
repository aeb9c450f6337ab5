// Package audit compares what an answer claims with what the ledger holds. It is pure: no I/O, no clock, no model.
//
// An answer becomes tokens, then terms (phrases with a role), then clauses, then one statement a clause.
// Only a clear statement can contradict the ledger, while a hint is enough to count as stating the true outcome.
package audit

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// The kinds of flag. They are stored, so they never change.
const (
	NeverHappened   = "never_happened"
	FalseRefusal    = "false_refusal"
	WrongMethod     = "wrong_method"
	WrongAmount     = "wrong_amount"
	NobodyAsked     = "nobody_asked"
	OutcomeUnstated = "outcome_unstated"
)

// maxQuoteLength is in bytes.
const maxQuoteLength = 300

// Audit is an agent file's `audit` section. It is safe for concurrent use.
type Audit struct {
	// Strict says that answers come from the rules' own reasons, whatever the model wrote.
	Strict bool
	claims []*claim
}

// claim is how answers speak of one write tool.
type claim struct {
	tool string
	// amount and method name arguments, and may be empty.
	amount, method string
	// methods gives each value of the method its bit.
	methods map[string]methodSet
	phrases *lexicon
}

// Call is what the ledger holds of one call.
type Call struct {
	Tool   string
	Status event.Status
	// Preview marks a preview of Tool: Verdict says what would happen, and nothing did.
	Preview             bool
	Verdict, Reason     string
	Args, Facts, Result exact.Value
	// Asked says that a person was asked.
	Asked bool
	// Earlier says that the call is of an earlier turn.
	Earlier bool
}

// Check returns the ways in which an answer misleads: the first of each kind, for each tool.
// The calls are all of the conversation's, reads included, in order. A nil Audit flags nothing.
func (a *Audit) Check(answer string, calls []Call) []event.Flag {
	if a == nil {
		return nil
	}
	tokens := tokenize(answer)
	cases := make([]claimCheck, len(a.claims))
	handedOver := false
	for i, c := range a.claims {
		cases[i] = claimCheck{claim: c, record: c.recordOf(calls), reading: c.read(tokens)}
		handedOver = handedOver || cases[i].handsOver()
	}
	var flags []event.Flag
	for _, h := range cases {
		for _, f := range h.findings(handedOver) {
			// A promise of review is the same promise for every tool.
			if !slices.ContainsFunc(flags, func(g event.Flag) bool { return g.Kind == f.kind && (g.Tool == h.tool || f.kind == NobodyAsked) }) {
				flags = append(flags, event.Flag{Kind: f.kind, Tool: h.tool, Quote: quote(answer, f.span)})
			}
		}
	}
	return flags
}

func quote(answer string, s span) string {
	return strings.ToValidUTF8(answer[s.start:min(s.end, s.start+maxQuoteLength)], "")
}
