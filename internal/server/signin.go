package server

import (
	"errors"
	"net/http"

	"github.com/bridle/bridle/internal/server/auth/signin"
)

const (
	attemptCookie = "bridle_sign_in"
	callbackPath  = "/auth/callback"
)

func (s *Server) routeSignIn() {
	s.mux.HandleFunc("GET /auth/login", s.signInStep(s.beginSignIn))
	s.mux.HandleFunc("GET "+callbackPath, s.signInStep(s.finishSignIn))
}

// signInStep sends the browser where a step says, or shows why the step failed.
func (s *Server) signInStep(step func(http.ResponseWriter, *http.Request) (next string, err error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if s.OIDC == nil {
			refusal := &signin.Refusal{Status: http.StatusNotFound, Text: "This server has no identity provider. Sign in with a key."}
			refusal.Write(w, s.PublicURL)
			return
		}
		next, err := step(w, r)
		if err != nil {
			s.refuseSignIn(w, err)
			return
		}
		w.Header().Set("Location", next) // http.Redirect would read the fragment as a path.
		w.WriteHeader(http.StatusSeeOther)
	}
}

func (s *Server) refuseSignIn(w http.ResponseWriter, err error) {
	refusal, ok := errors.AsType[*signin.Refusal](err)
	if !ok {
		refusal = &signin.Refusal{Status: http.StatusServiceUnavailable, Text: "The server could not sign you in; its log says why.", Cause: err.Error()}
	}
	s.Log.Warn("a sign-in failed", "cause", refusal.Cause)
	refusal.Write(w, s.PublicURL)
}

func (s *Server) setAttemptCookie(w http.ResponseWriter, value string, seconds int) {
	cookie := s.cookie(attemptCookie, value)
	cookie.Path, cookie.MaxAge = callbackPath, seconds
	http.SetCookie(w, &cookie)
}

func (s *Server) beginSignIn(w http.ResponseWriter, r *http.Request) (string, error) {
	location, attempt, err := s.OIDC.Begin(r.Context(), s.store, s.PublicURL+callbackPath, r.URL.Query().Get("next"))
	if err != nil {
		return "", err
	}
	s.setAttemptCookie(w, attempt, int(signin.AttemptLife.Seconds()))
	return location, nil
}

func (s *Server) finishSignIn(w http.ResponseWriter, r *http.Request) (string, error) {
	caller, next, err := s.OIDC.Finish(r.Context(), s.store, s.PublicURL+callbackPath, cookieValue(r, attemptCookie), r.URL.Query())
	if err != nil {
		return "", err
	}
	session, err := s.newSession(caller, cookieValue(r, sessionCookie))
	if err != nil {
		return "", err
	}
	s.setAttemptCookie(w, "", -1)
	http.SetCookie(w, &session)
	s.Log.Info("signed in", "name", caller.Name, "role", caller.Role)
	return next, nil
}

func cookieValue(r *http.Request, name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}
