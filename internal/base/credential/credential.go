// Package credential turns an `auth` section into the Authorization header of a request. It fetches, keeps and
// renews tokens, and its errors hold no secret.
package credential

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/oauth2"

	"github.com/bridle/bridle/internal/base/secret"
)

// Spec is an `auth` section. It has exactly one way to sign in.
type Spec struct {
	Bearer string
	// BearerFile holds a token that another program renews.
	BearerFile string
	Basic      *Basic
	OAuth2     *OAuth2
	// GoogleFile is a service account's key, or the credentials that gcloud saved for a user.
	GoogleFile string
	// Caller says that whoever starts a run gives the token. Such a spec makes no Source.
	Caller bool
}

// IsCaller is false for a nil spec.
func (s *Spec) IsCaller() bool { return s != nil && s.Caller }

// Basic is a user and a password.
type Basic struct{ User, Password string }

// OAuth2 is the client credentials grant.
type OAuth2 struct {
	TokenURL, ClientID, ClientSecret string
	// AssertionFile holds a signed token that stands in for the secret, as with workload identity.
	AssertionFile string
	Scopes        []string
}

// Expand returns the spec with each setting passed through text, and each path of a file through path.
func (s Spec) Expand(text, path func(string) string) Spec {
	s.Bearer, s.BearerFile, s.GoogleFile = text(s.Bearer), path(s.BearerFile), path(s.GoogleFile)
	if b := s.Basic; b != nil {
		s.Basic = &Basic{text(b.User), text(b.Password)}
	}
	if o := s.OAuth2; o != nil {
		s.OAuth2 = &OAuth2{TokenURL: text(o.TokenURL), ClientID: text(o.ClientID), ClientSecret: text(o.ClientSecret), AssertionFile: path(o.AssertionFile)}
		for _, scope := range o.Scopes {
			s.OAuth2.Scopes = append(s.OAuth2.Scopes, text(scope))
		}
	}
	return s
}

// Source gives out the header for one spec. It is safe for concurrent use.
type Source struct {
	scheme string
	// fetch is nil for a token that never changes.
	fetch func(context.Context) (*oauth2.Token, error)
	// fetching lets one caller at a time ask for a token. It is a channel so that the others can give up.
	fetching chan struct{}

	mutex   sync.Mutex
	token   *oauth2.Token
	secrets []string
	// recent are the latest tokens. A reply to an old request may quote one that has since been replaced.
	recent []string
	// env, if set, redacts the secrets and the recent tokens under label.
	env   *secret.Env
	label string
}

const recentTokens = 16

// New checks a spec whose settings have been expanded. It contacts nothing.
func New(spec Spec) (*Source, error) {
	s := &Source{scheme: "Bearer", fetching: make(chan struct{}, 1)}
	var err error
	switch {
	case spec.Basic != nil:
		s.scheme, s.secrets = "Basic", []string{spec.Basic.Password}
		err = s.keep(&oauth2.Token{AccessToken: base64.StdEncoding.EncodeToString([]byte(spec.Basic.User + ":" + spec.Basic.Password))})
	case spec.OAuth2 != nil:
		s.fetch, err = s.clientCredentials(*spec.OAuth2)
	case spec.GoogleFile != "":
		s.fetch, err = s.google(spec.GoogleFile)
	case spec.BearerFile != "":
		s.fetch = func(context.Context) (*oauth2.Token, error) { return tokenFromFile(spec.BearerFile) }
	default:
		err = s.keep(&oauth2.Token{AccessToken: strings.TrimSpace(spec.Bearer)})
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Error says why no token could be had.
type Error struct {
	Cause string
	// Transient says that a later try may succeed.
	Transient bool
}

func (e *Error) Error() string { return e.Cause }

// Header returns the value of the Authorization header, with a new token if the last is about to expire.
// Its error is the context's or an *Error.
func (s *Source) Header(ctx context.Context) (string, error) {
	select {
	case s.fetching <- struct{}{}:
		defer func() { <-s.fetching }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	s.mutex.Lock()
	token := s.token
	s.mutex.Unlock()
	if token.Valid() {
		return s.scheme + " " + token.AccessToken, nil
	}
	token, err := s.fetch(withClient(ctx))
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", explain(err)
	}
	if err := s.keep(token); err != nil {
		return "", err
	}
	return s.scheme + " " + token.AccessToken, nil
}

func (s *Source) keep(token *oauth2.Token) error {
	if token.AccessToken == "" || strings.ContainsFunc(token.AccessToken, unicode.IsControl) {
		return &Error{Cause: "the token is empty, or holds a line break or other control character"}
	}
	s.remember(token.AccessToken)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.token = token
	return nil
}

func (s *Source) remember(token string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if slices.Contains(s.recent, token) {
		return
	}
	s.recent = append(s.recent, token)
	if s.env != nil {
		s.env.Hide(token, s.label)
	}
	if len(s.recent) <= recentTokens {
		return
	}
	if s.env != nil {
		s.env.Forget(s.recent[0])
	}
	s.recent = s.recent[1:]
}

// HideIn has env redact the source's secrets, and each token from before it is first given out.
func (s *Source) HideIn(env *secret.Env, label string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.env, s.label = env, label
	for _, text := range slices.Concat(s.secrets, s.recent) {
		env.Hide(text, label)
	}
}

// Discard forgets a header that a server refused, and reports whether Header may now give another.
func (s *Source) Discard(header string) bool {
	if s.fetch == nil {
		return false
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.token != nil && header == s.scheme+" "+s.token.AccessToken {
		s.token = nil
	}
	return true
}

// minSecretBytes spares values whose removal would garble a message and hide nothing.
const minSecretBytes = 4

// Redact hides the source's secrets and its recent tokens in what a server said.
func (s *Source) Redact(text string) string {
	s.mutex.Lock()
	secrets := slices.Concat(s.recent, s.secrets)
	s.mutex.Unlock()
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	for _, hidden := range secrets {
		if len(hidden) < minSecretBytes {
			continue
		}
		for _, form := range []string{hidden, url.QueryEscape(hidden), strings.ReplaceAll(hidden, "/", `\/`)} {
			text = strings.ReplaceAll(text, form, "[hidden]")
		}
	}
	return text
}

func readFile(path string) (string, error) {
	data, err := os.ReadFile(path)
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		// The path is left out, since a key that was pasted in its place would be shown.
		return "", &Error{Cause: fmt.Sprintf("the file of credentials cannot be read (%v)", pathErr.Err)}
	}
	return strings.TrimSpace(string(data)), err
}
