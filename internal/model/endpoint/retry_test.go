package endpoint

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/wiretest"
)

func TestRetries(t *testing.T) {
	for name, c := range map[string]struct {
		fault              model.Fault
		failures, attempts int
		deadline           time.Duration
		least, most        time.Duration
	}{
		"passes":            {model.Fault{Transient: true}, 2, 3, time.Hour, 750 * time.Millisecond, 1500 * time.Millisecond},
		"lasts":             {model.Fault{Transient: true}, 99, maxAttempts, time.Hour, 3750 * time.Millisecond, 7500 * time.Millisecond},
		"final":             {model.Fault{}, 99, 1, time.Hour, 0, 0},
		"asked to wait":     {model.Fault{Transient: true, RetryAfter: time.Minute}, 1, 2, time.Hour, time.Minute, time.Minute + time.Second},
		"asked too much":    {model.Fault{Transient: true, RetryAfter: 10 * time.Minute}, 99, 1, time.Hour, 0, 0},
		"past the deadline": {model.Fault{Transient: true, RetryAfter: time.Minute}, 99, 1, time.Second, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), c.deadline)
				defer cancel()
				attempts, began := 0, time.Now()
				var announced time.Duration
				_, err := WithRetries(wiretest.ModelFunc(func(model.Request) (model.Reply, error) {
					if attempts++; attempts > c.failures {
						return model.Reply{}, nil
					}
					return model.Reply{}, &c.fault
				})).Reply(ctx, model.Request{OnRetry: func(retry model.Retry) { announced += retry.Wait }})
				waited := time.Since(began)
				if attempts != c.attempts || errors.Is(err, &c.fault) != (c.failures >= c.attempts) {
					t.Errorf("got %v after %d attempts", err, attempts)
				}
				if waited != announced || waited < c.least || waited > c.most {
					t.Errorf("waited %s and announced %s", waited, announced)
				}
			})
		})
	}
}

func TestCancellingEndsTheWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	busy := wiretest.ModelFunc(func(model.Request) (model.Reply, error) {
		return model.Reply{}, &model.Fault{Transient: true, RetryAfter: time.Minute}
	})
	if _, err := WithRetries(busy).Reply(ctx, model.Request{OnRetry: func(model.Retry) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
