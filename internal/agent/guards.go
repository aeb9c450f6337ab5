package agent

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

// Guard is a rule that sees one tool's final arguments, and can only tighten what its rules decided.
type Guard struct {
	*Rule
	Basis
	// Shadow makes the guard record what it would have done, and change nothing.
	Shadow bool
}

// Quota bounds what calls add up to, over all runs of the agent. Its When says which calls count.
type Quota struct {
	*Rule
	// Per is nil where all calls share the quota, and Sum where each counts as 1.
	Per, Sum *expr.Expr
	Max      exact.Decimal
	// Window is 0 for all time.
	Window time.Duration
	// Counting is a digest of what the quota adds up, whatever its bound.
	Counting string
}

// readGuardsFile returns the organisation's file, or nil.
func (l *loader) readGuardsFile() (*yamlfile.Node, error) {
	if l.Guards == "" {
		return nil, nil
	}
	file, err := yamlfile.Read(l.Guards)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no guards file at %s; check the path", l.Guards)
	}
	if err != nil {
		return nil, err
	}
	l.agent.includes = append(l.agent.includes, Protected{"the guards file", l.Guards})
	l.agent.GuardsDigest = file.Value().Digest()
	if file.Allow("guards", "quotas").Get("quotas") == nil {
		file.Require("guards", "[{id: G1, when: args.amount > 5000, then: deny}]")
	}
	return file, nil
}

// readGuardsAndQuotas reads a file's guards and quotas. A file that many agents share may name tools that this one lacks.
func (l *loader) readGuardsAndQuotas(file *yamlfile.Node, shared bool) {
	for _, n := range file.Get("guards").Items() {
		n.Allow("id", "tools", "facts", "let", "when", "then", "reason", "outcome", "violation", "mode", "approvers", "people")
		shadow := n.Get("mode").OneOf("enforce", "shadow") == "shadow"
		for t, env := range l.covered(n, shared) {
			guard := &Guard{Shadow: shadow}
			env = l.readFacts(n.Get("facts").Fields(), &guard.Basis, n.Get("id").Text()+".", env)
			guard.Rule = readRule(n, readLets(slices.Clone(n.Get("let").Fields()), &guard.Basis, env), nil)
			t.Guards = append(t.Guards, guard)
		}
	}
	for _, n := range file.Get("quotas").Items() {
		n.Allow("id", "tools", "when", "per", "sum", "max", "window", "then", "reason", "outcome", "approvers", "people")
		for t, env := range l.covered(n, shared) {
			t.Quotas = append(t.Quotas, readQuota(n, env))
		}
	}
}

func readQuota(n *yamlfile.Node, env *expr.Env) *Quota {
	q := &Quota{Rule: readRule(n, env, nil), Per: readExpr(n.Get("per"), env), Sum: readExpr(n.Get("sum"), env),
		Max: readAmount(n.Require("max", "1000")), Window: readDuration(n.Get("window"), 0),
		Counting: n.Value().Without("max", "then", "reason", "outcome", "approvers", "people").Digest()}
	if len(q.Reason) == 0 {
		// It does not say how much is used: an approval holds only while the reason stays the same.
		reason := "This would exceed the quota of " + q.Max.String()
		if q.Sum == nil {
			reason += " calls"
		}
		if q.Window > 0 {
			reason += " in " + expr.FormatDuration(q.Window)
		}
		q.Reason = expr.Template{{Literal: reason + "."}}
	}
	return q
}

// covered checks what guards and quotas have in common, and returns each tool that n covers, with what it sees there.
func (l *loader) covered(n *yamlfile.Node, shared bool) map[*Tool]*expr.Env {
	id := n.Require("id", "G1")
	if then := n.Require("then", "deny"); then.Text() == string(Allow) {
		then.Failf("%s cannot allow, because guards and quotas only tighten; write `then: ask`, `ask_user` or `deny`", id.Text())
	}
	tools, complete := l.toolsOf(n, shared)
	if slices.Contains(l.guardIDs, id.Text()) || slices.ContainsFunc(tools, func(t *Tool) bool {
		return slices.ContainsFunc(t.Rules, func(r *Rule) bool { return r.ID == id.Text() })
	}) {
		id.Failf("the id %s is repeated; give each rule, guard and quota its own", id.Text())
	}
	l.guardIDs = append(l.guardIDs, id.Text())
	// An argument is misspelt if none of the tools has it. A call that lacks one which is read is denied.
	args := exact.NewObject()
	for _, t := range tools {
		complete = complete && expr.ListsAllFields(t.finalArgs)
		for _, name := range t.finalArgs.Get("properties").Names() {
			args = args.With("properties", args.Get("properties").With(name, exact.NewObject()))
		}
	}
	if args = args.With("additionalProperties", exact.NewBool(!complete)); complete && len(tools) == 1 {
		args = tools[0].finalArgs
	}
	sharing := func() []*Tool { return tools }
	if shared {
		sharing = nil
	}
	envs := map[*Tool]*expr.Env{}
	for _, t := range tools {
		envs[t] = l.checkingOrigins(withArgs(t.env, args), sharing)
	}
	return envs
}

// toolsOf returns the tools that n names, or every write, and whether the file's author could know them all.
func (l *loader) toolsOf(n *yamlfile.Node, shared bool) (tools []*Tool, complete bool) {
	named := n.Get("tools")
	if named == nil {
		return slices.DeleteFunc(slices.Clone(l.agent.Tools), func(t *Tool) bool { return t.Tier != Write }), !shared
	}
	if len(named.OneOrMore()) == 0 {
		named.Failf("tools is empty; name some, or leave it out to cover every write")
	}
	complete = true
	for _, name := range named.OneOrMore() {
		if shared && l.agent.Tool(name.Text()) == nil {
			l.agent.Unguarded, complete = append(l.agent.Unguarded, cmp.Or(n.Get("id").Text(), "a guard")+" names "+name.Text()), false
		} else if t := l.toolNamed(name); t != nil && t.Tier != Forbidden && !slices.Contains(tools, t) {
			tools = append(tools, t)
		}
	}
	return tools, complete
}
