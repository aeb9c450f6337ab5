package signin

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/bridle/bridle/internal/store"
)

const (
	// AttemptLife is how long a person has at the provider.
	AttemptLife    = 10 * time.Minute
	console        = "/console/"
	maxRouteLength = 400
)

var errStale = &Refusal{http.StatusBadRequest, "This sign-in took too long, or was begun in another tab or at another address. Try again.",
	"the state does not match a live cookie"}

// attempt is a sign-in under way. The browser keeps it, so the server holds nothing for a stranger.
type attempt struct {
	State, Nonce, Verifier, Next string
	Expires                      time.Time
}

func newAttempt(next string, now time.Time) attempt {
	return attempt{rand.Text(), rand.Text(), oauth2.GenerateVerifier(), inConsole(next), now.Add(AttemptLife)}
}

// inConsole keeps only the fragment of an address, which is where the console has its route.
func inConsole(next string) string {
	address, err := url.Parse(next)
	if err != nil || address.Fragment == "" || len(address.EscapedFragment()) > maxRouteLength {
		return console
	}
	return console + "#" + address.EscapedFragment()
}

func (a attempt) seal(s *store.Store) (string, error) {
	fields, err := json.Marshal(a)
	if err != nil {
		return "", err
	}
	text := base64.RawURLEncoding.EncodeToString(fields)
	seal, err := s.Seal("sign-in", text)
	return text + "." + seal, err
}

func openAttempt(s *store.Store, cookie, state string) (a attempt, err error) {
	text, given, _ := strings.Cut(cookie, ".")
	seal, err := s.Seal("sign-in", text)
	if err != nil {
		return a, err
	}
	fields, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || !same(seal, given) || json.Unmarshal(fields, &a) != nil || !same(a.State, state) || !s.Now().Before(a.Expires) {
		return attempt{}, errStale
	}
	return a, nil
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
