package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

// aguiInput is the part of AG-UI's RunAgentInput that bridle reads. A client's tools, context and state reach no model.
type aguiInput struct {
	ThreadID string             `json:"threadId" minLength:"1" maxLength:"255"`
	RunID    string             `json:"runId" maxLength:"255"`
	Messages []aguiInputMessage `json:"messages" doc:"Only the last is read, if it is the user's and is new. The history is the ledger's"`
	Resume   []aguiResume       `json:"resume,omitempty" maxItems:"1" doc:"A thread has one question at a time"`
}

type aguiInputMessage struct {
	ID      string      `json:"id" maxLength:"255"`
	Role    string      `json:"role"`
	Content exact.Value `json:"content,omitzero"`
}

type aguiResume struct {
	InterruptID string      `json:"interruptId"`
	Status      string      `json:"status" enum:"resolved,cancelled"`
	Payload     exact.Value `json:"payload,omitzero" doc:"{\"approved\": true} confirms, and false declines"`
}

// interruptSeparator joins the ids of the requests that make one question into the id of its interrupt.
const interruptSeparator = "+"

// aguiThread is a client's name for one of its conversations.
type aguiThread struct {
	server    *Server
	caller    auth.Caller
	principal event.Principal
	agent, id string
	// journal is nil until the thread has had a message.
	journal *journal.Journal
}

func (s *Server) routeAGUI() {
	handle(s, endpoint{route: "POST /v1/agents/{name}/ag-ui", id: "runAgUi", summary: "Talk with an agent by AG-UI 1.0",
		roles: roles(auth.App, auth.Customer), errors: []int{http.StatusTooManyRequests},
		document: documentStream("Server-sent events, each with an AG-UI event as its data")}, s.runAGUI)
}

func (s *Server) runAGUI(ctx context.Context, c auth.Caller, in *struct {
	Name      string `path:"name" doc:"The agent's name"`
	Principal string `query:"principal" doc:"An id, with an app's key. It is not in the body, which a browser may have written"`
	Body      aguiInput
}) (*huma.StreamResponse, error) {
	return s.stream(c, func() (streamWriter, error) {
		principal, err := s.speakerOf(c, in.Name, in.Principal)
		if err != nil {
			return nil, err
		}
		thread := &aguiThread{server: s, caller: c, principal: principal, agent: in.Name, id: in.Body.ThreadID}
		run, err := thread.take(ctx, in.Body)
		if err != nil {
			return nil, err
		}
		w := &aguiWriter{threadID: thread.id, runID: in.Body.RunID, resumes: len(in.Body.Resume) > 0}
		if run == "" && thread.journal != nil { // This may be a client that has come back, so it waits for the latest turn.
			latest := thread.journal.LatestTurn()
			run, w.wasOver = latest.ID, latest.State() != event.StateRunning && latest.State() != event.StatePending
		}
		if run != "" {
			w.run, err = s.store.FindRun(ctx, run)
		}
		return w.write, err
	})
}

// key names something within the thread, which is its owner's alone: another's thread of the same id is another thread.
func (t *aguiThread) key(parts ...string) store.RequestKey {
	return store.RequestKey{Caller: fmt.Sprintf("ag-ui %s %q", callerName(t.caller), []string{t.agent, t.principal.ID, t.id}), Key: fmt.Sprintf("%q", parts)}
}

// open reads the thread's conversation, if it has one.
func (t *aguiThread) open(ctx context.Context) error {
	first, err := t.server.store.RunOfRequest(ctx, t.key())
	if err != nil || first == "" {
		return err
	}
	t.journal, _, err = t.server.openRun(ctx, t.caller, first)
	return err
}

