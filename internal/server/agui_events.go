package server

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
)

// aguiEvent has the fields of each AG-UI event that bridle sends.
type aguiEvent struct {
	Type            string        `json:"type"`
	ThreadID        string        `json:"threadId,omitempty"`
	RunID           *string       `json:"runId,omitempty"`
	ProtocolVersion string        `json:"protocolVersion,omitempty"`
	MessageID       string        `json:"messageId,omitempty"`
	Role            string        `json:"role,omitempty"`
	Delta           string        `json:"delta,omitempty"`
	Messages        []aguiMessage `json:"messages,omitzero"`
	Outcome         *aguiOutcome  `json:"outcome,omitempty"`
	Message         string        `json:"message,omitempty"`
	Code            event.Reason  `json:"code,omitempty"`
}

type aguiMessage struct {
	ID      string `json:"id"`
	Role    string `json:"role"`
	Name    string `json:"name,omitempty"`
	Content string `json:"content"`
}

type aguiOutcome struct {
	Type       string          `json:"type"`
	Interrupts []aguiInterrupt `json:"interrupts,omitempty"`
}

type aguiInterrupt struct {
	ID             string      `json:"id"`
	Reason         string      `json:"reason"`
	Message        string      `json:"message"`
	ResponseSchema exact.Value `json:"responseSchema"`
	ExpiresAt      time.Time   `json:"expiresAt"`
}

var confirmationSchema = exact.MustParse(`{"type": "object", "properties": {"approved": {"type": "boolean"}}, "required": ["approved"]}`)

// aguiWriter answers one AG-UI input. Whoever asks, it shows what a customer may see.
type aguiWriter struct {
	out *eventStream
	// run is the one to follow. It is zero for a thread that has had no message.
	run             store.RunEntry
	threadID, runID string
	// wasOver says that the input set nothing going, and the run had stopped.
	wasOver bool
	// writing is the id of the message that is open.
	writing string
	// resumes says that the input answered an interrupt.
	resumes bool
}

func (w *aguiWriter) write(ctx context.Context, out *eventStream) error {
	w.out = out
	w.addStart(w.runID)
	if w.run.ID == "" {
		addEvent(out, aguiEvent{Type: "MESSAGES_SNAPSHOT", Messages: []aguiMessage{}})
		w.addFinish(nil)
		return out.flush(ctx)
	}
	f := runFollower{out: out, run: w.run, onDelta: func(delta model.Delta) error { return w.addDelta(ctx, delta) }}
	err := f.follow(ctx)
	if err == nil {
		err = out.server.useConversation(ctx, w.run.Conversation, w.addEnding)
	}
	if err != nil {
		w.endMessage()
		addEvent(out, aguiEvent{Type: "RUN_ERROR", Message: "The stream was cut short. The run goes on: send the same input again.", Code: event.ReasonInterrupted})
	}
	return errors.Join(err, out.flush(ctx))
}

// addEnding tells how the thread stands, once the run has stopped.
func (w *aguiWriter) addEnding(j *journal.Journal) error {
	run := j.Run(w.run.ID)
	if run == nil { // A restore has taken it.
		return errStreamEnded
	}
	if told := view.MaskOf(j.Conversation).Told(run); w.writing == "" && !w.wasOver {
		w.addText(told.ID, told.Text)
	}
	w.endMessage()
	w.addSnapshot(j.Conversation)
	if hasFailed(run) && !w.wasOver {
		w.addFailure(run.Stop.Reason)
		return nil
	}
	asking := askingRun(j.Conversation, j.Store.Now())
	if asking != nil {
		if err := recordAsked(w.out.caller, j, asking); err != nil {
			return err
		}
	}
	w.addFinish(asking)
	return nil
}

func (w *aguiWriter) addStart(runID string) {
	addEvent(w.out, aguiEvent{Type: "RUN_STARTED", ThreadID: w.threadID, RunID: &runID, ProtocolVersion: "1.0"})
}

// addFailure makes a failure that follows an answered interrupt a run of its own. A client keeps an interrupt until a run
// finishes, so it would ask for a write that is done to be confirmed again, and send no message meanwhile.
func (w *aguiWriter) addFailure(reason event.Reason) {
	if w.resumes {
		w.addFinish(nil)
		w.addStart(w.runID + "-reply")
	}
	addEvent(w.out, aguiEvent{Type: "RUN_ERROR", Message: "The assistant could not finish this.", Code: reason})
}

// hasFailed reports whether a run stopped with no answer, and waits for nobody.
func hasFailed(run *fold.Run) bool {
	reason := run.Stop.Reason
	return run.State() == event.StateFailed || (run.State() == event.StateBlocked && !reason.WaitsOnCalls() && reason != event.ReasonRestored)
}

// askingRun is the latest run that has a question for the user, or nil.
func askingRun(c *fold.Conversation, now time.Time) *fold.Run {
	for _, run := range slices.Backward(c.Runs) {
		if run.Stop.Reason == event.ReasonApproval && view.Unmasked.Answer(run, now) != "" {
			return run
		}
	}
	return nil
}

// addDelta takes a draft back by a snapshot that lacks it, since AG-UI has no other way.
func (w *aguiWriter) addDelta(ctx context.Context, delta model.Delta) error {
	id := view.AnswerID(w.run.ID)
	if delta.Reset {
		w.endMessage()
		err := w.out.server.useConversation(ctx, w.run.Conversation, func(j *journal.Journal) error {
			w.addSnapshot(j.Conversation, id)
			return nil
		})
		if err != nil {
			return err
		}
	}
	w.addText(id, delta.Text)
	return nil
}

func (w *aguiWriter) addText(id, text string) {
	if text == "" {
		return
	}
	if w.writing == "" {
		w.writing = id
		addEvent(w.out, aguiEvent{Type: "TEXT_MESSAGE_START", MessageID: id, Role: "assistant"})
	}
	addEvent(w.out, aguiEvent{Type: "TEXT_MESSAGE_CONTENT", MessageID: id, Delta: text})
}

func (w *aguiWriter) endMessage() {
	if w.writing != "" {
		addEvent(w.out, aguiEvent{Type: "TEXT_MESSAGE_END", MessageID: w.writing})
		w.writing = ""
	}
}

// addSnapshot replaces the client's history with the ledger's, less the messages of those ids.
func (w *aguiWriter) addSnapshot(c *fold.Conversation, without ...string) {
	messages := []aguiMessage{}
	for _, m := range view.MaskOf(c).Messages(c) {
		role := "assistant"
		if m.From == view.FromUser {
			role = "user"
		}
		if !slices.Contains(without, m.ID) {
			messages = append(messages, aguiMessage{m.ID, role, m.By, m.Text})
		}
	}
	addEvent(w.out, aguiEvent{Type: "MESSAGES_SNAPSHOT", Messages: messages})
}

// addFinish ends with the question of a run, if that is not nil.
func (w *aguiWriter) addFinish(asking *fold.Run) {
	outcome := &aguiOutcome{Type: "success"}
	if asking != nil {
		var ids []string
		var expiries []time.Time
		for _, request := range asking.UserRequests() {
			ids, expiries = append(ids, request.ID), append(expiries, request.Decision.Expires)
		}
		outcome = &aguiOutcome{"interrupt", []aguiInterrupt{{strings.Join(ids, interruptSeparator), "confirmation", view.Question(asking),
			confirmationSchema, slices.MinFunc(expiries, time.Time.Compare)}}}
	}
	addEvent(w.out, aguiEvent{Type: "RUN_FINISHED", ThreadID: w.threadID, RunID: &w.runID, Outcome: outcome})
}
