package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/server/auth"
)

const (
	sessionCookie = "bridle_session"
	// consoleHeader must come with a change that the cookie vouches for. Another site's page cannot send the two together.
	consoleHeader = "X-Bridle-Console"
	// asHeader is the name that a page shows as signed in. Tabs share the cookie, so that may since have become somebody else's.
	asHeader = "X-Bridle-As"
)

// authorize identifies the caller, and fails for one who may not use the route. Every route that needs a credential goes through it.
func (s *Server) authorize(r *http.Request, e endpoint) (auth.Caller, error) {
	if err := s.scheduler.StoreError(); err != nil {
		return auth.Caller{}, err
	}
	caller, err := s.identify(r)
	if err != nil {
		return auth.Caller{}, err
	}
	if caller.Role != auth.Admin && !slices.Contains(e.roles, caller.Role) {
		return auth.Caller{}, huma.Error403Forbidden(fmt.Sprintf("the role %s may not do this; /openapi.json says which may", caller.Role))
	}
	return caller, s.checkScope(r, caller, e)
}

// handlePlain adds a route that is not in the OpenAPI. A handler that returns an error must have written nothing.
func handlePlain(s *Server, e endpoint, handler func(http.ResponseWriter, *http.Request, auth.Caller) error) {
	s.mux.HandleFunc(e.route, func(w http.ResponseWriter, r *http.Request) {
		caller, err := s.authorize(r, e)
		if err != nil {
			s.writeError(w, err)
			return
		}
		if err := handler(w, r, caller); err != nil {
			s.writeError(w, err)
		}
	})
}

func (s *Server) identify(r *http.Request) (auth.Caller, error) {
	if scheme, credential, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return auth.Identify(r.Context(), s.store, strings.TrimSpace(credential))
	}
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return auth.Caller{}, huma.Error401Unauthorized("send the header `Authorization: Bearer KEY`; `bridle keys create` makes a key")
	}
	if r.Method != http.MethodGet && (r.Header.Get(consoleHeader) == "" || new(http.CrossOriginProtection).Check(r) != nil) {
		return auth.Caller{}, huma.Error403Forbidden("this request did not come from the console; send a key instead of the cookie")
	}
	caller, err := auth.Identify(r.Context(), s.store, cookie.Value)
	if err != nil {
		return caller, err
	}
	if name, _ := url.PathUnescape(r.Header.Get(asHeader)); name != "" && name != caller.Name {
		return auth.Caller{}, huma.Error401Unauthorized("somebody else has signed in since this page was opened; sign in again")
	}
	return caller, nil
}

// newSession returns the cookie that signs a person in to the console. It ends the session whose cookie it replaces,
// which the browser could no longer sign out of.
func (s *Server) newSession(caller auth.Caller, replaced string) (http.Cookie, error) {
	credential, expires, err := auth.SignIn(s.store, caller)
	if err != nil {
		return http.Cookie{}, err
	}
	cookie := s.cookie(sessionCookie, credential)
	cookie.Expires = expires
	if replaced == credential {
		return cookie, nil
	}
	return cookie, auth.SignOut(s.store, replaced)
}

func (s *Server) cookie(name, value string) http.Cookie {
	return http.Cookie{Name: name, Value: value, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(s.PublicURL, "https://")}
}

type tokenRequest struct {
	Agent     string      `json:"agent"`
	Principal exact.Value `json:"principal,omitzero" doc:"An id, or an object with an id and attributes. The token's holder can read only the id. Leave it out for a guest"`
	Guest     string      `json:"guest,omitempty" pattern:"^guest_[a-z2-7]{26}$" doc:"That of an earlier token, for the same guest again"`
	Seconds   int         `json:"seconds,omitempty" minimum:"1" maximum:"86400" default:"3600" doc:"How long the token lasts"`
}

type token struct {
	Token     string    `json:"token"`
	ExpiresAt time.Time `json:"expires_at"`
	Guest     string    `json:"guest,omitempty" doc:"The guest's id, if the token has no principal"`
	ChatURL   string    `json:"chat_url" doc:"The customer's chat page"`
}

type whoami struct {
	Role      auth.Role `json:"role"`
	Name      string    `json:"name,omitempty"`
	Also      []string  `json:"also,omitempty"`
	Aliases   []string  `json:"aliases,omitempty" doc:"Names that the identity provider gave and did not verify"`
	Agents    []string  `json:"agents,omitempty" doc:"The agents to which the key is limited, if it is"`
	Agent     string    `json:"agent,omitempty"`
	Principal string    `json:"principal,omitempty"`
	Guest     string    `json:"guest,omitempty"`
	ExpiresAt time.Time `json:"expires_at,omitzero"`
	Language  string    `json:"language,omitempty" doc:"For a token, the language that its agent's file names"`
}