// take applies an input, and returns the run that it set going, or "" if it only asks how the thread stands.
func (t *aguiThread) take(ctx context.Context, input aguiInput) (run string, err error) {
	if err := t.open(ctx); err != nil {
		return "", err
	}
	turn, err := t.newTurn(ctx, input.Messages)
	if err != nil {
		return "", err
	}
	for _, resume := range input.Resume {
		if resume.Status == "cancelled" && turn != nil {
			turn.Shown = []string{} // The message withdraws the question, even if it is a yes.
			continue
		}
		if run, err = t.answer(ctx, resume); err != nil {
			return "", err
		}
	}
	if turn != nil {
		return t.send(ctx, *turn)
	}
	if run == "" && len(input.Messages) > 0 { // The same input may have started a turn since the thread was read.
		return "", t.open(ctx)
	}
	return run, nil
}

// newTurn is nil unless the last message is the user's, and the thread has not had it.
func (t *aguiThread) newTurn(ctx context.Context, messages []aguiInputMessage) (*loop.Turn, error) {
	if len(messages) == 0 || messages[len(messages)-1].Role != "user" {
		return nil, nil
	}
	last := messages[len(messages)-1]
	text, err := textOf(last.Content)
	if err != nil {
		return nil, err
	}
	// A snapshot has given the client the message back under its id, perhaps masked.
	isSame := func(run *fold.Run) bool {
		return run.Message != "" && view.MessageID(run) == last.ID && view.MaskOf(run.Conversation).Text(run.Message) == text
	}
	if t.journal != nil && slices.ContainsFunc(t.journal.Runs, isSame) {
		return nil, nil
	}
	if earlier, err := t.server.store.RunOfRequest(ctx, t.key(last.ID, text)); err != nil || earlier != "" {
		return nil, err
	}
	return &loop.Turn{Message: text, MessageID: last.ID, Principal: t.principal}, nil
}

func textOf(content exact.Value) (string, error) {
	if content.Kind == exact.String {
		return content.Text, nil
	}
	var texts []string
	for _, part := range content.Items {
		if part.Get("type").Text != "text" {
			return "", huma.Error422UnprocessableEntity("a message can hold only text; leave its other parts out")
		}
		texts = append(texts, part.Get("text").Text)
	}
	return strings.Join(texts, "\n"), nil
}

func (t *aguiThread) send(ctx context.Context, turn loop.Turn) (string, error) {
	if err := t.server.checkRate(t.caller, t.principal); err != nil {
		return "", err
	}
	message := t.key(turn.MessageID, turn.Message)
	if t.journal == nil {
		if _, err := t.server.acceptNew(ctx, t.caller, t.agent, turn, new(t.key()), &message); err != nil {
			return "", err
		}
		if run, err := t.server.store.RunOfRequest(ctx, message); err != nil || run != "" {
			return run, err
		}
		if err := t.open(ctx); err != nil || t.journal == nil { // Another message began the thread just now.
			return "", cmp.Or(err, errNoSuchConversation())
		}
	}
	turn.Conversation = t.journal.ID
	return t.server.acceptNew(ctx, t.caller, t.agent, turn, &message)
}

// answer gives the user's word on an interrupt, and returns the run that asked. One that has closed is left as it is.
func (t *aguiThread) answer(ctx context.Context, resume aguiResume) (string, error) {
	review := event.UserAnswer(event.Reject, t.principal.ID)
	switch approved := resume.Payload.Get("approved"); {
	case resume.Status == "cancelled":
	case approved.Kind != exact.Bool:
		return "", huma.Error422UnprocessableEntity(`an interrupt is resolved by the payload {"approved": true} or {"approved": false}`)
	case approved.IsTrue():
		review.Answer = event.Approve
	}
	ids := strings.Split(resume.InterruptID, interruptSeparator)
	isUnknown := func(id string) bool { return t.journal == nil || t.journal.Request(id) == nil }
	if slices.ContainsFunc(ids, isUnknown) {
		return "", huma.Error422UnprocessableEntity("this thread has no such interrupt; give the id that its last run ended with")
	}
	for _, id := range ids {
		_, err := t.server.runtimeOf(t.caller).Review(ctx, id, review)
		if err != nil && !errors.Is(err, runtime.ErrRecorded) && !errors.Is(err, gate.ErrTooLate) {
			return "", err
		}
	}
	return event.RunOf(ids[0]), nil
}
