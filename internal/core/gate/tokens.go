package gate

import (
	"context"
	"fmt"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool"
)

// TokenFinder gives the caller's token for the api or server of a name, or "".
type TokenFinder func(ctx context.Context, name string) (string, error)

type tokenFinderKey struct{}

// WithTokens returns a context whose calls and facts use one caller's tokens. With nil they have none.
func WithTokens(ctx context.Context, find TokenFinder) context.Context {
	return context.WithValue(ctx, tokenFinderKey{}, find)
}

// tokenFor looks a token up for each call, so that one which has just been renewed is used.
func tokenFor(ctx context.Context, t *agent.Tool) (string, error) {
	find, _ := ctx.Value(tokenFinderKey{}).(TokenFinder)
	if find == nil || t.CallerName() == "" {
		return "", nil
	}
	token, err := find(ctx, t.CallerName())
	if err != nil {
		return "", tool.Unsent(tool.Temporary(err))
	}
	return token, nil
}

// tokensForCheck gives none for an edit. A check leaves no receipt, so an approver could read what they liked in the user's name.
func tokensForCheck(s *store.Store, run *fold.Run, edit exact.Value) TokenFinder {
	return func(ctx context.Context, name string) (string, error) {
		if !edit.IsZero() {
			return "", fmt.Errorf("the user's token for %s is not used to try an edit", name)
		}
		return s.Token(ctx, run.ID, name)
	}
}
