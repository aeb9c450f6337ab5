package server

import (
	"context"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

// Position is where a stream picks up.
type Position struct {
	LastEventID int64 `header:"Last-Event-ID" minimum:"-1" default:"-1" doc:"The id of the last event that arrived"`
}

// draftNotice is more of an answer that is being written, or takes back all of it so far. It is no row, and has no id.
type draftNotice struct {
	Type string `json:"type" enum:"delta,reset"`
	Text string `json:"text,omitempty"`
}

type streamWriter = func(context.Context, *eventStream) error

func (s *Server) routeEvents() {
	document := func(description string) func(*huma.Operation) {
		s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[notice](), true, "")
		s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[draftNotice](), true, "")
		return documentStream("Server-sent events, each with " + description + " as its data")
	}
	handle(s, endpoint{route: "GET /v1/runs/{id}/events", id: "followRun", summary: "Follow a run until it ends or blocks",
		roles: roles(auth.App, auth.Approver, auth.Customer), errors: []int{http.StatusTooManyRequests},
		document: document("a Notice or a DraftNotice")}, s.followRun)
	handle(s, endpoint{route: "GET /v1/events", id: "followAll", summary: "Follow the whole store",
		roles: roles(auth.App, auth.Approver), keepsToScope: true, document: document("a Notice")}, s.followAll)
}

func documentStream(description string) func(*huma.Operation) {
	return func(op *huma.Operation) {
		op.Responses["200"] = &huma.Response{Description: description, Content: map[string]*huma.MediaType{"text/event-stream": {}}}
	}
}

func (s *Server) followAll(ctx context.Context, c auth.Caller, in *struct {
	Position
	From string `query:"from" enum:"start,now" default:"start" doc:"Where to begin without a Last-Event-ID"`
}) (*huma.StreamResponse, error) {
	return s.stream(c, func() (_ streamWriter, err error) {
		after := in.LastEventID
		if in.From == "now" && after < 0 {
			after, err = s.store.LastSeq(ctx)
		}
		return func(ctx context.Context, out *eventStream) error { return s.sendAll(ctx, out, after) }, err
	})
}

func (s *Server) followRun(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Position
}) (*huma.StreamResponse, error) {
	return s.stream(c, func() (streamWriter, error) {
		run, err := s.findRun(ctx, c, in.ID)
		return func(ctx context.Context, out *eventStream) error { return s.sendRun(ctx, out, run, in.LastEventID) }, err
	})
}

func (s *Server) sendRun(ctx context.Context, out *eventStream, entry store.RunEntry, after int64) error {
	f := runFollower{out: out, run: entry}
	hasQuestion := false
	f.onRow = func(e event.Event, run *fold.Run) (err error) {
		n, isShown := noticeOf(e), true
		if out.caller.Role == auth.Customer && n.State == "" {
			n, isShown = progressOf(e)
		}
		if !isShown || e.Seq <= after {
			return nil
		}
		if n.Reason != "" && n.Reason != event.ReasonQueued {
			err = s.withMask(ctx, entry.Conversation, func(mask view.Mask) {
				n.Answer, n.Actions, n.Approvals = mask.Answer(run, e.At), mask.Actions(run), customerApprovals(mask, run, e.At)
			})
		}
		if err == nil {
			out.unsent, hasQuestion = appendNotice(out.unsent, n), hasQuestion || n.Reason == event.ReasonApproval
		}
		return err
	}
	mayHaveDraft := after >= 0 // A reader who comes back is given the draft from its start.
	f.onDelta = func(delta model.Delta) error {
		if delta.Reset || mayHaveDraft {
			addEvent(out, draftNotice{Type: "reset"})
		}
		if mayHaveDraft = false; delta.Text != "" {
			addEvent(out, draftNotice{"delta", delta.Text})
		}
		return nil
	}
	f.beforeFlush = func(run *fold.Run) error {
		if !hasQuestion {
			return nil
		}
		hasQuestion = false
		return s.useConversation(ctx, entry.Conversation, func(j *journal.Journal) error { return recordAsked(out.caller, j, run) })
	}
	return f.follow(ctx)
}
