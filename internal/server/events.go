package server

import (
	"context"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/server/auth"
)

const eventBatch = 200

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

func (s *Server) sendAll(ctx context.Context, out *eventStream, after int64) error {
	follower := s.scheduler.Follow("", "")
	defer follower.Close()
	for hasRows := true; ; {
		var err error
		if hasRows {
			if after, hasRows, err = s.addBatch(ctx, out, after); err != nil {
				return err
			}
		}
		if err := out.flush(ctx); err != nil {
			return err
		}
		pause := recheckEvery
		if hasRows {
			pause = 0
		}
		hasNew, err := out.wait(ctx, follower, pause)
		if err != nil {
			return err
		}
		hasRows = hasRows || hasNew
	}
}

// addBatch queues the next rows that the caller may see, and returns the last that it read.
func (s *Server) addBatch(ctx context.Context, out *eventStream, after int64) (last int64, hasMore bool, err error) {
	events, err := s.store.EventsAfter(ctx, after, eventBatch)
	if err != nil || len(events) == 0 {
		return after, false, err
	}
	last, hasMore = events[len(events)-1].Seq, len(events) == eventBatch
	events, err = s.eventsWithin(ctx, out.caller.Scope(), events)
	if err != nil {
		return after, false, err
	}
	for _, e := range events {
		out.addNotice(noticeOf(e))
	}
	return last, hasMore, nil
}

func (s *Server) followRun(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Position
}) (*huma.StreamResponse, error) {
	return s.stream(c, func() (streamWriter, error) {
		j, _, err := s.openRun(ctx, c, in.ID)
		return func(ctx context.Context, out *eventStream) error { return sendRun(ctx, out, j, in.ID, in.LastEventID) }, err
	})
}

func sendRun(ctx context.Context, out *eventStream, j *journal.Journal, id string, after int64) error {
	// The conversation is folded afresh, so that each notice tells of the run as it stood then.
	f := runFollower{out: out, id: id, conversation: fold.New(j.ID)}
	hasQuestion := false
	f.onRow = func(e event.Event, run *fold.Run) {
		n, isShown := noticeOf(e), true
		if out.caller.Role == auth.Customer && n.State == "" {
			n, isShown = progressOf(e)
		}
		if isShown && e.Seq > after {
			out.addNotice(withOutcome(n, run, e.At))
			hasQuestion = hasQuestion || n.Reason == event.ReasonApproval
		}
	}
	mayHaveDraft := after >= 0 // A reader who comes back is given the draft from its start.
	f.onDelta = func(delta model.Delta) {
		if delta.Reset || mayHaveDraft {
			addEvent(out, draftNotice{Type: "reset"})
		}
		if mayHaveDraft = false; delta.Text != "" {
			addEvent(out, draftNotice{"delta", delta.Text})
		}
	}
	f.beforeFlush = func(run *fold.Run) error {
		if !hasQuestion {
			return nil
		}
		hasQuestion = false
		return recordAsked(out.caller, j, run)
	}
	return f.follow(ctx)
}

func withOutcome(n notice, run *fold.Run, at time.Time) notice {
	if n.Reason != "" && n.Reason != event.ReasonQueued {
		seen := forCustomer(run, at)
		n.Answer, n.Actions, n.Approvals = seen.Answer, seen.Actions, seen.Approvals
	}
	return n
}
