package openapi

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/schema"
)

const (
	maxReturnsDepth = 5
	// maxReturnsFields is how many fields `returns` lists before it goes less deep.
	maxReturnsFields = 150
)

// returns gives the names and types of what a success holds, by which rules are checked at load. It is Absent if the
// spec does not say, or says several things.
func (s *Spec) returns(o *Operation) exact.Value {
	var found exact.Value
	for _, field := range o.source.Get("responses").Fields {
		response, _ := s.follow(field.Value) // The tool works without it.
		given := response.Get("schema")
		for _, media := range response.Get("content").Fields {
			if isJSON(media.Name) {
				given = firstGiven(given, media.Value.Get("schema"))
			}
		}
		if !strings.HasPrefix(field.Name, "2") || given.IsZero() {
			continue
		}
		shape := s.boundedShape(given)
		if !found.IsZero() && !found.Equal(shape) {
			return exact.Value{}
		}
		found = shape
	}
	if len(found.Fields) == 0 {
		return exact.Value{}
	}
	return schema.Standard(found)
}

func (s *Spec) boundedShape(given exact.Value) exact.Value {
	shape := s.shape(given, 1, new(int))
	for depth := 2; depth <= maxReturnsDepth; depth++ {
		fields := 0
		deeper := s.shape(given, depth, &fields)
		if fields > maxReturnsFields {
			break
		}
		shape = deeper
	}
	return shape
}

func (s *Spec) shape(given exact.Value, depth int, fields *int) exact.Value {
	flat, shape := s.withoutFlagged(s.flat(given), "writeOnly"), exact.NewObject()
	kind := typeOf(flat)
	if !slices.Contains([]string{"object", "array", "string", "number", "integer", "boolean"}, kind) {
		return shape
	}
	shape = shape.With("type", text(kind))
	if isOn(flat.Get("nullable")) || isOn(flat.Get("x-nullable")) || slices.Contains(textsOf(flat.Get("type")), "null") {
		shape = schema.OrNull(shape)
	}
	if depth == 0 || slices.ContainsFunc([]string{"allOf", "anyOf", "oneOf", "if", "patternProperties", "prefixItems"}, flat.Has) {
		return shape
	}
	if items := s.flat(flat.Get("items")); kind == "array" && typeOf(items) != "" {
		if typeOf(items) == "array" {
			depth--
		}
		return shape.With("items", s.shape(items, depth, fields))
	}
	properties := exact.NewObject()
	*fields += len(flat.Get("properties").Fields)
	for _, field := range flat.Get("properties").Fields {
		properties.Fields = append(properties.Fields, exact.Field{Name: field.Name, Value: s.shape(field.Value, depth-1, fields)})
	}
	if len(properties.Fields) == 0 {
		return shape
	}
	if extra := flat.Get("additionalProperties"); extra.IsTrue() || extra.Kind == exact.Object {
		shape = shape.With("additionalProperties", exact.NewBool(true))
	}
	return shape.With("properties", properties)
}
