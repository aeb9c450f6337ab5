package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
)

// Template is text with {{ expressions }} in it. What an expression gives is never read as a template.
type Template []Part

// Part is either literal text or an expression.
type Part struct {
	Literal string
	Expr    *Expr
}

// Template checks text with embedded expressions.
func (e *Env) Template(text string) (Template, error) {
	template := Template{}
	for text != "" {
		literal, rest, found := strings.Cut(text, "{{")
		if literal != "" {
			template = append(template, Part{Literal: literal})
		}
		if !found {
			break
		}
		end := closing(rest)
		if end < 0 {
			return nil, errors.New("a {{ is not closed; end the expression with }}")
		}
		x, err := e.Compile(rest[:end])
		if err != nil {
			return nil, fmt.Errorf("in {{%s}}: %w", rest[:end], err)
		}
		template, text = append(template, Part{Expr: x}), rest[end+2:]
	}
	return template, nil
}

// String is the template as it was written.
func (t Template) String() string {
	var out strings.Builder
	for _, part := range t {
		if part.Expr != nil {
			out.WriteString("{{ " + part.Expr.Source + " }}")
		}
		out.WriteString(part.Literal)
	}
	return out.String()
}

// Uses reports whether any of the expressions names the path.
func (t Template) Uses(path string) bool {
	return slices.ContainsFunc(t, func(p Part) bool { return p.Expr != nil && p.Expr.Uses(path) })
}

// MapLiterals returns a copy whose literal text has been through change.
func (t Template) MapLiterals(change func(string) (string, error)) (Template, error) {
	changed := slices.Clone(t)
	for i := range changed {
		var err error
		if changed[i].Literal, err = change(changed[i].Literal); err != nil {
			return nil, err
		}
	}
	return changed, nil
}

// Text fills the template in.
func (t Template) Text(scope *Scope) (string, error) {
	if len(t) == 1 && t[0].Expr == nil {
		return t[0].Literal, nil
	}
	var out strings.Builder
	for _, part := range t {
		out.WriteString(part.Literal)
		if part.Expr == nil {
			continue
		}
		value, err := part.Expr.Eval(scope)
		if err != nil {
			return "", err
		}
		out.WriteString(value.Plain())
	}
	return out.String(), nil
}

// Eval fills the template in. One that is only an expression keeps that expression's type.
func (t Template) Eval(scope *Scope) (exact.Value, error) {
	if len(t) == 1 && t[0].Expr != nil {
		return t[0].Expr.Eval(scope)
	}
	text, err := t.Text(scope)
	return exact.NewString(text), err
}

// Expressions lists the template's expressions.
func (t Template) Expressions() []*Expr {
	var all []*Expr
	for _, part := range t {
		if part.Expr != nil {
			all = append(all, part.Expr)
		}
	}
	return all
}
