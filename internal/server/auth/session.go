package auth

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/store"
)

const (
	sessionPrefix = "bs_"
	sessionLife   = 8 * time.Hour
)

// SignIn stores a console session, and returns its credential. That is the session's id and a MAC of it, so the database
// alone gives nobody a session. A caller who came by a session gets the same one: a copy would outlast the sign-out.
func SignIn(s *store.Store, caller Caller) (credential string, expires time.Time, err error) {
	if caller.Session == "" {
		caller.Session, caller.Expires = sessionPrefix+strings.ToLower(rand.Text()), s.Now().Add(sessionLife)
		claims, err := json.Marshal(caller)
		if err != nil {
			return "", time.Time{}, err
		}
		if err := s.AddSession(store.Session{ID: caller.Session, Claims: string(claims)}, caller.Expires); err != nil {
			return "", time.Time{}, err
		}
	}
	credential, err = seal(s, "session", caller.Session)
	return credential, caller.Expires, err
}

// SignOut ends the session of a credential, for every server on the store. Any other text ends nothing.
func SignOut(s *store.Store, credential string) error {
	id, err := unseal(s, "session", credential)
	if errors.Is(err, ErrUnknown) {
		return nil
	}
	if err != nil {
		return err
	}
	return s.EndSessions(id)
}

// SignOutPerson ends the sessions of whoever goes by a name or is in a group, and returns how many there were.
func SignOutPerson(ctx context.Context, s *store.Store, name string) (int, error) {
	sessions, err := s.Sessions(ctx)
	if err != nil {
		return 0, err
	}
	var ids []string
	for _, session := range sessions {
		caller, err := callerOf(session)
		if err != nil {
			return 0, err
		}
		if caller.Person("").MayBe(name) {
			ids = append(ids, session.ID)
		}
	}
	return len(ids), s.EndSessions(ids...)
}

func identifySession(ctx context.Context, s *store.Store, credential string) (Caller, error) {
	id, err := unseal(s, "session", credential)
	if err != nil {
		return Caller{}, err
	}
	caller, err := loadSession(ctx, s, id)
	if err != nil {
		return Caller{}, err
	}
	return caller, checkCurrent(ctx, s, caller)
}

func loadSession(ctx context.Context, s *store.Store, id string) (Caller, error) {
	session, found, err := s.Session(ctx, id)
	if err != nil {
		return Caller{}, err
	}
	if !found {
		return Caller{}, ErrUnknown
	}
	return callerOf(session)
}

func callerOf(session store.Session) (Caller, error) {
	caller := Caller{Session: session.ID}
	err := json.Unmarshal([]byte(session.Claims), &caller)
	return caller, err
}
