package runtime

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/tool/mcptool"
)

func lacksSchema(spec *agent.MCP) bool   { return spec.LacksSchema }
func lacksAnything(spec *agent.MCP) bool { return spec.LacksSchema || spec.LacksDescription }

// server returns a server, whose settings are expanded when it is first wanted. It starts nothing.
func (c *Connection) server(spec *agent.Server) (*mcptool.Server, error) {
	if c.servers[spec.Name] == nil {
		server, err := mcptool.Open(spec, c.env)
		if err != nil {
			return nil, fmt.Errorf("the server %s: %w", spec.Name, err)
		}
		c.servers[spec.Name] = server
	}
	return c.servers[spec.Name], nil
}

// Offers asks a server what tools it has.
func (c *Connection) Offers(ctx context.Context, spec *agent.Server) ([]agent.Offer, error) {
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

// describe asks the servers of the tools that lack something, and puts an agent that has it in place of the file's.
// A file that is only being read starts no server, and nor does a trial.
func (c *Connection) describe(lacks func(*agent.MCP) bool) error {
	patience := map[string]time.Duration{}
	for _, t := range c.Agent.Tools {
		switch {
		case t.MCP == nil || !lacks(t.MCP):
		case c.settings.Wrap != nil && t.MCP.LacksSchema:
			return fmt.Errorf("%s: %s takes its parameters from a server, which a trial does not ask; write them into the file with `bridle import mcp`",
				t.Place, t.Name)
		case c.settings.Wrap == nil && !c.Agent.IsForReading():
			patience[t.MCP.Server.Name] = max(patience[t.MCP.Server.Name], t.Timeout)
		}
	}
	if len(patience) == 0 {
		return nil
	}
	starting := cmp.Or(c.settings.Starting, context.Background())
	for _, spec := range c.Agent.Servers {
		if patience[spec.Name] == 0 {
			continue
		}
		ctx, cancel := context.WithTimeout(starting, patience[spec.Name])
		offers, err := c.Offers(ctx, spec)
		if cancel(); err != nil {
			return cmp.Or(starting.Err(), err)
		}
		c.offers[spec.Name] = offers
	}
	described, err := c.Agent.Described(c.offers)
	if err != nil {
		return err
	}
	return c.equip(described)
}
