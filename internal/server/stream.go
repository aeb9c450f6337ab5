package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/scheduler"
	"github.com/bridle/bridle/internal/store"
)

const (
	// keepAlive is the longest that a stream goes without sending anything.
	keepAlive = 15 * time.Second
	// recheckEvery is the longest that a stream goes on sending without asking whether its credential is still good.
	recheckEvery = time.Second
	// maxStreams is how many streams one customer or guest may have open on a server.
	maxStreams = 16
)

// errStreamEnded ends a stream for a cause that is no fault of the server's: its reader has left or stalled, their
// credential has ended, or the server is draining.
var errStreamEnded = errors.New("the stream has ended")

// eventStream sends server-sent events.
type eventStream struct {
	server *Server
	caller auth.Caller
	w      http.ResponseWriter
	// unsent is the events that the next flush sends.
	unsent            []byte
	sentAt, checkedAt time.Time
}

// stream answers with the events that write sends, if the caller has room for another stream. prepare comes first, and may refuse.
func (s *Server) stream(c auth.Caller, prepare func() (write func(context.Context, *eventStream) error, err error)) (*huma.StreamResponse, error) {
	leave, err := s.streams.enter(c)
	if err != nil {
		return nil, err
	}
	write, err := prepare()
	if err != nil {
		leave()
		return nil, err
	}
	return &huma.StreamResponse{Body: func(hc huma.Context) {
		defer leave()
		r, w := humago.Unwrap(hc)
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("X-Accel-Buffering", "no")
		err := write(r.Context(), &eventStream{server: s, caller: c, w: w, checkedAt: time.Now()})
		if err != nil && !errors.Is(err, errStreamEnded) && !errors.Is(err, store.ErrNotFound) && r.Context().Err() == nil { // It may have been erased.
			s.Log.Error("a stream failed", "error", err)
		}
	}}, nil
}

// addEvent queues an event that has no id.
func addEvent[T any](out *eventStream, data T) { out.unsent = appendEvent(out.unsent, data) }

func appendEvent[T any](to []byte, data T) []byte {
	text, _ := json.Marshal(data) // Events are plain structs.
	return fmt.Appendf(to, "data: %s\n\n", text)
}

func appendNotice(to []byte, n notice) []byte {
	return appendEvent(fmt.Appendf(to, "id: %d\n", n.Seq), n)
}

// flush is send, if the caller's credential is still good.
func (out *eventStream) flush(ctx context.Context) error {
	if time.Since(out.checkedAt) >= recheckEvery {
		if out.checkedAt = time.Now(); auth.Recheck(ctx, out.server.store, out.caller) != nil {
			return errStreamEnded
		}
	}
	return out.send()
}

// send sends what is queued, or a comment to keep a quiet stream open.
func (out *eventStream) send() error {
	if len(out.unsent) == 0 {
		if time.Since(out.sentAt) < keepAlive {
			return nil
		}
		out.unsent = append(out.unsent, ":\n\n"...)
	}
	_, err := out.w.Write(out.unsent)
	out.unsent, out.sentAt = nil, time.Now()
	if err != nil || withWriteTimeout(out.w, http.NewResponseController(out.w).Flush) != nil {
		return errStreamEnded
	}
	return nil
}

// wait returns when there is something new for the follower, or after that long, and reports whether there may be new rows.
func (out *eventStream) wait(ctx context.Context, follower *scheduler.Follower, longest time.Duration) (hasRows bool, err error) {
	select {
	case <-follower.Drafts:
		return false, nil
	case <-follower.Rows:
		out.checkedAt = time.Time{} // No row goes to a credential that ended before it.
		return true, nil
	case <-time.After(longest):
		return false, nil
	case <-out.server.closing:
	case <-ctx.Done():
	}
	return false, errStreamEnded
}

// openStreams counts each customer's streams, and their requests that wait for a run.
type openStreams struct {
	mu     sync.Mutex
	counts map[string]int
}

// enter does not limit a key, which may stand for many users.
func (o *openStreams) enter(c auth.Caller) (leave func(), err error) {
	if c.Role != auth.Customer {
		return func() {}, nil
	}
	name := callerName(c)
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.counts[name] >= maxStreams {
		return nil, huma.ErrorWithHeaders(huma.Error429TooManyRequests(fmt.Sprintf("one customer may have %d streams open; close one", maxStreams)),
			http.Header{"Retry-After": {"1"}})
	}
	if o.counts == nil {
		o.counts = map[string]int{}
	}
	o.counts[name]++
	return func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		if o.counts[name]--; o.counts[name] == 0 {
			delete(o.counts, name)
		}
	}, nil
}
