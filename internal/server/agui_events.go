package server

import (
	"cmp"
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
	// journal is nil for a thread that has had no message, and run is "" if the input set none going.
	journal              *journal.Journal
	run, threadID, runID string
	// writing is the id of the message that is open.
	writing string
	// resumes says that the input answered an interrupt.
	resumes bool
}

func (w *aguiWriter) write(ctx context.Context) error {
	w.addStart(w.runID)
	if w.journal == nil {
		addEvent(w.out, aguiEvent{Type: "MESSAGES_SNAPSHOT", Messages: []aguiMessage{}})
		w.addFinish(nil)
		return w.out.flush(ctx)
	}
	// An input that set nothing going may be a client that has come back, so it waits for the latest turn.
	run := w.journal.Run(cmp.Or(w.run, w.journal.LatestTurn().ID))
	wasOver := w.run == "" && run.State() != event.StateRunning && run.State() != event.StatePending
	f := runFollower{out: w.out, id: run.ID, conversation: fold.New(w.journal.ID), onRow: func(event.Event, *fold.Run) {}}
	f.onDelta = func(delta model.Delta) { w.addDelta(f.conversation, view.AnswerID(run.ID), delta) }
	if err := f.follow(ctx); err != nil {
		w.endMessage()
		addEvent(w.out, aguiEvent{Type: "RUN_ERROR", Message: "The stream was cut short. The run goes on: send the same input again.", Code: event.ReasonInterrupted})
		return errors.Join(err, w.out.flush(ctx))
	}
	run = f.conversation.Run(run.ID)
	if told := view.MaskOf(f.conversation).Told(run); w.writing == "" && !wasOver {
		w.addDelta(f.conversation, told.ID, model.Delta{Text: told.Text})
	}
	w.endMessage()
	w.addSnapshot(f.conversation)
	if hasFailed(run) && !wasOver {
		w.addFailure(run.Stop.Reason)
		return w.out.flush(ctx)
	}
	asking := askingRun(f.conversation, w.out.server.store.Now())
	if asking != nil {
		if err := recordAsked(w.out.caller, w.journal, asking); err != nil {
			return err
		}
	}
	w.addFinish(asking)
	return w.out.flush(ctx)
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
func (w *aguiWriter) addDelta(c *fold.Conversation, id string, delta model.Delta) {
	if delta.Reset {
		w.endMessage()
		w.addSnapshot(c, id)
	}
	if delta.Text == "" {
		return
	}
	if w.writing == "" {
		w.writing = id
		addEvent(w.out, aguiEvent{Type: "TEXT_MESSAGE_START", MessageID: id, Role: "assistant"})
	}
	addEvent(w.out, aguiEvent{Type: "TEXT_MESSAGE_CONTENT", MessageID: id, Delta: delta.Text})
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
