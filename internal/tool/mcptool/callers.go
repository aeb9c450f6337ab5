package mcptool

import (
	"fmt"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/tool"
)

const (
	// idleTime is how long a caller's session, and with it their token, is kept in memory after its last call.
	idleTime = 5 * time.Minute
	// maxCallers is how many sessions there may be before one is closed as soon as it is idle.
	maxCallers = 256
)

// callers gives each token a session of its own, since a server may tie a session to whoever began it.
type callers struct {
	name     string
	endpoint *endpoint

	mu      sync.Mutex
	byToken map[string]*callerServer
	closed  bool
	closing sync.WaitGroup
}

type callerServer struct {
	*Server
	calls int
	// idle is nil while there are calls.
	idle *time.Timer
}

// acquire returns the server as one token reaches it, which stays open until it is released.
func (c *callers) acquire(token string, caller tool.Caller) (_ *Server, release func(), err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return nil, nil, fmt.Errorf("the server %s has been closed", c.name)
	}
	own := c.byToken[token]
	if own == nil {
		own = &callerServer{Server: newServer(c.name, &endpoint{c.endpoint.url, c.endpoint.headers, caller.Source}, caller.Env)}
		c.byToken[token] = own
	}
	own.calls++
	own.stopIdling()
	return own.Server, func() { c.release(token, own) }, nil
}

func (s *callerServer) stopIdling() {
	if s.idle != nil {
		s.idle.Stop()
		s.idle = nil
	}
}

func (c *callers) release(token string, own *callerServer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	own.calls--
	if own.calls > 0 || c.closed {
		return
	}
	if len(c.byToken) > maxCallers {
		c.drop(token)
		return
	}
	own.idle = time.AfterFunc(idleTime, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if own.calls == 0 && c.byToken[token] == own {
			c.drop(token)
		}
	})
}

// drop needs mu.
func (c *callers) drop(token string) {
	own := c.byToken[token]
	delete(c.byToken, token)
	own.stopIdling()
	c.closing.Go(func() { _ = own.Close() }) // A server that has gone cannot be told.
}

func (c *callers) close() {
	c.mu.Lock()
	c.closed = true
	for token := range c.byToken {
		c.drop(token)
	}
	c.mu.Unlock()
	c.closing.Wait()
}
