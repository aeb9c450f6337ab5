package ledger

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/note"

	"github.com/bridle/bridle/internal/base/pattern"
)

const keyName = "bridle"

// In both patterns the group is the algorithm's number, 1, and then the 32 bytes of the key.
var (
	privateKeyPattern = pattern.New(`^PRIVATE\+KEY\+bridle\+[0-9a-f]{8}\+([A-Za-z0-9+/]{44})$`)
	publicKeyPattern  = pattern.New(`^bridle\+[0-9a-f]{8}\+([A-Za-z0-9+/]{44})$`)
)

var (
	fieldPrime     = new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 255), big.NewInt(19))
	orderEightY, _ = new(big.Int).SetString("05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826", 16)
)

// GenerateKey makes a private key for NewSigner.
func GenerateKey() (private string, err error) {
	private, _, err = note.GenerateKey(rand.Reader, keyName)
	return private, err
}

// Signer signs checkpoints. It is safe for concurrent use.
type Signer struct {
	signer note.Signer
	key    string
}

// NewSigner reads a private key, ignoring white space around it. Its error never quotes the key.
func NewSigner(private string) (*Signer, error) {
	private = strings.TrimSpace(private)
	match := privateKeyPattern().FindStringSubmatch(private)
	signer, err := note.NewSigner(private)
	if match == nil || err != nil {
		return nil, errors.New("the signing key is damaged or is not a bridle private key; " +
			"give the whole line of signing.key, which starts with PRIVATE+KEY+bridle+")
	}
	seed, _ := base64.StdEncoding.DecodeString(match[1]) // the pattern admits nothing else
	public := ed25519.NewKeyFromSeed(seed[1:])[ed25519.SeedSize:]
	key, err := note.NewEd25519VerifierKey(keyName, ed25519.PublicKey(public))
	if err != nil {
		return nil, fmt.Errorf("cannot derive the public key: %w", err)
	}
	return &Signer{signer: signer, key: key}, nil
}

// Key is the public key that verifies this signer's checkpoints.
func (s *Signer) Key() string { return s.key }

func parseKey(key string) (note.Verifier, error) {
	if match := publicKeyPattern().FindStringSubmatch(key); match != nil {
		public, _ := base64.StdEncoding.DecodeString(match[1]) // the pattern admits nothing else
		if verifier, err := note.NewVerifier(key); err == nil && !isWeak(public[1:]) {
			return verifier, nil
		}
	}
	return nil, broken("the key is not a bridle public key")
}

// isWeak reports whether a key has small order or an unreduced y. Anyone can sign for a key of small
// order, and Ed25519 libraries differ on both kinds.
func isWeak(public []byte) bool {
	bigEndian := slices.Clone(public)
	slices.Reverse(bigEndian)
	bigEndian[0] &= 0x7f
	y := new(big.Int).SetBytes(bigEndian)
	if negated := new(big.Int).Sub(fieldPrime, y); negated.Cmp(y) < 0 {
		y = negated
	}
	return y.Cmp(big.NewInt(1)) <= 0 || y.Cmp(orderEightY) == 0
}
