package httptool

import (
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/tool"
)

// values fills in the templates of one call.
type values struct {
	tool.Call
	// fromPolicy lists the arguments that are never optional.
	fromPolicy []string
	styles     map[string]tool.Style
}

// isOmitted reports whether x is just the name of an optional argument that the call does not have.
func (v values) isOmitted(x *expr.Expr) bool {
	path := x.Path()
	if len(path) < 2 || path[0] != "args" || slices.Contains(v.fromPolicy, path[1]) {
		return false
	}
	parent := v.Args
	for _, name := range path[1:] {
		if parent.Kind == exact.Null || (parent.Kind == exact.Object && !parent.Has(name)) {
			return true
		}
		parent = parent.Get(name)
	}
	return false
}

// eval is Absent for an omitted argument, and leaves any out of an object or list.
func (v values) eval(tree *expr.Tree) (exact.Value, error) {
	return tree.EvalWith(func(template expr.Template) (exact.Value, error) {
		for _, part := range template {
			switch {
			case part.Expr == nil || !v.isOmitted(part.Expr):
			case len(template) == 1:
				return exact.Value{}, nil
			default:
				return exact.Value{}, cannotOmit(part.Expr)
			}
		}
		return template.Eval(v.Scope)
	})
}

// cannotOmit is for an argument inside other text, which could mean something else without it, as "/data/" does.
func cannotOmit(x *expr.Expr) error {
	return fmt.Errorf("%s was left out, and is part of a longer text; give it, or have the tool's parameters give it a default", x.Source)
}

func (v values) evalAll(bindings []expr.Binding) ([]exact.Field, error) {
	fields := make([]exact.Field, len(bindings))
	for i, binding := range bindings {
		value, err := v.eval(binding.Value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", binding.Name, err)
		}
		fields[i] = exact.Field{Name: binding.Name, Value: value}
	}
	return fields, nil
}
