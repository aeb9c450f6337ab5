// Package signin lets people in to the console by OpenID Connect's code flow.
package signin

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/bridle/bridle/internal/base/outbound"
	"github.com/bridle/bridle/internal/base/texts"
)

// Config is how bridle is registered at a provider, and whom it lets in.
type Config struct {
	Issuer, ClientID string
	// ClientSecret is "" for a public client.
	ClientSecret string
	// Scopes are asked for beside openid, email and profile.
	Scopes []string
	// Claim holds a person's groups, and Admins and Approvers are the groups that have each role.
	Claim             string
	Admins, Approvers []string
}

// Provider is an identity provider. It is not contacted until somebody signs in, so a server starts without it.
type Provider struct {
	config     Config
	client     *http.Client
	discovered atomic.Pointer[oidc.Provider]
}

// New checks a configuration.
func New(config Config) (*Provider, error) {
	issuer, err := outbound.ParseURL("--oidc-issuer", config.Issuer)
	switch {
	case err != nil:
		return nil, err
	case issuer.Scheme != "https" && issuer.Hostname() != "localhost" && !net.ParseIP(issuer.Hostname()).IsLoopback():
		return nil, errors.New("--oidc-issuer would be reached in the clear, where anybody could forge its keys; give its https:// address")
	case config.ClientID == "":
		return nil, errors.New("--oidc-issuer needs --oidc-client-id, the id under which bridle is registered there")
	case config.Claim == "":
		return nil, errors.New("--oidc-claim is empty; name the claim that lists a person's groups")
	case len(config.Admins)+len(config.Approvers) == 0 || slices.Contains(slices.Concat(config.Admins, config.Approvers), ""):
		return nil, errors.New("name each group that may sign in with --oidc-approver or --oidc-admin")
	}
	return &Provider{config: config, client: &http.Client{Timeout: 10 * time.Second,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}}, nil
}

// Refusal is why a person was not let in, in words for them.
type Refusal struct {
	Status int
	Text   string
	// Cause is for the log, and holds no secret.
	Cause string
}

func (r *Refusal) Error() string { return r.Text }

func (p *Provider) failure(cause error) *Refusal {
	text := cause.Error()
	if refused, ok := errors.AsType[*oauth2.RetrieveError](cause); ok { // Its body may repeat the client's secret or the code.
		text = fmt.Sprintf("the token endpoint answered %d %s", refused.Response.StatusCode, refused.ErrorCode)
	}
	return &Refusal{http.StatusBadGateway, "The identity provider could not be reached, or its answer could not be trusted. " +
		"Try again; the server's log says more.", texts.Excerpt(text, 300)}
}

// discover reads the provider's configuration, until that has once succeeded.
func (p *Provider) discover(ctx context.Context, callback string) (*oidc.Provider, *oauth2.Config, error) {
	provider := p.discovered.Load()
	if provider == nil {
		var err error
		if provider, err = oidc.NewProvider(oidc.ClientContext(ctx, p.client), p.config.Issuer); err != nil {
			return nil, nil, p.failure(err)
		}
		p.discovered.Store(provider)
	}
	client := &oauth2.Config{ClientID: p.config.ClientID, ClientSecret: p.config.ClientSecret, Endpoint: provider.Endpoint(),
		RedirectURL: callback, Scopes: append([]string{oidc.ScopeOpenID, "email", "profile"}, p.config.Scopes...)}
	if client.ClientSecret == "" {
		client.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	return provider, client, nil
}
