package server

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/access"
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/exact"
)

const (
	sessionCookie = "bridle_session"
	sessionLife   = 8 * time.Hour
	// consoleHeader must come with a change that the cookie vouches for. Another site's page cannot send the two together.
	consoleHeader = "X-Bridle-Console"
)

// admit identifies the caller, and answers one who may not use the route.
func (s *Server) admit(w http.ResponseWriter, r *http.Request, allowed []access.Role) (access.Caller, bool) {
	var caller access.Caller
	err := s.host.Trouble()
	if err == nil {
		caller, err = s.identify(r)
	}
	if err == nil && caller.Role != access.Admin && !slices.Contains(allowed, caller.Role) {
		err = huma.Error403Forbidden(fmt.Sprintf("the role %s may not do this; /openapi.json says which may", caller.Role))
	}
	if err != nil {
		s.refuse(w, err)
	}
	return caller, err == nil
}

func (s *Server) identify(r *http.Request) (access.Caller, error) {
	if scheme, credential, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return access.Identify(r.Context(), s.store, strings.TrimSpace(credential))
	}
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return access.Caller{}, huma.Error401Unauthorized("send the header `Authorization: Bearer KEY`; `bridle keys create` makes a key")
	}
	if r.Method != http.MethodGet && (r.Header.Get(consoleHeader) == "" || new(http.CrossOriginProtection).Check(r) != nil) {
		return access.Caller{}, huma.Error403Forbidden("this request did not come from the console; send a key instead of the cookie")
	}
	return access.Identify(r.Context(), s.store, cookie.Value)
}

// newSession returns the cookie that signs a person in to the console.
func (s *Server) newSession(caller access.Caller) (http.Cookie, error) {
	token, expires, err := access.Mint(s.store, caller, sessionLife)
	cookie := s.cookie(sessionCookie, token)
	cookie.Expires = expires
	return cookie, err
}

func (s *Server) cookie(name, value string) http.Cookie {
	return http.Cookie{Name: name, Value: value, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(s.PublicURL, "https://")}
}

type tokenRequest struct {
	Agent     string      `json:"agent"`
	Principal exact.Value `json:"principal" doc:"An id, or an object with an id and attributes. The token's holder can read it"`
	Seconds   int         `json:"seconds,omitempty" minimum:"1" maximum:"86400" default:"3600" doc:"How long the token lasts"`
}

type token struct {
	Token     string    `json:"token"`
	ExpiresAt time.Time `json:"expires_at"`
	ChatURL   string    `json:"chat_url" doc:"The customer's chat page"`
}

type whoami struct {
	Role      access.Role `json:"role"`
	Name      string      `json:"name,omitempty"`
	Also      []string    `json:"also,omitempty"`
	Agent     string      `json:"agent,omitempty"`
	Principal string      `json:"principal,omitempty"`
	ExpiresAt time.Time   `json:"expires_at,omitzero"`
}

type cookieReply struct {
	Cookie http.Cookie `header:"Set-Cookie"`
}

func (s *Server) routeCredentials() {
	handle(s, endpoint{route: "POST /v1/tokens", id: "createToken", summary: "Mint a short-lived token for one customer of one agent",
		roles: roles(access.App), errors: []int{http.StatusNotFound}}, s.createToken)
	handle(s, endpoint{route: "GET /v1/session", id: "getSession", summary: "Say whom the credential stands for",
		roles: roles(access.App, access.Approver, access.Customer)},
		func(_ context.Context, c access.Caller, _ *struct{}) (*reply[whoami], error) {
			return ok(whoami{c.Role, c.Name, c.Also, c.Agent, c.Principal.ID, c.Expires}), nil
		})
	handle(s, endpoint{route: "POST /v1/session", id: "signIn", summary: "Sign in to the console", roles: roles(access.Approver)},
		func(_ context.Context, c access.Caller, _ *struct{}) (*cookieReply, error) {
			cookie, err := s.newSession(c)
			return &cookieReply{cookie}, err
		})
	handle(s, endpoint{route: "DELETE /v1/session", id: "signOut", summary: "Sign out of the console", roles: roles(access.Approver)},
		func(context.Context, access.Caller, *struct{}) (*cookieReply, error) {
			cookie := s.cookie(sessionCookie, "")
			cookie.MaxAge = -1
			return &cookieReply{cookie}, nil
		})
}

func (s *Server) createToken(_ context.Context, c access.Caller, in *struct{ Body tokenRequest }) (*reply[token], error) {
	principal, err := event.PrincipalOf(in.Body.Principal)
	if err != nil {
		return nil, huma.Error422UnprocessableEntity(err.Error())
	}
	if principal.ID == "" {
		return nil, huma.Error422UnprocessableEntity("a token is for one principal; give their id")
	}
	if !principal.Verified {
		return nil, huma.Error422UnprocessableEntity("a token opens all of its principal's conversations, so it cannot be for a mere claim; " +
			"give a guest an id of their own")
	}
	_, release, err := s.host.Agents.Hold(in.Body.Agent)
	if err != nil {
		return nil, err
	}
	release()
	customer := access.Caller{Role: access.Customer, Agent: in.Body.Agent, Principal: principal, Key: c.Key}
	minted, expires, err := access.Mint(s.store, customer, time.Duration(in.Body.Seconds)*time.Second)
	return ok(token{minted, expires, s.ChatURL(minted)}), err
}

// ChatURL is a customer's page. The token is in the fragment, which a browser sends to no server and no log.
func (s *Server) ChatURL(token string) string { return s.PublicURL + "/chat/#token=" + token }

// SignInURL opens the console as the holder of a key.
func (s *Server) SignInURL(key string) string { return s.PublicURL + "/console/#key=" + key }
