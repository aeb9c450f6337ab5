package credential

import (
	"cmp"
	"context"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
	"golang.org/x/oauth2/jwt"

	"github.com/bridle/bridle/internal/base/outbound"
	"github.com/bridle/bridle/internal/base/pattern"
)

type fetcher = func(context.Context) (*oauth2.Token, error)

// tokenFromFile returns a token that has already expired, so that the file is read for every request.
func tokenFromFile(path string) (*oauth2.Token, error) {
	text, err := readFile(path)
	return &oauth2.Token{AccessToken: text, Expiry: time.Now()}, err
}

func (s *Source) clientCredentials(o OAuth2) (fetcher, error) {
	if _, err := outbound.ParseURL("token_url", o.TokenURL); err != nil {
		return nil, err
	}
	config := &clientcredentials.Config{TokenURL: o.TokenURL, ClientID: o.ClientID, ClientSecret: o.ClientSecret, Scopes: o.Scopes}
	if o.AssertionFile == "" {
		s.secrets = []string{o.ClientSecret}
		return config.Token, nil
	}
	config.AuthStyle = oauth2.AuthStyleInParams
	return func(ctx context.Context) (*oauth2.Token, error) {
		assertion, err := readFile(o.AssertionFile)
		if err != nil {
			return nil, err
		}
		s.remember(assertion)
		config.EndpointParams = url.Values{
			"client_assertion_type": {"urn:ietf:params:oauth:client-assertion-type:jwt-bearer"},
			"client_assertion":      {assertion},
		}
		return config.Token(ctx)
	}, nil
}

const (
	googleTokenURL = "https://oauth2.googleapis.com/token"
	googleScope    = "https://www.googleapis.com/auth/cloud-platform"
)

type googleFile struct {
	Type         string `json:"type"`
	TokenURL     string `json:"token_uri"`
	Email        string `json:"client_email"`
	Key          string `json:"private_key"`
	KeyID        string `json:"private_key_id"`
	ClientID     string `json:"client_id"`
	ClientSecret string `json:"client_secret"`
	RefreshToken string `json:"refresh_token"`
}

// google does without the library's own package for Google, which would look for a metadata server.
func (s *Source) google(path string) (fetcher, error) {
	text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	var file googleFile
	if json.Unmarshal([]byte(text), &file) != nil {
		return nil, errors.New("the file of Google credentials is not JSON; download the key again")
	}
	tokenURL := cmp.Or(file.TokenURL, googleTokenURL)
	s.secrets = []string{file.ClientSecret, file.RefreshToken}
	switch {
	case file.Type == "service_account" && isPrivateKey(file.Key):
		config := &jwt.Config{Email: file.Email, PrivateKey: []byte(file.Key), PrivateKeyID: file.KeyID, Scopes: []string{googleScope}, TokenURL: tokenURL}
		return func(ctx context.Context) (*oauth2.Token, error) { return config.TokenSource(ctx).Token() }, nil
	case file.Type == "authorized_user" && file.RefreshToken != "":
		config := &oauth2.Config{ClientID: file.ClientID, ClientSecret: file.ClientSecret,
			Endpoint: oauth2.Endpoint{TokenURL: tokenURL, AuthStyle: oauth2.AuthStyleInParams}}
		return func(ctx context.Context) (*oauth2.Token, error) {
			return config.TokenSource(ctx, &oauth2.Token{RefreshToken: file.RefreshToken}).Token()
		}, nil
	}
	return nil, errors.New("the file of Google credentials holds neither a service account's key nor a user's sign-in; " +
		"give one of those, or a token as auth.bearer_file")
}

func isPrivateKey(text string) bool {
	block, _ := pem.Decode([]byte(text))
	if block == nil {
		return false
	}
	_, pkcs8Err := x509.ParsePKCS8PrivateKey(block.Bytes)
	_, pkcs1Err := x509.ParsePKCS1PrivateKey(block.Bytes)
	return pkcs8Err == nil || pkcs1Err == nil
}

const fetchTimeout = 30 * time.Second

// withClient has the library use a client that follows no redirect, so that a secret goes nowhere else.
func withClient(ctx context.Context) context.Context {
	return context.WithValue(ctx, oauth2.HTTPClient, &http.Client{
		Transport:     contextTransport{ctx},
		Timeout:       fetchTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	})
}

// contextTransport ends a request with its context, which the library's JWT grant does not do.
type contextTransport struct{ ctx context.Context }

func (t contextTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(r.Context())
	stop := context.AfterFunc(t.ctx, cancel)
	context.AfterFunc(ctx, func() { stop() })
	return http.DefaultTransport.RoundTrip(r.WithContext(ctx))
}

// errorCode finds OAuth's and Entra's codes. The rest of a refusal is left out, since it may quote the request in any encoding.
var errorCode = pattern.New(`\b(invalid_(request|client|grant|scope|resource|target)|unauthorized_client|unsupported_grant_type|access_denied|AADSTS\d{4,9})\b`)

func explain(err error) *Error {
	if own, ok := errors.AsType[*Error](err); ok {
		return own
	}
	refusal, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok {
		return &Error{Cause: "the token server could not be reached, or gave no token", Transient: true}
	}
	status := refusal.Response.StatusCode
	cause := fmt.Sprintf("the token server answered %d %s", status, http.StatusText(status))
	cause = strings.Join(append([]string{cause}, errorCode().FindAllString(string(refusal.Body), 2)...), ", ")
	return &Error{Cause: cause, Transient: status >= 500 || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout}
}