func describeCaller(c auth.Caller) whoami {
	return whoami{Role: c.Role, Name: c.Name, Also: c.Also, Aliases: c.Aliases, Agents: c.Agents, Agent: c.Agent, Principal: c.Principal.ID,
		Guest: c.Guest, ExpiresAt: c.Expires}
}

type cookieRequest struct {
	Session string `cookie:"bridle_session" doc:"The session that this ends"`
}

type cookieReply struct {
	Cookie http.Cookie `header:"Set-Cookie"`
}

func (s *Server) routeCredentials() {
	handle(s, endpoint{route: "POST /v1/tokens", id: "createToken", summary: "Mint a short-lived token for one customer or guest of one agent",
		roles: roles(auth.App), keepsToScope: true, errors: []int{http.StatusNotFound}}, s.createToken)
	handle(s, endpoint{route: "GET /v1/session", id: "getSession", summary: "Say whom the credential stands for",
		roles: roles(auth.App, auth.Approver, auth.Customer), keepsToScope: true}, s.getSession)
	handle(s, endpoint{route: "POST /v1/session", id: "signIn", summary: "Sign in to the console",
		roles: roles(auth.Approver), keepsToScope: true}, s.signIn)
	handle(s, endpoint{route: "DELETE /v1/session", id: "signOut", summary: "Sign out of the console, on every server",
		roles: roles(auth.Approver), keepsToScope: true}, s.signOut)
}

func (s *Server) getSession(_ context.Context, c auth.Caller, _ *struct{}) (*reply[whoami], error) {
	session := describeCaller(c)
	if version, err := s.scheduler.Agents.Current(c.Agent); err == nil { // Only a token has an agent, and it may no longer be served.
		session.Language = version.Loop.Agent.Wording.Language
	}
	return ok(session), nil
}

func (s *Server) signIn(_ context.Context, c auth.Caller, in *cookieRequest) (*cookieReply, error) {
	cookie, err := s.newSession(c, in.Session)
	return &cookieReply{cookie}, err
}

// signOut ends the caller's session and the cookie's, which differ if the request has an Authorization header too.
func (s *Server) signOut(_ context.Context, c auth.Caller, in *cookieRequest) (*cookieReply, error) {
	if err := s.store.EndSessions(c.Session); err != nil {
		return nil, err
	}
	cookie := s.cookie(sessionCookie, "")
	cookie.MaxAge = -1
	return &cookieReply{cookie}, auth.SignOut(s.store, in.Session)
}

func (s *Server) createToken(_ context.Context, c auth.Caller, in *struct{ Body tokenRequest }) (*reply[token], error) {
	if err := s.checkAgent(c.Scope(), in.Body.Agent); err != nil {
		return nil, err
	}
	customer, err := customerOf(in.Body)
	if err != nil {
		return nil, huma.Error422UnprocessableEntity(err.Error())
	}
	if _, err := s.scheduler.Agents.Current(in.Body.Agent); err != nil {
		return nil, err
	}
	customer.Key = c.Key
	minted, expires, err := auth.Mint(s.store, customer, time.Duration(in.Body.Seconds)*time.Second)
	return ok(token{minted, expires, customer.Guest, s.ChatURL(minted)}), err
}

// customerOf returns whom a new token stands for.
func customerOf(request tokenRequest) (customer auth.Caller, err error) {
	customer = auth.Caller{Role: auth.Customer, Agent: request.Agent}
	if request.Principal.IsZero() || request.Principal.Kind == exact.Null {
		customer.Guest = cmp.Or(request.Guest, event.NewGuestID())
		return customer, nil
	}
	switch customer.Principal, err = event.PrincipalOf(request.Principal); {
	case err != nil:
		return customer, err
	case request.Guest != "":
		return customer, errors.New("a token is for a principal or for a guest; leave one of the two out")
	case customer.Principal.ID == "":
		return customer, errors.New("the principal is empty; give their id, or leave it out for a guest")
	case !customer.Principal.Verified:
		return customer, errors.New("a token opens all of its principal's conversations, so it cannot be for a mere claim; " +
			"leave the principal out for a guest")
	}
	return customer, nil
}

// ChatURL is a customer's page. The token is in the fragment, which a browser sends to no server and no log.
func (s *Server) ChatURL(token string) string { return s.PublicURL + "/chat/#token=" + token }

// SignInURL opens the console as the holder of a key.
func (s *Server) SignInURL(key string) string { return s.PublicURL + "/console/#key=" + key }
