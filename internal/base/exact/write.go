package exact

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// String is v as compact JSON.
func (v Value) String() string { return string(v.appendTo(nil, false)) }

// Canonical is v as compact JSON with sorted keys. Unlike RFC 8785 it keeps each number's digits.
func (v Value) Canonical() string { return string(v.appendTo(nil, true)) }

// Digest is the hex SHA-256 of the canonical form.
func (v Value) Digest() string {
	sum := sha256.Sum256(v.appendTo(nil, true))
	return hex.EncodeToString(sum[:])
}

// MarshalJSON writes v as it stands.
func (v Value) MarshalJSON() ([]byte, error) { return v.appendTo(nil, false), nil }

func (v Value) appendTo(out []byte, sorted bool) []byte {
	switch v.Kind {
	case Bool, Number:
		return append(out, v.Text...)
	case String:
		return appendQuoted(out, v.Text)
	case Array:
		out = append(out, '[')
		for i, item := range v.Items {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.appendTo(out, sorted)
		}
		return append(out, ']')
	case Object:
		return appendFields(out, v.Fields, sorted)
	default:
		return append(out, "null"...)
	}
}

func appendFields(out []byte, fields []Field, sorted bool) []byte {
	if sorted {
		fields = slices.SortedFunc(slices.Values(fields), func(a, b Field) int { return strings.Compare(a.Name, b.Name) })
	}
	out = append(out, '{')
	for i, field := range fields {
		if i > 0 {
			out = append(out, ',')
		}
		out = field.Value.appendTo(append(appendQuoted(out, field.Name), ':'), sorted)
	}
	return append(out, '}')
}

func appendQuoted(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // Its one error says that it replaced bytes that are not UTF-8.
	return out
}
