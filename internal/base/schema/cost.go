package schema

import (
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/bridle/bridle/internal/base/exact"
)

// maxSteps bounds how often a part of the schema is applied to a part of the arguments. The validator has no bound
// of its own, and a recursive schema with two branches doubles its work for each level that a model cares to nest.
const maxSteps = 300_000

// maxDepth ends a circle of references early.
const maxDepth = 20 * exact.MaxDepth

// withinCostLimit counts, from above, the steps of a validation. Unlike a time limit, it always gives the same answer.
func withinCostLimit(schema *jsonschema.Schema, value exact.Value) bool {
	return new(cost).add(value, schema)
}

type cost struct{ steps, depth int }

func (c *cost) add(value exact.Value, schemas ...*jsonschema.Schema) bool {
	c.depth++
	defer func() { c.depth-- }()
	for _, s := range schemas {
		if s == nil {
			continue
		}
		c.steps += 1 + len(value.Fields) + len(value.Items)
		if c.steps > maxSteps || c.depth > maxDepth ||
			!c.add(value, s.Ref, s.RecursiveRef, s.Not, s.If, s.Then, s.Else) || !c.add(value, forWhole(s)...) {
			return false
		}
		for _, field := range value.Fields {
			if !c.add(field.Value, forField(s, field.Name)...) || !c.add(exact.Value{}, s.PropertyNames) {
				return false
			}
		}
		for i, item := range value.Items {
			if !c.add(item, forItem(s, i)...) {
				return false
			}
		}
	}
	return true
}

func forWhole(s *jsonschema.Schema) []*jsonschema.Schema {
	parts := slices.Concat(s.AllOf, s.AnyOf, s.OneOf)
	if s.DynamicRef != nil {
		parts = append(parts, s.DynamicRef.Ref)
	}
	for _, part := range s.DependentSchemas {
		parts = append(parts, part)
	}
	for _, part := range s.Dependencies {
		parts = append(parts, asSchema(part))
	}
	return parts
}

func forField(s *jsonschema.Schema, name string) []*jsonschema.Schema {
	var parts []*jsonschema.Schema
	if part := s.Properties[name]; part != nil {
		parts = append(parts, part)
	}
	for pattern, part := range s.PatternProperties {
		if pattern.MatchString(name) {
			parts = append(parts, part)
		}
	}
	if len(parts) == 0 {
		return append(parts, asSchema(s.AdditionalProperties), s.UnevaluatedProperties)
	}
	return parts
}

func forItem(s *jsonschema.Schema, index int) []*jsonschema.Schema {
	prefix, isOldDraft := s.Items.([]*jsonschema.Schema)
	if !isOldDraft {
		prefix = s.PrefixItems
	}
	if index < len(prefix) {
		return []*jsonschema.Schema{prefix[index], s.Contains}
	}
	return []*jsonschema.Schema{s.Items2020, asSchema(s.Items), asSchema(s.AdditionalItems), s.UnevaluatedItems, s.Contains}
}

// asSchema returns nil for a keyword whose value is of another type.
func asSchema(keyword any) *jsonschema.Schema {
	schema, _ := keyword.(*jsonschema.Schema)
	return schema
}
