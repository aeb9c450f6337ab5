package auth

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/store"
)

const keyPrefix = "bk_"

// KeyRoles are the roles that a key can have.
var KeyRoles = []string{string(App), string(Approver), string(Admin), string(Metrics)}

var keyID = pattern.New(`^` + keyPrefix + `[a-z2-7]{8}`)

// CreateKey returns a new key, which cannot be had again. If agents are named, it reaches no others.
func CreateKey(s *store.Store, role, name string, agents ...string) (string, error) {
	if err := CheckKey(role, name, agents); err != nil {
		return "", err
	}
	scope := slices.Compact(slices.Sorted(slices.Values(agents)))
	id := keyPrefix + strings.ToLower(rand.Text()[:8])
	key := id + "_" + strings.ToLower(rand.Text())
	return key, s.AddKey(store.APIKey{ID: id, Name: name, Role: role, Agents: scope, Hash: hashKey(key, scope)})
}

// CheckKey refuses a role, a name or an agent that no key can have.
func CheckKey(role, name string, agents []string) error {
	if !slices.Contains(KeyRoles, role) {
		return fmt.Errorf("there is no role %q; %s", role, texts.Remedy(role, KeyRoles))
	}
	if name == "" || len(name) > 200 || name != texts.SafeLine(strings.TrimSpace(name)) || strings.HasPrefix(strings.ToLower(name), "group:") {
		return errors.New("a key's name is recorded with its decisions; give a short, plain one, such as dana")
	}
	for _, given := range agents {
		if !agent.IsName(given) {
			return fmt.Errorf("no agent can be named %q; give the `name` in its file, and repeat --agent for more than one", given)
		}
	}
	return nil
}

// IDOf returns the id with which a key begins, or "".
func IDOf(key string) string { return keyID().FindString(key) }

// hashKey covers the scope, so that a process which does not read the scope refuses the key and does not give it every agent.
// A key has 130 random bits, so a fast hash is enough.
func hashKey(key string, scope store.Scope) string {
	sum := sha256.Sum256([]byte(strings.Join(append([]string{key}, scope...), "\n")))
	return hex.EncodeToString(sum[:])
}

func identifyKey(ctx context.Context, s *store.Store, credential string) (Caller, error) {
	key, err := loadKey(ctx, s, IDOf(credential))
	if err != nil {
		return Caller{}, err
	}
	if !equalSecrets(hashKey(credential, key.Agents), key.Hash) {
		return Caller{}, ErrUnknown
	}
	return Caller{Role: Role(key.Role), Name: key.Name, Agents: key.Agents, Key: key.ID}, nil
}

// loadKey returns a key that has not been revoked.
func loadKey(ctx context.Context, s *store.Store, id string) (store.APIKey, error) {
	key, err := s.Key(ctx, id)
	if errors.Is(err, store.ErrNotFound) || !key.RevokedAt.IsZero() {
		return store.APIKey{}, ErrUnknown
	}
	return key, err
}

func equalSecrets(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
