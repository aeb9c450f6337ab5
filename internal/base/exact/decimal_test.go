package exact_test

import (
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
)

func rounder(mode exact.Rounding) func(x, y exact.Decimal) (exact.Decimal, error) {
	return func(x, y exact.Decimal) (exact.Decimal, error) {
		places, _ := y.Int64()
		return x.Round(places, mode)
	}
}

var operations = map[string]func(x, y exact.Decimal) (exact.Decimal, error){
	"+": exact.Decimal.Add, "-": exact.Decimal.Sub, "*": exact.Decimal.Mul, "/": exact.Decimal.Div, "%": exact.Decimal.Rem,
	"round": rounder(exact.HalfUp), "floor": rounder(exact.Floor), "ceil": rounder(exact.Ceiling),
}

const (
	outOfRange = "the result needs more than 400 digits"
	tooLarge   = "a number has more than 400 digits, or an exponent past 400"
)

var sums = map[string]string{
	"0.1 + 0.2":               "0.3",
	"9007199254740993 + 1e3":  "9007199254741993",
	"+.5 - 00.50":             "0",
	"19.99 * 3.":              "59.97",
	"-1 * 0":                  "0",
	"7 / 2":                   "3.5",
	"2 / 3":                   "0." + strings.Repeat("6", 33) + "7",
	"-7.5 % 2":                "-1.5",
	"1 / 0.0":                 "division by zero",
	"1 % 0":                   "division by zero",
	"1e400 + 1":               outOfRange,
	"9e400 * 9e400":           outOfRange,
	"2.675 round 2":           "2.68",
	"-2.5 round 0":            "-3",
	"-0.004 round 2":          "0",
	"1250 round -2":           "1300",
	"0.0001 ceil 0":           "1",
	"-1e-400 floor 2":         "-0.01",
	"1 round 401":             outOfRange,
	"1e401 + 0":               tooLarge,
	"1e99999999999999999 + 0": tooLarge,
	"NaN + 0":                 `"NaN" is not a number`,
	"-Infinity + 0":           `"-Infinity" is not a number`,
	"1e + 0":                  `"1e" is not a number`,
	"1,000 + 0":               `"1,000" is not a number`,
	"١٢ + 0":                  `"١٢" is not a number`,
	" + 0":                    `"" is not a number`,
}

func TestArithmetic(t *testing.T) {
	for sum, want := range sums {
		words := strings.Split(sum, " ")
		y, _ := exact.ParseDecimal(words[2])
		x, err := exact.ParseDecimal(words[0])
		if err == nil {
			x, err = operations[words[1]](x, y)
		}
		got := x.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", sum, got, want)
		}
	}
}

func TestConversions(t *testing.T) {
	for text, want := range map[string]bool{"1e3": true, "-2.00": true, "-9223372036854775808": true, "9223372036854775808": false, "1.5": false} {
		x, _ := exact.ParseDecimal(text)
		if n, fits := x.Int64(); fits != want || fits && strconv.FormatInt(n, 10) != x.String() {
			t.Errorf("%s: got %d, %v", text, n, fits)
		}
	}
	if value, err := (exact.Decimal{}).Neg().Value(); err != nil || value.String() != "0" {
		t.Errorf("the zero Decimal is %s, %v", value, err)
	}
	huge, _ := exact.ParseDecimal("1e400")
	if _, err := huge.Value(); err == nil {
		t.Error("a number was written that Parse would refuse")
	}
}

// FuzzDecimal holds the arithmetic to that of fractions.
func FuzzDecimal(f *testing.F) {
	for sum := range sums {
		words := strings.Split(sum, " ")
		f.Add(words[0], words[2])
	}
	f.Fuzz(func(t *testing.T, left, right string) {
		x, errX := exact.ParseDecimal(left)
		y, errY := exact.ParseDecimal(right)
		if errX != nil || errY != nil {
			return
		}
		a, b := fraction(t, left), fraction(t, right)
		if x.Cmp(y) != a.Cmp(b) || fraction(t, x.String()).Cmp(a) != 0 {
			t.Fatalf("read as %s and %s", x, y)
		}
		wants := map[string]*big.Rat{"+": new(big.Rat).Add(a, b), "-": new(big.Rat).Sub(a, b), "*": new(big.Rat).Mul(a, b)}
		if b.Sign() != 0 {
			quotient := new(big.Rat).Quo(a, b)
			whole := new(big.Rat).SetInt(new(big.Int).Quo(quotient.Num(), quotient.Denom()))
			wants["%"] = new(big.Rat).Sub(a, whole.Mul(whole, b))
			if places, ends := quotient.FloatPrec(); ends && len(quotient.FloatString(places)) <= exact.MaxDigits {
				wants["/"] = quotient
			}
		}
		if places, fits := y.Int64(); fits && places >= 0 && places <= exact.MaxDigits {
			wants["round"] = fraction(t, a.FloatString(int(places)))
		}
		for name, want := range wants {
			if got, err := operations[name](x, y); err == nil && fraction(t, got.String()).Cmp(want) != 0 {
				t.Fatalf("%s: got %s, want %s", name, got, want)
			}
		}
	})
}

func fraction(t *testing.T, text string) *big.Rat {
	t.Helper()
	value, ok := new(big.Rat).SetString(text)
	if !ok {
		t.Fatalf("%q is not a number", text)
	}
	return value
}
