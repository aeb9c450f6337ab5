package store

import (
	"context"

	"github.com/bridle/bridle/internal/core/event"
)

// EventsOfRun returns a run's events after a row.
func (r Reader) EventsOfRun(ctx context.Context, run RunEntry, after int64) ([]event.Event, error) {
	return collect(rows(ctx, r, r.scanEvent, selectEntries+"WHERE conversation = $1 AND seq > $2 AND run = $3 ORDER BY seq",
		run.Conversation, max(after, run.Seq-1), run.ID))
}
