// Package expr is CEL made safe for money: one exact number type, strict comparisons, and field names checked
// against JSON Schemas. It also fills the {{ }} templates of an agent file. It does no I/O and reads no clock.
package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/texts"
)

// Now is the variable that every Env has: the time of the decision.
const Now = "now"

// costLimit bounds the work of one expression that loops, in CEL's units of about one operation.
const costLimit = 1_000_000

// Env is the set of variables that expressions may name. The zero Env has only Now.
type Env struct {
	schemas exact.Value
	check   func(Comparison) error
	// built on first use, because most tools have no expression
	cel    *cel.Env
	shapes *shapes
}

// With returns an Env that also has this variable. An Absent schema allows any value.
func (e *Env) With(name string, schema exact.Value) *Env {
	if schema.IsZero() {
		schema = exact.NewObject()
	}
	return &Env{schemas: e.schemas.With(name, schema), check: e.check}
}

// Checking returns an Env that refuses an expression if check refuses one of its comparisons.
func (e *Env) Checking(check func(Comparison) error) *Env {
	return &Env{schemas: e.schemas, check: check}
}

// Has reports whether the variable exists.
func (e *Env) Has(name string) bool { return name == Now || e.schemas.Has(name) }

// Names lists the variables.
func (e *Env) Names() []string { return append(e.schemas.Names(), Now) }

func (e *Env) build() error {
	base, err := baseEnv()
	if err != nil || e.cel != nil {
		return err
	}
	e.shapes = newShapes(base.CELTypeProvider())
	options := []cel.EnvOption{cel.CustomTypeProvider(e.shapes), cel.Variable(Now, cel.TimestampType)}
	for _, variable := range e.schemas.Fields {
		options = append(options, cel.Variable(variable.Name, e.shapes.typeOf(variable.Name, variable.Value)))
	}
	e.cel, err = base.Extend(options...)
	return err
}

// Compile checks an expression that may give any value.
func (e *Env) Compile(source string) (*Expr, error) {
	if strings.HasPrefix(strings.TrimSpace(source), "{{") {
		return nil, errors.New("this is a bare expression; write it without {{ }}")
	}
	if err := e.build(); err != nil {
		return nil, err
	}
	parsed, issues := e.cel.Parse(quoteNumbers(source))
	if issues.Err() != nil {
		return nil, explainSyntax(source, issues.Errors()[0].Message)
	}
	rewrite(parsed.NativeRep())
	checked, issues := e.cel.Check(parsed)
	if issues.Err() != nil {
		return nil, e.explain(issues.Errors()[0], parsed.NativeRep())
	}
	x := &Expr{Source: strings.TrimSpace(source), output: checked.OutputType()}
	var options []cel.ProgramOption
	if x.inspect(checked.NativeRep(), e) {
		options = append(options, cel.CostLimit(costLimit))
	}
	if err := e.checkComparisons(x); err != nil {
		return nil, err
	}
	err := finish(checked.NativeRep())
	if err == nil {
		x.program, err = e.cel.Program(checked, options...)
	}
	return x, err
}

func (e *Env) checkComparisons(x *Expr) error {
	if e.check == nil {
		return nil
	}
	for _, comparison := range x.Comparisons {
		if err := e.check(comparison); err != nil {
			return err
		}
	}
	return nil
}

// Condition checks an expression that must give true or false.
func (e *Env) Condition(source string) (*Expr, error) {
	x, err := e.Compile(source)
	if err == nil && !x.output.IsExactType(cel.BoolType) && !x.output.IsExactType(cel.DynType) {
		return nil, fmt.Errorf("it gives %s, not true or false; compare it with something", tidy(x.output.String()))
	}
	return x, err
}

var (
	undeclared     = pattern.New(`^undeclared reference to '([^']*)'`)
	undefinedField = pattern.New(`^undefined field '([^']*)'`)
	wordOperator   = pattern.New(`(?i)\b(and|or|not)\b|[^=!<>]=[^=]`)
	tidy           = strings.NewReplacer("'@", "'", "'_", "'", "_'", "'", shapePrefix, "object ", "<EOF>", "the end").Replace
)

func explainSyntax(source, message string) error {
	message, _, _ = strings.Cut(strings.TrimPrefix(message, "Syntax error: "), " expecting {")
	if wordOperator().MatchString(source) {
		message += "; the operators are ==, !=, &&, || and !"
	}
	return errors.New(tidy(message))
}

func (e *Env) explain(problem *cel.Error, parsed *ast.AST) error {
	var at ast.Expr
	ast.PostOrderVisit(parsed.Expr(), ast.NewExprVisitor(func(node ast.Expr) {
		if node.ID() == problem.ExprID {
			at = node
		}
	}))
	if match := undeclared().FindStringSubmatch(problem.Message); match != nil {
		if at != nil && at.Kind() == ast.CallKind {
			return fmt.Errorf("unknown function %q; %s", match[1], texts.Remedy(match[1], e.functions()))
		}
		return fmt.Errorf("unknown name %q; %s", match[1], texts.Remedy(match[1], e.Names()))
	}
	if match := undefinedField().FindStringSubmatch(problem.Message); match != nil {
		return fmt.Errorf("unknown field %q; %s", match[1], texts.Remedy(match[1], e.fieldsNear(at)))
	}
	return errors.New(tidy(strings.Replace(problem.Message, "found no matching overload for", "there is no", 1)))
}

func (e *Env) functions() []string {
	var names []string
	for name := range e.cel.Functions() {
		if !strings.ContainsAny(name, "@_") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// fieldsNear lists the fields of the object that is being selected from, or of all objects if that is not plain.
func (e *Env) fieldsNear(selection ast.Expr) []string {
	if selection != nil && selection.Kind() == ast.SelectKind {
		if names, ok := e.shapes.names[shapePrefix+pathOf(selection.AsSelect().Operand())]; ok {
			return names
		}
	}
	var all []string
	for _, names := range e.shapes.names {
		all = append(all, names...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// pathOf returns "a.b.c" for that expression, and "" for one that is not a chain of names.
func pathOf(e ast.Expr) string {
	if e.Kind() == ast.SelectKind {
		if operand := pathOf(e.AsSelect().Operand()); operand != "" {
			return operand + "." + e.AsSelect().FieldName()
		}
	}
	return e.AsIdent()
}
