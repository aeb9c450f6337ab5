package view

import (
	"cmp"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/sources"
)

var advice = map[event.Status]string{
	event.Waiting:          "This has not been done yet: it is waiting, usually for a person. Say so; do not propose it again.",
	event.Running:          "This is under way, and its result is not known yet.",
	event.InDoubt:          "Nobody knows whether this happened. A person will find out. Do not try again, and claim neither.",
	event.ToolError:        "This failed, and nothing was changed. Mend the call if you can; otherwise tell the user.",
	event.UnknownTool:      "Nothing was done. Use one of the tools that you were given.",
	event.ForbiddenAction:  "Nothing was done, and this is never allowed. Do not try again.",
	event.Locked:           "Nothing was done, and no call will work. Tell the user.",
	event.ToolRejected:     "Nothing was done. Make fewer calls, or answer with what you have.",
	event.InvalidArguments: "Nothing was done. Mend the arguments and call again.",
	event.Denied:           "Nothing was done. Tell the user why; do not look for a way round.",
	event.Rejected:         "A person rejected this, and nothing was done. Tell the user; do not propose the same again.",
	event.Expired:          "Nobody approved this in time, and nothing was done. Tell the user.",
	event.Cancelled:        "This was cancelled, and nothing was done.",
}

func adviceOn(call *fold.Call) string {
	switch review := call.LastReview(); {
	case review != nil && review.Answer == event.Withdraw:
		return "The user was asked to confirm this and said something else, so nothing was done. If they still want it, propose it again."
	case review != nil && review.Answer == event.Reject && review.AsUser:
		return "The user was asked to confirm this and said no, so nothing was done. Do not propose the same again."
	case call.IsAccepted():
		return "This was accepted for later, and has not finished. Say so; do not say that it is done, and do not send it again."
	case call.MayHaveActed():
		return "This reported an error, and may have acted all the same. Do not try again. Tell the user, and claim neither."
	case call.Status == event.Expired && call.Deferral != nil:
		return "This was approved, but could not be carried out in time, and nothing was done. Tell the user."
	}
	return advice[call.Status]
}

// modelReport is a JSON object for the model.
type modelReport struct{ exact.Value }

func (r *modelReport) set(name string, value exact.Value) { r.Value = r.With(name, value) }

// say leaves out a text that is empty.
func (r *modelReport) say(name, text string) {
	if text != "" {
		r.set(name, exact.NewString(text))
	}
}

// ForModel says what happened to a call and what the model can do. A call that simply ran gets the tool's own result.
func ForModel(own *fold.Call) string {
	call := own.Shared()
	var r modelReport
	r.say("status", string(call.Status))
	r.addDecision(call)
	r.addPeople(call)
	if call != own {
		r.say("note", "This is the same as an earlier call, and the two are carried out once between them.")
	}
	if isPlainRead := call.Status == event.Executed && !call.IsWrite() && len(r.Fields) == 1; isPlainRead {
		return cmp.Or(sources.Numbered(own).Plain(), `""`)
	}
	r.addEnding(own)
	r.say("advice", adviceOn(call))
	return r.String()
}

func (r *modelReport) addDecision(call *fold.Call) {
	decision := call.Decision
	if decision == nil {
		return
	}
	shown := decision.ShownCitation()
	if call.Status == event.Executed {
		r.say("outcome", shown.Outcome)
		if !decision.Says.Quotes {
			r.say("summary", decision.Says.Text)
		}
		for _, name := range decision.Told {
			r.set("set_by_policy", r.Get("set_by_policy").With(name, decision.Args.Get(name)))
		}
		return
	}
	if call.Finish != nil {
		return
	}
	r.say("rule", shown.Rule)
	r.say("outcome", shown.Outcome)
	if decision.Verdict != string(agent.Ask) { // The reason to ask is for the approver.
		r.say("reason", shown.Reason)
	}
}

func (r *modelReport) addPeople(call *fold.Call) {
	if review := call.LastReview(); review != nil {
		r.say("review", string(review.Answer))
		if review.AsUser {
			r.say("reviewer", "the user")
		}
		r.say("reviewer_note", review.Note)
	}
	if !call.Edit.IsZero() {
		r.set("reviewer_edited_arguments_to", call.Edit)
	}
	if call.Finish != nil && call.Finish.Identity != nil {
		r.say("identity", cmp.Or(call.Finish.Identity.Refused, "The user is now identified."))
	}
}

func (r *modelReport) addEnding(own *fold.Call) {
	call := own.Shared()
	if call.Resolution != nil {
		r.say("resolved", "Its fate was unknown, and has since been found out.")
		r.say("resolver_note", call.Resolution.Note)
		return
	}
	finish := call.Finish
	if finish == nil {
		return
	}
	r.say("error", finish.Error)
	switch {
	case finish.Cut:
		r.set("start_of_result", call.Result())
	case call.Status == event.Executed || !finish.Result.IsZero():
		r.set("result", sources.Numbered(own))
	}
}
