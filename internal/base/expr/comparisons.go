package expr

import (
	"maps"
	"slices"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
)

// Member ends the path of a list's item, or of an object's key.
const Member = "[]"

// Comparison is a place where an expression compares a variable's value with a fixed text.
// Both `'a' in x.y` and `x.y.exists(item, item == 'a')` have the path "x.y[]".
type Comparison struct{ Path, Text string }

// comparisons searches a rewritten expression. locals has the path that each loop variable stands for, or "".
func comparisons(e ast.NavigableExpr, locals map[string]string) []Comparison {
	if e.Kind() == ast.ComprehensionKind {
		return comparisonsInLoop(e.AsComprehension(), locals)
	}
	var found []Comparison
	if e.Kind() == ast.CallKind && len(e.AsCall().Args()) == 2 {
		left, right := e.AsCall().Args()[0], e.AsCall().Args()[1]
		leftPath, rightPath := valuePath(left, locals), valuePath(right, locals)
		switch e.AsCall().FunctionName() {
		case fnEqual, fnUnequal, "sets.contains", "sets.intersects", "sets.equivalent":
			found = append(comparedWith(leftPath, right), comparedWith(rightPath, left)...)
		case fnIn:
			found = comparedWith(below(rightPath, Member), left)
			for _, item := range right.AsList().Elements() {
				found = append(found, comparedWith(leftPath, item)...)
			}
		}
	}
	for _, child := range e.Children() {
		found = append(found, comparisons(child, locals)...)
	}
	return found
}

func comparisonsInLoop(loop ast.ComprehensionExpr, locals map[string]string) []Comparison {
	inner := map[string]string{loop.AccuVar(): valuePath(loop.AccuInit(), locals)} // The latter is the value of a cel.bind.
	item := below(valuePath(loop.IterRange(), locals), Member)
	if loop.HasIterVar2() {
		inner[loop.IterVar()], inner[loop.IterVar2()] = "", ""
		if loop.IterRange().(ast.NavigableExpr).Type().Kind() == types.MapKind { // Of a dyn, the second may be no member.
			inner[loop.IterVar2()] = item
		}
	} else {
		inner[loop.IterVar()] = item
	}
	all := maps.Clone(locals)
	maps.Copy(all, inner)
	search := func(e ast.Expr, locals map[string]string) []Comparison {
		return comparisons(e.(ast.NavigableExpr), locals)
	}
	return slices.Concat(search(loop.IterRange(), locals), search(loop.AccuInit(), locals), search(loop.LoopStep(), all), search(loop.Result(), all))
}

// comparedWith gives the texts of a literal, which may be a list.
func comparedWith(path string, literal ast.Expr) []Comparison {
	if path == "" {
		return nil
	}
	if call := literal.AsCall(); call.FunctionName() == fnUnredacted {
		return comparedWith(path, call.Args()[0])
	}
	if text, ok := literal.AsLiteral().(types.String); ok {
		return []Comparison{{path, string(text)}}
	}
	var found []Comparison
	for _, item := range literal.AsList().Elements() {
		found = append(found, comparedWith(path+Member, item)...)
	}
	return found
}

// valuePath says which part of a variable an expression gives, or is "".
func valuePath(e ast.Expr, locals map[string]string) string {
	if path, isLocal := locals[e.AsIdent()]; isLocal {
		return path
	}
	if e.Kind() == ast.SelectKind && !e.AsSelect().IsTestOnly() {
		return below(valuePath(e.AsSelect().Operand(), locals), "."+e.AsSelect().FieldName())
	}
	switch call := e.AsCall(); call.FunctionName() {
	case fnRange, fnPairs, fnUnredacted:
		return valuePath(call.Args()[0], locals)
	case "orValue":
		return valuePath(call.Target(), locals)
	case operators.OptSelect:
		return below(valuePath(call.Args()[0], locals), "."+string(call.Args()[1].AsLiteral().(types.String)))
	}
	return e.AsIdent()
}

func below(path, step string) string {
	if path == "" {
		return ""
	}
	return path + step
}
