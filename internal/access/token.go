package access

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/store"
)

const tokenPrefix = "bt_"

// Mint returns a token that stands for a customer for that long. It is stored nowhere, and its holder can read it.
func Mint(s *store.Store, customer Caller, life time.Duration) (token string, expires time.Time, err error) {
	customer.Expires = s.Now().Add(life)
	claims, err := json.Marshal(customer)
	if err != nil {
		return "", time.Time{}, err
	}
	token, err = seal(s, "token", tokenPrefix+base64.RawURLEncoding.EncodeToString(claims))
	return token, customer.Expires, err
}

func identifyToken(ctx context.Context, s *store.Store, token string) (Caller, error) {
	text, err := unseal(s, "token", token)
	if err != nil {
		return Caller{}, err
	}
	claims, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(text, tokenPrefix))
	if err != nil {
		return Caller{}, err
	}
	var caller Caller
	if err := json.Unmarshal(claims, &caller); err != nil {
		return Caller{}, err
	}
	// Nothing can end a token singly, so staff need a session.
	if caller.Role != Customer {
		return Caller{}, ErrUnknown
	}
	return caller, checkCurrent(ctx, s, caller)
}

// seal appends to text, which has no dot, a MAC that takes the store's signing key to make.
func seal(s *store.Store, purpose, text string) (string, error) {
	mac, err := s.Seal(purpose, text)
	return text + "." + mac, err
}

// unseal returns the text of a credential that seal made.
func unseal(s *store.Store, purpose, credential string) (string, error) {
	text, _, _ := strings.Cut(credential, ".")
	genuine, err := seal(s, purpose, text)
	if err != nil {
		return "", err
	}
	if !equalSecrets(genuine, credential) {
		return "", ErrUnknown
	}
	return text, nil
}
