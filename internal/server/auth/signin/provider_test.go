package signin_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"golang.org/x/oauth2"

	"github.com/bridle/bridle/internal/test/testkit"
)

const clientSecret, accessToken = "the-client-secret", "the-access-token"

// provider is an identity provider that checks the client's secret and PKCE, and takes each code once.
type provider struct {
	*httptest.Server
	mu     sync.Mutex
	key    *ecdsa.PrivateKey
	down   bool
	grants map[string]grant
	// userInfo is its answer there. With "" it has no such endpoint, and with "fail" a broken one.
	userInfo string
}

type grant struct {
	request url.Values
	claims  string
}

func newKey(t *testing.T) *ecdsa.PrivateKey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	testkit.Check(t, err)
	return key
}

func newProvider(t *testing.T) *provider {
	p := &provider{key: newKey(t), grants: map[string]grant{}}
	published := &oidctest.Server{Algorithms: []string{oidc.ES256},
		PublicKeys: []oidctest.PublicKey{{PublicKey: p.key.Public(), KeyID: "k", Algorithm: oidc.ES256}}}
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		defer p.mu.Unlock()
		switch {
		case p.down:
			w.WriteHeader(http.StatusServiceUnavailable)
		case r.URL.Path == "/token":
			p.exchange(w, r)
		case r.URL.Path == "/userinfo":
			p.answerUserInfo(w, r)
		case r.URL.Path == "/.well-known/openid-configuration" && p.userInfo != "":
			fmt.Fprintf(w, `{"issuer": %q, "authorization_endpoint": "%[1]s/auth", "token_endpoint": "%[1]s/token", "jwks_uri": "%[1]s/keys",
				"userinfo_endpoint": "%[1]s/userinfo", "id_token_signing_alg_values_supported": ["ES256"]}`, p.URL)
		default:
			published.ServeHTTP(w, r)
		}
	}))
	published.SetIssuer(p.URL)
	t.Cleanup(p.Close)
	return p
}

func (p *provider) change(edit func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	edit()
}

// authorize returns the query with which a browser comes back. The claims are laid over those of a good token.
func (p *provider) authorize(t *testing.T, location, claims string) url.Values {
	address, err := url.Parse(location)
	testkit.Check(t, err)
	code := rand.Text()
	p.change(func() { p.grants[code] = grant{address.Query(), claims} })
	return url.Values{"code": {code}, "state": {address.Query().Get("state")}}
}

func (p *provider) answerUserInfo(w http.ResponseWriter, r *http.Request) {
	if given := r.Header.Get("Authorization"); p.userInfo == "fail" || given != "Bearer "+accessToken {
		http.Error(w, "cannot use "+given, http.StatusUnauthorized)
		return
	}
	fmt.Fprint(w, p.userInfo)
}

func (p *provider) exchange(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	g, granted := p.grants[r.FormValue("code")]
	delete(p.grants, r.FormValue("code"))
	claims := map[string]any{"iss": p.URL, "aud": "bridle", "sub": "u1", "exp": time.Now().Add(time.Hour).Unix(), "nonce": g.request.Get("nonce")}
	if _, secret, _ := r.BasicAuth(); !granted || secret != clientSecret || json.Unmarshal([]byte(g.claims), &claims) != nil ||
		g.request.Get("code_challenge") != oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) ||
		g.request.Get("redirect_uri") != r.FormValue("redirect_uri") {
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprintf(w, `{"error": "invalid_grant", "error_description": %q}`, secret)
		return
	}
	text, _ := json.Marshal(claims)
	fmt.Fprintf(w, `{"access_token": %q, "token_type": "Bearer", "id_token": %q}`, accessToken,
		oidctest.SignIDToken(p.key, "k", oidc.ES256, string(text)))
}
