package auditlog

import (
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/sources"
)

// check compares the rows with what was folded from them. The fold has already refused any row of an unknown turn or call.
func check(conversation *fold.Conversation, events []event.Event) []string {
	problems := []string{}
	note := func(run *fold.Run, format string, args ...any) {
		problems = append(problems, fmt.Sprintf("Turn %d (%s) ", run.Turn, run.ID)+fmt.Sprintf(format, args...)+".")
	}
	finals := map[string]int{}
	for _, e := range events {
		switch body := e.Body.(type) {
		case *event.Stopped:
			if body.Reason.IsFinal() {
				finals[e.Run]++
			}
		case *event.Decided:
			if conversation.Call(body.Call).Run.ID != e.Run {
				note(conversation.Run(e.Run), "has a decision on %s, which is another turn's call", body.Call)
			}
		}
	}
	for i, run := range conversation.Runs {
		if run.Turn != i+1 {
			note(run, "is number %d in its conversation", i+1)
		}
		// A turn that blocked or failed has an ending, which a later one replaces if it is resumed.
		if state := run.State(); finals[run.ID] > 1 {
			note(run, "has %d endings", finals[run.ID])
		} else if state == event.StateRunning || state == event.StatePending {
			note(run, "has no ending: it is %s", state)
		}
		if cites := run.Stop.Cites; len(cites) > 0 && slices.Max(cites) > len(sources.Of(run).Passages) {
			note(run, "cites source %d, which no turn retrieved", slices.Max(cites))
		}
		for _, call := range run.Calls {
			if call.Sources == event.Recalls && !wereRetrieved(call.Result().Get("passages").Items, conversation.Runs[:i+1]) {
				note(run, "shows a source that no turn retrieved")
			}
		}
	}
	return problems
}

func wereRetrieved(passages []exact.Value, runs []*fold.Run) bool {
	missing := slices.Clone(passages)
	for _, run := range slices.Backward(runs) {
		for _, search := range sources.Searches(run) {
			missing = slices.DeleteFunc(missing, func(passage exact.Value) bool {
				return slices.ContainsFunc(sources.Numbered(search).Get("passages").Items, passage.Equal)
			})
		}
	}
	return len(missing) == 0
}
