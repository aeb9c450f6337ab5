package view

import (
	"cmp"
	"strings"

	"github.com/bridle/bridle/internal/base/sentences"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/policy"
)

// Actions says in plain words what each write of a run came to. It reads the ledger alone, so it is always true,
// and it shows nothing that a customer must not see.
func (m Mask) Actions(run *fold.Run) []string {
	actions := []string{}
	for _, call := range run.Calls {
		if call.IsWrite() {
			actions = append(actions, m.action(call))
		}
	}
	return actions
}

// ActionStates has the name of the sentence that each of Actions is, which no language changes.
func ActionStates(run *fold.Run) []sentences.Key {
	states := []sentences.Key{}
	for _, call := range run.Calls {
		if call.IsWrite() {
			states = append(states, standing(call.Shared()))
		}
	}
	return states
}

// Statements is Actions with the reason of each rule that allowed a write, to be said in place of the model's answer.
func (m Mask) Statements(run *fold.Run) []string {
	var statements []string
	for _, call := range run.Calls {
		if call.IsWrite() {
			statements = append(statements, m.Statement(call))
		}
	}
	return statements
}

// Statement is one of Statements.
func (m Mask) Statement(call *fold.Call) string {
	if shared := call.Shared(); shared.Status == event.Executed && shared.Decision.Approved == "" {
		return joinSentences(m.action(call), m.Text(shared.Decision.ShownCitation().Reason))
	}
	return m.action(call)
}

func (m Mask) action(own *fold.Call) string {
	call, wording := own.Shared(), own.Run.Wording
	what := m.Says(call)
	if call.HandedOff && call.Decision.Says.Text == "" { // Its argument is for staff.
		what = wording.Say(sentences.Transfer)
	}
	if call != own {
		what = wording.About(sentences.SameRequest, what)
	}
	key := standing(call)
	sentence := wording.About(key, what)
	switch key {
	case sentences.NotDone:
		return joinSentences(sentence, m.Text(whyNot(call, wording)))
	case sentences.Done, sentences.Accepted:
		return joinSentences(sentence, howDone(call, wording))
	default:
		return sentence
	}
}

func joinSentences(first, second string) string { return strings.TrimSpace(first + " " + second) }

func standing(call *fold.Call) sentences.Key {
	switch {
	case call.MayBeForgotten:
		return sentences.Restored
	case call.IsAccepted():
		return sentences.Accepted
	case call.MayHaveActed():
		return sentences.MayHaveActed
	case call.Status == event.Executed:
		return sentences.Done
	case call.Status == event.Running:
		return sentences.Started
	case call.Status == event.InDoubt:
		return sentences.Unknown
	case call.Status != event.Waiting:
		return sentences.NotDone
	case call.Request.IsOpen() && call.Request.IsForUser():
		return sentences.WaitingForUser
	case call.Request.IsOpen():
		return sentences.WaitingForApprover
	case call.Deferral != nil:
		return sentences.Deferred
	}
	return sentences.NotStarted
}

func howDone(call *fold.Call, wording sentences.Wording) string {
	switch review := call.LastReview(); {
	case call.Resolution != nil:
		return wording.Say(sentences.FoundDone)
	case review != nil && !review.AsUser:
		return wording.Say(sentences.Approved)
	}
	return ""
}

var refusals = map[event.Status]sentences.Key{event.Rejected: sentences.Rejected, event.Expired: sentences.Expired,
	event.Cancelled: sentences.Cancelled, event.ToolError: sentences.Failed, event.ForbiddenAction: sentences.Forbidden,
	event.Locked: sentences.Locked, event.InvalidArguments: sentences.Invalid}

func whyNot(call *fold.Call, wording sentences.Wording) string {
	review := call.LastReview()
	switch {
	case call.Status == event.Denied:
		return whyDenied(call.Decision, wording)
	case call.Status == event.Expired && call.Deferral != nil:
		return wording.Say(sentences.ExpiredDeferred)
	case review != nil && review.Answer == event.Withdraw:
		return wording.Say(sentences.Withdrawn)
	case review != nil && review.Answer == event.Reject && review.AsUser:
		return wording.Say(sentences.Declined)
	case review != nil && review.TellUser:
		return joinSentences(wording.Say(sentences.Rejected), wording.About(sentences.TheirReason, strings.Join(strings.Fields(review.Note), " ")))
	}
	return wording.Say(cmp.Or(refusals[call.Status], sentences.Denied))
}

// whyDenied gives the file's own reason, or bridle's in the user's language.
func whyDenied(d *event.Decided, wording sentences.Wording) string {
	switch {
	case strings.HasSuffix(d.Reason, policy.NobodyIdentified):
		return wording.Say(sentences.Unidentified)
	case d.Error != "" && strings.HasSuffix(d.Reason, policy.WasNotFound):
		return wording.About(sentences.NotFound, spaced(d.Rule[strings.LastIndexAny(d.Rule, ":.")+1:]))
	case d.Error != "":
		return wording.Say(sentences.Unchecked)
	case d.State.Paused:
		return wording.Say(sentences.Paused)
	case d.Rule == policy.RuleInDoubt && (d.State.Obstacle != nil || d.State.Earlier != nil):
		return wording.Say(sentences.BehindDoubt)
	case d.State.Obstacle != nil:
		return wording.Say(sentences.Busy)
	case d.Rule == policy.RuleTainted:
		return wording.Say(sentences.Denied)
	}
	return cmp.Or(d.ShownCitation().Reason, wording.Say(sentences.Denied))
}
