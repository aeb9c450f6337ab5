package agent

import (
	"slices"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

var (
	variableName = pattern.New(`^[A-Za-z_][A-Za-z0-9_]*$`)
	// reserved are the names that expressions have in some place, and CEL's own.
	reserved = []string{"args", "principal", "run", "now", "item", "origins", "result", "scorecard", "true", "false", "null", "in", "as",
		"break", "const", "continue", "else", "for", "function", "if", "import", "let", "loop", "package", "namespace", "return", "var",
		"void", "while", "bool", "bytes", "double", "int", "uint", "list", "map", "string", "type"}
)

// Basis is what rules stand on, beside the call itself.
type Basis struct {
	Facts []*Fact
	Lets  []Let
}

// Fact is a value that the gate fetches for itself.
type Fact struct {
	Name string
	// Key is the name under which it is recorded. A guard's begins with the guard's id.
	Key  string
	Tool *Tool
	Args []expr.Binding
	// Each, if set, gives a list, and the fact is the list of one result for each `item`.
	Each     *expr.Expr
	Optional bool
}

// Let is a named value, worked out when a rule needs it.
type Let struct {
	Name  string
	Value *expr.Expr
}

// isFree reports whether n's key can name a new variable.
func isFree(n *yamlfile.Node, taken []string) bool {
	switch {
	case !variableName().MatchString(n.Name):
		n.Failf("%q cannot be written in an expression; use letters, digits and _", n.Name)
	case slices.Contains(taken, n.Name) || slices.Contains(reserved, n.Name):
		n.Failf("the name %q is taken; choose another", n.Name)
	default:
		return true
	}
	return false
}

// fieldsOf gathers a section from several parts of the file. An entry that they all write alike counts once.
func fieldsOf(parts []*yamlfile.Node, section string) []*yamlfile.Node {
	var fields []*yamlfile.Node
	for _, part := range parts {
		for _, field := range part.Get(section).Fields() {
			if !slices.ContainsFunc(fields, func(f *yamlfile.Node) bool { return f.Name == field.Name && f.Value().Equal(field.Value()) }) {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

// readFacts adds facts to a basis, and returns env with them.
func (l *loader) readFacts(fields []*yamlfile.Node, b *Basis, keyPrefix string, env *expr.Env) *expr.Env {
	var names []string
	for _, field := range fields {
		field.Allow("tool", "args", "each", "optional")
		fact := &Fact{Name: field.Name, Key: keyPrefix + field.Name, Each: readExpr(field.Get("each"), env), Optional: field.Get("optional").Bool()}
		argsEnv := env
		if field.Get("each") != nil {
			argsEnv = env.With("item", exact.Value{})
		}
		fact.Args = readBindings(field.Get("args"), argsEnv)
		var returns exact.Value
		if fact.Tool = l.factSource(field); fact.Tool != nil {
			b.Facts, returns = append(b.Facts, fact), fact.Tool.Returns
		}
		if field.Get("each") != nil {
			returns = exact.MustParse(`{"type": "array"}`).With("items", returns)
		}
		if isFree(field, names) {
			names, env = append(names, field.Name), env.With(field.Name, returns)
		}
	}
	return env
}

// readLets adds named values to a basis, and returns env with them. They may use each other in any order.
func readLets(fields []*yamlfile.Node, b *Basis, env *expr.Env) *expr.Env {
	for before := 0; len(fields) != before; {
		before = len(fields)
		fields = slices.DeleteFunc(fields, func(field *yamlfile.Node) bool {
			value, err := env.Compile(field.Text())
			if err == nil && isFree(field, env.Names()) {
				b.Lets, env = append(b.Lets, Let{field.Name, value}), env.With(field.Name, exact.Value{})
			}
			return err == nil
		})
	}
	// What is left has a mistake of its own, or rests on one, or is a circle.
	for _, field := range fields {
		env = env.With(field.Name, exact.Value{})
	}
	if len(fields) > 0 && !slices.ContainsFunc(fields, func(field *yamlfile.Node) bool { return readExpr(field, env) == nil }) {
		fields[0].Failf("%s goes round in a circle of `let` values; break it", fields[0].Name)
	}
	return env
}

// factSource returns the tool that gives a fact, having checked the names of its arguments.
func (l *loader) factSource(n *yamlfile.Node) *Tool {
	named := n.Require("tool", "get_order")
	source := l.toolNamed(named)
	if source == nil || source.Parameters == nil {
		return nil
	}
	if source.Tier == Write || source.Tier == Forbidden || source.Preview != nil {
		named.Failf("%s cannot give a fact; name a tool that has `tier: read` and is not a preview", source.Name)
	}
	checkUsable(named, source)
	if source.Caller {
		named.Failf("%s is run by the caller, so it cannot give a fact; name a read that bridle runs, such as an http or sql one", source.Name)
	}
	l.sources = append(l.sources, named)
	parameters := argsSchema(source, nil)
	for _, arg := range n.Get("args").Fields() {
		if known := parameters.Get("properties"); !known.Has(arg.Name) && expr.ListsAllFields(parameters) {
			arg.Failf("%s has no parameter %q; %s", source.Name, arg.Name, texts.Remedy(arg.Name, known.Names()))
		}
	}
	for _, required := range parameters.Get("required").Items {
		if n.Get("args").Get(required.Text) == nil {
			n.Failf("%s needs the argument %q; add it to args", source.Name, required.Text)
		}
	}
	return source
}

// checkSources is for when every tool has been read.
func (l *loader) checkSources() {
	for _, named := range l.sources {
		if source := l.agent.Tool(named.Text()); len(source.FactsSent) > 0 {
			named.Failf("%s needs facts of its own, so it cannot give one; pass it what it needs in args", source.Name)
		}
	}
}
