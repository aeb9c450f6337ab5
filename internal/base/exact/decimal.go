package exact

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cockroachdb/apd/v3"
)

// Decimal is a number that acts as a person expects. The zero Decimal is 0.
type Decimal struct{ d *apd.Decimal }

var (
	// Sums and products are exact or an error.
	whole = &apd.Context{Precision: MaxDigits, MaxExponent: 2 * maxExponent, MinExponent: -2 * maxExponent,
		Traps: apd.DefaultTraps | apd.Inexact}
	// A quotient that does not end keeps 34 digits, as IEEE 754 decimal128 does.
	rounding = &apd.Context{Precision: 34, MaxExponent: 2 * maxExponent, MinExponent: -2 * maxExponent,
		Traps: apd.DefaultTraps, Rounding: apd.RoundHalfEven}

	errRange = fmt.Errorf("the result needs more than %d digits", MaxDigits)
	errZero  = errors.New("division by zero")
)

// ParseDecimal reads a plain or scientific decimal number.
func ParseDecimal(text string) (Decimal, error) {
	if _, err := boundedNumber(text); err != nil && strings.Trim(text, "0123456789.eE+-") == "" {
		return Decimal{}, err
	}
	d, _, err := apd.NewFromString(text)
	if err != nil || d.Form != apd.Finite {
		return Decimal{}, fmt.Errorf("%.80q is not a number", text)
	}
	return Decimal{d}, nil
}

// DecimalOf returns a whole number.
func DecimalOf(n int64) Decimal { return Decimal{apd.New(n, 0)} }

func (x Decimal) value() *apd.Decimal {
	if x.d == nil {
		return apd.New(0, 0)
	}
	return x.d
}

// String writes x with no exponent and no trailing zeros.
func (x Decimal) String() string {
	if x.value().IsZero() {
		return "0"
	}
	var reduced apd.Decimal
	reduced.Reduce(x.d)
	return reduced.Text('f')
}

// Value is x as JSON.
func (x Decimal) Value() (Value, error) { return boundedNumber(x.String()) }

// Int64 returns x if it is a whole number that fits.
func (x Decimal) Int64() (int64, bool) {
	n, err := x.value().Int64()
	return n, err == nil
}

// Cmp returns -1, 0 or 1 as x is less than, equal to or greater than y.
func (x Decimal) Cmp(y Decimal) int { return x.value().Cmp(y.value()) }

// Neg returns -x.
func (x Decimal) Neg() Decimal { return Decimal{new(apd.Decimal).Neg(x.value())} }

// Add returns x + y.
func (x Decimal) Add(y Decimal) (Decimal, error) { return apply(whole.Add, x, y) }

// Sub returns x - y.
func (x Decimal) Sub(y Decimal) (Decimal, error) { return apply(whole.Sub, x, y) }

// Mul returns x * y.
func (x Decimal) Mul(y Decimal) (Decimal, error) { return apply(whole.Mul, x, y) }

// Div returns x / y, exactly if the quotient ends.
func (x Decimal) Div(y Decimal) (Decimal, error) {
	if y.value().IsZero() {
		return Decimal{}, errZero
	}
	if quotient, err := apply(whole.Quo, x, y); err == nil {
		quotient.d.Reduce(quotient.d)
		return quotient, nil
	}
	return apply(rounding.Quo, x, y)
}

// Rem returns the remainder of x / y, with the sign of x.
func (x Decimal) Rem(y Decimal) (Decimal, error) {
	if y.value().IsZero() {
		return Decimal{}, errZero
	}
	return apply(whole.Rem, x, y)
}

// Rounding says which way a number goes when places are dropped.
type Rounding apd.Rounder

// The roundings. HalfUp takes a half away from zero.
const (
	HalfUp     = Rounding(apd.RoundHalfUp)
	TowardZero = Rounding(apd.RoundDown)
	Floor      = Rounding(apd.RoundFloor)
	Ceiling    = Rounding(apd.RoundCeiling)
)

// Round keeps that many places after the point.
func (x Decimal) Round(places int64, mode Rounding) (Decimal, error) {
	if places > MaxDigits || places < -MaxDigits {
		return Decimal{}, errRange
	}
	// Not Quantize, which can ignore the mode when no digit is left.
	shifted := new(apd.Decimal).Set(x.value())
	shifted.Exponent += int32(places)
	var integer, fraction apd.Decimal
	shifted.Modf(&integer, &fraction)
	half := new(apd.Decimal).Abs(&fraction).Cmp(apd.New(5, -1))
	if !fraction.IsZero() && apd.Rounder(mode).ShouldAddOne(&integer.Coeff, shifted.Negative, half) {
		if _, err := whole.Add(&integer, &integer, apd.New(int64(shifted.Sign()), 0)); err != nil {
			return Decimal{}, errRange
		}
	}
	integer.Exponent -= int32(places)
	return Decimal{&integer}, nil
}

func apply(operation func(result, x, y *apd.Decimal) (apd.Condition, error), x, y Decimal) (Decimal, error) {
	result := new(apd.Decimal)
	if _, err := operation(result, x.value(), y.value()); err != nil {
		return Decimal{}, errRange
	}
	return Decimal{result}, nil
}
