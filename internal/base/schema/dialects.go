package schema

import (
	"path"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
)

// Standard rewrites what OpenAPI, older drafts and common generators write into the JSON Schema that they mean.
// A schema that is standard already comes back as it is.
func Standard(s exact.Value) exact.Value {
	if strings.Contains(s.Get("$schema").Text, "spec.openapis.org") {
		s = s.Without("$schema")
	}
	s = standardKeywords(s, s.Get("$schema").Text)
	return mendReferences(s, "#", nil)
}

func standardKeywords(s exact.Value, draft string) exact.Value {
	s = withoutEmptyKeywords(s)
	s = withRequiredList(s)
	if kind := s.Get("type"); kind.Kind == exact.String {
		s = s.With("type", exact.NewString(strings.ToLower(kind.Text)))
	}
	if !strings.Contains(draft, "draft-04") {
		s = withExclusiveBound(s, "minimum", "exclusiveMinimum")
		s = withExclusiveBound(s, "maximum", "exclusiveMaximum")
	}
	if draft == "" || strings.Contains(draft, "2020-12") {
		s = withoutOlderForms(s)
	}
	s = MapParts(s, func(_ string, part exact.Value) exact.Value { return standardKeywords(part, draft) })
	if s.Get("nullable").IsTrue() || s.Get("x-nullable").IsTrue() {
		return OrNull(s.Without("nullable", "x-nullable"))
	}
	return s
}

// withoutEmptyKeywords drops what Go and PHP write for an empty list or map, and OpenAPI's named examples.
func withoutEmptyKeywords(s exact.Value) exact.Value {
	return exact.NewObject(slices.DeleteFunc(slices.Clone(s.Fields), func(f exact.Field) bool {
		switch f.Name {
		case "required", "description", "title":
			return f.Value.Kind == exact.Null
		case "properties", "$defs", "definitions":
			return f.Value.Kind == exact.Null || (f.Value.Kind == exact.Array && len(f.Value.Items) == 0)
		}
		return f.Name == "examples" && f.Value.Kind != exact.Array
	})...)
}

// withRequiredList moves draft 3's `required: true` from each property to its object.
func withRequiredList(s exact.Value) exact.Value {
	required := s.Get("required")
	if !required.IsZero() && required.Kind != exact.Array {
		return s
	}
	for _, property := range s.Get("properties").Fields {
		flag := property.Value.Get("required")
		if flag.Kind == exact.Bool {
			s = s.With("properties", s.Get("properties").With(property.Name, property.Value.Without("required")))
		}
		if flag.IsTrue() {
			required = union(required, exact.NewStrings([]string{property.Name}))
		}
	}
	if required.IsZero() {
		return s
	}
	return s.With("required", union(required))
}

func withExclusiveBound(s exact.Value, bound, exclusive string) exact.Value {
	switch flag := s.Get(exclusive); {
	case flag.IsTrue() && s.Has(bound):
		return s.With(exclusive, s.Get(bound)).Without(bound)
	case flag.Kind == exact.Bool && !flag.IsTrue():
		return s.Without(exclusive)
	}
	return s
}

// withoutOlderForms rewrites the tuples and ids of draft 7, in a schema that does not say that it is one.
func withoutOlderForms(s exact.Value) exact.Value {
	if strings.HasPrefix(s.Get("$id").Text, "#/") {
		s = s.Without("$id")
	}
	if s.Get("items").Kind != exact.Array || s.Has("prefixItems") {
		return s
	}
	tuple := s.Without("items", "additionalItems").With("prefixItems", s.Get("items"))
	if s.Has("additionalItems") {
		return tuple.With("items", s.Get("additionalItems"))
	}
	return tuple
}

// OrNull returns a schema that null fits too.
func OrNull(s exact.Value) exact.Value {
	null := exact.NewStrings([]string{"null"})
	switch kind := s.Get("type"); kind.Kind {
	case exact.String:
		s = s.With("type", union(exact.NewArray(kind), null))
	case exact.Array:
		s = s.With("type", union(kind, null))
	default:
	}
	if s.Get("enum").Kind == exact.Array {
		s = s.With("enum", union(s.Get("enum"), exact.NewArray(exact.NullValue())))
	}
	refusing := exact.NewObject()
	for _, keyword := range []string{"$ref", "const", "allOf", "anyOf", "oneOf", "not"} {
		if s.Has(keyword) {
			refusing = refusing.With(keyword, s.Get(keyword))
		}
	}
	if len(refusing.Fields) == 0 {
		return s
	}
	return s.Without(refusing.Names()...).With("anyOf", exact.NewArray(refusing, exact.NewObject().With("type", null.Items[0])))
}

// enclosing is a schema around a reference, and the pointer to it.
type enclosing struct {
	schema  exact.Value
	pointer string
}

// mendReferences points a reference that leads nowhere at the nearest definition around it. Generators leave such
// ones when they put a whole schema, with its $defs, inside another.
func mendReferences(s exact.Value, pointer string, around []enclosing) exact.Value {
	if id := s.Get("$id").Text; id != "" && id[0] != '#' && len(around) > 0 {
		return mendReferences(s, "#", nil) // References start afresh from it.
	}
	around = append(slices.Clip(around), enclosing{s, pointer})
	if ref := s.Get("$ref").Text; strings.HasPrefix(ref, "#/") && Resolve(around[0].schema, ref).IsZero() {
		s = s.With("$ref", exact.NewString(nearestTarget(ref, around)))
	}
	return MapParts(s, func(step string, part exact.Value) exact.Value { return mendReferences(part, pointer+step, around) })
}

func nearestTarget(ref string, around []enclosing) string {
	for _, outer := range slices.Backward(around) {
		for _, candidate := range []string{ref, "#/$defs/" + path.Base(ref), "#/definitions/" + path.Base(ref)} {
			if !Resolve(outer.schema, candidate).IsZero() {
				return outer.pointer + candidate[1:]
			}
		}
	}
	return ref
}
