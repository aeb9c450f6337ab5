package agent

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

// An origins test that can never hold is refused, because a rule that rests on one would be passed over in silence.
// A recorded policy is not checked: its decisions must replay as they were made.

// The origins of an argument. FromTool is followed by the tool's name.
const (
	FromUser     = "user"
	FromTool     = "tool:"
	FromTrusted  = "trusted"
	FromReviewer = "reviewer"
	FromPolicy   = "policy"
	FromModel    = "model"
)

// IsOrigin reports whether an argument can have that origin.
func IsOrigin(origin string) bool {
	return strings.HasPrefix(origin, FromTool) || slices.Contains(plainOrigins, origin)
}

var plainOrigins = []string{FromUser, FromModel, FromPolicy, FromTrusted, FromReviewer}

// checkingOrigins returns env with the checks for an expression that these tools share.
// With nil it checks only the spelling: `bind` sees the proposal as it came, and a guards file serves other agents too.
func (l *loader) checkingOrigins(env *expr.Env, tools func() []*Tool) *expr.Env {
	if l.dir == "" {
		return env
	}
	return env.Checking(func(c expr.Comparison) error {
		if c.Path == "origins"+expr.Member && IsOrigin(c.Text) && !slices.ContainsFunc(l.agent.Tools, l.takes(c.Text)) {
			return fmt.Errorf("origins has a list for each argument; write '%s' in origins.NAME", c.Text)
		}
		rest, isOrigins := strings.CutPrefix(c.Path, "origins.")
		arg, isMember := strings.CutSuffix(rest, expr.Member)
		switch {
		case !isOrigins:
			return nil
		case !isMember:
			return fmt.Errorf("origins.%s is a list, which never equals a text; write '%s' in origins.%[1]s", arg, c.Text)
		case !IsOrigin(c.Text):
			return fmt.Errorf("there is no origin %q; %s", c.Text, texts.Remedy(c.Text, l.origins()))
		case tools == nil:
			return nil
		}
		if err := l.checkOriginExists(c.Text); err != nil {
			return err
		}
		return l.checkArgumentOfAny(tools(), arg, c.Text)
	})
}

func (l *loader) takes(arg string) func(*Tool) bool {
	return func(t *Tool) bool { return argsSchema(t, l.givenByPolicy(l.nodeOf(t))).Get("properties").Has(arg) }
}

func (l *loader) nodeOf(t *Tool) *yamlfile.Node { return l.agent.source.Get("tools").Get(t.Name) }

func (l *loader) origins() []string {
	all := slices.Clone(plainOrigins)
	for _, t := range l.agent.Offered() {
		all = append(all, FromTool+t.Name)
	}
	return all
}

func (l *loader) checkOriginExists(origin string) error {
	offered := l.agent.Offered()
	if origin == FromTrusted && !slices.ContainsFunc(offered, l.givesTrustedValues) {
		return errors.New("the model reads no trusted backend, so nothing has the origin 'trusted'; test for 'user' or 'tool:NAME'")
	}
	name, isTool := strings.CutPrefix(origin, FromTool)
	switch t := l.agent.Tool(name); {
	case !isTool || slices.Contains(offered, t):
		return nil
	case t == nil:
		return fmt.Errorf("there is no origin %q; %s", origin, texts.Remedy(origin, l.origins()))
	}
	return fmt.Errorf("the model cannot call %s, so nothing has the origin %q; compare the argument with a fact instead", name, origin)
}

// givesTrustedValues is false for a preview or a calculator, which only gives the model's own values back.
func (l *loader) givesTrustedValues(t *Tool) bool {
	return t.Trusted && t.Preview == nil && (t.Builtin == "" || l.Builtins[t.Builtin].NeedsWorkspace || t.Documents != nil)
}

func (l *loader) checkArgumentOfAny(tools []*Tool, arg, origin string) error {
	var first error
	for _, t := range tools {
		err := l.checkArgument(t, arg, origin)
		if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	return first
}

func (l *loader) checkArgument(t *Tool, arg, origin string) error {
	n, parameters := l.nodeOf(t), argsSchema(t, nil)
	isGiven := slices.Contains(l.givenByPolicy(n), arg)
	isProposed := parameters.Get("properties").Has(arg) || !expr.ListsAllFields(parameters)
	switch {
	case origin == FromPolicy && isGiven:
		return nil
	case origin == FromPolicy:
		return fmt.Errorf("no `bind` or `set` of %s gives %s, so it never has the origin 'policy'; remove the test", t.Name, arg)
	case !isGiven && !isProposed:
		return fmt.Errorf("%s has no argument %q; %s", t.Name, arg, texts.Remedy(arg, parameters.Get("properties").Names()))
	case !isProposed || n.Get("bind").Get(arg) != nil:
		return fmt.Errorf("the gate gives %s its %s, whose only origin is then 'policy'; test an argument that the model chooses", t.Name, arg)
	case origin != FromModel && origin != FromReviewer && !canBeWritten(parameters.Get("properties").Get(arg)):
		return fmt.Errorf("%s holds no text or number, so it never has the origin '%s'; to learn what the user wants, write `then: ask_user`", arg, origin)
	}
	return nil
}

func canBeWritten(schema exact.Value) bool {
	kind := schema.Get("type").Text
	if kind == "array" && !schema.Has("prefixItems") {
		return canBeWritten(schema.Get("items"))
	}
	return kind != "boolean" && kind != "null"
}

// sharingRules returns the tool, and those that use one of its rule sets.
func (l *loader) sharingRules(t *Tool) []*Tool {
	own := l.expand(l.nodeOf(t)).parts
	tools := []*Tool{t}
	for _, other := range l.agent.Tools {
		isShared := func(part *yamlfile.Node) bool { return slices.Contains(own, part) }
		if other != t && slices.ContainsFunc(l.expand(l.nodeOf(other)).parts, isShared) {
			tools = append(tools, other)
		}
	}
	return tools
}
