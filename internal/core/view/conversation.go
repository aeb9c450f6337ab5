package view

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
)

// StaffReply is what a person wrote to the user.
type StaffReply struct {
	By      string    `json:"by"`
	At      time.Time `json:"at"`
	Message string    `json:"message"`
}

// Replies reports what people wrote after a turn.
func (m Mask) Replies(run *fold.Run) []StaffReply {
	var replies []StaffReply
	for _, action := range run.StaffActions {
		if action.Message != "" {
			replies = append(replies, StaffReply{action.By, action.At, m.Text(action.Message)})
		}
	}
	return replies
}

// HandOff is a conversation that waits for people, or that they are answering.
type HandOff struct {
	Conversation string    `json:"conversation"`
	Run          string    `json:"run"`
	Agent        string    `json:"agent"`
	Principal    string    `json:"principal"`
	Claimed      bool      `json:"claimed,omitempty" doc:"Nobody vouched for the principal"`
	Summary      string    `json:"summary" doc:"The model's own words"`
	Since        time.Time `json:"since"`
	LastMessage  string    `json:"last_message" doc:"The user's latest"`
	AwaitsReply  bool      `json:"awaits_reply" doc:"Nobody has replied since the user last wrote"`
	RepliedBy    string    `json:"replied_by,omitempty" doc:"Who last replied"`
}

// HandOffOf is nil unless people have the conversation.
func HandOffOf(c *fold.Conversation) *HandOff {
	h := c.HandOff
	if h == nil {
		return nil
	}
	return &HandOff{Conversation: c.ID, Run: h.Call.Run.ID, Agent: c.Agent, Principal: c.Principal.ID, Claimed: c.Principal.ID != "" && !c.Principal.Verified,
		Summary: h.Summary, Since: h.Since, LastMessage: c.LatestTurn().Message, AwaitsReply: h.AwaitsReply, RepliedBy: h.RepliedBy}
}

// Speaker is who wrote a message.
type Speaker string

// The speakers.
const (
	FromUser      Speaker = "user"
	FromAssistant Speaker = "assistant"
	FromStaff     Speaker = "staff"
)

// Message is one thing that was said in a conversation.
type Message struct {
	ID      string    `json:"id"`
	Run     string    `json:"run"`
	At      time.Time `json:"at"`
	From    Speaker   `json:"from" enum:"user,assistant,staff"`
	By      string    `json:"by,omitempty" doc:"Which member of staff"`
	Text    string    `json:"text"`
	Actions []string  `json:"actions,omitempty" doc:"What each write of the turn came to"`
}

// Messages reports what was said. A question for the user is left out, since it goes with its requests.
func (m Mask) Messages(c *fold.Conversation) []Message {
	messages := []Message{}
	for _, run := range c.Runs {
		if run.Message != "" {
			messages = append(messages, Message{ID: MessageID(run), Run: run.ID, At: run.StartedAt, From: FromUser, Text: m.Text(run.Message)})
		}
		if told := m.Told(run); told.Text != "" {
			messages = append(messages, told)
		}
		for i, reply := range m.Replies(run) {
			messages = append(messages, Message{ID: fmt.Sprintf("%s/staff/%d", run.ID, i+1), Run: run.ID, At: reply.At, From: FromStaff,
				By: reply.By, Text: reply.Message})
		}
	}
	return messages
}

// Told is the assistant's side of a turn: the answer or, for a run that stopped without one, what its writes came to.
func (m Mask) Told(run *fold.Run) Message {
	told := Message{ID: AnswerID(run.ID), Run: run.ID, At: run.UpdatedAt, From: FromAssistant}
	switch state := run.State(); {
	case run.Direct, state == event.StateRunning, state == event.StatePending, len(run.UserRequests()) > 0:
	case state == event.StateDone:
		told.Text, told.Actions = m.Text(run.Answer()), m.Actions(run)
	default:
		told.ID, told.Text = run.ID+"/actions", strings.Join(m.Actions(run), "\n")
	}
	return told
}

// MessageID names the Message that began a run.
func MessageID(run *fold.Run) string { return cmp.Or(run.MessageID, run.ID) }

// AnswerID names the Message that is a run's answer.
func AnswerID(run string) string { return run + "/answer" }
