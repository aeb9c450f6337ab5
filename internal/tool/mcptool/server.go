// Package mcptool is the tool kind that calls a tool of an MCP server, on stdio or streamable HTTP.
package mcptool

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/bridle/bridle/internal/base/outbound"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
)

// lastHandshake is the last revision of MCP that begins with `initialize`.
const lastHandshake = "2025-11-25"

// A dialer starts a program or readies an address, for one session.
type dialer interface {
	dial(ctx context.Context) (mcp.Connection, error)
}

// Server is one entry of `servers`. It connects when it is first used, and again after its connection has ended.
type Server struct {
	// Tell, if set before the first use, is given a line to log for each that the program prints in place of a message.
	Tell func(line string)

	name   string
	dialer dialer
	env    *secret.Env
	// callers is set in place of the dialer for a server that takes its caller's token.
	callers *callers
	// turn is held to read or replace the session.
	turn    chan struct{}
	current *session
	closed  bool
	closing sync.WaitGroup
}

type session struct {
	*mcp.ClientSession
	wire *wire
	// late says that a request has run out of time since the server last answered in time.
	late atomic.Bool
}

// Open checks spec and expands its references. It contacts nothing. The server must be closed.
func Open(spec *tool.Server, auth tool.Auth, env *secret.Env) (s *Server, err error) {
	s = newServer(spec.Name, nil, env)
	if spec.Command != nil {
		s.dialer, err = newProgram(*spec.Command, env, s.tell, &s.closing)
		return s, err
	}
	address, err := newEndpoint(spec, auth.Source, env)
	if auth.Caller != "" {
		s.callers = &callers{name: spec.Name, endpoint: address, byToken: map[string]*callerServer{}}
	} else {
		s.dialer = address
	}
	return s, err
}

func newServer(name string, dialer dialer, env *secret.Env) *Server {
	return &Server{name: name, dialer: dialer, env: env, turn: make(chan struct{}, 1)}
}

func (s *Server) tell(words string) {
	if s.Tell != nil {
		s.Tell("The server " + s.name + " " + words)
	}
}

// session returns the session in use, unless that is the stale one or has ended. It reports whether it began one.
func (s *Server) session(ctx context.Context, stale *session) (current *session, isNew bool, err error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil, false, s.unanswered(ctx)
	}
	switch old := s.current; {
	case s.closed:
		return nil, false, fmt.Errorf("the server %s has been closed", s.name)
	case old == nil:
	case old != stale && old.wire.ended() == nil:
		return old, false, nil
	default:
		s.closing.Go(func() { _ = old.Close() }) // This waits for the calls that are still on it.
	}
	s.current, err = s.connect(ctx, lastHandshake)
	// The newer handshake comes second, because some older servers exit or fall silent at a request that they don't know.
	if _, refused := errors.AsType[refusal](err); refused {
		if modern, failure := s.connect(ctx, ""); failure == nil || isTemporary(failure) {
			s.current, err = modern, failure
		}
	}
	return s.current, true, err
}

func (s *Server) connect(ctx context.Context, revision string) (*session, error) {
	connection, err := s.dialer.dial(ctx)
	if err != nil {
		return nil, fmt.Errorf("the server %s %w", s.name, err)
	}
	w := newWire(connection)
	// The SDK would answer a request for input by sending the call again. With no capabilities, a server can ask for nothing.
	self := &mcp.Implementation{Name: "bridle", Version: outbound.Version()}
	client := mcp.NewClient(self, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}, MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true}})
	x := &exchange{}
	connected, err := client.Connect(x.in(ctx), w, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	if err != nil {
		defer w.Close()
		return nil, s.failure(ctx, w, x, err)
	}
	return &session{ClientSession: connected, wire: w}, nil
}

func (s *Server) unanswered(ctx context.Context) error {
	return outage{fmt.Errorf("%w before the server %s answered", tool.Interrupted(ctx), s.name)}
}

// Close ends the session, and stops the server's program with all its children.
func (s *Server) Close() error {
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	s.closed = true
	if s.callers != nil {
		s.callers.close()
	}
	if s.current != nil {
		_ = s.current.wire.Close() // A server that has gone cannot be told.
		_ = s.current.Close()
	}
	s.closing.Wait()
	return nil
}
