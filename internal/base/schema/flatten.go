package schema

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
)

var (
	// annotations check nothing.
	annotations = strings.Fields(`title description default example examples deprecated readOnly writeOnly nullable discriminator
		xml externalDocs $comment $schema $defs definitions`)
	// contextual keywords mean something else beside another schema's.
	contextual = strings.Fields(`if then else patternProperties unevaluatedProperties unevaluatedItems prefixItems additionalItems contains`)
)

func isAnnotation(keyword string) bool {
	return slices.Contains(annotations, keyword) || strings.HasPrefix(keyword, "x-")
}

func checksNothing(s exact.Value) bool {
	return !slices.ContainsFunc(s.Fields, func(f exact.Field) bool { return !isAnnotation(f.Name) })
}

// Flatten merges a schema's $ref and allOf into it, so that its own `properties` list its fields. What cannot be merged
// stays under allOf, as does a reference for which resolve gives Absent.
func Flatten(s exact.Value, resolve func(ref string) exact.Value) exact.Value {
	if !s.Has("$ref") && !s.Has("allOf") {
		return s
	}
	flat, seen := exact.NewObject(), map[string]bool{}
	var apart []exact.Value
	for parts := []exact.Value{s}; len(parts) > 0; parts = parts[1:] {
		part := parts[0]
		if part.Kind != exact.Object {
			apart = append(apart, part)
			continue
		}
		if ref := part.Get("$ref"); !ref.IsZero() && !seen[ref.Text] {
			seen[ref.Text] = true
			if target := resolve(ref.Text); target.IsZero() {
				apart = append(apart, exact.NewObject().With("$ref", ref))
			} else {
				parts = append(parts, target)
			}
		}
		parts, part = append(parts, part.Get("allOf").Items...), part.Without("$ref", "allOf")
		if merged, ok := merge(flat, part); ok {
			flat = merged
		} else {
			apart = append(apart, part)
		}
	}
	switch {
	case len(apart) == 0:
		return flat
	case len(apart) == 1 && apart[0].Has("$ref") && checksNothing(flat):
		return flat.With("$ref", apart[0].Get("$ref"))
	}
	return flat.With("allOf", exact.NewArray(apart...))
}

// merge takes `additionalProperties: false` to be about the whole, as those who write it mean: read strictly, no value
// could fit two such parts.
func merge(into, part exact.Value) (exact.Value, bool) {
	isContextual := func(s exact.Value) bool {
		return slices.ContainsFunc(contextual, s.Has) || len(s.Get("additionalProperties").Fields) > 0
	}
	if !checksNothing(into) && !checksNothing(part) && (isContextual(into) || isContextual(part)) {
		return into, false
	}
	for _, field := range part.Fields {
		switch ours := into.Get(field.Name); {
		case ours.IsZero():
			into = into.With(field.Name, field.Value)
		case isAnnotation(field.Name), ours.Equal(field.Value):
		case field.Name == "required":
			into = into.With("required", union(ours, field.Value))
		case field.Name == "properties":
			into = into.With("properties", mergeProperties(ours, field.Value))
		default:
			return into, false
		}
	}
	return into, true
}

func mergeProperties(ours, theirs exact.Value) exact.Value {
	for _, field := range theirs.Fields {
		if both := ours.Get(field.Name); !both.IsZero() && !both.Equal(field.Value) {
			field.Value = exact.NewObject().With("allOf", exact.NewArray(both, field.Value))
		}
		ours = ours.With(field.Name, field.Value)
	}
	return ours
}

// union lists each item once, in the order in which they come.
func union(lists ...exact.Value) exact.Value {
	var items []exact.Value
	seen := map[string]bool{}
	for _, list := range lists {
		for _, item := range list.Items {
			if text := item.Canonical(); !seen[text] {
				seen[text], items = true, append(items, item)
			}
		}
	}
	return exact.NewArray(items...)
}

// AsObject gives `type: object`, and its fields, to a schema of arguments that leaves them to a $ref or allOf.
// Model servers and MCP hosts look for them at the top. Any other schema comes back as it is.
func AsObject(s exact.Value) exact.Value {
	object := exact.NewString("object")
	if s.Kind != exact.Object || s.Get("type").Equal(object) {
		return s
	}
	flat := Flatten(s, func(ref string) exact.Value { return Resolve(s, ref) })
	kind := flat.Get("type")
	isImplied := checksNothing(flat) || slices.ContainsFunc([]string{"properties", "additionalProperties", "$ref", "allOf", "anyOf", "oneOf"}, flat.Has)
	if (kind.IsZero() && isImplied) || strings.EqualFold(kind.Text, "object") || slices.ContainsFunc(kind.Items, object.Equal) {
		return flat.With("type", object)
	}
	return s
}
