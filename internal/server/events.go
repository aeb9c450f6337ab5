package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/server/auth"
)

const (
	eventBatch = 200
	// pollInterval is the longest that a stream goes without looking again, and keepAlive without sending anything.
	pollInterval = time.Second
	keepAlive    = 15 * time.Second
)

// Position is where a stream picks up.
type Position struct {
	LastEventID int64 `header:"Last-Event-ID" minimum:"-1" default:"-1" doc:"The id of the last event that arrived"`
}

// batch is what a stream sends next.
type batch struct {
	notices []notice
	// isLast ends the stream, and isFull has it read on without waiting.
	isLast, isFull bool
}

// source gives a stream's next batch.
type source func(ctx context.Context) (batch, error)

func (s *Server) routeEvents() {
	document := func(op *huma.Operation) {
		s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[notice](), true, "")
		op.Responses["200"] = &huma.Response{Description: "Server-sent events, each with a Notice as its data",
			Content: map[string]*huma.MediaType{"text/event-stream": {}}}
	}
	handle(s, endpoint{route: "GET /v1/runs/{id}/events", id: "followRun", summary: "Follow a run until it ends or blocks",
		roles: roles(auth.App, auth.Approver, auth.Customer), document: document}, s.followRun)
	handle(s, endpoint{route: "GET /v1/events", id: "followAll", summary: "Follow the whole store",
		roles: roles(auth.App, auth.Approver), keepsToScope: true, document: document}, s.followAll)
}

func (s *Server) followAll(ctx context.Context, c auth.Caller, in *struct {
	Position
	From string `query:"from" enum:"start,now" default:"start" doc:"Where to begin without a Last-Event-ID"`
}) (*huma.StreamResponse, error) {
	after := in.LastEventID
	if in.From == "now" && after < 0 {
		var err error
		if after, err = s.store.LastSeq(ctx); err != nil {
			return nil, err
		}
	}
	return s.stream(c, func(ctx context.Context) (batch, error) {
		events, err := s.store.EventsAfter(ctx, after, eventBatch)
		if err != nil || len(events) == 0 {
			return batch{}, err
		}
		after = events[len(events)-1].Seq
		next := batch{isFull: len(events) == eventBatch}
		events, err = s.eventsWithin(ctx, c.Scope(), events)
		for _, e := range events {
			next.notices = append(next.notices, noticeOf(e))
		}
		return next, err
	}), nil
}

func (s *Server) followRun(ctx context.Context, c auth.Caller, in *struct {
	ByID
	Position
}) (*huma.StreamResponse, error) {
	j, _, err := s.openRun(ctx, c, in.ID)
	if err != nil {
		return nil, err
	}
	conversation := fold.New(j.ID) // folded afresh, so that each notice tells of the run as it stood then
	return s.stream(c, func(ctx context.Context) (batch, error) {
		moving, err := s.store.IsMoving(ctx, in.ID) // before the events, or the last could be missed
		if err != nil {
			return batch{}, err
		}
		events, err := s.store.Events(ctx, conversation.ID, conversation.LastSeq)
		if err != nil {
			return batch{}, err
		}
		next := batch{isLast: !moving}
		for _, e := range events {
			if err := conversation.Apply(e); err != nil {
				return batch{}, err
			}
			n := noticeOf(e)
			if e.Run == in.ID && e.Seq > in.LastEventID && (c.Role != auth.Customer || n.State != "") {
				next.notices = append(next.notices, withOutcome(n, conversation.Run(e.Run), e.At))
			}
		}
		isQuestion := func(n notice) bool { return n.Reason == event.ReasonApproval }
		if slices.ContainsFunc(next.notices, isQuestion) {
			return next, recordAsked(c, j, conversation.Run(in.ID))
		}
		return next, nil
	}), nil
}

func withOutcome(n notice, run *fold.Run, at time.Time) notice {
	if n.Reason != "" && n.Reason != event.ReasonQueued {
		seen := forCustomer(run, at)
		n.Answer, n.Actions, n.Approvals = seen.Answer, seen.Actions, seen.Approvals
	}
	return n
}

func (s *Server) stream(c auth.Caller, read source) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(hc huma.Context) {
		r, w := humago.Unwrap(hc)
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("X-Accel-Buffering", "no")
		err := s.sendBatches(r.Context(), w, c, read)
		if err != nil && r.Context().Err() == nil {
			s.Log.Error("a stream failed", "error", err)
		}
	}}
}

// sendBatches goes on until there are no more, the reader leaves or stalls, or their credential ends. Its error is the source's.
func (s *Server) sendBatches(ctx context.Context, w http.ResponseWriter, c auth.Caller, read source) error {
	var sent time.Time
	for auth.Recheck(ctx, s.store, c) == nil {
		changed := s.scheduler.LedgerChanged()
		next, err := read(ctx)
		if err != nil {
			return err
		}
		if len(next.notices) > 0 || time.Since(sent) > keepAlive {
			sent = time.Now()
			if send(w, next.notices) != nil {
				return nil //nolint:nilerr // A reader who has left or stalled is no fault of the server's.
			}
		}
		if next.isLast {
			break
		}
		if !next.isFull && !s.waitForChange(ctx, changed) {
			break
		}
	}
	return nil
}

// waitForChange reports whether a stream should look again.
func (s *Server) waitForChange(ctx context.Context, changed <-chan struct{}) bool {
	select {
	case <-changed:
	case <-time.After(pollInterval):
	case <-s.closing:
		return false
	case <-ctx.Done():
		return false
	}
	return true
}

func send(w http.ResponseWriter, notices []notice) error {
	var text []byte
	if len(notices) == 0 {
		text = []byte(":\n\n")
	}
	for _, n := range notices {
		data, err := json.Marshal(n)
		if err != nil {
			return err
		}
		text = fmt.Appendf(text, "id: %d\ndata: %s\n\n", n.Seq, data)
	}
	if _, err := w.Write(text); err != nil {
		return err
	}
	return withWriteTimeout(w, http.NewResponseController(w).Flush)
}
