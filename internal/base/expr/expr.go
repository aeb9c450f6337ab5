package expr

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/bridle/bridle/internal/base/exact"
)

// Expr is a checked expression. It is safe for concurrent use.
type Expr struct {
	Source string
	// Comparisons are the fixed texts with which it compares variables.
	Comparisons []Comparison
	program     cel.Program
	output      *cel.Type
	// paths holds each variable that is named, and each chain of fields below it.
	paths []string
	path  []string
}

// inspect notes what the expression names, and reports whether it loops.
func (x *Expr) inspect(checked *ast.AST, env *Env) (loops bool) {
	x.path, x.Comparisons = namesOf(checked.Expr()), comparisons(ast.NavigateAST(checked), map[string]string{})
	ast.PostOrderVisit(checked.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		loops = loops || e.Kind() == ast.ComprehensionKind
		path := pathOf(e)
		if variable, _, _ := strings.Cut(path, "."); env.Has(variable) && !x.Uses(path) {
			x.paths = append(x.paths, path)
		}
	}))
	return loops
}

// Uses reports whether the expression names this variable, or this field of one, such as "principal.id".
func (x *Expr) Uses(path string) bool { return slices.Contains(x.paths, path) }

// Path lists the names in an expression that is just a variable and fields below it, as args.address.city is. For any
// other it is nil.
func (x *Expr) Path() []string { return x.path }

func namesOf(e ast.Expr) []string {
	if e.Kind() == ast.IdentKind {
		return []string{e.AsIdent()}
	}
	if e.Kind() != ast.SelectKind || e.AsSelect().IsTestOnly() {
		return nil
	}
	if names := namesOf(e.AsSelect().Operand()); names != nil {
		return append(names, e.AsSelect().FieldName())
	}
	return nil
}

// IsAlways reports whether the expression is a constant with this value.
func (x *Expr) IsAlways(want bool) bool {
	if len(x.paths) > 0 {
		return false
	}
	got, err := x.Holds(NewScope(time.Time{}))
	return err == nil && got == want
}

func (x *Expr) eval(scope *Scope) (ref.Val, error) {
	value, _, err := x.program.Eval(scope)
	if err != nil {
		return nil, fmt.Errorf("`%s` failed: %s", x.Source, explainFailure(err))
	}
	return value, nil
}

// NoField comes before the name of the field that a failed expression did not find.
const NoField = "there is no field"

func explainFailure(err error) string {
	message := strings.Replace(err.Error(), "no such key:", NoField, 1)
	if strings.HasPrefix(message, "no such overload") {
		return "a value has the wrong type, or is null"
	}
	return message
}

// Eval gives the expression's value as JSON.
func (x *Expr) Eval(scope *Scope) (exact.Value, error) {
	value, err := x.eval(scope)
	if err != nil {
		return exact.Value{}, err
	}
	result, err := fromCEL(value)
	if err != nil {
		return exact.Value{}, fmt.Errorf("`%s` failed: %w", x.Source, err)
	}
	return result, nil
}

// Holds gives the value of a condition.
func (x *Expr) Holds(scope *Scope) (bool, error) {
	value, err := x.eval(scope)
	if err != nil {
		return false, err
	}
	holds, ok := value.(types.Bool)
	if !ok {
		return false, fmt.Errorf("`%s` gave %s, not true or false", x.Source, value.Type().TypeName())
	}
	return bool(holds), nil
}
