package expr

import (
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
)

var (
	renamed = map[string]string{
		operators.Equals: fnEqual, operators.NotEquals: fnUnequal, operators.In: fnIn,
		"int": fnInt, "uint": fnInt, "double": fnNumber, "timestamp": fnTimestamp, "duration": fnDuration,
	}
	returnsInt = []string{
		"size", "indexOf", "lastIndexOf", "getFullYear", "getMonth", "getDate", "getDayOfMonth", "getDayOfWeek",
		"getDayOfYear", "getHours", "getMinutes", "getSeconds", "getMilliseconds",
	}
	// takesIntsFrom gives the position from which a method's arguments are ints.
	takesIntsFrom = map[string]int{
		"charAt": 0, "substring": 0, "slice": 0, "flatten": 0, "indexOf": 1, "lastIndexOf": 1, "split": 1, "replace": 2,
	}
	constructors = map[string]func(ref.Val) ref.Val{fnNumber: toNumber, fnTimestamp: toTimestamp, fnDuration: toDuration}
)

// rewriter changes a parsed expression so that every number in it is a number and every comparison strict.
type rewriter struct {
	ast.ExprFactory
	lastID int64
}

func rewrite(parsed *ast.AST) {
	r := &rewriter{ast.NewExprFactory(), ast.MaxID(parsed)}
	ast.PostOrderVisit(parsed.Expr(), ast.NewExprVisitor(r.visit))
}

// wrap turns e, in place, into function(e).
func (r *rewriter) wrap(e ast.Expr, function string) {
	r.lastID++
	inner := r.NewUnspecifiedExpr(r.lastID)
	inner.SetKindCase(e)
	e.SetKindCase(r.NewCall(e.ID(), function, inner))
}

func (r *rewriter) visit(e ast.Expr) {
	switch e.Kind() {
	case ast.LiteralKind:
		if e.AsLiteral() == types.NullValue {
			r.wrap(e, "dyn") // so that it can stand beside any type
		}
	case ast.MapKind:
		for _, entry := range e.AsMap().Entries() {
			if key := entry.AsMapEntry().Key(); key.Kind() != ast.LiteralKind {
				r.wrap(key, fnKey)
			}
		}
	case ast.ComprehensionKind:
		if loop := e.AsComprehension(); loop.HasIterVar2() {
			r.wrap(loop.IterRange(), fnPairs)
		} else {
			r.wrap(loop.IterRange(), fnRange)
		}
	case ast.CallKind:
		r.visitCall(e)
	default:
	}
}

func (r *rewriter) visitCall(e ast.Expr) {
	call := e.AsCall()
	name, args := call.FunctionName(), call.Args()
	if name == operators.Index || name == operators.OptIndex {
		r.visitIndex(e, args[0], args[1])
		return
	}
	if to, ok := renamed[name]; ok && !call.IsMemberFunction() {
		e.SetKindCase(r.NewCall(e.ID(), to, args...))
	}
	if from, ok := takesIntsFrom[name]; ok && from < len(args) {
		for _, arg := range args[from:] {
			r.wrap(arg, fnNarrow)
		}
	}
	if call.IsMemberFunction() && name == "distinct" {
		r.wrap(call.Target(), fnUnredacted)
	}
	if call.IsMemberFunction() && call.Target().AsIdent() == "sets" {
		for _, arg := range args {
			r.wrap(arg, fnUnredacted)
		}
	}
	if name == "cel.@mapInsert" && len(args) == 3 { // the step of transformMap
		r.wrap(args[1], fnKey)
	}
	if name == "size" && len(args) == 1 {
		r.wrap(args[0], "dyn") // An object with a schema has a size too.
	}
	if slices.Contains(returnsInt, name) {
		r.wrap(e, fnWiden)
	}
}

func (r *rewriter) visitIndex(e, operand, key ast.Expr) {
	if name, ok := key.AsLiteral().(types.String); ok && e.AsCall().FunctionName() == operators.Index {
		e.SetKindCase(r.NewSelect(e.ID(), operand, string(name))) // so that its spelling is checked
		return
	}
	r.wrap(key, fnKey)
}

// finish works out constants and refuses what could never succeed, in a checked expression.
func finish(checked *ast.AST) (err error) {
	ast.PostOrderVisit(checked.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() != ast.CallKind || err != nil {
			return
		}
		name, args := e.AsCall().FunctionName(), e.AsCall().Args()
		if construct := constructors[name]; construct != nil && args[0].Kind() == ast.LiteralKind {
			value := construct(args[0].AsLiteral())
			if failure, failed := value.(*types.Err); failed {
				err = failure
			}
			e.SetKindCase(ast.NewExprFactory().NewLiteral(e.ID(), value))
		}
		if strings.HasPrefix(name, "get") && len(args) == 1 { // getHours and its like
			if zone, ok := args[0].AsLiteral().(types.String); ok {
				err = checkZone(string(zone))
			}
		}
		if name == fnEqual || name == fnUnequal || name == fnIn {
			err = checkComparison(name, checked.GetType(args[0].ID()), checked.GetType(args[1].ID()))
		}
	}))
	return err
}

func checkComparison(name string, left, right *types.Type) error {
	if name == fnIn {
		if right.Kind() != types.ListKind {
			return nil
		}
		right = right.Parameters()[0]
	}
	if isScalar(left) && isScalar(right) && !left.IsExactType(right) {
		return fmt.Errorf("it compares %s with %s, which are never equal; convert one with string() or number()", left, right)
	}
	return nil
}

func isScalar(t *types.Type) bool {
	return slices.ContainsFunc([]*types.Type{types.BoolType, types.StringType, numberType, types.TimestampType}, t.IsExactType)
}
