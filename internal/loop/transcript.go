package loop

import (
	"cmp"

	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/exact"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/model"
)

// roomForStep is how many messages a step seldom adds more than.
const roomForStep = 10

// transcript is the conversation as the model sees it. It keeps the messages of settled steps, which cannot change.
type transcript struct {
	settled map[*fold.Step][]model.Message
	asked   map[*fold.Run]model.Message
	// preamble is the Memo of the instructions and the tools.
	preamble model.Memo
	// length is how many messages there were last time.
	length int
}

// upTo returns the turns up to and including a run. Each call is shown as it now stands.
func (t *transcript) upTo(current *fold.Run) []model.Message {
	if t.settled == nil {
		t.settled, t.asked = map[*fold.Step][]model.Message{}, map[*fold.Run]model.Message{}
	}
	messages := make([]model.Message, 0, t.length+roomForStep)
	for _, run := range current.Conversation.Runs[:current.Turn] {
		if run.Message == "" {
			continue // It was refused, or was a direct call.
		}
		if _, known := t.asked[run]; !known {
			t.asked[run] = model.Message{Role: model.User, Text: run.Message, Memo: new(model.Memo)}
		}
		messages = append(messages, t.asked[run])
		for _, step := range run.Steps {
			told, known := t.settled[step]
			if !known {
				told = stepMessages(run, step)
			}
			if !known && (step != run.LastStep() || len(run.Unsettled()) == 0) {
				for i := range told {
					told[i].Memo = new(model.Memo)
				}
				t.settled[step] = told
			}
			messages = append(messages, told...)
		}
	}
	t.length = len(messages)
	return messages
}

func stepMessages(run *fold.Run, step *fold.Step) []model.Message {
	stored := step.Reply
	reply := &model.Reply{Kind: model.Kind(stored.Kind), Text: stored.Text, Thought: stored.Thought, Raw: stored.Raw,
		Problem: stored.Problem, Replay: stored.Replay, Model: cmp.Or(stored.Model, run.Model), Calls: make([]model.Call, len(step.Calls))}
	if reply.Kind == model.Refused {
		return nil
	}
	if step == run.LastStep() && run.Stop.Instead != "" { // The model must know what the user was really told.
		reply = &model.Reply{Kind: reply.Kind, Text: run.Stop.Instead, Model: reply.Model}
	}
	messages := []model.Message{{Role: model.Assistant, Reply: reply}}
	if reply.Kind == model.Unparsed {
		messages = append(messages, model.Message{Role: model.Repair, Text: reply.Problem})
	}
	for i, call := range step.Calls {
		reply.Calls[i] = model.Call{ID: call.ModelID, Tool: call.Tool, Arguments: call.Arguments}
		messages = append(messages, model.Message{Role: model.Result, Call: &reply.Calls[i], Text: Tell(call)})
	}
	return messages
}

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

// Tell says what happened to a call and what the model can do. A call that simply ran gets the tool's own result.
func Tell(joined *fold.Call) string {
	call := joined.Shared()
	told := exact.NewObject().With("status", exact.NewString(string(call.Status)))
	add := func(name, text string) {
		if text != "" {
			told = told.With(name, exact.NewString(text))
		}
	}
	if decision := call.Decision; decision != nil && call.Status == event.Executed {
		add("outcome", decision.Outcome)
		for _, name := range decision.Told {
			told = told.With("set_by_policy", told.Get("set_by_policy").With(name, decision.Args.Get(name)))
		}
	} else if decision != nil && call.Finish == nil {
		add("rule", decision.Rule)
		add("outcome", decision.Outcome)
		add("reason", decision.Reason)
	}
	if review := call.LastReview(); review != nil {
		add("review", string(review.Answer))
		add("reviewer_note", review.Note)
	}
	if !call.Edit.IsZero() {
		told = told.With("reviewer_edited_arguments_to", call.Edit)
	}
	if call.Finish != nil && call.Finish.Identity != nil {
		add("identity", cmp.Or(call.Finish.Identity.Refused, "The user is now identified."))
	}
	if call != joined {
		add("note", "This is the same as an earlier call, and the two are carried out once between them.")
	}
	switch {
	case call.Resolution != nil:
		add("resolved", "Its fate was unknown, and has since been found out.")
		add("resolver_note", call.Resolution.Note)
	case call.Finish != nil && call.Status != event.Executed:
		add("error", call.Finish.Error)
	case call.Finish != nil && call.Finish.Cut:
		told = told.With("start_of_result", call.Result())
	case call.Finish != nil && len(told.Fields) == 1 && !call.IsWrite():
		return cmp.Or(joined.Numbered().Plain(), `""`)
	case call.Finish != nil:
		told = told.With("result", joined.Numbered())
	}
	add("advice", advice[call.Status])
	return told.String()
}
