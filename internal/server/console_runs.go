package server

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

const (
	consolePage = 30
	// maxSearched bounds the runs that one request reads in search of a tool, which no index knows.
	maxSearched = 300
	maxDoubts   = 200
	maxHours    = 24 * 366
)

// runLine is a run in a list, with its sensitive values masked.
type runLine struct {
	store.RunEntry
	Message string      `json:"message"`
	Flagged bool        `json:"flagged"`
	Asks    []event.Who `json:"asks,omitempty"`
}

func (s *Server) findRuns(r *http.Request, c auth.Caller) (list[runLine], error) {
	query, page := r.URL.Query(), list[runLine]{Items: []runLine{}}
	cursor, badCursor := cursorOf(r)
	hours, badHours := wholeNumber(r, "hours", 0, maxHours)
	if err := errors.Join(badCursor, badHours); err != nil {
		return page, err
	}
	entries, err := s.store.Runs(r.Context(), store.RunFilter{State: event.State(query.Get("state")), Reason: event.Reason(query.Get("reason")),
		Agent: query.Get("agent"), Principal: query.Get("principal"), Conversation: query.Get("conversation"),
		Scope: c.Scope(), Before: cursor, Limit: maxSearched + 1})
	for i, entry := range entries {
		if hours > 0 && s.store.Now().Sub(entry.StartedAt) > time.Duration(hours)*time.Hour {
			break
		}
		if len(page.Items) == consolePage || i == maxSearched {
			page.Next = new(strconv.FormatInt(entries[i-1].Seq, 10))
			break
		}
		line := runLine{RunEntry: entry, Message: "(its receipts cannot be read)"}
		// A run whose rows were changed stays in the list: its own page says where.
		if _, run, err := journal.OpenRun(r.Context(), s.store, entry.ID); err == nil {
			if tool := query.Get("tool"); tool != "" && !slices.ContainsFunc(run.Calls, func(call *fold.Call) bool { return call.Tool == tool }) {
				continue
			}
			line.Message, line.Flagged = texts.Excerpt(view.MaskOf(run.Conversation).Text(run.Message), 200), len(run.Stop.Flags) > 0
			for _, request := range run.OpenRequests() {
				line.Asks = append(line.Asks, request.Who())
			}
		}
		page.Items = append(page.Items, line)
	}
	return page, err
}

type doubt struct {
	Call      string    `json:"call"`
	Tool      string    `json:"tool"`
	Principal string    `json:"principal"`
	SentAt    time.Time `json:"sent_at"`
}

func (s *Server) listDoubts(r *http.Request, c auth.Caller) ([]doubt, error) {
	ids, err := s.store.CallsInDoubt(r.Context(), c.Scope(), maxDoubts)
	doubts := make([]doubt, len(ids))
	for i, id := range ids {
		_, call, err := gate.FindCall(r.Context(), s.store, id)
		if err != nil {
			return nil, err
		}
		doubts[i] = doubt{id, call.Tool, call.Run.Conversation.Principal.ID, call.DecidedAt}
	}
	return doubts, err
}
