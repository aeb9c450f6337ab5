package credential_test

import (
	"context"
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/bridle/bridle/internal/base/credential"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// issuer numbers its tokens, and gives them only to requests that it accepts.
func issuer(t *testing.T, seconds int, accepts func(*http.Request) bool) string {
	var issued atomic.Int32
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		if !accepts(r) {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"access_token":"token-%d","expires_in":%d}`, issued.Add(1), seconds)
	})
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t *testing.T, spec credential.Spec) *credential.Source {
	t.Helper()
	source, err := credential.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func expect(t *testing.T, source *credential.Source, want string) {
	t.Helper()
	if got, err := source.Header(t.Context()); got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func grant(tokenURL string) credential.Spec {
	return credential.Spec{OAuth2: &credential.OAuth2{TokenURL: tokenURL, ClientID: "agent", ClientSecret: "s3cret", Scopes: []string{"a", "b"}}}
}

func hasSecret(r *http.Request) bool {
	return r.FormValue("client_secret") == "s3cret" && r.FormValue("scope") == "a b" && r.FormValue("grant_type") == "client_credentials"
}

func TestFixedCredentials(t *testing.T) {
	expect(t, open(t, credential.Spec{Bearer: "abc\n"}), "Bearer abc")
	basic := open(t, credential.Spec{Basic: &credential.Basic{User: "ann", Password: "sesame"}})
	if basic.Discard("Basic YW5uOnNlc2FtZQ==") || basic.Redact("sesame YW5uOnNlc2FtZQ==") != "[hidden] [hidden]" {
		t.Error("a password was renewed or shown")
	}
	expect(t, basic, "Basic YW5uOnNlc2FtZQ==")
}

func TestATokenIsSharedUntilItIsRefused(t *testing.T) {
	source := open(t, grant(issuer(t, 3600, hasSecret)))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() { expect(t, source, "Bearer token-1") })
	}
	group.Wait()
	for range 2 { // The second refusal is of a request that was already on its way.
		source.Discard("Bearer token-1")
		expect(t, source, "Bearer token-2")
	}
	if got := source.Redact("token-1 token-2 s3cret"); got != "[hidden] [hidden] [hidden]" {
		t.Errorf("got %s", got)
	}
}

func TestATokenAboutToExpireIsRenewed(t *testing.T) {
	source := open(t, grant(issuer(t, 1, hasSecret)))
	expect(t, source, "Bearer token-1")
	expect(t, source, "Bearer token-2")
}

func TestFilesAreReadAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "token")
	bearer := open(t, credential.Spec{BearerFile: path})
	assertions := make(chan string, 1)
	tokenURL := issuer(t, 1, func(r *http.Request) bool {
		assertions <- r.FormValue("client_assertion")
		return r.FormValue("client_id") == "agent"
	})
	federated := open(t, credential.Spec{OAuth2: &credential.OAuth2{TokenURL: tokenURL, ClientID: "agent", AssertionFile: path}})
	for i, text := range []string{"first", "second"} {
		write(t, path, text+"\n")
		expect(t, bearer, "Bearer "+text)
		expect(t, federated, fmt.Sprint("Bearer token-", i+1))
		if got := <-assertions; got != text {
			t.Errorf("the assertion was %q", got)
		}
	}
}

func signedBy(key *rsa.PrivateKey, token string) bool {
	dot := strings.LastIndex(token, ".")
	signature, _ := base64.RawURLEncoding.DecodeString(token[dot+1:])
	sum := sha256.Sum256([]byte(token[:max(dot, 0)]))
	return rsa.VerifyPKCS1v15(&key.PublicKey, crypto.SHA256, sum[:], signature) == nil
}

func TestGoogleFiles(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	if err != nil {
		t.Fatal(err)
	}
	keyText := string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))
	for _, kind := range []string{"service_account", "authorized_user"} {
		tokenURL := issuer(t, 1, func(r *http.Request) bool {
			return signedBy(key, r.FormValue("assertion")) || r.FormValue("refresh_token") == "again"
		})
		file, _ := json.Marshal(map[string]string{"type": kind, "token_uri": tokenURL, "private_key": keyText, "refresh_token": "again"})
		source := open(t, credential.Spec{GoogleFile: write(t, filepath.Join(t.TempDir(), "key.json"), string(file))})
		expect(t, source, "Bearer token-1")
		expect(t, source, "Bearer token-2")
	}
}

func TestMistakesShowNoSecret(t *testing.T) {
	dir := t.TempDir()
	for want, spec := range map[string]credential.Spec{
		"line break":     {Bearer: "s3cret\ns3cret"},
		"token_url":      grant("s3cret"),
		"cannot be read": {GoogleFile: filepath.Join(dir, "s3cret")},
		"not JSON":       {GoogleFile: write(t, filepath.Join(dir, "a"), "s3cret")},
		"holds neither":  {GoogleFile: write(t, filepath.Join(dir, "b"), `{"type":"service_account","private_key":"s3cret"}`)},
	} {
		if _, err := credential.New(spec); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRefusalsShowTheirCodeAloneAndRedirectsAreNotFollowed(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed") })
	for status, transient := range map[int]bool{400: false, 307: false, 503: true} {
		_, err := open(t, grant(serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", elsewhere)
			w.WriteHeader(status)
			fmt.Fprint(w, `{"error":"invalid_client","error_description":"AADSTS7000215: s3cret is wrong"}`)
		}))).Header(t.Context())
		want := fmt.Sprintf("the token server answered %d %s, invalid_client, AADSTS7000215", status, http.StatusText(status))
		if got, ok := errors.AsType[*credential.Error](err); !ok || got.Transient != transient || got.Cause != want {
			t.Errorf("%d: got %v", status, err)
		}
	}
}

func TestACallerCanGiveUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	source := open(t, grant(serve(t, func(_ http.ResponseWriter, r *http.Request) {
		_ = r.ParseForm()
		cancel()
		<-r.Context().Done()
	})))
	if _, err := source.Header(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
