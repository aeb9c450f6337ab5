// Package auth says who is calling the server: by a key, a customer's token or a console session.
package auth

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
)

// Role is what a caller may do.
type Role string

// The roles. A Customer has a token, and never a key.
const (
	App      Role = "app"
	Approver Role = "approver"
	Admin    Role = "admin"
	Metrics  Role = "metrics"
	Customer Role = "customer"
	// Outcome is a token that reads what came of one run.
	Outcome Role = "outcome"
)

// ErrUnknown marks a credential that is not, or is no longer, good.
var ErrUnknown = errors.New("the credential is unknown, revoked or expired")

// Caller is what a credential vouches for.
type Caller struct {
	Role Role   `json:"role"`
	Name string `json:"name,omitempty"`
	// Also and Aliases are as in event.Person.
	Also    []string `json:"also,omitempty"`
	Aliases []string `json:"aliases,omitempty"`
	// Agents are those to which the caller's key is limited.
	Agents store.Scope `json:"agents,omitempty"`
	// Agent and Principal are all that a Customer can reach.
	Agent     string          `json:"agent,omitempty"`
	Principal event.Principal `json:"principal,omitzero"`
	// Guest takes the place of the Principal of a Customer who is not signed in.
	Guest string `json:"guest,omitempty"`
	// Run is all that an Outcome token can reach.
	Run string `json:"run,omitempty"`
	// Key is the id of the key behind the credential, whose revocation ends it. A sign-in by OIDC has none.
	Key string `json:"key,omitempty"`
	// Session is the id of the console session, if the credential is one.
	Session string    `json:"-"`
	Expires time.Time `json:"expires,omitzero"`
}

// Scope is the agents that the caller may reach.
func (c Caller) Scope() store.Scope {
	if c.Role == Customer {
		return store.Scope{c.Agent}
	}
	return c.Agents
}

// Person is the caller as the ledger names them.
func (c Caller) Person(note string) event.Person {
	return event.Person{By: c.Name, Verified: true, Also: c.Also, Aliases: c.Aliases, Note: note}
}

// Identify returns who holds a key, a session or a token.
func Identify(ctx context.Context, s *store.Store, credential string) (Caller, error) {
	switch {
	case strings.HasPrefix(credential, keyPrefix):
		return identifyKey(ctx, s, credential)
	case strings.HasPrefix(credential, sessionPrefix):
		return identifySession(ctx, s, credential)
	default:
		return identifyToken(ctx, s, credential)
	}
}

// Recheck says whether a caller's credential is still good.
func Recheck(ctx context.Context, s *store.Store, caller Caller) error {
	if caller.Session != "" {
		if _, err := loadSession(ctx, s, caller.Session); err != nil {
			return err
		}
	}
	return checkCurrent(ctx, s, caller)
}

// checkCurrent fails for a credential that has expired, or whose key has been revoked.
func checkCurrent(ctx context.Context, s *store.Store, caller Caller) error {
	if !caller.Expires.IsZero() && !s.Now().Before(caller.Expires) {
		return ErrUnknown
	}
	if caller.Key == "" {
		return nil
	}
	_, err := loadKey(ctx, s, caller.Key)
	return err
}
