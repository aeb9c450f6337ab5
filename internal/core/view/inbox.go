package view

import (
	"context"
	"iter"

	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
)

const inboxPage = 200

// Inbox yields the requests that can be answered now, oldest first. The index only finds them: each is read from the ledger.
func Inbox(ctx context.Context, s *store.Store) iter.Seq2[Approval, error] {
	return func(yield func(Approval, error) bool) {
		for after := int64(-1); ; {
			entries, err := s.OpenApprovals(ctx, nil, after, inboxPage)
			if err != nil {
				yield(Approval{}, err)
			}
			if len(entries) == 0 {
				return
			}
			open, questions := journal.OpenEachOnce(ctx, s), Questions{}
			for _, entry := range entries {
				after = entry.Seq
				j, err := open(entry.Conversation)
				if err != nil {
					yield(Approval{}, err)
					return
				}
				if request := j.Request(entry.ID); request.IsOpen() && !yield(questions.OfRequest(request), nil) {
					return
				}
			}
		}
	}
}
