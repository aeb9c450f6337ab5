package endpoint

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/bridle/bridle/internal/model"
)

const (
	maxAttempts  = 5
	firstBackoff = 500 * time.Millisecond
	// maxRetryAfter covers limits by the minute. A longer pause is better spent failed, since a run can be resumed.
	maxRetryAfter = 2 * time.Minute
)

type retrying struct{ client model.Model }

// WithRetries returns client with retries.
func WithRetries(client model.Model) model.Model { return retrying{client} }

func (r retrying) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	for attempt := 1; ; attempt++ {
		reply, err := r.client.Reply(ctx, request)
		fault, ok := errors.AsType[*model.Fault](err)
		if !ok || !fault.Transient || request.NoRetries {
			return reply, err
		}
		if attempt == maxAttempts {
			return model.Reply{}, fmt.Errorf("after %d attempts, %w", attempt, err)
		}
		if fault.RetryAfter > maxRetryAfter {
			return model.Reply{}, fmt.Errorf("asked to wait %s, which is too long: %w", fault.RetryAfter.Round(time.Second), err)
		}
		wait := retryPause(attempt, fault.RetryAfter)
		if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < wait {
			return model.Reply{}, fmt.Errorf("with no time left to wait %s, %w", wait, err)
		}
		request.Announce(model.Retry{Cause: fault.Cause, Wait: wait})
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return model.Reply{}, ctx.Err()
		}
	}
}

// retryPause adds jitter to the server's wish too, or runs that were refused together would return together.
func retryPause(attempt int, asked time.Duration) time.Duration {
	half := firstBackoff << (attempt - 1) / 2
	return max(asked, half) + rand.N(half).Truncate(time.Millisecond)
}
