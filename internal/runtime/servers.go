package runtime

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/mcptool"
)

func lacksSchema(spec *tool.MCP) bool   { return spec.LacksSchema }
func lacksAnything(spec *tool.MCP) bool { return spec.LacksSchema || spec.LacksDescription }

// server returns a server, whose settings are expanded when it is first wanted. It starts nothing.
func (c *Connection) server(spec *tool.Server) (*mcptool.Server, error) {
	if c.servers[spec.Name] == nil {
		auth, err := c.backendAuth(spec.Name, spec.Auth)
		if err != nil {
			return nil, fmt.Errorf("the server %s: %w", spec.Name, err)
		}
		server, err := mcptool.Open(spec, auth, c.env)
		if err != nil {
			return nil, fmt.Errorf("the server %s: %w", spec.Name, err)
		}
		server.Tell = c.warn
		c.servers[spec.Name] = server
	}
	return c.servers[spec.Name], nil
}

// warn logs a line even for a program that gave no Tell.
func (c *Connection) warn(line string) {
	if c.settings.Tell == nil {
		slog.Warn(line)
		return
	}
	c.settings.Tell(line)
}

// Offers asks a server what tools it has.
func (c *Connection) Offers(ctx context.Context, spec *tool.Server) ([]tool.Offer, error) {
	server, err := c.server(spec)
	if err != nil {
		return nil, c.at(spec.Place, err)
	}
	offers, err := server.Offers(ctx)
	if err != nil {
		return nil, c.at(spec.Place, err)
	}
	return offers, nil
}

// fetchDescriptions asks the servers of the tools that lack something, and puts an agent that has it in place of the file's.
// A file that is only being read starts no server, and nor does a trial.
func (c *Connection) fetchDescriptions(lacks func(*tool.MCP) bool) error {
	timeouts := map[string]time.Duration{}
	for _, t := range c.Agent.Tools {
		switch {
		case t.MCP == nil || !lacks(t.MCP):
		case t.CallerName() != "" && !t.MCP.LacksSchema: // There is no token to ask with, and a description can be done without.
		case c.settings.Wrap != nil && t.MCP.LacksSchema:
			return fmt.Errorf("%s: %s takes its parameters from a server, which a trial does not ask; write them into the file with `bridle import mcp`",
				t.Place, t.Name)
		case c.settings.Wrap == nil && !c.Agent.IsForReading():
			timeouts[t.MCP.Server.Name] = max(timeouts[t.MCP.Server.Name], t.Timeout)
		}
	}
	if len(timeouts) == 0 {
		return nil
	}
	starting := cmp.Or(c.settings.Starting, context.Background())
	for _, spec := range c.Agent.Servers {
		if timeouts[spec.Name] == 0 {
			continue
		}
		ctx, cancel := context.WithTimeout(starting, timeouts[spec.Name])
		offers, err := c.Offers(ctx, spec)
		cancel()
		if err != nil {
			return cmp.Or(starting.Err(), err)
		}
		c.offers[spec.Name] = offers
	}
	described, err := c.Agent.Described(c.offers)
	if err != nil {
		return err
	}
	for _, t := range described.Tools {
		if t.MCP != nil && t.MCP.Unusable != nil && c.Agent.Tool(t.Name).MCP.Unusable == nil {
			c.warn(fmt.Sprintf("%s: %s is left out, because %v", t.Place, t.Name, t.MCP.Unusable))
		}
	}
	return c.buildTools(described)
}
