package builtin

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/cockroachdb/apd/v3"

	"github.com/bridle/bridle/internal/base/exact"
)

const (
	// maxBits bounds a fraction's two parts, and so the cost of each step. It allows 50 years of monthly interest.
	maxBits = 1 << 13
	// roundedDigits is what the rules' own arithmetic keeps of a quotient that does not end.
	roundedDigits = 34
)

var (
	errTooLong = errors.New("a number in the calculation has too many digits")
	errZero    = errors.New("division by zero")
)

// fold applies one operator from left to right.
func fold(operator rune, numbers []exact.Value) (exact.Value, error) {
	var total *big.Rat
	for _, number := range numbers {
		next, ok := new(big.Rat).SetString(number.Text)
		if !ok || number.Kind != exact.Number {
			return exact.Value{}, fmt.Errorf("numbers holds %s; give numbers and nothing else", number.Kind)
		}
		if total != nil {
			var err error
			if next, err = apply(operator, total, next); err != nil {
				return exact.Value{}, err
			}
		}
		total = next
	}
	if total == nil {
		return exact.Value{}, errors.New("numbers is empty; give at least one")
	}
	return decimal(total)
}

// apply works in fractions, so that nothing is rounded on the way.
func apply(operator rune, x, y *big.Rat) (*big.Rat, error) {
	if (operator == '/' || operator == '%') && y.Sign() == 0 {
		return nil, errZero
	}
	result := new(big.Rat)
	switch operator {
	case '+':
		result.Add(x, y)
	case '-':
		result.Sub(x, y)
	case '*':
		result.Mul(x, y)
	case '/':
		result.Quo(x, y)
	case '%':
		result.Quo(x, y)
		times := new(big.Rat).SetInt(new(big.Int).Quo(result.Num(), result.Denom()))
		result.Sub(x, times.Mul(times, y))
	}
	if bits(result) > maxBits {
		return nil, errTooLong
	}
	return result, nil
}

func power(base, exponent *big.Rat) (*big.Rat, error) {
	if !exponent.IsInt() {
		return nil, errors.New("a power must be a whole number; roots are not supported")
	}
	times := new(big.Int).Abs(exponent.Num())
	if times.Cmp(big.NewInt(maxBits)) > 0 || int64(bits(base)-1)*times.Int64() > maxBits {
		return nil, errTooLong
	}
	top := new(big.Rat).SetInt(new(big.Int).Exp(base.Num(), times, nil))
	bottom := new(big.Rat).SetInt(new(big.Int).Exp(base.Denom(), times, nil))
	if exponent.Sign() < 0 {
		top, bottom = bottom, top
	}
	return apply('/', top, bottom)
}

func bits(x *big.Rat) int { return max(x.Num().BitLen(), x.Denom().BitLen()) }

// decimal writes x exactly if its digits end within the length of a JSON number, and otherwise rounds it.
func decimal(x *big.Rat) (exact.Value, error) {
	if places, ends := x.FloatPrec(); ends {
		if value, err := exact.Parse(x.FloatString(places)); err == nil {
			return value, nil
		}
	}
	top := apd.NewWithBigInt(new(apd.BigInt).SetMathBigInt(x.Num()), 0)
	bottom := apd.NewWithBigInt(new(apd.BigInt).SetMathBigInt(x.Denom()), 0)
	var rounded apd.Decimal
	if _, err := apd.BaseContext.WithPrecision(roundedDigits).Quo(&rounded, top, bottom); err != nil {
		return exact.Value{}, errTooLong
	}
	rounded.Reduce(&rounded)
	value, err := exact.Parse(rounded.Text('f'))
	if err != nil {
		return exact.Value{}, errTooLong
	}
	return value, nil
}
