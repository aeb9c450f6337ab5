package fold

import (
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

func TestAnEventThatCouldNotHaveComeNextIsRefused(t *testing.T) {
	const call = "call_a_1"
	start, done := &event.Decided{Call: call, Ruling: event.Ruling{Status: event.Running, Write: true}}, &event.Finished{Call: call, Status: event.Executed}
	ask, yes := &event.Decided{Call: call, Opens: "apr", Ruling: event.Ruling{Status: event.Waiting}}, &event.Reviewed{Approval: "apr", Answer: event.Approve}
	for name, bodies := range map[string][]event.Body{
		"a result with no receipt":    {done},
		"a second start":              {start, start},
		"a start after a resume":      {start, &event.Resumed{}, start},
		"a retry of what was done":    {start, done, &event.Retried{Call: call}},
		"a start that nobody allowed": {ask, start},
		"a second approval":           {ask, yes, yes},
		"a start after cancelling":    {ask, yes, &event.Stopped{Reason: event.ReasonCancelled}, start},
		"resolving what is known":     {start, done, &event.Resolved{Call: call}},
		"an unknown call":             {&event.Decided{Call: "call_a_2"}},
		"joining itself":              {&event.Decided{Call: call, Joins: call}},
	} {
		c := New("conv")
		bodies = append([]event.Body{&event.Started{}, &event.Replied{Calls: []event.Proposal{{Tool: "refund"}}}}, bodies...)
		for i, body := range bodies {
			err := c.Apply(event.Event{Run: "run_a", Envelope: event.Envelope{Conversation: "conv", N: i + 1}, Body: body})
			if (err != nil) != (i == len(bodies)-1) {
				t.Errorf("%s: event %d gave %v", name, i, err)
			}
		}
	}
	if New("conv").Apply(event.Event{Envelope: event.Envelope{Conversation: "conv", N: 2}, Body: &event.Started{}}) == nil {
		t.Error("a missing event went unnoticed")
	}
}

func TestTextAppearsOnlyWhole(t *testing.T) {
	for _, c := range []struct {
		text, source string
		want         bool
	}{
		{"A1", "order A1.", true}, {"A1", "A10, then A1", true}, {"A1", "A10", false}, {"A1", "A1-B", false},
		{"5", "5.50", false}, {"张三", "我是张三啊", true}, {"", "anything", false}, {"a1", "A1", false},
	} {
		if got := standsInText(c.text, c.source); got != c.want {
			t.Errorf("%q in %q: got %t", c.text, c.source, got)
		}
	}
}

func standsInText(text, source string) bool { return standsIn(exact.NewString(text), source) }
