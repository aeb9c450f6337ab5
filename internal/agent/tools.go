package agent

import (
	"cmp"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/schema"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

var (
	toolName      = pattern.New(`^[^\s\pC]+$`)
	noParameters  = exact.MustParse(`{"type": "object", "properties": {}}`)
	anyParameters = noParameters.With("additionalProperties", exact.NewBool(true))
	// policyKeys decide whether a call goes ahead. They are not part of what the tool then does.
	policyKeys = []string{"bind", "facts", "let", "rules", "says"}
	toolKeys   = slices.Concat([]string{"description", "tier", "trusted", "hidden", "idempotent", "timeout", "parameters",
		"returns", "lock", "env", "harmless_exits", "identifies", "confirm", "succeeded", "harmless_when", "hide", "untrusted", "outward", "imported"}, policyKeys, kindKeys)
)

// readTools goes over the tools three times, because they refer to each other in any order.
func (l *loader) readTools(root *yamlfile.Node) {
	nodes := root.Get("tools").Fields()
	l.agent.byName = make(map[string]*Tool, len(nodes))
	for _, n := range nodes {
		t := l.readSignature(n.Allow(toolKeys...))
		l.agent.Tools, l.agent.byName[t.Name] = append(l.agent.Tools, t), t
	}
	for _, n := range nodes {
		l.readPreview(n, root.Get("tools"))
	}
	for _, n := range nodes {
		t := l.agent.Tool(n.Name)
		l.readPolicy(n, t)
		env := withArgs(t.env, t.finalArgs)
		l.readKind(n, t, env)
		l.readResultUses(n, t, env)
		readSays(n.Get("says"), t, env)
		readFlow(n, t)
		l.agent.HidesFields = l.agent.HidesFields || len(t.Hide) > 0
		t.Definition = definition(root, n, t)
	}
}

func definition(root, n *yamlfile.Node, t *Tool) string {
	parts := exact.NewArray(withSupplied(t.MCP, n.Value()).Without(policyKeys...).Without("imported"))
	if t.MCP != nil {
		parts.Items = append(parts.Items, withoutAuthSecrets(root.Get("servers").Get(t.MCP.Server.Name).Value()))
	}
	if t.HTTP != nil && t.HTTP.API != nil {
		parts.Items = append(parts.Items, withoutSecrets(root.Get("apis").Get(t.HTTP.API.Name).Value()))
	}
	if t.SQL != nil {
		parts.Items = append(parts.Items, root.Get("databases").Get(t.SQL.Database).Value())
	}
	if t.Documents != nil {
		parts.Items = append(parts.Items, root.Get("documents").Value())
	} else if t.Builtin != "" {
		parts.Items = append(parts.Items, root.Get("workspace").Value())
	}
	return parts.Digest()
}

// readSignature reads what other tools and the model need to know of a tool.
func (l *loader) readSignature(n *yamlfile.Node) *Tool {
	if !toolName().MatchString(n.Name) || utf8.RuneCountInString(n.Name) > 128 {
		n.Failf("%q cannot name a tool; use up to 128 characters, and no spaces", n.Name)
	}
	t := &Tool{
		Name:       n.Name,
		Place:      n.Place(),
		Tier:       Tier(n.Require("tier", "read").OneOf(string(Read), string(Write), string(Forbidden))),
		Hidden:     n.Get("hidden").Bool(),
		Idempotent: n.Get("idempotent").Bool(),
		Timeout:    readDuration(n.Get("timeout"), 30*time.Second),
	}
	checkOneKind(n, t)
	t.Imported = n.Get("imported").Text()
	compiled := l.readOwnSignature(n, t)
	t.Description = cmp.Or(n.Get("description").Text(), compiled.Description)
	if t.Trusted = compiled.Trusted; n.Get("trusted") != nil {
		t.Trusted = n.Get("trusted").Bool()
	}
	if t.Returns = compiled.Returns; n.Get("returns") != nil {
		t.Returns = n.Get("returns").Value()
		_, err := schema.Compile(t.Returns.With("type", exact.NewString("object")))
		n.Get("returns").Check(err)
	}
	source := noParameters
	switch {
	case n.Get("parameters") != nil:
		source = n.Get("parameters").Value()
	case t.Function != "" && !compiled.Parameters.IsZero():
		source = withoutProperties(compiled.Parameters, l.givenByPolicy(n))
	case !compiled.Parameters.IsZero():
		source = withoutProperties(compiled.Parameters, n.Get("bind").Value().Names())
	}
	var err error
	t.Parameters, err = schema.Compile(source)
	cmp.Or(n.Get("parameters"), n).Check(err)
	return t
}

// givenByPolicy lists the arguments that `bind` or a rule's `set` gives.
func (l *loader) givenByPolicy(n *yamlfile.Node) []string {
	names := n.Get("bind").Value().Names()
	for _, rule := range l.expand(n).rules {
		names = append(names, rule.Get("set").Value().Names()...)
	}
	return names
}

func withoutProperties(source exact.Value, names []string) exact.Value {
	if required := source.Get("required"); !required.IsZero() {
		source = source.With("required", exact.NewArray(slices.DeleteFunc(slices.Clone(required.Items), func(v exact.Value) bool {
			return slices.Contains(names, v.Text)
		})...))
	}
	return source.With("properties", source.Get("properties").Without(names...))
}

// toolNamed returns the tool that n names, or nil.
func (l *loader) toolNamed(n *yamlfile.Node) *Tool {
	t := l.agent.Tool(n.Text())
	if t == nil {
		names := make([]string, len(l.agent.Tools))
		for i, other := range l.agent.Tools {
			names[i] = other.Name
		}
		n.Failf("there is no tool %q; %s", n.Text(), texts.Remedy(n.Text(), names))
	}
	return t
}

func (l *loader) readPreview(n, tools *yamlfile.Node) {
	named := n.Get("preview")
	if named == nil {
		return
	}
	t := l.agent.Tool(n.Name)
	if t.Preview = l.toolNamed(named); t.Preview == nil {
		return
	}
	checkUsable(named, t.Preview)
	if tools.Get(t.Preview.Name).Get("preview") != nil {
		named.Failf("%s is itself a preview; name the tool that does the work", t.Preview.Name)
	}
	if t.Tier == Write {
		n.Get("tier").Failf("a preview changes nothing; give it `tier: read`")
	}
	if n.Get("parameters") == nil {
		t.Parameters = t.Preview.Parameters
	}
	t.Description = cmp.Or(t.Description, "Say what would be decided for a call to "+t.Preview.Name+", without making it.")
	t.Trusted = true // The gate marks each result that quotes outside text.
}
