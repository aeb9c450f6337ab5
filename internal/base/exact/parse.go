package exact

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// Limits that keep hostile input from costing more than its size.
const (
	MaxDepth    = 100
	MaxDigits   = 400
	maxExponent = 400
)

// Parse reads exactly one JSON value. It refuses a repeated key, text that is not UTF-8, and anything after the value.
func Parse(text string) (Value, error) { return parse(text, MaxDepth) }

// MustParse is Parse for JSON that is written in the program.
func MustParse(text string) Value {
	value, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return value
}

// Of is a Go value as encoding/json writes it.
func Of[T any](v T) (Value, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return Value{}, err
	}
	return Parse(string(data))
}

// UnmarshalJSON reads a stored value, which may wrap values that were at the limit of depth.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	*v, err = parse(string(data), 10*MaxDepth)
	return err
}

// decoders are kept, since making one costs more than reading a call's arguments with it.
var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// maxKeptBytes stops one large value from leaving a large buffer behind.
const maxKeptBytes = 64 << 10

func parse(text string, depth int) (Value, error) {
	decoder := decoders.Get().(*jsontext.Decoder)
	if len(text) <= maxKeptBytes {
		defer decoders.Put(decoder)
	}
	return decode(decoder, text, depth)
}

func decode(decoder *jsontext.Decoder, text string, depth int) (Value, error) {
	decoder.Reset(strings.NewReader(text))
	value, err := read(decoder, depth)
	if err != nil {
		return Value{}, explain(err)
	}
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return Value{}, errors.New("more text follows the JSON value")
	}
	return value, nil
}

func explain(err error) error {
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON ends too early")
	case !isSyntax:
		return err
	case errors.Is(err, jsontext.ErrDuplicateName):
		return fmt.Errorf("the key %q is repeated", syntax.JSONPointer.LastToken())
	}
	return fmt.Errorf("not JSON at byte %d: %w", syntax.ByteOffset, syntax.Err)
}

func read(decoder *jsontext.Decoder, depth int) (Value, error) {
	token, err := decoder.ReadToken()
	if err != nil {
		return Value{}, err
	}
	switch token.Kind() {
	case 'n':
		return NullValue(), nil
	case 't', 'f':
		return NewBool(token.Bool()), nil
	case '"':
		return Value{Kind: String, Text: token.String()}, nil
	case '0':
		return boundedNumber(token.String())
	default: // a list or an object
	}
	if depth == 0 {
		return Value{}, fmt.Errorf("the JSON is nested more than %d deep", MaxDepth)
	}
	if token.Kind() == '[' {
		return readArray(decoder, depth-1)
	}
	return readObject(decoder, depth-1)
}

func readArray(decoder *jsontext.Decoder, depth int) (Value, error) {
	var items []Value
	for decoder.PeekKind() != ']' {
		item, err := read(decoder, depth)
		if err != nil {
			return Value{}, err
		}
		items = append(items, item)
	}
	_, err := decoder.ReadToken()
	return NewArray(items...), err
}

func readObject(decoder *jsontext.Decoder, depth int) (Value, error) {
	var fields []Field
	for decoder.PeekKind() != '}' {
		name, err := read(decoder, depth)
		if err != nil {
			return Value{}, err
		}
		value, err := read(decoder, depth)
		if err != nil {
			return Value{}, err
		}
		fields = append(fields, Field{name.Text, value})
	}
	_, err := decoder.ReadToken()
	return NewObject(fields...), err
}

func boundedNumber(text string) (Value, error) {
	mantissa, power := text, 0
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		mantissa = text[:at]
		power, _ = strconv.Atoi(text[at+1:]) // One that overflows comes back as the largest int.
	}
	digits := len(strings.TrimLeft(mantissa, "+-")) - strings.Count(mantissa, ".")
	if digits > MaxDigits || power > maxExponent || power < -maxExponent {
		return Value{}, fmt.Errorf("a number has more than %d digits, or an exponent past %d", MaxDigits, maxExponent)
	}
	return Value{Kind: Number, Text: text}, nil
}
