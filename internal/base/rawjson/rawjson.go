// Package rawjson takes JSON objects apart and puts them together without losing order, repeats or digits.
package rawjson

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// Member is one key of an object, with its value as written.
type Member struct {
	Key   string
	Value json.RawMessage
}

// Object is the members of a JSON object, in order.
type Object []Member

// Parse reports false unless data is exactly one object.
func Parse(data []byte) (Object, bool) {
	if !IsObject(data) {
		return nil, false
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	if _, err := decoder.Token(); err != nil {
		return nil, false
	}
	var object Object
	for decoder.More() {
		token, err := decoder.Token()
		key, isKey := token.(string)
		member := Member{Key: key}
		if err != nil || !isKey || decoder.Decode(&member.Value) != nil {
			return nil, false
		}
		object = append(object, member)
	}
	return object, true
}

// IsObject reports whether data is exactly one object.
func IsObject(data []byte) bool {
	data = bytes.Trim(data, " \t\r\n")
	return len(data) > 1 && data[0] == '{' && data[len(data)-1] == '}' && json.Valid(data)
}

// Get returns the first value of key, or nil.
func (o Object) Get(key string) json.RawMessage {
	for _, member := range o {
		if member.Key == key {
			return member.Value
		}
	}
	return nil
}

// Set replaces the first value of key, or adds one.
func (o *Object) Set(key string, value json.RawMessage) {
	for i, member := range *o {
		if member.Key == key {
			(*o)[i].Value = value
			return
		}
	}
	*o = append(*o, Member{key, value})
}

// Without returns a copy that lacks the keys.
func (o Object) Without(keys ...string) Object {
	return slices.DeleteFunc(slices.Clone(o), func(m Member) bool { return slices.Contains(keys, m.Key) })
}

// Only returns a copy that has no other keys.
func (o Object) Only(keys ...string) Object {
	return slices.DeleteFunc(slices.Clone(o), func(m Member) bool { return !slices.Contains(keys, m.Key) })
}

// JSON writes the object.
func (o Object) JSON() json.RawMessage {
	size := len("{}")
	for _, member := range o {
		size += len(member.Key) + len(member.Value) + len(`"":,`)
	}
	data := append(make([]byte, 0, size), '{')
	for i, member := range o {
		if i > 0 {
			data = append(data, ',')
		}
		data = append(append(append(data, Encode(member.Key)...), ':'), member.Value...)
	}
	return append(data, '}')
}

// Array writes a list of values that are already JSON.
func Array(items []json.RawMessage) json.RawMessage {
	size := len("[]")
	for _, item := range items {
		size += len(item) + len(",")
	}
	data := append(make([]byte, 0, size), '[')
	for i, item := range items {
		if i > 0 {
			data = append(data, ',')
		}
		data = append(data, item...)
	}
	return append(data, ']')
}

// Encode writes a value compactly and leaves <, > and & as they are, since a model reads the result.
// The value must be one that cannot fail to encode: any json.RawMessage in it is known to be valid.
func Encode[T any](value T) json.RawMessage {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic("rawjson: " + err.Error())
	}
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}

// String returns the content of a JSON string, and reports whether value is one.
func String(value []byte) (string, bool) {
	var text string
	if len(value) == 0 || value[0] != '"' || json.Unmarshal(value, &text) != nil {
		return "", false
	}
	return text, true
}

// Loose decodes a field that servers send in several types: a string as its content,
// null as nothing, and any other value as written.
type Loose string

// UnmarshalJSON implements json.Unmarshaler.
func (l *Loose) UnmarshalJSON(data []byte) error {
	if text, ok := String(data); ok {
		*l = Loose(text)
	} else if string(data) != "null" {
		*l = Loose(data)
	}
	return nil
}

// Trimmed is the text without surrounding space.
func (l Loose) Trimmed() string { return strings.TrimSpace(string(l)) }
