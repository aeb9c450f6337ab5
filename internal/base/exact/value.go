// Package exact is JSON that loses nothing: numbers keep their digits, and objects the order of their keys.
package exact

import (
	"slices"
	"strconv"
	"strings"
)

// Kind is the JSON type of a Value.
type Kind uint8

// The kinds. The zero Value is Absent, which is written as null.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "true or false", "a number", "text", "a list", "an object"}[k]
}

// Value is one JSON value. Values are shared freely, so none is changed in place.
type Value struct {
	Kind Kind
	// Text is a string's content, a number's digits, "true" or "false".
	Text   string
	Items  []Value
	Fields []Field
}

// Field is one member of an object.
type Field struct {
	Name  string
	Value Value
}

// NullValue returns JSON's null.
func NullValue() Value { return Value{Kind: Null} }

// NewBool returns true or false.
func NewBool(b bool) Value { return Value{Kind: Bool, Text: strconv.FormatBool(b)} }

// NewInt returns a whole number.
func NewInt(n int64) Value { return Value{Kind: Number, Text: strconv.FormatInt(n, 10)} }

// NewString returns text, with any bytes that are not UTF-8 replaced.
func NewString(text string) Value {
	return Value{Kind: String, Text: strings.ToValidUTF8(text, "\uFFFD")}
}

// NewArray returns a list.
func NewArray(items ...Value) Value { return Value{Kind: Array, Items: items} }

// NewStrings returns a list of texts.
func NewStrings(texts []string) Value {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = NewString(text)
	}
	return NewArray(items...)
}

// NewObject returns an object. The names must differ.
func NewObject(fields ...Field) Value { return Value{Kind: Object, Fields: fields} }

// IsZero reports whether v is Absent.
func (v Value) IsZero() bool { return v.Kind == Absent }

// IsTrue reports whether v is JSON's true.
func (v Value) IsTrue() bool { return v.Kind == Bool && v.Text == "true" }

// Get returns a field of an object, or Absent.
func (v Value) Get(name string) Value {
	for _, field := range v.Fields {
		if field.Name == name {
			return field.Value
		}
	}
	return Value{}
}

// Has reports whether v is an object with that field.
func (v Value) Has(name string) bool { return !v.Get(name).IsZero() }

// Names lists an object's keys in order.
func (v Value) Names() []string {
	names := make([]string, len(v.Fields))
	for i, field := range v.Fields {
		names[i] = field.Name
	}
	return names
}

// With returns a copy of the object in which the field is added or overwritten.
func (v Value) With(name string, value Value) Value {
	fields := append(make([]Field, 0, len(v.Fields)+1), v.Fields...)
	for i := range fields {
		if fields[i].Name == name {
			fields[i].Value = value
			return NewObject(fields...)
		}
	}
	return NewObject(append(fields, Field{name, value})...)
}

// Without returns a copy of the object that lacks these fields.
func (v Value) Without(names ...string) Value {
	return NewObject(slices.DeleteFunc(slices.Clone(v.Fields), func(f Field) bool {
		return slices.Contains(names, f.Name)
	})...)
}

// Plain is a string's content, or the JSON of any other value.
func (v Value) Plain() string {
	if v.Kind == String {
		return v.Text
	}
	return v.String()
}

// Equal compares two values, whatever the order of their keys. Numbers must have the same digits.
func (v Value) Equal(other Value) bool { return v.Canonical() == other.Canonical() }

// MapText returns v with change applied to every key and string. A key that comes out like an earlier one gets a
// number, as in "name (2)", since an object with a repeated key could be stored but never read back.
func (v Value) MapText(change func(string) string) Value {
	switch v.Kind {
	case String:
		v.Text = change(v.Text)
	case Array:
		v.Items = slices.Clone(v.Items)
		for i, item := range v.Items {
			v.Items[i] = item.MapText(change)
		}
	case Object:
		v.Fields = slices.Clone(v.Fields)
		uses := make(map[string]int, len(v.Fields))
		for i, field := range v.Fields {
			v.Fields[i] = Field{unusedName(change(field.Name), uses), field.Value.MapText(change)}
		}
	default:
	}
	return v
}

func unusedName(wanted string, uses map[string]int) string {
	name := wanted
	for uses[name] > 0 {
		uses[wanted]++
		name = wanted + " (" + strconv.Itoa(uses[wanted]) + ")"
	}
	uses[name] = 1
	return name
}

// MapNumbers returns v with change applied to every number.
func (v Value) MapNumbers(change func(Value) Value) Value {
	if v.Kind == Number {
		return change(v)
	}
	v.Items, v.Fields = slices.Clone(v.Items), slices.Clone(v.Fields)
	for i, item := range v.Items {
		v.Items[i] = item.MapNumbers(change)
	}
	for i, field := range v.Fields {
		v.Fields[i].Value = field.Value.MapNumbers(change)
	}
	return v
}
