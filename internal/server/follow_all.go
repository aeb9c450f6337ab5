package server

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
)

const eventBatch = 200

// encodedNotice is a row as a stream of the whole store sends it.
type encodedNotice struct {
	seq int64
	// agent is "" for a row that concerns the whole store.
	agent string
	text  []byte
}

// sendAll follows the whole store. A stream reads for itself only while it is behind the broadcast.
func (s *Server) sendAll(ctx context.Context, out *eventStream, after int64) error {
	for {
		l, err := s.broadcast.join(ctx, out.caller) // before catching up, or a row could fall between the two
		if err != nil {
			return err
		}
		if after, err = s.sendStored(ctx, out, after); err == nil {
			after, err = s.sendBroadcast(ctx, out, l, after)
		}
		s.broadcast.leave(l)
		if err != nil {
			return err
		}
	}
}

// sendStored returns the last row that it read, which is the ledger's last.
func (s *Server) sendStored(ctx context.Context, out *eventStream, after int64) (int64, error) {
	for !s.isDraining() {
		events, err := s.store.EventsAfter(ctx, after, eventBatch)
		if err != nil {
			return after, err
		}
		notices, err := encodeNotices(ctx, s.store, events, out.caller.Scope().IsLimited())
		if err != nil {
			return after, err
		}
		after = out.addInScope(notices, after)
		out.checkedAt = time.Time{} // No row goes to a credential that ended before it.
		if err := out.flush(ctx); err != nil || len(events) < eventBatch {
			return after, err
		}
	}
	return after, errStreamEnded
}

// sendBroadcast returns when the listener is dropped, with the last row that the stream need not read.
func (s *Server) sendBroadcast(ctx context.Context, out *eventStream, l *listener, after int64) (int64, error) {
	for {
		select {
		case notices, isOpen := <-l.batches:
			if !isOpen {
				return max(after, l.droppedAfter), nil
			}
			after = out.addInScope(notices, after)
		case <-time.After(keepAlive - time.Since(out.sentAt)):
		case <-s.closing:
			return after, errStreamEnded
		case <-ctx.Done():
			return after, errStreamEnded
		}
		if err := out.send(); err != nil {
			return after, err
		}
	}
}

// addInScope queues the notices after a row that the caller may see, and returns the last row that it has dealt with.
func (out *eventStream) addInScope(notices []encodedNotice, after int64) int64 {
	for _, n := range notices {
		if n.seq > after && out.caller.Scope().Has(n.agent) {
			out.unsent = append(out.unsent, n.text...)
		}
		after = max(after, n.seq)
	}
	return after
}

func hasAnyInScope(notices []encodedNotice, scope store.Scope) bool {
	return slices.ContainsFunc(notices, func(n encodedNotice) bool { return scope.Has(n.agent) })
}

// encodeNotices looks up the agents of runs only if they are needed.
func encodeNotices(ctx context.Context, s *store.Store, events []event.Event, needsAgents bool) ([]encodedNotice, error) {
	notices, agentOfRun := make([]encodedNotice, len(events)), map[string]string{}
	for i, e := range events {
		n := noticeOf(e)
		notices[i] = encodedNotice{e.Seq, n.Agent, appendNotice(nil, n)}
		if e.Run == "" || !needsAgents {
			continue
		}
		if _, known := agentOfRun[e.Run]; !known {
			run, err := s.FindRun(ctx, e.Run)
			if err != nil && !errors.Is(err, store.ErrNotFound) { // It may have been erased since the events were read.
				return nil, err
			}
			agentOfRun[e.Run] = run.Agent
		}
		notices[i].agent = agentOfRun[e.Run]
	}
	return notices, nil
}
