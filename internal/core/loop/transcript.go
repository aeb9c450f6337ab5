package loop

import (
	"cmp"
	"fmt"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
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

// overtakenNote comes before the message of a turn that later ones have overtaken.
const overtakenNote = "[From bridle, not the user: the next message was sent before the last %d turn(s) above, and is only now " +
	"being finished. What was said and done in those turns stands. Do not do again what they did, nor what the user has taken back.]"

// forRun returns the conversation with a run's own turn last, even if later ones have overtaken it.
// Each call is shown as it now stands.
func (t *transcript) forRun(current *fold.Run) []model.Message {
	if t.settled == nil {
		t.settled, t.asked = map[*fold.Step][]model.Message{}, map[*fold.Run]model.Message{}
	}
	messages := make([]model.Message, 0, t.length+roomForStep)
	for _, run := range current.Conversation.Runs {
		if run != current {
			messages = t.appendTurn(messages, run)
		}
	}
	if later := len(current.LaterTurns()); later > 0 {
		messages = append(messages, model.Message{Role: model.User, Text: fmt.Sprintf(overtakenNote, later)})
	}
	messages = t.appendTurn(messages, current)
	t.length = len(messages)
	return messages
}

func (t *transcript) appendTurn(messages []model.Message, run *fold.Run) []model.Message {
	if run.Message == "" || run.Direct {
		return messages // It was refused, or was a direct call.
	}
	if _, known := t.asked[run]; !known {
		t.asked[run] = model.Message{Role: model.User, Text: run.Message, Memo: new(model.Memo)}
	}
	messages = append(messages, t.asked[run])
	messages = appendStaffActions(messages, run, 0)
	for _, step := range run.Steps {
		messages = appendStaffActions(append(messages, t.ofStep(run, step)...), run, step.Number)
	}
	return messages
}

const (
	// staffNote comes before a person's reply. That has the assistant's role, in which no user can write.
	staffNote      = "[Written to the user by %s, a member of staff, and not by you] "
	handedBackNote = "[From bridle, not the user: staff have handed the conversation back to you. Write as yourself, and never as one of them.]"
)

// appendStaffActions adds what people did after that step of a run.
func appendStaffActions(messages []model.Message, run *fold.Run, step int) []model.Message {
	for _, action := range run.StaffActions {
		switch {
		case action.AfterStep != step:
		case action.Message == "":
			messages = append(messages, model.Message{Role: model.User, Text: handedBackNote})
		default:
			messages = appendAnswer(messages, fmt.Sprintf(staffNote, exact.NewString(action.By))+action.Message)
		}
	}
	return messages
}

// appendAnswer joins an answer to one just before it, since many servers insist that roles alternate.
func appendAnswer(messages []model.Message, text string) []model.Message {
	if last := messages[len(messages)-1]; last.Role == model.Assistant {
		messages, text = messages[:len(messages)-1], last.Reply.Text+"\n\n"+text
	}
	return append(messages, model.Message{Role: model.Assistant, Reply: &model.Reply{Kind: model.Answer, Text: text}})
}

func (t *transcript) ofStep(run *fold.Run, step *fold.Step) []model.Message {
	if messages, known := t.settled[step]; known {
		return messages
	}
	messages := stepMessages(run, step)
	if step == run.LastStep() && len(run.Unsettled()) > 0 {
		return messages
	}
	for i := range messages {
		messages[i].Memo = new(model.Memo)
	}
	t.settled[step] = messages
	return messages
}

func stepMessages(run *fold.Run, step *fold.Step) []model.Message {
	stored := step.Reply
	reply := &model.Reply{Kind: model.Kind(stored.Kind), Text: stored.Text, Thought: stored.Thought, Raw: stored.Raw,
		Problem: stored.Problem, Replay: stored.Replay, Model: cmp.Or(stored.Model, run.Model), Calls: make([]model.Call, len(step.Calls))}
	if reply.Kind == model.Refused {
		return nil
	}
	// The model must know what the user was really told.
	isReplaced := step == run.LastStep() && (run.Stop.Instead != "" || run.Stop.Reason == event.ReasonHandedOff)
	if isReplaced && len(step.Calls) == 0 {
		reply = &model.Reply{Kind: reply.Kind, Text: run.Stop.Instead, Model: reply.Model}
	}
	messages := []model.Message{{Role: model.Assistant, Reply: reply}}
	if reply.Kind == model.Unparsed {
		messages = append(messages, model.Message{Role: model.Repair, Text: reply.Problem})
	}
	for i, call := range step.Calls {
		reply.Calls[i] = model.Call{ID: call.ModelID, Tool: call.Tool, Arguments: call.Arguments}
		messages = append(messages, model.Message{Role: model.Result, Call: &reply.Calls[i], Text: view.ForModel(call)})
	}
	if isReplaced && len(step.Calls) > 0 && run.Stop.Instead != "" {
		return appendAnswer(messages, run.Stop.Instead)
	}
	return messages
}
