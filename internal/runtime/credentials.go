package runtime

import (
	"context"
	"fmt"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
)

// Renew replaces tokens of a run's caller, for a door that may speak for anybody. It drives nothing.
func (r *Runtime) Renew(ctx context.Context, id string, tokens credential.Tokens) error {
	return r.renew(ctx, id, nil, tokens)
}

// RenewAs is Renew on the word of a user, who must be the one that started the run.
func (r *Runtime) RenewAs(ctx context.Context, id string, user event.Principal, tokens credential.Tokens) error {
	return r.renew(ctx, id, &user, tokens)
}

func (r *Runtime) renew(ctx context.Context, id string, user *event.Principal, tokens credential.Tokens) error {
	if len(tokens) == 0 {
		return nil
	}
	j, run, err := r.open(ctx, id)
	if err != nil {
		return err
	}
	if user != nil && !run.IsStartedBy(*user) {
		return fmt.Errorf("%s takes credentials only from the principal who started it; %w", run.ID, gate.ErrNotYours)
	}
	a, err := r.AgentFor(ctx, run)
	if err != nil {
		return err
	}
	return a.Loop.Renew(j, run, tokens)
}
