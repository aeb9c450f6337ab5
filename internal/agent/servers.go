package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/schema"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/tool"
)

var pinForm = pattern.New(`^[0-9a-f]{32}-[0-9a-f]{32}$`)

// Described returns the agent with what its file leaves to the servers, whose offers are given by the server's name.
// Rules are checked against the schemas, and the recorded policy holds them.
func (a *Agent) Described(offers map[string][]tool.Offer) (*Agent, error) {
	l := &loader{Options: a.options, agent: &Agent{Path: a.Path, includes: a.includes[:1:1]}, dir: a.dir, offers: offers}
	return l.read(a.source)
}

// IsForReading reports whether the agent was loaded to be explained or tried, and not to act.
func (a *Agent) IsForReading() bool { return a.options.AnyFunction }

func (l *loader) readServers(n *yamlfile.Node) {
	for _, entry := range n.Fields() {
		server := &tool.Server{Name: entry.Name, Place: entry.Place()}
		switch entry.Allow("command", "env", "url", "headers", "auth"); {
		case entry.Get("command") != nil:
			entry.Get("url").Failf("%s has both command and url; keep one", entry.Name)
			entry.Get("headers").Failf("headers belong to a url; give a command what it needs in env")
			entry.Get("auth").Failf("auth belongs to a url; give a command what it needs in env")
			server.Command = l.readCommand(entry)
		case entry.Get("url") != nil:
			entry.Get("env").Failf("env belongs to a command; give a url what it needs in headers")
			server.URL, server.Headers = l.setting(entry.Get("url")), l.settings(entry.Get("headers"))
			server.Auth = l.readBackendAuth(entry)
			l.refuseTemplates(entry.Get("url"), entry.Get("headers"))
			if server.Auth.IsCaller() && slices.Contains(l.agent.CallerNames(), entry.Name) {
				entry.Failf("an api and a server are both named %s, so one token would go to both; rename one", entry.Name)
			}
		default:
			entry.Failf("%s does not say where it is; add `command: [program, argument]` or `url: https://…`", entry.Name)
		}
		l.agent.Servers = append(l.agent.Servers, server)
	}
}

// readMCP returns what the server says of a tool, as far as that is wanted and known.
func (l *loader) readMCP(n *yamlfile.Node, t *Tool) tool.Signature {
	settings := n.Get("mcp").Allow("server", "tool", "pin", "not_found", "harmless")
	spec := &tool.MCP{Server: l.serverNamed(settings.Require("server", "files")), Tool: cmp.Or(settings.Get("tool").Text(), t.Name),
		Pin: settings.Get("pin").Text(), Pinned: settings.Get("pin") != nil, NotFound: settings.Get("not_found").Text()}
	for _, words := range settings.Get("harmless").OneOrMore() {
		if strings.TrimSpace(words.Text()) == "" {
			words.Failf("this would match every error, even a crash; give the words of one after which nothing has happened")
		}
		spec.Harmless = append(spec.Harmless, words.Text())
	}
	t.MCP = spec
	if t.Idempotent {
		n.Get("idempotent").Failf("MCP has no idempotency key, so a call is never sent again; remove idempotent, or add `confirm`")
	}
	if spec.Pinned && (!pinForm().MatchString(spec.Pin) || n.Get("parameters") == nil) {
		settings.Get("pin").Failf("a pin is written, with the tool's parameters, by `bridle import mcp`; remove it and run that")
	}
	if spec.Pinned || t.Tier == Forbidden {
		return tool.Signature{}
	}
	spec.LacksSchema, spec.LacksDescription = n.Get("parameters") == nil, n.Get("description") == nil && !t.Hidden
	offers, asked := l.offers[spec.Server.Name]
	if !asked || (!spec.LacksSchema && !spec.LacksDescription) {
		return tool.Signature{Parameters: anyParameters}
	}
	var names []string
	for _, offer := range offers {
		if names = append(names, offer.Name); offer.Name == spec.Tool {
			takeOffer(spec, offer, n.Get("bind").Value().Names())
			t.Hidden = t.Hidden || spec.Unusable != nil
			return tool.Signature{Description: spec.Supplied.Get("description").Text, Parameters: spec.Supplied.Get("parameters")}
		}
	}
	settings.Failf("the server %s has no tool %q; %s", spec.Server.Name, spec.Tool, texts.Remedy(spec.Tool, names))
	return tool.Signature{Parameters: anyParameters}
}

// takeOffer fills in what is lacking, and holds the server to it from now on.
func takeOffer(m *tool.MCP, offer tool.Offer, bound []string) {
	if m.LacksDescription {
		m.Supplied = m.Supplied.With("description", exact.NewString(offer.Description))
	}
	if m.LacksSchema {
		parameters := withoutProperties(schema.AsObject(offer.Parameters), bound)
		if _, err := schema.Compile(parameters); err != nil {
			m.Unusable = fmt.Errorf("the schema that the server %s gives cannot be used (%w); give it `parameters` of your own", m.Server.Name, err)
			parameters, m.Supplied = anyParameters, m.Supplied.With("hidden", exact.NewBool(true)) // so that a replay refuses it too
		}
		m.Supplied = m.Supplied.With("parameters", parameters)
	}
	m.Pin, m.LacksSchema, m.LacksDescription = offer.Pin, false, false
}

// checkUsable refuses a fact, a confirmation or a preview that needs a tool whose arguments cannot be checked.
func checkUsable(named *yamlfile.Node, t *Tool) {
	if t.MCP != nil && t.MCP.Unusable != nil {
		named.Failf("%s is needed here, but %v", t.Name, t.MCP.Unusable)
	}
}

// withSupplied is a tool's entry as it would be if the file held what the server supplied.
func withSupplied(m *tool.MCP, entry exact.Value) exact.Value {
	if m != nil {
		for _, field := range m.Supplied.Fields {
			entry = entry.With(field.Name, field.Value)
		}
	}
	return entry
}

func (l *loader) serverNamed(n *yamlfile.Node) *tool.Server {
	var names []string
	for _, server := range l.agent.Servers {
		if names = append(names, server.Name); server.Name == n.Text() {
			return server
		}
	}
	if len(names) == 0 {
		n.Failf("there is no server %q; add it under `servers` at the top", n.Text())
	} else {
		n.Failf("there is no server %q; %s", n.Text(), texts.Remedy(n.Text(), names))
	}
	return &tool.Server{}
}
