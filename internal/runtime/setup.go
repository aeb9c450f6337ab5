package runtime

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/builtin"
)

// setup records where the connection's calls go. Credentials are left out, so that a new one stops no run.
func (c *Connection) setup() *event.Setup {
	setup := &event.Setup{Backends: map[string]string{}, Guards: c.Agent.GuardsDigest}
	for _, t := range c.Agent.Tools {
		if t.Tier == agent.Forbidden {
			continue
		}
		if address := c.addressOf(t); address != "" {
			setup.Backends[t.Name] = shortDigest(c.env.ExpandSettings(address) + c.pathOf(t))
			if name := t.CallerName(); name != "" { // A token must not follow its name to another origin, under a tool that is new too.
				setup.Backends["the caller's token for "+name] = shortDigest(address)
			}
		}
	}
	for name, value := range c.env.Settings() {
		setup.Backends["${"+name+"}"] = shortDigest(value)
	}
	setup.Digest = shortDigest(fmt.Sprint(setup.Backends, setup.Guards)) // A map is printed in the order of its keys.
	return setup
}

func shortDigest(text string) string { return agent.Digest(text)[:32] }

// addressOf names a tool's backend, and is "" for a tool that has none outside this process.
func (c *Connection) addressOf(t *agent.Tool) string {
	switch {
	case t.HTTP != nil:
		return origin(c.expand(t.HTTP.URL[0].Literal))
	case t.Command != nil:
		return c.programOf(t.Command)
	case t.MCP != nil && t.MCP.Server.Command != nil:
		return c.programOf(t.MCP.Server.Command)
	case t.MCP != nil:
		return origin(c.expand(t.MCP.Server.URL))
	case t.SQL != nil:
		return c.databaseOf(t.SQL.Database)
	case t.Tier == agent.Write && builtin.Signatures()[t.Builtin].NeedsWorkspace:
		return c.Agent.Workspace
	}
	return ""
}

// pathOf is the fixed beginning of the path in a tool's URL, which may be all that tells a sandbox from the live system.
func (c *Connection) pathOf(t *agent.Tool) string {
	var written string
	switch {
	case t.HTTP != nil:
		written = t.HTTP.URL[0].Literal
	case t.MCP != nil:
		written = t.MCP.Server.URL
	}
	address, _, _ := strings.Cut(c.env.ExpandSettings(written), "?")
	_, address, _ = strings.Cut(address, "://")
	_, path, _ := strings.Cut(address, "/")
	return "/" + c.env.RedactCredentials(path)
}

// Backends names, for each tool, the party that its calls go to and its results come from. One that only computes has none.
func (c *Connection) Backends() map[string]string {
	backends := map[string]string{}
	for _, t := range c.Agent.Tools {
		switch {
		case t.Tier == agent.Forbidden || t.Preview != nil:
		case t.Caller:
			backends[t.Name] = "the caller"
		case t.Function != "":
			backends[t.Name] = "this process"
		case t.MCP != nil:
			backends[t.Name] = "server " + t.MCP.Server.Name
		case t.Documents != nil:
			backends[t.Name] = "documents"
		case t.Builtin == "":
			backends[t.Name] = c.addressOf(t)
		case builtin.Signatures()[t.Builtin].NeedsWorkspace:
			backends[t.Name] = "workspace"
		}
	}
	return backends
}

func (c *Connection) expand(setting string) string {
	expanded, _ := c.env.Expand(setting) // Connect has reported a variable that is not set.
	return expanded
}

// programOf is the command as it is written. Its variables are recorded apart.
func (c *Connection) programOf(command *tool.Command) string {
	return command.Dir + "\n" + c.env.RedactCredentials(strings.Join(command.Argv, "\n"))
}

func (c *Connection) databaseOf(name string) string {
	database := c.Agent.Databases[slices.IndexFunc(c.Agent.Databases, func(d agent.Database) bool { return d.Name == name })]
	if path := database.File(c.expand); path != "" {
		return path
	}
	address, err := url.Parse(c.expand(database.Location))
	if err != nil {
		return database.Location
	}
	return strings.ToLower(address.Host) + address.Path
}

func origin(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Scheme + "://" + strings.ToLower(parsed.Host)
}
