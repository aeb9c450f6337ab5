package server

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/console"
	"github.com/bridle/bridle/internal/store"
)

const (
	consolePage = 30
	maxHours    = 24 * 366
	maxExcerpt  = 200
	// unreadable stands for any text of a conversation whose rows were changed. It stays in a list: its own page says where.
	unreadable = "(its receipts cannot be read)"
)

// conversationReader reads each conversation once. It gives nil for one that cannot be read, so that this takes no page away.
func (s *Server) conversationReader(ctx context.Context) func(id string) *fold.Conversation {
	open := journal.OpenEachOnce(ctx, s.store)
	return func(id string) *fold.Conversation {
		if j, err := open(id); err == nil {
			return j.Conversation
		}
		return nil
	}
}

// runLine is a run in a list, with its sensitive values masked.
type runLine struct {
	store.RunEntry
	Message string      `json:"message"`
	Flagged bool        `json:"flagged"`
	Asks    []event.Who `json:"asks,omitempty"`
	// Damaged says that the run cannot be read, so that what it came to is not known.
	Damaged bool `json:"damaged,omitempty"`
	// Calls have no arguments, facts or results.
	Calls []view.Call `json:"calls"`
}

func (s *Server) findRuns(r *http.Request, c auth.Caller) (list[runLine], error) {
	query, page := r.URL.Query(), list[runLine]{Items: []runLine{}}
	cursor, badCursor := cursorOf(r)
	hours, badHours := wholeNumber(r, "hours", 0, maxHours)
	if err := errors.Join(badCursor, badHours); err != nil {
		return page, err
	}
	entries, err := s.store.Runs(r.Context(), store.RunFilter{State: event.State(query.Get("state")), Reason: event.Reason(query.Get("reason")),
		Agent: query.Get("agent"), Customer: query.Get("principal"), Conversation: query.Get("conversation"),
		Tool: query.Get("tool"), Verdict: query.Get("verdict"), Rule: query.Get("rule"), Outcome: store.Outcome(query.Get("outcome")),
		Scope: c.Scope(), Before: cursor, Limit: consolePage + 1})
	read := s.conversationReader(r.Context())
	for i, entry := range entries {
		if hours > 0 && entry.StartedAt.Before(console.LastHours(s.store.Now(), hours).Since) {
			break
		}
		if i == consolePage {
			page.Next = new(strconv.FormatInt(entries[i-1].Seq, 10))
			break
		}
		page.Items = append(page.Items, runLineOf(entry, read(entry.Conversation)))
	}
	return page, err
}

func runLineOf(entry store.RunEntry, conversation *fold.Conversation) runLine {
	line := runLine{RunEntry: entry, Message: unreadable, Calls: []view.Call{}}
	if conversation == nil || conversation.Run(entry.ID) == nil {
		line.Damaged = true
		return line
	}
	run, mask := conversation.Run(entry.ID), view.MaskOf(conversation)
	line.State, line.Reason = run.State(), run.Stop.Reason // The run may have moved on since the index was read.
	line.Message, line.Flagged = excerpt(mask.Text(run.Message), maxExcerpt), len(run.Stop.Flags) > 0
	for _, request := range run.OpenRequests() {
		line.Asks = append(line.Asks, request.Who())
	}
	for _, call := range run.Calls {
		line.Calls = append(line.Calls, inBrief(mask.Call(call)))
	}
	return line
}

// excerpt is the beginning of somebody's words, with spaces where texts.Excerpt would escape their line breaks.
func excerpt(text string, most int) string {
	return texts.Excerpt(strings.Join(strings.Fields(text), " "), most)
}

func inBrief(call view.Call) view.Call {
	none := exact.NullValue()
	call.Proposed, call.Edited, call.Args, call.Facts, call.Result, call.Origins = none, none, none, none, none, nil
	if call.Preview != nil {
		call.Preview.Facts = none
	}
	return call
}
