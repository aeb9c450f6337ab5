package replay

import (
	"context"
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/ledger"
)

// walk verifies a chain, and gives visit each body that has passed. Every pass verifies, since a file can change between two.
func walk(ctx context.Context, source ledger.Source, visit func(ledger.Entry) error) (ledger.Report, error) {
	return ledger.Verify(tapped{source, func(entry ledger.Entry) error {
		if ctx.Err() != nil || entry.Body == nil {
			return ctx.Err()
		}
		return visit(entry)
	}}, ledger.Pins{})
}

// tapped is a source that shows visit each entry that its reader has accepted.
type tapped struct {
	ledger.Source
	visit func(ledger.Entry) error
}

func (t tapped) Entries() iter.Seq2[ledger.Entry, error] {
	return func(yield func(ledger.Entry, error) bool) {
		for entry, err := range t.Source.Entries() {
			if !yield(entry, err) || err != nil {
				return
			}
			if err := t.visit(entry); err != nil {
				yield(ledger.Entry{}, err)
				return
			}
		}
	}
}

// lastRows returns the row at which each conversation ends, in order.
func lastRows(ctx context.Context, source ledger.Source) ([]int64, error) {
	conversationOf, last := map[string]string{}, map[string]int64{}
	_, err := walk(ctx, source, func(entry ledger.Entry) error {
		if entry.Run == "" {
			return nil
		}
		conversation, known := conversationOf[entry.Run]
		if !known {
			var envelope event.Envelope
			_ = json.Unmarshal(entry.Body, &envelope) // The replay itself reports a body that cannot be read.
			conversation = envelope.Conversation
			conversationOf[strings.Clone(entry.Run)] = conversation // From an export, it is a slice of a whole block of the file.
		}
		last[conversation] = entry.Seq
		return nil
	})
	return slices.Sorted(maps.Values(last)), err
}
