// Package schema checks a call's arguments against a JSON Schema, and words what is wrong for a model.
package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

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
	// Source is the schema as it was written, and JSON its text.
	Source exact.Value
	JSON   json.RawMessage
	// compiled are checked in turn: while one fails, closed would also blame every field that it names.
	compiled []*jsonschema.Schema
	// hasDefaults is false if the schema surely has none.
	hasDefaults bool
}

// Compile checks a schema. Unless it says otherwise, a field that it does not name is refused at the top level.
func Compile(source exact.Value) (*Schema, error) {
	if source.Get("type").Text != "object" {
		return nil, errors.New("arguments are an object; begin the schema with `type: object`")
	}
	checked, locations := source, []string{location, closedLocation}
	if !slices.ContainsFunc(composing, source.Has) {
		checked, locations = source.With("additionalProperties", exact.NewBool(false)), locations[:1]
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // The default one follows file: references.
	if err := errors.Join(compiler.AddResource(location, native(checked)), compiler.AddResource(closedLocation, closed)); err != nil {
		return nil, err
	}
	s := &Schema{Source: source, JSON: json.RawMessage(source.String())}
	s.hasDefaults = bytes.Contains(s.JSON, []byte(`"default":`))
	for _, at := range locations {
		compiled, err := compiler.Compile(at)
		if err != nil {
			return nil, explainCompile(err)
		}
		s.compiled = append(s.compiled, compiled)
	}
	var nulls []exact.Field
	for _, name := range source.Get("properties").Names() {
		nulls = append(nulls, exact.Field{Name: name, Value: exact.NullValue()})
	}
	if !withinCostLimit(s.compiled[0], exact.NewObject(nulls...)) {
		return nil, errors.New("the schema's references go round in a circle or multiply past checking; simplify them")
	}
	return s, nil
}

// Check returns what is wrong with args. Nothing is coerced.
func (s *Schema) Check(args exact.Value) error {
	if !withinCostLimit(s.compiled[0], args) {
		return errors.New("the arguments are too large or too deeply nested to check; send simpler ones")
	}
	if secret.HoldsRedacted(args) {
		return errors.New("they hold the placeholder of a redacted credential, which is not the true value and is never sent; leave it out")
	}
	value := native(args)
	for _, compiled := range s.compiled {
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
