package auth

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/store"
)

const tokenPrefix = "bt_"

// tokenClaims are what a token carries. The attributes are the app's word about its customer, which the customer must not read.
type tokenClaims struct {
	Caller
	EncryptedAttributes []byte `json:"encrypted_attributes,omitempty"`
}

// Mint returns a token that stands for a customer for that long. It is stored nowhere.
func Mint(s *store.Store, customer Caller, life time.Duration) (token string, expires time.Time, err error) {
	claims := tokenClaims{Caller: customer}
	claims.Expires = s.Now().Add(life)
	if err := claims.encryptAttributes(s); err != nil {
		return "", time.Time{}, err
	}
	text, err := json.Marshal(claims)
	if err != nil {
		return "", time.Time{}, err
	}
	token, err = seal(s, "token", tokenPrefix+base64.RawURLEncoding.EncodeToString(text))
	return token, claims.Expires, err
}

func identifyToken(ctx context.Context, s *store.Store, token string) (Caller, error) {
	encoded, err := unseal(s, "token", token)
	if err != nil {
		return Caller{}, err
	}
	text, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(encoded, tokenPrefix))
	if err != nil {
		return Caller{}, err
	}
	var claims tokenClaims
	if err := json.Unmarshal(text, &claims); err != nil {
		return Caller{}, err
	}
	// Nothing can end a token singly, so staff need a session.
	if claims.Role != Customer && claims.Role != Outcome {
		return Caller{}, ErrUnknown
	}
	if err := claims.decryptAttributes(s); err != nil {
		return Caller{}, err
	}
	return claims.Caller, checkCurrent(ctx, s, claims.Caller)
}

func (c *tokenClaims) encryptAttributes(s *store.Store) error {
	if c.Principal.Attributes.IsZero() {
		return nil
	}
	aead, err := attributesCipher(s)
	if err != nil {
		return err
	}
	c.EncryptedAttributes = aead.Seal(nil, nil, []byte(c.Principal.Attributes.String()), nil)
	c.Principal.Attributes = exact.Value{}
	return nil
}

func (c *tokenClaims) decryptAttributes(s *store.Store) error {
	if c.EncryptedAttributes == nil {
		return nil
	}
	aead, err := attributesCipher(s)
	if err != nil {
		return err
	}
	text, err := aead.Open(nil, nil, c.EncryptedAttributes, nil)
	if err != nil {
		return err
	}
	c.Principal.Attributes, err = exact.Parse(string(text))
	return err
}

// attributesCipher is AES-GCM, under a key that comes from the store's signing key.
func attributesCipher(s *store.Store) (cipher.AEAD, error) {
	mac, err := s.Seal("token attributes", "")
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256([]byte(mac))
	block, err := aes.NewCipher(key[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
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
