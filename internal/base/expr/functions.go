package expr

import (
	"strings"
	"sync"
	"time"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/ext"

	"github.com/bridle/bridle/internal/base/exact"
)

// Functions that only the rewriter can name.
const (
	fnWiden      = "@widen"
	fnNarrow     = "@narrow"
	fnKey        = "@key"
	fnEqual      = "@=="
	fnUnequal    = "@!="
	fnIn         = "@member"
	fnRange      = "@range"
	fnPairs      = "@pairs"
	fnUnredacted = "@unredacted"
	fnInt        = "@int"
	fnTimestamp  = "@timestamp"
	fnDuration   = "@duration"
	fnNumber     = "number"
)

var baseEnv = sync.OnceValues(func() (*cel.Env, error) {
	options := []cel.EnvOption{
		cel.OptionalTypes(), ext.Strings(), ext.Lists(), ext.Sets(), ext.Bindings(), ext.TwoVarComprehensions(),
		cel.EagerlyValidateDeclarations(true), cel.ASTValidators(cel.ValidateRegexLiterals()),
	}
	options = append(options, numberOperators()...)
	options = append(options, internalFunctions()...)
	return cel.NewEnv(append(options, library()...)...)
})

// overload declares a function by the types of its arguments and, last, of its result.
func overload(name string, body func(args ...ref.Val) ref.Val, signature ...*cel.Type) cel.EnvOption {
	args, result := signature[:len(signature)-1], signature[len(signature)-1]
	words := []string{name}
	for _, arg := range args {
		words = append(words, arg.String())
	}
	id := strings.Join(words, "_")
	if body == nil {
		return cel.Function(name, cel.Overload(id, args, result))
	}
	return cel.Function(name, cel.Overload(id, args, result, cel.FunctionBinding(body)))
}

// numberOperators need no bodies: CEL sends operators to the methods of number.
func numberOperators() []cel.EnvOption {
	options := []cel.EnvOption{overload(operators.Negate, nil, numberType, numberType)}
	for _, name := range []string{operators.Add, operators.Subtract, operators.Multiply, operators.Divide, operators.Modulo} {
		options = append(options, overload(name, nil, numberType, numberType, numberType))
	}
	for _, name := range []string{operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals} {
		options = append(options, overload(name, nil, numberType, numberType, cel.BoolType))
	}
	return options
}

func unary(f func(ref.Val) ref.Val) func(...ref.Val) ref.Val {
	return func(args ...ref.Val) ref.Val { return f(args[0]) }
}

func internalFunctions() []cel.EnvOption {
	element := cel.TypeParamType("A")
	list, object := cel.ListType(element), cel.MapType(element, cel.TypeParamType("B"))
	return []cel.EnvOption{
		overload(fnWiden, unary(widen), cel.IntType, numberType),
		overload(fnNarrow, unary(narrow), numberType, cel.IntType),
		overload(fnKey, unary(narrow), cel.DynType, cel.DynType),
		overload(fnEqual, func(v ...ref.Val) ref.Val { return equal(v[0], v[1]) }, cel.DynType, cel.DynType, cel.BoolType),
		overload(fnUnequal, func(v ...ref.Val) ref.Val {
			result := equal(v[0], v[1])
			if same, ok := result.(types.Bool); ok {
				return !same
			}
			return result
		}, cel.DynType, cel.DynType, cel.BoolType),
		overload(fnIn, func(v ...ref.Val) ref.Val { return member(v[0], v[1]) }, cel.DynType, cel.DynType, cel.BoolType),
		overload(fnUnredacted, unary(unredacted), element, element),
		overload(fnRange, func(v ...ref.Val) ref.Val { return v[0] }, list, list),
		overload(fnRange, func(v ...ref.Val) ref.Val {
			return types.NewRefValList(types.DefaultTypeAdapter, sortedKeys(v[0].(traits.Mapper)))
		}, object, list),
		overload(fnPairs, unary(pairsOfList), list, cel.MapType(numberType, element)),
		overload(fnPairs, unary(pairsOfObject), object, object),
	}
}

