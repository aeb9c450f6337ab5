package expr

import (
	"slices"

	"github.com/bridle/bridle/internal/base/exact"
)

// Tree is a JSON value whose strings are templates.
type Tree struct {
	// Source is the value as it was written.
	Source   exact.Value
	template Template
	children []*Tree
}

// Binding is a name and the Tree that gives its value.
type Binding struct {
	Name  string
	Value *Tree
}

// Tree checks every template in a value.
func (e *Env) Tree(source exact.Value) (*Tree, error) {
	tree := &Tree{Source: source}
	if source.Kind == exact.String {
		var err error
		tree.template, err = e.Template(source.Text)
		return tree, err
	}
	children := slices.Clone(source.Items)
	for _, field := range source.Fields {
		children = append(children, field.Value)
	}
	for _, value := range children {
		child, err := e.Tree(value)
		if err != nil {
			return nil, err
		}
		tree.children = append(tree.children, child)
	}
	return tree, nil
}

// Uses reports whether any of the expressions names the path.
func (t *Tree) Uses(path string) bool {
	return t.template.Uses(path) || slices.ContainsFunc(t.children, func(c *Tree) bool { return c.Uses(path) })
}

// Expressions lists the expressions of every template.
func (t *Tree) Expressions() []*Expr {
	all := t.template.Expressions()
	for _, child := range t.children {
		all = append(all, child.Expressions()...)
	}
	return all
}

// MapLiterals returns a copy whose literal text has been through change.
func (t *Tree) MapLiterals(change func(string) (string, error)) (*Tree, error) {
	template, err := t.template.MapLiterals(change)
	changed := &Tree{Source: t.Source, template: template, children: slices.Clone(t.children)}
	for i := 0; err == nil && i < len(t.children); i++ {
		changed.children[i], err = t.children[i].MapLiterals(change)
	}
	return changed, err
}

// Template is nil unless the tree is text.
func (t *Tree) Template() Template { return t.template }

// Eval fills every template in.
func (t *Tree) Eval(scope *Scope) (exact.Value, error) {
	return t.EvalWith(func(template Template) (exact.Value, error) { return template.Eval(scope) })
}

// EvalWith has eval fill every template in. A field or item for which it gives Absent is left out.
func (t *Tree) EvalWith(eval func(Template) (exact.Value, error)) (exact.Value, error) {
	if t.Source.Kind == exact.String {
		return eval(t.template)
	}
	result := t.Source
	result.Items, result.Fields = nil, nil
	for i, child := range t.children {
		value, err := child.EvalWith(eval)
		switch {
		case err != nil:
			return exact.Value{}, err
		case value.IsZero():
		case result.Kind == exact.Array:
			result.Items = append(result.Items, value)
		default:
			result.Fields = append(result.Fields, exact.Field{Name: t.Source.Fields[i].Name, Value: value})
		}
	}
	return result, nil
}
