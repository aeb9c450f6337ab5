package policy_test

import (
	"slices"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/test/testkit"
)

// BenchmarkDecision sets a decision on the refunds example's 8 rules, of which the last decides, beside their CEL alone.
//
// The decision starts from the arguments' text and from facts that have been fetched. It parses, checks the schema,
// binds, converts the facts, evaluates and builds the ruling. The CEL alone is the 10 compiled expressions in those
// rules (7 conditions, and the last rule's outcome and two `set` values) on variables that are already converted.
// "cold" is those expressions again, when they must first convert the same arguments, principal and facts.
// The three take turns in short batches, so that a busy machine slows them alike, and the medians are reported.
func BenchmarkDecision(b *testing.B) {
	refunds, err := agent.Load("../../../examples/refunds", agent.Options{})
	if err != nil {
		b.Fatal(err)
	}
	in := policy.Input{Tool: "issue_refund", Arguments: `{"order_id": "ORD-1001"}`, Principal: event.Principal{ID: "C001", Verified: true},
		Facts: exact.MustParse(`{"customer": {"refund_abuse": false}, "order": {"order_id": "ORD-1001", "customer_id": "C001",
			"category": "clothing", "amount": 89.99, "days_since_delivery": 12, "condition": "opened", "status": "delivered", "defective": false}}`)}
	ruling := policy.Decide(refunds, in, policy.World{})
	testkit.Equal(b, describe(ruling)+" "+ruling.Outcome, "running/R4 STORE_CREDIT")

	rules, ready := refunds.Tool(in.Tool).Rules, policy.Scope(refunds, in, ruling)
	testkit.Equal(b, len(rules), 8)
	var decisions, alone, cold []time.Duration
	for b.Loop() {
		decisions = append(decisions, timeEach(func() { policy.Decide(refunds, in, policy.World{}) }))
		alone = append(alone, timeEach(func() { evaluate(b, rules, ready) }))
		cold = append(cold, timeEach(func() { evaluate(b, rules, policy.Scope(refunds, in, ruling)) }))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(decisions), "ns/decision")
	b.ReportMetric(median(alone), "ns/cel")
	b.ReportMetric(median(cold), "ns/cel-cold")
	b.ReportMetric(median(decisions)/median(alone), "decision/cel")
	b.ReportMetric(median(decisions)/median(cold), "decision/cel-cold")
}

func evaluate(b *testing.B, rules []*agent.Rule, scope *expr.Scope) {
	for _, rule := range rules[:len(rules)-1] {
		if holds, err := rule.When.Holds(scope); holds || err != nil {
			b.Fatal(rule.ID, holds, err)
		}
	}
	last := rules[len(rules)-1]
	if _, err := last.Outcome.Eval(scope); err != nil {
		b.Fatal(err)
	}
	for _, binding := range last.Set {
		if _, err := binding.Value.Eval(scope); err != nil {
			b.Fatal(err)
		}
	}
}

func timeEach(work func()) time.Duration {
	const batch = 50
	start := time.Now()
	for range batch {
		work()
	}
	return time.Since(start) / batch
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}
