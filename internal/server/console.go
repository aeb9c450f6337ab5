package server

import (
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/authoring/explain"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/console"
)

// features are what the pages may offer.
type features struct {
	OIDC  bool `json:"oidc"`
	Voice bool `json:"voice"`
}

func (s *Server) features() features { return features{s.OIDC != nil, s.Voice != nil} }

// routeConsole serves the pages. Routes under /console/api/ change with them, so they are not in the OpenAPI.
func (s *Server) routeConsole() {
	s.mux.HandleFunc("GET /{$}", http.RedirectHandler("/console/", http.StatusFound).ServeHTTP)
	s.mux.HandleFunc("GET /console/", s.serveFile)
	s.mux.HandleFunc("GET /chat/", s.serveFile)
	s.mux.HandleFunc("GET /console/features.json", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, s.features()) })
	s.mux.HandleFunc("GET /console/api/session", s.serveSession)
	approvers := roles(auth.Approver)
	handleConsole(s, endpoint{route: "GET /console/api/status", roles: approvers, keepsToScope: true}, s.showStatus)
	handleConsole(s, endpoint{route: "GET /console/api/inbox", roles: approvers, keepsToScope: true}, s.showInbox)
	handleConsole(s, endpoint{route: "GET /console/api/approvals/{id}", roles: approvers}, s.showRequest)
	handleConsole(s, endpoint{route: "GET /console/api/calls/{id}", roles: approvers}, s.showCall)
	handleConsole(s, endpoint{route: "GET /console/api/log", roles: approvers, keepsToScope: true}, s.showLog)
	handleConsole(s, endpoint{route: "GET /console/api/runs", roles: approvers, keepsToScope: true}, s.findRuns)
	handleConsole(s, endpoint{route: "GET /console/api/overview", roles: approvers, keepsToScope: true}, s.overview)
	handleConsole(s, endpoint{route: "GET /console/api/policies/{name}", roles: approvers}, s.explainPolicy)
	s.routeConsoleLedger()
	s.routeRedTeam()
}

// handleConsole adds a route that answers the pages with JSON.
func handleConsole[T any](s *Server, e endpoint, handler func(*http.Request, auth.Caller) (T, error)) {
	handlePlain(s, e, func(w http.ResponseWriter, r *http.Request, c auth.Caller) error {
		ctx, giveBack := s.scheduler.Recent.Lend(r.Context())
		defer giveBack()
		body, err := handler(r.WithContext(ctx), c)
		if err != nil {
			return err
		}
		writeJSON(w, body)
		return nil
	})
}

func writeJSON[T any](w http.ResponseWriter, body T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // If the client has gone there is nobody to tell.
}

// wholeNumber reads a number from the query.
func wholeNumber(r *http.Request, name string, fallback, limit int64) (int64, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < 1 || n > limit {
		return 0, huma.Error422UnprocessableEntity(name + " must be a whole number from 1 to " + strconv.FormatInt(limit, 10))
	}
	return n, nil
}

func cursorOf(r *http.Request) (int64, error) {
	return wholeNumber(r, "cursor", math.MaxInt64, math.MaxInt64)
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	content, contentType, found := console.File(r.URL.Path)
	if !found {
		s.writeError(w, huma.Error404NotFound("there is no such page; the console is at /console/"))
		return
	}
	w.Header().Set("Content-Type", contentType)
	_, _ = w.Write(content) // If the client has gone there is nobody to tell.
}

// serveSession answers null to somebody who has yet to sign in, which is no error.
func (s *Server) serveSession(w http.ResponseWriter, r *http.Request) {
	c, err := s.identify(r)
	_, noCookie := errors.AsType[huma.StatusError](err)
	switch {
	case noCookie || errors.Is(err, auth.ErrUnknown):
		writeJSON[*whoami](w, nil)
	case err != nil:
		s.writeError(w, err)
	default:
		writeJSON(w, describeCaller(c))
	}
}

func (s *Server) explainPolicy(r *http.Request, _ auth.Caller) (explain.Explanation, error) {
	version, err := s.scheduler.Agents.Current(r.PathValue("name"))
	if err != nil {
		return explain.Explanation{}, err
	}
	return explain.Agent(version.Loop.Agent), nil
}
