package console

import (
	"fmt"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestACallCountsOnceAndOnlyWithinThePeriod(t *testing.T) {
	now := time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC)
	asking := func(call, policy, opens string) *event.Decided {
		return &event.Decided{Call: call, Tool: "pay", Policy: policy, Opens: opens, Ruling: event.Ruling{Verdict: "ask",
			Asks: []event.Citation{{Rule: "big"}}, Charges: []event.Charge{{Quota: "daily", Per: "C1"}}}}
	}
	tally := NewTally(now, 24*time.Hour)
	add := func(hoursAgo time.Duration, body event.Body) {
		tally.Add(event.Event{At: now.Add(-hoursAgo * time.Hour), Body: body})
	}
	add(25, asking("old", "v1", "a1"))
	add(23, &event.Reviewed{Approval: "a1", Answer: event.Reject})
	add(3, asking("twice", "v1", "a2"))
	add(2, &event.Reviewed{Approval: "a2", Answer: event.Endorse})
	add(2, &event.Reviewed{Approval: "a2", Answer: event.Approve})
	add(2, asking("twice", "v1", ""))
	add(1, asking("later", "v2", "a3"))
	add(0, &event.Reviewed{Approval: "a3", Answer: event.Expire})
	for request, answer := range map[string]event.Reviewed{"u1": event.UserAnswer(event.Approve, "C1"), "u2": {Answer: event.Expire}} {
		add(25, &event.Decided{Opens: request, Ruling: event.Ruling{Who: event.WhoUser}})
		answer.Approval = request
		add(1, &answer)
	}
	add(0, &event.Decided{Call: "made up", Tool: "secret", Policy: "v2", Ruling: event.Ruling{Verdict: "deny", Status: event.UnknownTool}})

	totals, err := tally.Totals(func(string) (string, error) { return "shop", nil })
	testkit.Check(t, err)
	testkit.Equal(t, tally.ReachedBack(), true)
	testkit.Equal(t, fmt.Sprint(totals.Rules), "[{{shop pay big ask} 2} {{shop  unknown_tool deny} 1}]")
	testkit.Equal(t, fmt.Sprint(totals.Waits, totals.Expired, totals.Counters), "[3600 7200] 1 [{shop daily C1 }]")
	testkit.Equal(t, [4]int{totals.Spans[21].Ask, totals.Spans[22].Ask, totals.Spans[23].Ask, totals.Spans[23].Deny}, [4]int{1, 0, 1, 1})
}
