package exact

import (
	"slices"
	"strings"
)

// A path names fields at some depth, as in "fraud_score", "items[].cost" or "variants.*.price". It passes through every
// item of a list, whether or not it has the brackets, and * is any field.

// PathSteps splits a path into the names of its fields.
func PathSteps(path string) []string {
	return strings.Split(strings.TrimPrefix(strings.ReplaceAll(path, "[]", ""), "."), ".")
}

// Split returns v without the fields at these paths, and the values that those had.
func (v Value) Split(paths []string) (rest Value, taken []Value) {
	for _, path := range paths {
		v = v.take(PathSteps(path), &taken)
	}
	return v, taken
}

func (v Value) take(steps []string, taken *[]Value) Value {
	if v.Kind == Array {
		v.Items = slices.Clone(v.Items)
		for i, item := range v.Items {
			v.Items[i] = item.take(steps, taken)
		}
	}
	if v.Kind != Object {
		return v
	}
	var kept []Field
	for _, field := range v.Fields {
		switch {
		case field.Name != steps[0] && steps[0] != "*":
			kept = append(kept, field)
		case len(steps) > 1:
			kept = append(kept, Field{Name: field.Name, Value: field.Value.take(steps[1:], taken)})
		default:
			*taken = append(*taken, field.Value)
		}
	}
	return NewObject(kept...)
}

// MapLeaves returns v with change applied to each of its Leaves.
func (v Value) MapLeaves(change func(Value) Value) Value {
	if v.Kind == String || v.Kind == Number {
		return change(v)
	}
	v.Items, v.Fields = slices.Clone(v.Items), slices.Clone(v.Fields)
	for i, item := range v.Items {
		v.Items[i] = item.MapLeaves(change)
	}
	for i, field := range v.Fields {
		v.Fields[i].Value = field.Value.MapLeaves(change)
	}
	return v
}

// Leaves lists the strings and numbers inside v, at any depth. Keys are not among them.
func (v Value) Leaves() []Value {
	if v.Kind == String || v.Kind == Number {
		return []Value{v}
	}
	var leaves []Value
	for _, item := range v.Items {
		leaves = append(leaves, item.Leaves()...)
	}
	for _, field := range v.Fields {
		leaves = append(leaves, field.Value.Leaves()...)
	}
	return leaves
}

// Keys lists the names of the fields inside v, at any depth.
func (v Value) Keys() []string {
	keys := v.Names()
	for _, item := range v.Items {
		keys = append(keys, item.Keys()...)
	}
	for _, field := range v.Fields {
		keys = append(keys, field.Value.Keys()...)
	}
	return keys
}
