package store

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// pseudonym names a person's counters, which outlive the erasure of their name. It takes the signing key to make one,
// so the database alone cannot confirm a guess at who is meant.
func (r Reader) pseudonym(parts ...string) (string, error) {
	keys, err := r.store.keys()
	if err != nil {
		return "", err
	}
	return mac(keys.pseudonyms, parts...), nil
}

// Alias stands for text, for one purpose, and says nothing of it. It stays the same for the store's life.
func (r Reader) Alias(purpose, text string) (string, error) {
	return r.pseudonym("seal", purpose, text)
}

// Seal is a MAC of text, for one purpose, that only a holder of the present signing key can make.
func (r Reader) Seal(purpose, text string) (string, error) {
	keys, err := r.store.keys()
	if err != nil {
		return "", err
	}
	return mac(keys.seals, "seal", purpose, text), nil
}

func mac(key []byte, parts ...string) string {
	digest := hmac.New(sha256.New, key)
	fmt.Fprintf(digest, "%q", parts)
	return hex.EncodeToString(digest.Sum(nil)[:16])
}
