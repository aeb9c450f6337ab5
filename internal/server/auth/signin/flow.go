package signin

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

// Begin returns where to send a browser, and the cookie that it must bring back to the callback.
func (p *Provider) Begin(ctx context.Context, s *store.Store, callback, next string) (location, cookie string, err error) {
	_, client, err := p.discover(ctx, callback)
	if err != nil {
		return "", "", err
	}
	a := newAttempt(next, s.Now())
	cookie, err = a.seal(s)
	return client.AuthCodeURL(a.State, oidc.Nonce(a.Nonce), oauth2.S256ChallengeOption(a.Verifier)), cookie, err
}

// Finish takes the query with which a browser came back. It returns who that is, and the console's page that they wanted.
func (p *Provider) Finish(ctx context.Context, s *store.Store, callback, cookie string, query url.Values) (auth.Caller, string, error) {
	a, err := openAttempt(s, cookie, query.Get("state"))
	if err != nil {
		return auth.Caller{}, "", err
	}
	if query.Has("error") || query.Get("code") == "" {
		return auth.Caller{}, "", &Refusal{http.StatusForbidden, "The identity provider did not sign you in.",
			"the provider sent no code: " + texts.Excerpt(query.Get("error"), 60)}
	}
	provider, client, err := p.discover(ctx, callback)
	if err != nil {
		return auth.Caller{}, "", err
	}
	ctx = oidc.ClientContext(ctx, p.client)
	token, err := client.Exchange(ctx, query.Get("code"), oauth2.VerifierOption(a.Verifier))
	if err != nil {
		return auth.Caller{}, "", p.failure(err)
	}
	said, err := p.verify(ctx, s, provider, token, a.Nonce)
	if err != nil {
		return auth.Caller{}, "", p.failure(err)
	}
	info, err := p.missingClaims(ctx, provider, token, said)
	if err != nil {
		return auth.Caller{}, "", p.failure(err)
	}
	caller, err := p.config.callerOf(said, info)
	return caller, a.Next, err
}

// verify returns the claims of an ID token that is for this client and this sign-in.
func (p *Provider) verify(ctx context.Context, s *store.Store, provider *oidc.Provider, token *oauth2.Token, nonce string) (claims, error) {
	raw, _ := token.Extra("id_token").(string) // Verify refuses "".
	idToken, err := provider.Verifier(&oidc.Config{ClientID: p.config.ClientID, Now: s.Now}).Verify(ctx, raw)
	if err != nil {
		return nil, err
	}
	var said claims
	if err := idToken.Claims(&said); err != nil {
		return nil, err
	}
	// The library leaves these two checks to its caller.
	if !same(idToken.Nonce, nonce) {
		return nil, errors.New("the ID token has another sign-in's nonce")
	}
	if party := said.text("azp"); party != p.config.ClientID && (party != "" || len(idToken.Audience) > 1) {
		return nil, errors.New("the ID token was issued to another client")
	}
	return said, nil
}

// missingClaims asks UserInfo, unless the ID token has both the groups and a verified address. A provider may keep
// either for UserInfo alone (OpenID Connect Core, 5.4), as Okta does.
func (p *Provider) missingClaims(ctx context.Context, provider *oidc.Provider, token *oauth2.Token, said claims) (claims, error) {
	hasGroups := len(p.config.groupsIn(said)) > 0
	if provider.UserInfoEndpoint() == "" || (hasGroups && said.verifiedEmail() != "") {
		return claims{}, nil
	}
	answer, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(token))
	// Somebody with no name but their subject is not let in on the token alone: their own calls could not be told from others'.
	if err != nil && hasGroups && len(said.aliases()) > 0 {
		return claims{}, nil
	}
	if err != nil {
		// The library's error holds the answer's body, which may repeat the token.
		return nil, errors.New("UserInfo failed: " + strings.ReplaceAll(err.Error(), token.AccessToken, "[the access token]"))
	}
	if answer.Subject != said.text("sub") {
		return nil, errors.New("UserInfo answered for another subject than the ID token's")
	}
	var info claims
	err = answer.Claims(&info)
	return info, err
}
