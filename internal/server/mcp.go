package server

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/gateway"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/scheduler"
)

func (s *Server) routeMCP() {
	web := &gateway.Web{}
	for _, route := range []string{"POST /mcp/{name}", "DELETE /mcp/{name}"} {
		handlePlain(s, endpoint{route: route, roles: roles(auth.App, auth.Customer)},
			func(w http.ResponseWriter, r *http.Request, c auth.Caller) error { return s.serveMCP(web, w, r, c) })
	}
}

func (s *Server) serveMCP(web *gateway.Web, w http.ResponseWriter, r *http.Request, c auth.Caller) error {
	if origin := r.Header.Get("Origin"); origin != "" && origin != s.PublicURL && !slices.Contains(s.Origins, origin) {
		return huma.Error403Forbidden("pages at this origin may not call the gateway; list it with --allow-origin")
	}
	if c.Guest != "" {
		return huma.Error403Forbidden("the gateway cannot tell one guest from another; use a token that has a principal")
	}
	named := exact.NewString(c.Name) // A host cannot name a principal, so a key stands for itself.
	if c.Role == auth.Customer {
		named = exact.Value{}
	}
	name := r.PathValue("name")
	principal, err := principalOf(c, name, named)
	if err != nil {
		return err
	}
	version, release, err := s.scheduler.Agents.Acquire(name)
	if err != nil {
		return err
	}
	defer release()
	tokens, err := s.tokensInHeader(name, strings.Join(r.Header.Values(credentialsHeader), ","))
	if err != nil {
		return err
	}
	post, err := s.readPost(w, r, c, principal)
	if err != nil {
		return err
	}
	ctx, leave, err := s.scheduler.Admit(r.Context(), principal.ID, len(post.Calls))
	if err != nil {
		return err
	}
	defer leave()
	opened := version.At(runtime.Gateway)
	opened.Loop.Credentials = tokens
	if s.Telemetry != nil {
		opened.Loop.Observe = s.Telemetry.Observe
	}
	web.Serve(w, r.WithContext(ctx), post, gateway.Gateway{Loop: opened.Loop, Launch: opened.Launch, Store: s.store, Principal: principal,
		Log: s.Log, Closing: s.closing, Follow: s.followConversation})
	return nil
}

func (s *Server) followConversation(id string) (rows <-chan struct{}, stop func()) {
	follower := s.scheduler.Follow(id, "")
	return follower.Rows, follower.Close
}

func (s *Server) readPost(w http.ResponseWriter, r *http.Request, c auth.Caller, principal event.Principal) (*gateway.Post, error) {
	r.Body = http.MaxBytesReader(w, r.Body, s.MaxBodyBytes)
	post, err := gateway.ReadPost(r, fmt.Sprintf("%q", []string{r.PathValue("name"), string(c.Role), c.Key, principal.ID}))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, s.errTooLarge()
	}
	if err != nil {
		return nil, huma.Error400BadRequest("the request's body could not be read; send one JSON-RPC message")
	}
	for range post.Calls {
		if s.isDraining() {
			return nil, scheduler.ErrDraining
		}
		if err := s.checkRate(c, principal); err != nil {
			return nil, err
		}
	}
	return post, nil
}
