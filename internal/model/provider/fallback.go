package provider

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/bridle/bridle/internal/model"
)

// restAfterFailure spares each step of each run the full round of retries while the main model is down.
const restAfterFailure = time.Minute

type fallbackPair struct {
	main, spare model.Model
	restUntil   atomic.Pointer[time.Time]
}

// withFallback returns a model that asks main, and spare if that fails. A refusal is a reply, and is not taken elsewhere.
func withFallback(main, spare model.Model) model.Model {
	return &fallbackPair{main: main, spare: spare}
}

func (p *fallbackPair) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	first, second, next := p.askMain, p.spare.Reply, "the fallback model"
	if until := p.restUntil.Load(); until != nil && time.Now().Before(*until) {
		first, second, next = second, first, "the main model"
	}
	reply, firstErr := first(ctx, request)
	if firstErr == nil || ctx.Err() != nil {
		return reply, firstErr
	}
	request.Announce(model.Retry{Cause: fmt.Sprintf("turning to %s: %v", next, firstErr)})
	reply, err := second(ctx, request)
	if err != nil {
		return model.Reply{}, fmt.Errorf("%w. Then %s failed too: %w", firstErr, next, err)
	}
	return reply, nil
}

func (p *fallbackPair) askMain(ctx context.Context, request model.Request) (model.Reply, error) {
	reply, err := p.main.Reply(ctx, request)
	if fault, ok := errors.AsType[*model.Fault](err); ok && fault.Transient {
		p.restUntil.Store(new(time.Now().Add(restAfterFailure)))
	} else if err == nil {
		p.restUntil.Store(nil)
	}
	return reply, err
}
