package view

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/sentences"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
)

// NotDone is the Actions of the writes that were not done in the end, but for those of the tools that are left out.
func (m Mask) NotDone(run *fold.Run, leaveOut func(tool string) bool) []string {
	if endsOnUnknownTool(run) { // Its name is the model's own text, so it is not repeated.
		return []string{run.Say(sentences.NothingDone)}
	}
	var actions []string
	for i, call := range run.Calls {
		if !call.IsWrite() || isDone(call) || leaveOut(call.Tool) || wasMadeGood(call, run.Calls[:i], run.Calls[i+1:]) {
			continue
		}
		if action := m.action(call); !slices.Contains(actions, action) {
			actions = append(actions, action)
		}
	}
	return actions
}

func isDone(call *fold.Call) bool {
	return call.Shared().Status == event.Executed && !call.Shared().IsAccepted()
}

// wasMadeGood reports whether a call was only a botched attempt at another of its turn, or a repeat of one that was done.
func wasMadeGood(call *fold.Call, before, after []*fold.Call) bool {
	if call.Shared().IsUnsure() {
		return false
	}
	if call.Status == event.InvalidArguments && slices.ContainsFunc(after, func(later *fold.Call) bool { return isCorrectionOf(call, later) }) {
		return true
	}
	isSameAndDone := func(other *fold.Call) bool {
		return other.Tool == call.Tool && isDone(other) && other.Proposed().Equal(call.Proposed())
	}
	return slices.ContainsFunc(before, isSameAndDone) || slices.ContainsFunc(after, isSameAndDone)
}

// isCorrectionOf reports whether a later call is an invalid one again, changed only in arguments that its refusal names.
func isCorrectionOf(invalid, later *fold.Call) bool {
	named := strings.FieldsFunc(invalid.Decision.Reason, func(r rune) bool { return strings.ContainsRune(" '\":;,./[]", r) })
	isOther := func(arg exact.Field) bool {
		return !slices.Contains(named, arg.Name) && !later.Proposed().Get(arg.Name).Equal(arg.Value)
	}
	return later.Tool == invalid.Tool && !slices.ContainsFunc(invalid.Proposed().Fields, isOther)
}

// endsOnUnknownTool reports whether the model's last attempt was at a tool that does not exist, in a turn with no write.
func endsOnUnknownTool(run *fold.Run) bool {
	if len(run.Calls) == 0 || slices.ContainsFunc(run.Calls, (*fold.Call).IsWrite) {
		return false
	}
	last := run.Calls[len(run.Calls)-1].Step
	return slices.ContainsFunc(run.Calls, func(call *fold.Call) bool { return call.Step == last && call.Status == event.UnknownTool })
}
