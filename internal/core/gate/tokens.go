package gate

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool"
)

var errTokenInKey = tool.Harmless(errors.New("the answer has the caller's token in the name of a field, so it cannot be kept"))

// TokenFinder gives one caller's tokens.
type TokenFinder func(context.Context) (credential.Tokens, error)

type tokenFinderKey struct{}

// WithTokens returns a context whose calls and facts use one caller's tokens. With nil they have none.
func WithTokens(ctx context.Context, find TokenFinder) context.Context {
	return context.WithValue(ctx, tokenFinderKey{}, find)
}

// tokensFor looks the tokens up for each call, so that one which has just been renewed is used.
func (g *Gate) tokensFor(ctx context.Context, t *agent.Tool) (credential.Tokens, error) {
	find, _ := ctx.Value(tokenFinderKey{}).(TokenFinder)
	if find == nil || len(g.agent.CallerNames()) == 0 {
		return credential.Tokens{}, nil
	}
	tokens, err := find(ctx)
	if err != nil && t.CallerName() != "" {
		return nil, tool.Unsent(tool.Temporary(err))
	}
	return tokens, nil
}

// tokensForCheck gives none for an edit. A check leaves no receipt, so an approver could read what they liked in the user's name.
func tokensForCheck(s *store.Store, run *fold.Run, edit exact.Value) TokenFinder {
	return func(ctx context.Context) (credential.Tokens, error) {
		if !edit.IsZero() {
			return nil, errors.New("the user's token is not used to try an edit")
		}
		return s.Tokens(ctx, run.ID)
	}
}

// secretsOf redacts the caller's tokens too. Any read may show a token that another tool sent. A write's answer loses
// only its own: the caller chooses the others, and could put the write in doubt by one that is a word in the answer.
func (g *Gate) secretsOf(t *agent.Tool, tokens credential.Tokens) *secret.Env {
	secrets := g.secrets
	for _, name := range slices.Sorted(maps.Keys(tokens)) {
		if t.Tier != agent.Write || t.Caller || name == t.CallerName() {
			secrets = secrets.WithCredential(tokens[name], tool.TokenLabel(name))
		}
	}
	return secrets
}

// hidesKey reports whether a caller's token would rename a field, which a rule might then find missing.
func (g *Gate) hidesKey(v exact.Value, secrets *secret.Env) bool {
	return slices.ContainsFunc(v.Items, func(item exact.Value) bool { return g.hidesKey(item, secrets) }) ||
		slices.ContainsFunc(v.Fields, func(f exact.Field) bool {
			return secrets.RedactCredentials(f.Name) != g.secrets.RedactCredentials(f.Name) || g.hidesKey(f.Value, secrets)
		})
}
