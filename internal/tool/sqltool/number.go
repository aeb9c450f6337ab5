package sqltool

import "github.com/bridle/bridle/internal/base/exact"

// number reads a database's digits. What JSON has no number for, such as NaN, stays text.
func number(text string) exact.Value {
	if value, err := exact.Parse(text); err == nil {
		return value
	}
	return exact.NewString(text)
}

// wholeNumber takes 5.0 and 5e0 for 5, as JSON Schema does.
func wholeNumber(value exact.Value) (int64, bool) {
	if value.Kind != exact.Number {
		return 0, false
	}
	decimal, err := exact.ParseDecimal(value.Text)
	n, fits := decimal.Int64()
	return n, err == nil && fits
}
