package jobs

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

const repeatAfter = time.Minute

// throttledHandler passes on River's errors, each once a minute: it has several a second while the database is down.
type throttledHandler struct {
	slog.Handler
	mu   sync.Mutex
	last map[string]time.Time
}

func newThrottledHandler(to slog.Handler) *throttledHandler {
	return &throttledHandler{Handler: to, last: map[string]time.Time{}}
}

func (s *throttledHandler) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelError && s.Handler.Enabled(ctx, level)
}

func (s *throttledHandler) Handle(ctx context.Context, record slog.Record) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if record.Time.Sub(s.last[record.Message]) < repeatAfter {
		return nil
	}
	s.last[record.Message] = record.Time
	return s.Handler.Handle(ctx, record)
}
