package runtime

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/documents"
	"github.com/bridle/bridle/internal/runtime/grounding"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/builtin"
	"github.com/bridle/bridle/internal/tool/command"
	"github.com/bridle/bridle/internal/tool/httptool"
	"github.com/bridle/bridle/internal/tool/mcptool"
	"github.com/bridle/bridle/internal/tool/sqltool"
)

// Load reads an agent file that may use the builtins.
func Load(path string, options agent.Options) (*agent.Agent, error) {
	options.Builtins = builtin.Signatures()
	return agent.Load(path, options)
}

// Settings are what an agent is connected with.
type Settings struct {
	Launch    event.Launch
	Functions map[string]tool.Tool
	// Credentials are for a connection that serves one caller. They take the place of any that a run has.
	Credentials credential.Tokens
	// Starting, if set, ends the wait for an MCP server that must describe its tools. The error is then its own.
	Starting context.Context
	// Tell, if set, receives lines to log: the progress of indexing, and what is amiss with an MCP server.
	Tell func(line string)
	// Wrap, if set, gives what runs in place of each tool. Trials use it to stub and to watch.
	Wrap func(t *agent.Tool, build func() (tool.Tool, error)) (tool.Tool, error)
}

// Connection is an agent's tools, ready to run behind its gate. Making one contacts nothing, but for an MCP server
// that must give a schema. Agent is then the file with that filled in.
type Connection struct {
	Agent     *agent.Agent
	Gate      *gate.Gate
	settings  Settings
	env       *secret.Env
	index     *documents.Index
	databases map[string]*sqltool.DB
	apis      map[string]tool.Auth
	servers   map[string]*mcptool.Server
	offers    map[string][]tool.Offer
}

// ConnectWithoutTools is for using one part of an agent, such as [Connection.Index] or [Connection.Offers].
// It opens no database and builds no tool or gate, so it needs none of their settings. The connection must be closed.
func ConnectWithoutTools(a *agent.Agent, settings Settings) (*Connection, error) {
	lookup, err := secret.Environment(settings.Launch.EnvFile)
	if err != nil {
		return nil, err
	}
	if settings.Credentials, err = settings.Credentials.Checked(a.CallerNames()); err != nil {
		return nil, err
	}
	c := &Connection{Agent: a, settings: settings, env: secret.NewEnv(lookup), databases: map[string]*sqltool.DB{},
		apis: map[string]tool.Auth{}, servers: map[string]*mcptool.Server{}, offers: map[string][]tool.Offer{}}
	a.HideCredentials(c.env)
	c.env.Hide(os.Getenv(store.KeyVariable), "${"+store.KeyVariable+"}")
	return c, nil
}

// Connect expands an agent's settings and builds its tools. The connection must be closed.
func Connect(a *agent.Agent, settings Settings) (*Connection, error) {
	c, err := ConnectWithoutTools(a, settings)
	if err != nil {
		return nil, err
	}
	for _, database := range a.Databases {
		db, err := sqltool.Open(database.Database, c.env)
		if err != nil {
			return nil, errors.Join(c.at(database.Place, err), c.Close())
		}
		c.databases[database.Name] = db
	}
	if err := c.buildTools(a); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	if err := c.fetchDescriptions(lacksSchema); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// buildTools builds an agent's tools and its gate.
func (c *Connection) buildTools(a *agent.Agent) (err error) {
	c.Agent = a
	tools := map[string]tool.Tool{}
	for _, t := range a.Tools {
		build := func() (tool.Tool, error) { return c.build(t) }
		switch {
		case t.Tier == agent.Forbidden, t.Preview != nil: // The one never runs, and the other is the gate's own.
		case c.settings.Wrap != nil:
			tools[t.Name], err = c.settings.Wrap(t, build)
		case !t.Caller:
			tools[t.Name], err = build()
		}
		if err != nil {
			return c.at(t.Place, fmt.Errorf("%s: %w", t.Name, err))
		}
	}
	c.Gate = gate.New(a, tools, c.Backends(), c.env)
	return nil
}

// at gives an error its place in the agent file.
func (c *Connection) at(place string, err error) error {
	if errors.Is(err, secret.ErrUnset) {
		return fmt.Errorf("%s: %w", place, err)
	}
	return fmt.Errorf("%s: %s", place, c.env.Redact(err.Error()))
}

func (c *Connection) build(t *agent.Tool) (tool.Tool, error) {
	switch {
	case t.Documents != nil:
		index, err := c.Index(t.Documents)
		return builtin.NewOnDocuments(t.Builtin, builtin.Library{Index: index, Search: t.Documents.Search}), err
	case t.Builtin != "":
		return builtin.New(t.Builtin, c.Agent.Workspace)
	case t.HTTP != nil:
		auth, err := c.api(t.HTTP.API)
		if err != nil {
			return nil, err
		}
		return httptool.New(*t.HTTP, auth, c.env)
	case t.Command != nil:
		return command.New(*t.Command, c.env)
	case t.SQL != nil:
		return c.databases[t.SQL.Database].Tool(*t.SQL), nil
	case t.MCP != nil:
		server, err := c.server(t.MCP.Server)
		if err != nil {
			return nil, err
		}
		return server.Tool(t.MCP), nil
	}
	return c.settings.Functions[t.Function], nil
}

// Direct returns a loop with no model, for calls from an agent built elsewhere.
func (c *Connection) Direct() *loop.Loop {
	_ = c.fetchDescriptions(lacksAnything) // Only descriptions can be lacking by now. The first call says what is wrong with the server.
	return c.direct()
}

func (c *Connection) direct() *loop.Loop {
	l := &loop.Loop{Agent: c.Agent, Gate: c.Gate, Prices: map[string]*agent.Prices{}, Redact: c.env.Redact, Secrets: c.env}
	if c.Agent.Documents != nil {
		l.Extension = grounding.Grounding{Agent: c.Agent}
	}
	return l
}

// Loop connects the model too.
func (c *Connection) Loop() (*loop.Loop, error) {
	spec, err := ChooseModel(c.Agent, c.settings.Launch)
	if err != nil {
		return nil, err
	}
	if label := c.Agent.Limits.Unpriced(spec); label != "" {
		return nil, fmt.Errorf("--model: the file limits cost, and has no prices for %s; name that model in the file, with its prices", label)
	}
	if err := c.fetchDescriptions(lacksAnything); err != nil {
		return nil, err
	}
	return c.loopWith(spec)
}

// Close closes the agent's databases, and stops its servers.
func (c *Connection) Close() error {
	var err error
	if c.index != nil {
		err = c.index.Close()
	}
	for _, db := range c.databases {
		err = errors.Join(err, db.Close())
	}
	closed := make(chan error) // side by side, since each may take seconds to be stopped
	for _, server := range c.servers {
		go func() { closed <- server.Close() }()
	}
	for range c.servers {
		err = errors.Join(err, <-closed)
	}
	return err
}
