package server

import (
	"context"
	"net/http"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

// inboxPage is how many the inbox lists of each kind.
const inboxPage = 200

// inbox is what waits for a person, the oldest of each kind. Waiting counts it all.
type inbox struct {
	Doubts   []inboxLine `json:"doubts"`
	HandOffs []inboxLine `json:"hand_offs"`
	Requests []inboxLine `json:"requests"`
	Waiting  int         `json:"waiting"`
}

type inboxLine struct {
	ID        string           `json:"id"`
	Run       string           `json:"run"`
	Says      string           `json:"says"`
	Principal string           `json:"principal"`
	At        time.Time        `json:"at,omitzero"`
	Asks      []event.Citation `json:"asks,omitempty"`
	// LastMessage and AwaitsReply are a hand-off's, whose Says is its summary.
	LastMessage string `json:"last_message,omitempty"`
	AwaitsReply bool   `json:"awaits_reply,omitempty"`
}

func (s *Server) showInbox(r *http.Request, c auth.Caller) (page inbox, err error) {
	ctx := r.Context()
	read := s.conversationReader(ctx)
	if page.Doubts, err = s.listDoubts(ctx, c.Scope(), read); err != nil {
		return page, err
	}
	if page.HandOffs, err = s.listHandedOff(ctx, c.Scope(), read); err != nil {
		return page, err
	}
	if page.Requests, err = s.listRequests(ctx, c.Scope(), read); err != nil {
		return page, err
	}
	page.Waiting, err = s.store.CountWaiting(ctx, c.Scope())
	return page, err
}

func (s *Server) listRequests(ctx context.Context, scope store.Scope, read func(string) *fold.Conversation) ([]inboxLine, error) {
	entries, err := s.store.OpenApprovals(ctx, scope, 0, inboxPage)
	lines := []inboxLine{}
	for _, entry := range entries {
		conversation := read(entry.Conversation)
		if conversation == nil {
			lines = append(lines, inboxLine{ID: entry.ID, Run: event.RunOf(entry.ID), Says: unreadable})
		} else if request := conversation.Request(entry.ID); request.IsOpen() {
			line := inboxLineOf(entry.ID, request.Call, request.OpenedAt)
			line.Asks = request.Decision.Asks
			lines = append(lines, line)
		}
	}
	return lines, err
}

func (s *Server) listHandedOff(ctx context.Context, scope store.Scope, read func(string) *fold.Conversation) ([]inboxLine, error) {
	entries, err := s.store.HandOffs(ctx, scope, 0, inboxPage)
	lines := []inboxLine{}
	for _, entry := range entries {
		conversation := read(entry.Conversation)
		if conversation == nil {
			lines = append(lines, inboxLine{ID: entry.Conversation, Says: unreadable})
		} else if h := view.HandOffOf(conversation); h != nil {
			lines = append(lines, inboxLine{ID: h.Conversation, Run: h.Run, Says: excerpt(h.Summary, maxExcerpt), Principal: h.Principal, At: h.Since,
				LastMessage: excerpt(h.LastMessage, maxExcerpt), AwaitsReply: h.AwaitsReply})
		}
	}
	return lines, err
}

func (s *Server) listDoubts(ctx context.Context, scope store.Scope, read func(string) *fold.Conversation) ([]inboxLine, error) {
	ids, err := s.store.CallsInDoubt(ctx, scope, inboxPage)
	lines := make([]inboxLine, len(ids))
	for i, id := range ids {
		lines[i] = inboxLine{ID: id, Run: event.RunOf(id), Says: unreadable}
		run, err := s.store.FindRun(ctx, event.RunOf(id))
		if err != nil {
			continue
		}
		if conversation := read(run.Conversation); conversation != nil && conversation.Call(id) != nil {
			call := conversation.Call(id).Shared()
			lines[i] = inboxLineOf(id, call, call.DecidedAt)
		}
	}
	return lines, err
}

func inboxLineOf(id string, call *fold.Call, at time.Time) inboxLine {
	return inboxLine{ID: id, Run: call.Run.ID, Says: texts.Excerpt(view.Unmasked.Says(call), maxExcerpt),
		Principal: call.Run.Conversation.Principal.ID, At: at}
}

// callPage is a call that a person must decide on or settle, with what led to it. It is not masked.
type callPage struct {
	Call         view.Call     `json:"call"`
	DecidedAt    time.Time     `json:"decided_at"`
	Run          string        `json:"run"`
	Conversation string        `json:"conversation"`
	Agent        string        `json:"agent"`
	Principal    string        `json:"principal"`
	Claimed      bool          `json:"claimed,omitempty"`
	Message      string        `json:"message"`
	Cancelled    *cancellation `json:"cancelled,omitempty"`
}

type cancellation struct {
	By string `json:"by"`
}

// cancellationOf is nil unless the run was cancelled.
func cancellationOf(run *fold.Run) *cancellation {
	if run.State() != event.StateCancelled {
		return nil
	}
	return &cancellation{run.Stop.By}
}

func callPageOf(call *fold.Call) callPage {
	run := call.Run
	return callPage{Call: view.Unmasked.Call(call), DecidedAt: call.DecidedAt, Run: run.ID, Conversation: run.Conversation.ID, Agent: run.Agent,
		Principal: run.Conversation.Principal.ID, Claimed: isClaimed(run), Message: run.Message, Cancelled: cancellationOf(run)}
}

func (s *Server) showCall(r *http.Request, _ auth.Caller) (callPage, error) {
	_, call, err := gate.FindCall(r.Context(), s.store, r.PathValue("id"))
	if err != nil {
		return callPage{}, err
	}
	return callPageOf(call), nil
}

type requestPage struct {
	callPage
	Request approvalDetail `json:"request"`
	// Again is the request that the call has opened since.
	Again *view.Approval `json:"again,omitempty"`
	// Parameters is the tool's schema, if this server has it.
	Parameters exact.Value `json:"parameters,omitzero"`
}

func (s *Server) showRequest(r *http.Request, _ auth.Caller) (requestPage, error) {
	_, request, err := gate.FindRequest(r.Context(), s.store, r.PathValue("id"))
	if err != nil {
		return requestPage{}, err
	}
	call := request.Call
	page := requestPage{callPage: callPageOf(call), Request: s.approvalDetailOf(request)}
	page.Request.Says = view.Unmasked.SaysOf(request.Decision) // An edit may have changed the call's since.
	if call.Request != request && call.Request.IsOpen() {
		page.Again = new(view.OfRequest(call.Request))
	}
	if version, err := s.scheduler.Agents.Current(call.Run.Agent); err == nil {
		if t := version.Loop.Agent.Tool(call.Tool); t != nil {
			page.Parameters = t.Parameters.Source
		}
	}
	return page, nil
}
