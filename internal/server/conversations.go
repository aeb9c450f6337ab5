package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

type conversation struct {
	ID        string         `json:"conversation"`
	Agent     string         `json:"agent"`
	Principal string         `json:"principal"`
	HandedOff bool           `json:"handed_off" doc:"Whether people have the conversation"`
	HandOff   *view.HandOff  `json:"hand_off,omitempty" doc:"A customer is not shown it"`
	Messages  []view.Message `json:"messages" nullable:"false"`
}

type staffReplyRequest struct {
	Message string `json:"message" maxLength:"20000"`
}

type handBackRequest struct {
	Note string `json:"note,omitempty" maxLength:"4000" doc:"For the record"`
}

func (s *Server) routeConversations() {
	approvers, late := roles(auth.Approver), []int{http.StatusConflict}
	handle(s, endpoint{route: "GET /v1/hand-offs", id: "listHandOffs", summary: "List the conversations that people have, oldest first",
		roles: approvers, keepsToScope: true}, s.listHandOffs)
	handle(s, endpoint{route: "GET /v1/conversations/{id}", id: "getConversation", summary: "Read what was said in a conversation",
		roles: roles(auth.App, auth.Approver, auth.Customer)},
		func(ctx context.Context, c auth.Caller, in *ByID) (*reply[conversation], error) {
			j, err := s.openConversation(ctx, c, in.ID)
			if err != nil {
				return nil, err
			}
			return ok(conversationFor(c, j.Conversation)), nil
		})
	handle(s, endpoint{route: "POST /v1/conversations/{id}/reply", id: "reply", summary: "Write to the user of a conversation that is handed off",
		roles: approvers, errors: late}, s.replyToUser)
	handle(s, endpoint{route: "POST /v1/conversations/{id}/hand-back", id: "handBack", summary: "Give a conversation back to the model",
		roles: approvers, errors: late}, s.handBack)
}

// openConversation does not tell a customer whether somebody else's conversation exists.
func (s *Server) openConversation(ctx context.Context, c auth.Caller, id string) (*journal.Journal, error) {
	j, err := journal.Open(ctx, s.store, id)
	isClosed := func(run *fold.Run) bool { return !mayRead(c, run) }
	if errors.Is(err, store.ErrNotFound) || (err == nil && slices.ContainsFunc(j.Runs, isClosed)) {
		return nil, errNoSuchConversation()
	}
	return j, err
}

// useConversation is for a stream, which outlasts its handler's loans. Nothing of the journal may be kept.
func (s *Server) useConversation(ctx context.Context, id string, work func(*journal.Journal) error) error {
	return s.scheduler.Recent.Use(ctx, s.store, id, work)
}

// withMask is useConversation for work that needs only the mask.
func (s *Server) withMask(ctx context.Context, id string, work func(view.Mask)) error {
	return s.useConversation(ctx, id, func(j *journal.Journal) error {
		work(view.MaskOf(j.Conversation))
		return nil
	})
}

func conversationFor(c auth.Caller, whole *fold.Conversation) conversation {
	shown := conversation{ID: whole.ID, Agent: whole.Agent, HandedOff: whole.HandOff != nil}
	if c.Role == auth.Customer {
		shown.Principal, shown.Messages = c.Principal.ID, view.MaskOf(whole).Messages(whole)
		return shown
	}
	shown.Principal, shown.HandOff, shown.Messages = whole.Principal.ID, view.HandOffOf(whole), view.Unmasked.Messages(whole)
	return shown
}

func (s *Server) listHandOffs(ctx context.Context, c auth.Caller, in *Paging) (*reply[list[view.HandOff]], error) {
	entries, err := s.store.HandOffs(ctx, c.Scope(), in.Cursor, in.Limit+1) // Row 0 is never a hand-off.
	if err != nil {
		return nil, err
	}
	page := list[view.HandOff]{Items: []view.HandOff{}}
	if len(entries) > in.Limit {
		entries, page.Next = entries[:in.Limit], new(strconv.FormatInt(entries[in.Limit-1].Seq, 10))
	}
	for _, entry := range entries {
		j, err := journal.Open(ctx, s.store, entry.Conversation)
		if err != nil {
			return nil, err
		}
		if handOff := view.HandOffOf(j.Conversation); handOff != nil {
			page.Items = append(page.Items, *handOff)
		}
	}
	return ok(page), nil
}

func (s *Server) replyToUser(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Body staffReplyRequest
}) (*reply[conversation], error) {
	message := strings.TrimSpace(in.Body.Message)
	if message == "" || strings.ContainsRune(message, 0) {
		return nil, huma.Error422UnprocessableEntity("the message is empty, or is not text; write what the user should read")
	}
	j, err := s.openConversation(ctx, c, in.ID)
	if err != nil {
		return nil, err
	}
	if err := loop.Reply(j, message, c.Person("")); err != nil {
		return nil, err
	}
	return ok(conversationFor(c, j.Conversation)), nil
}

func (s *Server) handBack(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Body *handBackRequest
}) (*reply[conversation], error) {
	j, err := s.openConversation(ctx, c, in.ID)
	if err != nil {
		return nil, err
	}
	if err := loop.HandBack(j, c.Person(orZero(in.Body).Note)); err != nil {
		return nil, err
	}
	return ok(conversationFor(c, j.Conversation)), nil
}
