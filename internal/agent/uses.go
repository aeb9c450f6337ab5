package agent

import (
	"slices"

	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/tool"
)

// Uses reports whether any expression that bears on a call of the tool names the path.
func (t *Tool) Uses(path string) bool {
	return anyUses(t.Bind, path) || uses(path, t.Lock, t.Identifies, t.Succeeded, t.HarmlessWhen) || t.uses(path) || t.Says.Uses(path) || (t.HTTP != nil && sends(t.HTTP, path)) ||
		(t.Confirm != nil && (anyUses(t.Confirm.Args, path) || uses(path, t.Confirm.When))) ||
		slices.ContainsFunc(t.Rules, func(r *Rule) bool { return r.Uses(path) }) ||
		slices.ContainsFunc(t.Guards, func(g *Guard) bool { return g.Uses(path) || g.uses(path) }) ||
		slices.ContainsFunc(t.Quotas, func(q *Quota) bool { return q.Uses(path) || uses(path, q.Per, q.Sum) })
}

func sends(h *tool.HTTP, path string) bool {
	return h.URL.Uses(path) || anyUses(h.Query, path) || anyUses(h.Headers, path) || (h.Body != nil && h.Body.Uses(path))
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
