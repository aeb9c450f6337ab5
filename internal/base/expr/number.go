package expr

import (
	"errors"
	"reflect"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/bridle/bridle/internal/base/exact"
)

// numberType replaces CEL's int, uint and double, which neither mix nor add money exactly.
var numberType = types.NewOpaqueType("number").WithTraits(traits.AdderType | traits.SubtractorType |
	traits.MultiplierType | traits.DividerType | traits.ModderType | traits.NegatorType | traits.ComparerType)

type number struct {
	exact.Decimal
	// digits is how the number was written, if it came from JSON. It goes back out unchanged.
	digits string
}

func numberOrError(d exact.Decimal, err error) ref.Val {
	if err != nil {
		return types.WrapErr(err)
	}
	return number{Decimal: d}
}

func (n number) Type() ref.Type { return numberType }
func (n number) Value() any     { return n.Decimal }

func (n number) ConvertToNative(reflect.Type) (any, error) {
	return nil, errors.New("this function does not take numbers")
}

func (n number) ConvertToType(to ref.Type) ref.Val {
	switch to {
	case types.TypeType:
		return numberType
	case types.StringType:
		return types.String(n.String())
	}
	return types.NewErr("a number cannot become %s", to.TypeName())
}

func (n number) Equal(other ref.Val) ref.Val {
	m, ok := other.(number)
	return types.Bool(ok && n.Cmp(m.Decimal) == 0)
}

func (n number) Compare(other ref.Val) ref.Val {
	m, ok := other.(number)
	if !ok {
		return mismatch(n, other)
	}
	return types.Int(n.Cmp(m.Decimal))
}

func (n number) Negate() ref.Val                { return number{Decimal: n.Neg()} }
func (n number) Add(other ref.Val) ref.Val      { return n.combine(exact.Decimal.Add, other) }
func (n number) Subtract(other ref.Val) ref.Val { return n.combine(exact.Decimal.Sub, other) }
func (n number) Multiply(other ref.Val) ref.Val { return n.combine(exact.Decimal.Mul, other) }
func (n number) Divide(other ref.Val) ref.Val   { return n.combine(exact.Decimal.Div, other) }
func (n number) Modulo(other ref.Val) ref.Val   { return n.combine(exact.Decimal.Rem, other) }

func (n number) combine(operation func(x, y exact.Decimal) (exact.Decimal, error), other ref.Val) ref.Val {
	m, ok := other.(number)
	if !ok {
		return types.ValOrErr(other, "cannot do arithmetic on %s", other.Type().TypeName())
	}
	return numberOrError(operation(n.Decimal, m.Decimal))
}

func mismatch(a, b ref.Val) ref.Val {
	return types.ValOrErr(b, "cannot compare %s with %s", a.Type().TypeName(), b.Type().TypeName())
}
