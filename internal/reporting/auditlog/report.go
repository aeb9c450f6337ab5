// Package auditlog is the audit log, with one row for each call that a model proposed, and the turn report of a conversation.
// Their JSON and CSV are public contracts.
package auditlog

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/store"
)

// maxReadAhead bounds the steps that are kept, from conversations already read, until their turn comes.
const maxReadAhead = 10_000

// Filter narrows the log. An empty field allows any.
type Filter struct {
	store.HistoryFilter
	Tool string
	// Rule is any that decided, asked, or would have acted but for its shadow mode. One in a preview counts.
	Rule string
	// Source is a document's id, or the hash of one version of it.
	Source string
}

// Calls yields the log, oldest first. The indexes only find steps: each row is made from events that match their hashes.
func Calls(ctx context.Context, s *store.Store, filter Filter) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		ahead := map[int64][]Row{}
		for step, err := range s.Steps(ctx, filter.HistoryFilter) {
			if _, known := ahead[step.Seq]; err == nil && !known {
				if len(ahead) > maxReadAhead {
					clear(ahead)
				}
				err = readAhead(ctx, s, step, filter, ahead)
			}
			if err != nil {
				yield(Row{}, err)
				return
			}
			for _, row := range ahead[step.Seq] {
				if !yield(row, nil) {
					return
				}
			}
			delete(ahead, step.Seq)
		}
	}
}

// readAhead makes the rows of a step and of its conversation's later ones. One that was erased meanwhile has none.
func readAhead(ctx context.Context, s *store.Store, from store.StepEntry, filter Filter, ahead map[int64][]Row) error {
	events, err := s.Events(ctx, from.Conversation, -1)
	if err != nil {
		return err
	}
	conversation, replies := fold.New(from.Conversation), map[*fold.Step]event.Event{}
	for _, e := range events {
		if err := conversation.Apply(e); err != nil {
			return err
		}
		if _, isStep := e.Body.(*event.Replied); isStep && e.Seq >= from.Seq {
			replies[conversation.Run(e.Run).LastStep()] = e
		}
	}
	mask, now := view.MaskOf(conversation), s.Now()
	for step, e := range replies {
		var rows []Row
		for _, call := range step.Calls {
			if (filter.Tool == "" || call.Tool == filter.Tool) && (filter.Rule == "" || cites(call, filter.Rule)) &&
				(filter.Source == "" || showedSource(call, filter.Source)) {
				rows = append(rows, rowOf(call, mask, e.At, now))
			}
		}
		ahead[e.Seq] = rows
	}
	return nil
}

// showedSource reports whether a call put text of that document before the model: a passage, or its opening or its headings.
func showedSource(call *fold.Call, source string) bool {
	isFrom := func(text exact.Value) bool {
		id, hash := text.Get("document_id").Text, text.Get("sha256").Text
		return id != "" && hash != "" && (id == source || strings.EqualFold(hash, source))
	}
	result := call.Shared().Result()
	return isFrom(result) || (call.Sources != "" && slices.ContainsFunc(result.Get("passages").Items, isFrom))
}

func cites(call *fold.Call, rule string) bool {
	if call.Finish != nil && call.Finish.Preview != nil && isCitedIn(call.Finish.Preview.Ruling, rule) {
		return true
	}
	return slices.ContainsFunc(call.Decisions, func(d *event.Decided) bool { return isCitedIn(d.Ruling, rule) }) ||
		(call.Leader != nil && cites(call.Leader, rule))
}

func isCitedIn(ruling event.Ruling, rule string) bool {
	return ruling.Rule == rule || slices.ContainsFunc(ruling.Asks, func(ask event.Citation) bool { return ask.Rule == rule }) ||
		slices.ContainsFunc(ruling.Shadows, func(shadow event.Shadow) bool { return shadow.Rule == rule })
}
