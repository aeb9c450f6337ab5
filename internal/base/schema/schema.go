// Package schema checks a call's arguments against a JSON Schema, and words what is wrong for a model.
package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
)

const (
	// location has a path. Against an address with none, the library takes "other.json" for the schema itself.
	location       = "bridle:///parameters"
	closedLocation = "bridle:///closed"
)

var (
	// closed refuses the fields that no part of the schema names, whichever draft the schema is written in.
	closed = map[string]any{"type": "object", "$ref": location, "unevaluatedProperties": false}
	// composing are the keywords that can name or allow fields outside `properties`.
	composing = []string{"$ref", "$dynamicRef", "$recursiveRef", "allOf", "anyOf", "oneOf", "if", "dependencies",
		"dependentSchemas", "additionalProperties", "unevaluatedProperties"}
)

// Schema describes an object of arguments. It is safe for concurrent use.
type Schema struct {
	// Written is the schema as it was given. Source is the standard JSON Schema that it means, and JSON the text of that.
	Written, Source exact.Value
	JSON            json.RawMessage
	// shared is nil if a pattern backtracks. Each validation then takes a validator, with its clock, from spare.
	shared *validator
	spare  sync.Pool
	// released is nil if a released version would have refused the schema.
	released func() *validator
	// hasDefaults is false if the schema surely has none.
	hasDefaults bool
}

type validator struct {
	// compiled are checked in turn: while one fails, closed would also blame every field that it names.
	compiled []*jsonschema.Schema
	patterns *patterns
}

// Compile checks a schema. Unless it says otherwise, a field that it does not name is refused at the top level.
func Compile(written exact.Value) (*Schema, error) {
	source := AsObject(written)
	if source.Get("type").Text != "object" {
		return nil, errors.New("arguments are an object; begin the schema with `type: object`")
	}
	source = Standard(source.Without("nullable", "x-nullable"))
	first, err := newValidator(source, new(patterns))
	if err != nil {
		return nil, err
	}
	s := &Schema{Written: written, Source: source, JSON: json.RawMessage(source.String())}
	s.hasDefaults = bytes.Contains(s.JSON, []byte(`"default":`))
	s.released = sync.OnceValue(func() *validator {
		released, _ := newValidator(written, nil)
		return released
	})
	if !first.patterns.backtracks.Load() {
		s.shared = first
	}
	err = s.validate(func(v *validator) error {
		var nulls []exact.Field
		for _, name := range source.Get("properties").Names() {
			nulls = append(nulls, exact.Field{Name: name, Value: exact.NullValue()})
		}
		if !withinCostLimit(v.compiled[0], exact.NewObject(nulls...)) {
			return errors.New("the schema's references go round in a circle or multiply past checking; simplify them")
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// newValidator reads patterns as Go's own if it is given none.
func newValidator(source exact.Value, patterns *patterns) (*validator, error) {
	locations := []string{location, closedLocation}
	if !slices.ContainsFunc(composing, source.Has) {
		source, locations = source.With("additionalProperties", exact.NewBool(false)), locations[:1]
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // The default one follows file: references.
	if patterns != nil {
		compiler.UseRegexpEngine(patterns.compile)
	}
	if err := errors.Join(compiler.AddResource(location, native(source)), compiler.AddResource(closedLocation, closed)); err != nil {
		return nil, err
	}
	v := &validator{patterns: patterns}
	for _, at := range locations {
		compiled, err := compiler.Compile(at)
		if err != nil {
			return nil, explainCompile(err)
		}
		v.compiled = append(v.compiled, compiled)
	}
	return v, nil
}

func (s *Schema) validate(use func(*validator) error) error {
	if s.shared != nil {
		return use(s.shared)
	}
	v, _ := s.spare.Get().(*validator)
	if v == nil {
		var err error
		if v, err = newValidator(s.Source, new(patterns)); err != nil {
			return err
		}
	}
	defer s.spare.Put(v)
	return v.patterns.timed(func() error { return use(v) })
}

// Check returns what is wrong with args. Nothing is coerced.
func (s *Schema) Check(args exact.Value) error {
	return s.validate(func(v *validator) error { return v.check(args) })
}

// CheckAsInFormat2 is Check for a decision from before format 3, when `nullable` meant nothing and patterns were Go's.
func (s *Schema) CheckAsInFormat2(args exact.Value) error {
	if released := s.released(); released != nil {
		return released.check(args)
	}
	return s.Check(args)
}

func (v *validator) check(args exact.Value) error {
	if !withinCostLimit(v.compiled[0], args) {
		return errors.New("the arguments are too large or too deeply nested to check; send simpler ones")
	}
	if secret.HoldsRedacted(args) {
		return errors.New("they hold the placeholder of a redacted credential, which is not the true value and is never sent; leave it out")
	}
	value := native(args)
	for _, compiled := range v.compiled {
		if err := compiled.Validate(value); err != nil {
			return explain(err)
		}
	}
	return nil
}

// native is v in the form that the validator takes.
func native(v exact.Value) any {
	switch v.Kind {
	case exact.Bool:
		return v.IsTrue()
	case exact.Number:
		return json.Number(v.Text)
	case exact.String:
		return v.Text
	case exact.Array:
		items := make([]any, len(v.Items))
		for i, item := range v.Items {
			items[i] = native(item)
		}
		return items
	case exact.Object:
		fields := make(map[string]any, len(v.Fields))
		for _, field := range v.Fields {
			fields[field.Name] = native(field.Value)
		}
		return fields
	default:
		return nil
	}
}
