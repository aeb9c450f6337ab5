package bridle

import (
	"context"
	"sync"

	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/core/view"
)

// Delta is more of an answer that is still being written. Sensitive values are masked in it.
type Delta struct {
	// Run is the id of the run whose answer it is.
	Run string
	// Reset says first to drop the run's text so far, which was not the answer after all.
	Reset bool
	Text  string
}

// WithDeltas has the runs that are driven under the context pass their answers to onDelta as they are written, on the
// caller's goroutine. It hears nothing of an answer that must be checked first, or that comes in one piece, so always
// show [Run.Answer] in the end.
func WithDeltas(ctx context.Context, onDelta func(Delta)) context.Context {
	var mu sync.Mutex // The context may be used for several runs at once.
	sent := map[*fold.Run]*view.Deltas{}
	return loop.WithDrafts(ctx, func(run *fold.Run, draft string) {
		mu.Lock()
		if sent[run] == nil {
			sent[run] = new(view.Deltas)
		}
		delta := sent[run].To(draft)
		if run.Stop.Reason != "" || draft == "" {
			delete(sent, run)
		}
		mu.Unlock()
		if delta.Reset || delta.Text != "" {
			onDelta(Delta{run.ID, delta.Reset, delta.Text})
		}
	})
}
