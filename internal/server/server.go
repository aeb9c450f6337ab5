// Package server is the HTTP door: the API, and the pages that use it. It checks credentials and turns requests
// into calls of the runtime; package scheduler drives the runs.
//
// A new route goes in the route method of its subject's file, such as routeRuns in runs.go, and New calls each of
// those. Add it with handle for the API and its OpenAPI, handleConsole for JSON that only the console reads, or
// handlePlain for anything else. All three check the caller's role and scope before the handler runs.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/server/auth/signin"
	"github.com/bridle/bridle/internal/server/scheduler"
	"github.com/bridle/bridle/internal/server/telemetry"
	"github.com/bridle/bridle/internal/server/voice"
	"github.com/bridle/bridle/internal/server/webhook"
	"github.com/bridle/bridle/internal/store"
)

// Options are what a server is made with.
type Options struct {
	Log     *slog.Logger
	Version string
	// PublicURL is where people reach the server, with no slash at its end.
	PublicURL string
	// Origins are the sites whose pages may call the API with a bearer credential.
	Origins      []string
	MaxBodyBytes int64
	// CustomerRate and PrincipalRate are the most runs a minute for one principal, by a token and by a key. 0 is no limit.
	CustomerRate, PrincipalRate int
	// GuestRate is the most for all of an agent's guests together, each of whom also has the CustomerRate.
	GuestRate int
	// Drain is how long runs have to finish once the server is told to stop.
	Drain time.Duration
	// RedTeamCalls is how many calls the hostile model of the console's red team makes. 0 is the usual number.
	RedTeamCalls int
	// OIDC is nil where people sign in with keys alone, and Voice where no provider of speech is set up.
	OIDC  *signin.Provider
	Voice *voice.Voice
	// Webhooks are told of approvals, doubts and endings.
	Webhooks []*webhook.Target
	// Telemetry, if set, must be the observer of the server's scheduler.
	Telemetry *telemetry.Telemetry
}

// Server answers HTTP requests about the agents of one scheduler.
type Server struct {
	Options
	scheduler *scheduler.Scheduler
	store     *store.Store
	mux       *router
	api       huma.API

	customerRate, principalRate, guestRate *rateLimiter
	streams                                openStreams
	broadcast                              broadcast
	// closing is closed when the server begins to drain, which ends the streams.
	closing chan struct{}
	// background outlive the requests that began them. They end once closing is closed.
	background sync.WaitGroup
}

// New returns a server with all its routes.
func New(runs *scheduler.Scheduler, options Options) *Server {
	s := &Server{Options: options, scheduler: runs, store: runs.Store, mux: &router{}, closing: make(chan struct{}),
		customerRate: newRateLimiter("one customer", options.CustomerRate), principalRate: newRateLimiter("one principal", options.PrincipalRate),
		guestRate: newRateLimiter("all guests together", options.GuestRate)}
	s.broadcast = broadcast{scheduler: runs, readers: &s.background}
	s.api = newAPI(s.mux, options.Version)
	s.routeHealth()
	s.routeRuns()
	s.routeEvents()
	s.routeConversations()
	s.routeAGUI()
	s.routeChat()
	s.routeCalls()
	s.routeMCP()
	s.routeApprovals()
	s.routeControls()
	s.routeCredentials()
	s.routeConsole()
	s.routeSignIn()
	s.routeVoice()
	s.routeMetrics()
	completeSchemas(s.api)
	return s
}

// Serve answers on the listener and runs the scheduler until ctx ends, and then drains.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	var senders []*webhook.Sender // made before any request is taken, so that a new target is told of the first run
	for _, target := range s.Webhooks {
		sender, err := webhook.NewSender(s.store, &s.scheduler.Recent, target, s.PublicURL, s.Log)
		if err != nil {
			return err
		}
		senders = append(senders, sender)
	}
	server := &http.Server{Handler: s.handler(), ReadHeaderTimeout: 10 * time.Second, ReadTimeout: uploadTime,
		IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10, ErrorLog: slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn)}
	ctx, stop := context.WithCancelCause(ctx)
	var group sync.WaitGroup
	var failure error
	group.Go(func() { s.scheduler.Run(ctx) })
	reporting, stopReporting := context.WithCancel(context.WithoutCancel(ctx)) // It lasts through the drain.
	for _, sender := range senders {
		group.Go(func() { sender.Run(reporting) })
	}
	if s.Telemetry != nil {
		group.Go(func() { s.Telemetry.Run(reporting) })
	}
	group.Go(func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			failure = fmt.Errorf("the server stopped listening: %w", err)
		}
		stop(failure)
	})
	<-ctx.Done()
	s.Log.Info("draining", "runs", s.scheduler.Active())
	close(s.closing)
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.Drain)
	defer cancel()
	s.scheduler.Drain(draining) // Meanwhile new runs and /healthz get 503, and those who wait get their answers.
	answering, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if server.Shutdown(answering) != nil {
		_ = server.Close() // Whoever is still connected is not reading.
	}
	stopReporting()
	group.Wait()
	s.background.Wait()
	return failure
}

func (s *Server) isDraining() bool {
	select {
	case <-s.closing:
		return true
	default:
		return false
	}
}
