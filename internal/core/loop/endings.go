package loop

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/model"
)

// ending returns why a run whose calls are all settled must not ask the model again, or nil.
// It depends only on the ledger and the limits, so a run that is resumed with no higher limit stops again at once.
func (d *driver) ending() *event.Stopped {
	if d.journal.HandOff != nil && !d.run.Direct {
		return d.leftToPeople()
	}
	last := d.run.LastStep()
	if last == nil {
		return nil
	}
	if d.run.Direct {
		return &event.Stopped{Reason: event.ReasonAnswered}
	}
	switch model.Kind(last.Reply.Kind) {
	case model.Answer:
		return d.concluded(event.ReasonAnswered)
	case model.Clarify:
		return d.concluded(event.ReasonClarificationNeeded)
	case model.Reject:
		return d.concluded(event.ReasonRejected)
	case model.Refused:
		return &event.Stopped{Reason: event.ReasonRefused, Detail: sentence("The provider refused: "+last.Reply.Problem) + " " + progressSummary(d.run)}
	default:
	}
	limits := d.Agent.Limits
	unparsed := streak(d.run.Steps, func(step *fold.Step) bool { return model.Kind(step.Reply.Kind) == model.Unparsed })
	switch steps := cmp.Or(d.run.MaxSteps, limits.Steps); {
	case unparsed > limits.Repairs:
		return &event.Stopped{Reason: event.ReasonParseError,
			Detail: fmt.Sprintf("The model's reply could not be used, %d times in a row. %s", unparsed, progressSummary(d.run))}
	case repeats(d.run, limits.Repeats):
		return d.overLimit(event.ReasonLoop, "repeats", fmt.Sprintf("the same call with the same result, %d times in a row", limits.Repeats))
	case len(d.run.Steps) >= steps:
		return d.overLimit(event.ReasonStepLimit, "steps", strconv.Itoa(steps))
	case d.run.Usage.InputTokens+d.run.Usage.OutputTokens >= limits.Tokens:
		return d.overLimit(event.ReasonTokenLimit, "tokens", strconv.Itoa(limits.Tokens))
	case limits.Cost != nil && amountOf(d.run.Usage.Cost).Cmp(*limits.Cost) >= 0:
		return d.overLimit(event.ReasonCostLimit, "cost", limits.Cost.String())
	}
	return nil
}

func (d *driver) overLimit(reason event.Reason, limit, value string) *event.Stopped {
	return &event.Stopped{Reason: reason, Detail: fmt.Sprintf("Stopped at limits.%s (%s). %s", limit, value, progressSummary(d.run))}
}

// streak counts the items at the end of a list that pass the test.
func streak[T any](items []T, test func(T) bool) int {
	count := 0
	for count < len(items) && test(items[len(items)-1-count]) {
		count++
	}
	return count
}

// repeats reports whether the run's last calls, or its last steps of several calls, were all the same.
func repeats(run *fold.Run, limit int) bool {
	last := run.LastStep().Calls
	if len(last) == 0 {
		return false
	}
	return streak(run.Calls, func(c *fold.Call) bool { return sameCall(c, last[len(last)-1]) }) >= limit ||
		streak(run.Steps, func(s *fold.Step) bool { return slices.EqualFunc(s.Calls, last, sameCall) }) >= limit
}

func sameCall(a, b *fold.Call) bool {
	return a == b || (a.Tool == b.Tool && a.Shared().Status == b.Shared().Status &&
		a.Proposed().Equal(b.Proposed()) && a.Shared().Result().Equal(b.Shared().Result()))
}

// blockedStop is the ending of a run whose calls can get no further for now.
func blockedStop(run *fold.Run) *event.Stopped {
	if stopped := callerStop(run); stopped != nil {
		return stopped
	}
	var asking []*fold.Call
	var deferred *fold.Call
	for _, own := range run.Unsettled() {
		switch call := own.Shared(); {
		case call.Status == event.InDoubt:
			return gate.DoubtStop(call)
		case call.IsDeferred():
			deferred = call
		case !own.NeedsGate():
			asking = append(asking, own)
		}
	}
	if deferred != nil && len(asking) == 0 {
		return &event.Stopped{Reason: event.ReasonUnavailable, Detail: deferred.Tool + " is approved, and could not be carried out yet: " +
			sentence(deferred.Deferral.Cause) + " The approval stands."}
	}
	if len(run.UserRequests()) == len(asking) {
		return &event.Stopped{Reason: event.ReasonApproval, Detail: "The user is asked to confirm " + tally(asking) + "."}
	}
	return &event.Stopped{Reason: event.ReasonApproval, Detail: "A person must decide on " + tally(asking) + "."}
}

// progressSummary says which calls were done, and what was left.
func progressSummary(run *fold.Run) string {
	var done, accepted, unsure, refused []*fold.Call
	for _, own := range run.Calls {
		switch call := own.Shared(); {
		case call.IsAccepted():
			accepted = append(accepted, own)
		case call.MayHaveActed():
			unsure = append(unsure, own)
		case call.Status == event.Executed:
			done = append(done, own)
		case call.Status.IsSettled():
			refused = append(refused, own)
		}
	}
	text := "Done: " + cmp.Or(tally(done), "no calls") + "."
	mention := func(label string, calls []*fold.Call) {
		if len(calls) > 0 {
			text += " " + label + ": " + tally(calls) + "."
		}
	}
	mention("Accepted, not yet finished", accepted)
	mention("Reported an error, and may have acted", unsure)
	mention("Not done", refused)
	if left := run.Unsettled(); len(left) > 0 {
		return text + " Left: " + tally(left) + ", and the answer."
	}
	return text + " Left: the rest of the task, and the answer."
}

const maxToolsListed = 20

// tally lists the calls' tools, each once, as in "get_order ×2, issue_refund".
func tally(calls []*fold.Call) string {
	var tools []string
	counts := map[string]int{}
	for _, call := range calls {
		name := call.Tool
		if call.Status == event.UnknownTool {
			name = "an unknown tool" // The name is the model's own text.
		}
		if counts[name]++; counts[name] == 1 {
			tools = append(tools, name)
		}
	}
	for i, name := range tools {
		if counts[name] > 1 {
			tools[i] = fmt.Sprintf("%s ×%d", name, counts[name])
		}
	}
	if len(tools) > maxToolsListed {
		tools = append(tools[:maxToolsListed], "others")
	}
	return strings.Join(tools, ", ")
}

func sentence(text string) string { return strings.TrimRight(text, ". \n") + "." }
