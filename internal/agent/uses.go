package agent

import (
	"slices"

	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/tool"
)

// Uses reports whether any expression that bears on a call of the tool names the path.
func (t *Tool) Uses(path string) bool {
	return anyUses(t.Bind, path) || uses(path, t.Lock, t.Identifies, t.Succeeded, t.HarmlessWhen) || t.uses(path) || t.Says.Uses(path) || t.Sends(path) ||
		(t.Confirm != nil && (anyUses(t.Confirm.Args, path) || uses(path, t.Confirm.When))) ||
		slices.ContainsFunc(t.Rules, func(r *Rule) bool { return r.Uses(path) }) ||
		slices.ContainsFunc(t.Guards, func(g *Guard) bool { return g.Uses(path) || g.uses(path) }) ||
		slices.ContainsFunc(t.Quotas, func(q *Quota) bool { return q.Uses(path) || uses(path, q.Per, q.Sum) })
}

func sends(h *tool.HTTP, path string) bool {
	return uses(path, h.Expressions()...)
}

func (b *Basis) uses(path string) bool {
	return slices.ContainsFunc(b.Lets, func(l Let) bool { return l.Value.Uses(path) }) ||
		slices.ContainsFunc(b.Facts, func(f *Fact) bool { return anyUses(f.Args, path) || uses(path, f.Each) })
}

func uses(path string, expressions ...*expr.Expr) bool {
	return slices.ContainsFunc(expressions, func(x *expr.Expr) bool { return x != nil && x.Uses(path) })
}

// IsByArguments reports whether the call's own arguments say what the fact is of.
func (f *Fact) IsByArguments() bool { return anyUses(f.Args, "args") || uses("args", f.Each) }

// IsByPrincipal reports whether the principal says what the fact is of.
func (f *Fact) IsByPrincipal() bool {
	return anyUses(f.Args, "principal") || uses("principal", f.Each) || anyUses(f.Tool.Bind, "principal") || f.Tool.Sends("principal")
}

// Sends reports whether the templates of the tool's request name the path.
func (t *Tool) Sends(path string) bool { return t.HTTP != nil && sends(t.HTTP, path) }

// HasInURL reports whether the address of the tool's request names the path.
func (t *Tool) HasInURL(path string) bool { return t.HTTP != nil && t.HTTP.URL.Uses(path) }

// Gives reports whether an argument that `bind` or `set` gives names the path.
func (t *Tool) Gives(path string) bool { return len(t.argumentsFrom(path)) > 0 }

// GivesIn is Gives for some of the arguments.
func (t *Tool) GivesIn(names []string, path string) bool {
	return slices.ContainsFunc(t.argumentsFrom(path), func(name string) bool { return slices.Contains(names, name) })
}

// TimedArguments lists the arguments that the policy works out from the time.
func (t *Tool) TimedArguments() []string { return t.argumentsFrom(expr.Now) }

// TimedArguments lists the arguments of the fact's read that are worked out from the time, and not from the call.
func (f *Fact) TimedArguments() []string {
	var names []string
	for _, b := range slices.Concat(f.Args, f.Tool.Bind) {
		if b.Value.Uses(expr.Now) && !slices.ContainsFunc([]string{"args", "item", "principal"}, b.Value.Uses) {
			names = append(names, b.Name)
		}
	}
	return names
}

// argumentsFrom lists the arguments that `bind` or `set` works out from the path, directly or through a `let`.
func (t *Tool) argumentsFrom(path string) []string {
	paths := []string{path}
	for _, let := range t.Lets { // Each can name only those before it.
		if slices.ContainsFunc(paths, let.Value.Uses) {
			paths = append(paths, let.Name)
		}
	}
	bindings := slices.Clone(t.Bind)
	for _, rule := range t.Rules {
		bindings = append(bindings, rule.Set...)
	}
	var names []string
	for _, b := range bindings {
		if slices.ContainsFunc(paths, b.Value.Uses) {
			names = append(names, b.Name)
		}
	}
	return names
}