func library() []cel.EnvOption {
	numbers := cel.ListType(numberType)
	return []cel.EnvOption{
		overload(fnNumber, unary(toNumber), cel.DynType, numberType),
		overload(fnInt, func(v ...ref.Val) ref.Val { return round(exact.TowardZero)(toNumber(v[0])) }, cel.DynType, numberType),
		overload("string", func(v ...ref.Val) ref.Val { return v[0].ConvertToType(types.StringType) }, numberType, cel.StringType),
		overload(fnTimestamp, unary(toTimestamp), cel.DynType, cel.TimestampType),
		overload(fnDuration, unary(toDuration), cel.DynType, cel.DurationType),
		overload("round", round(exact.HalfUp), numberType, numberType),
		overload("round", round(exact.HalfUp), numberType, numberType, numberType),
		overload("floor", round(exact.Floor), numberType, numberType),
		overload("ceil", round(exact.Ceiling), numberType, numberType),
		overload("abs", func(v ...ref.Val) ref.Val { return extreme(1)(v[0], v[0].(number).Negate()) }, numberType, numberType),
		overload("min", extreme(-1), numberType, numberType, numberType),
		overload("max", extreme(1), numberType, numberType, numberType),
		overload("min", spread(extreme(-1)), numbers, numberType),
		overload("max", spread(extreme(1)), numbers, numberType),
		overload("sum", spread(sum), numbers, numberType),
		overload("days", inUnits(24*time.Hour), cel.DurationType, numberType),
		overload("hours", inUnits(time.Hour), cel.DurationType, numberType),
	}
}

func toNumber(value ref.Val) ref.Val {
	switch v := widen(value).(type) {
	case number:
		return v
	case types.String:
		return numberOrError(exact.ParseDecimal(string(v)))
	case types.Timestamp:
		return widen(types.Int(v.Unix()))
	}
	return types.NewErr("%s cannot become a number", value.Type().TypeName())
}

func toTimestamp(value ref.Val) ref.Val {
	text, ok := value.(types.String)
	if !ok {
		return narrow(value).ConvertToType(types.TimestampType)
	}
	t, err := ParseTime(string(text))
	if err != nil {
		return types.WrapErr(err)
	}
	return types.Timestamp{Time: t}
}

func toDuration(value ref.Val) ref.Val {
	text, ok := value.(types.String)
	if !ok {
		return value.ConvertToType(types.DurationType)
	}
	d, err := ParseDuration(string(text))
	if err != nil {
		return types.WrapErr(err)
	}
	return types.Duration{Duration: d}
}

func round(mode exact.Rounding) func(...ref.Val) ref.Val {
	return func(args ...ref.Val) ref.Val {
		n, ok := args[0].(number)
		if !ok {
			return args[0]
		}
		var places types.Int
		if len(args) == 2 {
			if places, ok = narrow(args[1]).(types.Int); !ok {
				return narrow(args[1])
			}
		}
		return numberOrError(n.Round(int64(places), mode))
	}
}

func spread(f func(...ref.Val) ref.Val) func(...ref.Val) ref.Val {
	return func(args ...ref.Val) ref.Val { return f(elements(args[0].(traits.Lister))...) }
}

func sum(items ...ref.Val) ref.Val {
	var total number
	for _, item := range items {
		next, ok := total.Add(item).(number)
		if !ok {
			return total.Add(item)
		}
		total = next
	}
	return total
}

// extreme picks the greatest number if sign is 1, and the least if it is -1.
func extreme(sign int) func(...ref.Val) ref.Val {
	return func(items ...ref.Val) ref.Val {
		best := types.NewErr("the list is empty")
		for i, item := range items {
			n, ok := item.(number)
			if !ok {
				return mismatch(number{}, item)
			}
			if i == 0 || n.Cmp(best.(number).Decimal) == sign {
				best = n
			}
		}
		return best
	}
}

func inUnits(unit time.Duration) func(...ref.Val) ref.Val {
	return func(args ...ref.Val) ref.Val {
		return numberOrError(exact.DecimalOf(int64(args[0].(types.Duration).Duration)).Div(exact.DecimalOf(int64(unit))))
	}
}
