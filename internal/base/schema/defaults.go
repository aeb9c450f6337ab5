package schema

import (
	"maps"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
)

// maxInnerDefaults bounds the defaults that are filled in inside other defaults, which references can multiply.
const maxInnerDefaults = 1000

// WithDefaults returns args with the `default` of each field that it leaves out, at any depth. It passes over a default
// that does not fit its own schema, or that would stop its object from fitting. Arguments that passed Check still do.
// The only error is ErrPatternTime.
func (s *Schema) WithDefaults(args exact.Value) (exact.Value, error) {
	if !s.hasDefaults {
		return args, nil
	}
	err := s.validate(func(v *validator) error {
		args = v.withDefaults(args)
		return nil
	})
	return args, err
}

func (v *validator) withDefaults(args exact.Value) exact.Value {
	if !withinCostLimit(v.compiled[0], args) {
		return args
	}
	filled := new(filler).fill(args, v.compiled[:1])
	if v.check(filled) != nil && v.check(args) == nil {
		return args
	}
	return filled
}

type filler struct {
	// open lists the schemas whose defaults are being filled in, so that a recursive one ends.
	open  []*jsonschema.Schema
	inner int
}

func (f *filler) fill(value exact.Value, schemas []*jsonschema.Schema) exact.Value {
	if value.Kind != exact.Array && value.Kind != exact.Object {
		return value
	}
	parts := applying(value, nil, schemas...)
	if len(parts) == 0 {
		return value
	}
	value.Items, value.Fields = slices.Clone(value.Items), slices.Clone(value.Fields)
	for i, item := range value.Items {
		value.Items[i] = f.fill(item, itemSchemas(parts, i))
	}
	for i, field := range value.Fields {
		value.Fields[i].Value = f.fill(field.Value, fieldSchemas(parts, field.Name))
	}
	if value.Kind == exact.Array {
		return value
	}
	fitted := fits(value, schemas)
	for _, name := range omitted(value, parts) {
		given := f.defaultOf(fieldSchemas(parts, name))
		if given.IsZero() {
			continue
		}
		if larger := value.With(name, given); !fitted || fits(larger, schemas) {
			value = larger
		}
	}
	return value
}

// defaultOf is Absent if a field with these schemas has no default that fits them.
func (f *filler) defaultOf(schemas []*jsonschema.Schema) exact.Value {
	parts := applying(exact.Value{}, nil, schemas...)
	at := slices.IndexFunc(parts, func(part *jsonschema.Schema) bool { return part.Default != nil })
	if at < 0 || slices.Contains(f.open, parts[at]) {
		return exact.Value{}
	}
	if len(f.open) > 0 {
		f.inner++
		if f.inner > maxInnerDefaults {
			return exact.Value{}
		}
	}
	value, err := exact.Of(*parts[at].Default)
	if err != nil || secret.HoldsRedacted(value) || !fits(value, schemas) {
		return exact.Value{}
	}
	f.open = append(f.open, parts[at])
	value = f.fill(exact.MustParse(value.Canonical()), schemas) // The validator has lost the order of its keys.
	f.open = f.open[:len(f.open)-1]
	return value
}

// applying adds to found the schemas, and those of their parts that describe value. Of several alternatives that is
// the first that fits, and for an Absent value none.
func applying(value exact.Value, found []*jsonschema.Schema, schemas ...*jsonschema.Schema) []*jsonschema.Schema {
	fitting := func(s *jsonschema.Schema) bool { return fits(value, []*jsonschema.Schema{s}) }
	for _, s := range schemas {
		if s == nil || slices.Contains(found, s) {
			continue
		}
		parts := append([]*jsonschema.Schema{s.Ref}, s.AllOf...)
		for _, alternatives := range [][]*jsonschema.Schema{s.AnyOf, s.OneOf} {
			if at := slices.IndexFunc(alternatives, fitting); at >= 0 {
				parts = append(parts, alternatives[at])
			}
		}
		switch {
		case s.If == nil || value.IsZero():
		case fitting(s.If):
			parts = append(parts, s.Then)
		default:
			parts = append(parts, s.Else)
		}
		found = applying(value, append(found, s), parts...)
	}
	return found
}

func fits(value exact.Value, schemas []*jsonschema.Schema) bool {
	return !value.IsZero() && !slices.ContainsFunc(schemas, func(s *jsonschema.Schema) bool {
		return s != nil && (!withinCostLimit(s, value) || s.Validate(native(value)) != nil)
	})
}

// omitted lists, in sorted order, the properties that object lacks.
func omitted(object exact.Value, parts []*jsonschema.Schema) []string {
	var names []string
	for _, part := range parts {
		names = slices.AppendSeq(names, maps.Keys(part.Properties))
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), object.Has)
}

func fieldSchemas(parts []*jsonschema.Schema, name string) []*jsonschema.Schema {
	var schemas []*jsonschema.Schema
	for _, part := range parts {
		// Whether unevaluatedProperties applies depends on the other parts.
		schemas = append(schemas, slices.DeleteFunc(forField(part, name), func(s *jsonschema.Schema) bool {
			return s == part.UnevaluatedProperties
		})...)
	}
	return schemas
}

func itemSchemas(parts []*jsonschema.Schema, index int) []*jsonschema.Schema {
	var schemas []*jsonschema.Schema
	for _, part := range parts {
		// These two need not describe every item.
		schemas = append(schemas, slices.DeleteFunc(forItem(part, index), func(s *jsonschema.Schema) bool {
			return s == part.Contains || s == part.UnevaluatedItems
		})...)
	}
	return schemas
}
