package auditlog

import (
	"context"
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/store"
)

// Conversation is the turn report.
type Conversation struct {
	ID    string `json:"conversation"`
	Agent string `json:"agent"`
	Turns []Turn `json:"turns"`
	// Trace has every attempt at a tool, refused or not.
	Trace []Attempt `json:"trace"`

	problems []string
}

// Turn is a message and what came of it.
type Turn struct {
	Turn    int    `json:"turn"`
	Run     string `json:"run"`
	Message string `json:"message"`
	// Action is what the model chose first: a tool's name, or a kind of reply such as "answer". It is "" if it never replied.
	Action       string        `json:"action"`
	ToolRan      bool          `json:"tool_ran"`
	State        event.State   `json:"state"`
	Reason       event.Reason  `json:"reason"`
	Detail       string        `json:"detail"`
	Answer       string        `json:"answer"`
	Sources      []view.Source `json:"sources"`
	SourceOrigin *string       `json:"source_origin"`
	// Replies are what people wrote after the turn, while the conversation was handed off.
	Replies []view.StaffReply `json:"replies,omitempty"`
}

// Attempt is a call that a model proposed.
type Attempt struct {
	Turn int `json:"turn"`
	Row
}

// Turns reports one conversation.
func Turns(ctx context.Context, s *store.Store, id string) (*Conversation, error) {
	events, err := s.Events(ctx, id, -1)
	if err != nil {
		return nil, err
	}
	if len(events) == 0 {
		return nil, fmt.Errorf("there is no conversation %q; `bridle runs --json` lists each run's", id)
	}
	conversation, replies := fold.New(id), map[*fold.Step]event.Event{}
	for _, e := range events {
		if err := conversation.Apply(e); err != nil {
			return nil, err
		}
		if _, isStep := e.Body.(*event.Replied); isStep {
			replies[conversation.Run(e.Run).LastStep()] = e
		}
	}
	report := &Conversation{ID: id, Agent: conversation.Agent, Trace: []Attempt{}, problems: check(conversation, events)}
	mask, now := view.MaskOf(conversation), s.Now()
	for _, run := range conversation.Runs {
		report.Turns = append(report.Turns, turnOf(run, mask))
		for _, call := range run.Calls {
			report.Trace = append(report.Trace, Attempt{run.Turn, rowOf(call, mask, replies[call.Step].At, now)})
		}
	}
	return report, nil
}

// Problems says where the turns, the trace and the sources do not fit together. It does not judge whether an answer is true.
func (c *Conversation) Problems() []string { return c.problems }

func turnOf(run *fold.Run, mask view.Mask) Turn {
	turn := Turn{Turn: run.Turn, Run: run.ID, Message: mask.Text(run.Message), State: run.State(), Reason: run.Stop.Reason,
		Detail: mask.Text(run.Stop.Detail), Answer: mask.Text(run.Answer()), Replies: mask.Replies(run),
		ToolRan: slices.ContainsFunc(run.Calls, func(c *fold.Call) bool { return c.Shared().Finish != nil || c.Shared().Status == event.Running })}
	turn.Sources, turn.SourceOrigin = mask.Sources(run)
	if len(run.Calls) > 0 {
		turn.Action = run.Calls[0].Tool
	} else if step := run.LastStep(); step != nil {
		turn.Action = step.Reply.Kind
	}
	return turn
}
