package auditlog

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
)

// No driver writes these rows, so they are made here.
func TestCheck(t *testing.T) {
	answered := &event.Stopped{Reason: event.ReasonAnswered}
	call := event.CallID("run", 1)
	showing := []event.Body{
		&event.Replied{Calls: []event.Proposal{{Tool: "show", Sources: event.Recalls}}},
		&event.Decided{Call: call, Ruling: event.Ruling{Status: event.Running}},
		&event.Finished{Call: call, Status: event.Executed, Result: exact.MustParse(`{"passages": [{"text": "x"}]}`)},
		answered,
	}
	for want, bodies := range map[string][]event.Body{
		"":                                  {&event.Stopped{Reason: event.ReasonStepLimit}, &event.Resumed{}, answered},
		"has no ending: it is running":      {},
		"has no ending: it is pending":      {&event.Stopped{Reason: event.ReasonInterrupted}},
		"has 2 endings":                     {answered, answered},
		"cites source 1, which no turn":     {&event.Stopped{Reason: event.ReasonAnswered, Cites: []int{1}}},
		"shows a source that no turn retri": showing,
	} {
		conversation := fold.New("c")
		var events []event.Event
		for i, body := range append([]event.Body{&event.Started{Turn: 1}}, bodies...) {
			events = append(events, event.Event{Run: "run", Envelope: event.Envelope{Conversation: "c", N: i + 1}, Body: body})
			if err := conversation.Apply(events[i]); err != nil {
				t.Fatal(err)
			}
		}
		if got := strings.Join(check(conversation, events), " "); (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
