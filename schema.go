package bridle

import (
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/bridle/bridle/internal/base/exact"
)

// anyJSON lists its types, because the library adds null to the list for a pointer.
var anyJSON = &jsonschema.Schema{Types: []string{"null", "boolean", "number", "string", "array", "object"}}

var knownSchemas = map[reflect.Type]*jsonschema.Schema{
	reflect.TypeFor[json.Number](): {Type: "number"},
	reflect.TypeFor[big.Int]():     {Type: "integer"},
	reflect.TypeFor[time.Time]():   {Type: "string", Format: "date-time"},
	reflect.TypeFor[[]byte]():      {Type: "string", ContentEncoding: "base64"},
}

// typeChecker goes over a type for what the schema library would describe differently from how encoding/json treats it.
// It corrects what it can, and refuses the rest.
type typeChecker struct {
	decoding bool
	// ownJSON and ownText are the interfaces by which a type encodes or decodes itself, in that direction.
	ownJSON, ownText reflect.Type
	schemas          map[reflect.Type]*jsonschema.Schema
	seen             map[reflect.Type]bool
}

func argumentSchema(t reflect.Type) (exact.Value, error) {
	s := &typeChecker{decoding: true, ownJSON: reflect.TypeFor[json.Unmarshaler](), ownText: reflect.TypeFor[encoding.TextUnmarshaler]()}
	schema, err := s.schemaOf(t)
	if err == nil && (t.Kind() != reflect.Struct || s.schemas[t] != nil) {
		err = fmt.Errorf("%s is not a plain struct; use one with a field for each argument, or struct{} for none", t)
	}
	return schema.With("properties", exact.NewObject(schema.Get("properties").Fields...)), err
}

func resultSchema(t reflect.Type) (exact.Value, error) {
	return (&typeChecker{ownJSON: reflect.TypeFor[json.Marshaler](), ownText: reflect.TypeFor[encoding.TextMarshaler]()}).schemaOf(t)
}

func (s *typeChecker) schemaOf(t reflect.Type) (exact.Value, error) {
	s.schemas, s.seen = maps.Clone(knownSchemas), map[reflect.Type]bool{}
	if err := s.check(t); err != nil {
		return exact.Value{}, err
	}
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: s.schemas})
	if err != nil {
		return exact.Value{}, fmt.Errorf("%w; use a type that JSON can hold, and that does not contain itself", err)
	}
	disallowNullLists(schema)
	return exact.Of(schema)
}

func (s *typeChecker) check(t reflect.Type) error {
	if s.seen[t] || s.schemas[t] != nil {
		return nil
	}
	s.seen[t] = true
	switch kind := t.Kind(); {
	case reflect.PointerTo(t).Implements(s.ownJSON):
		s.schemas[t] = anyJSON
	case reflect.PointerTo(t).Implements(s.ownText):
		s.schemas[t] = &jsonschema.Schema{Type: "string"}
	case kind == reflect.Slice && t.Elem() == reflect.TypeFor[byte]():
		s.schemas[t] = knownSchemas[reflect.TypeFor[[]byte]()]
	case kind == reflect.Interface && t.NumMethod() > 0 && s.decoding:
		return fmt.Errorf("JSON cannot be read into the interface %s; use a concrete type", t)
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		return s.check(t.Elem())
	case kind == reflect.Struct:
		names := map[string]bool{}
		if err := s.checkFields(t, names); err != nil || len(names) > 0 || t.NumField() == 0 {
			return err
		}
		return fmt.Errorf("%s has no field that JSON can see; export its fields", t)
	}
	return nil
}

// checkFields adds the names of a struct's fields, in Go and in JSON, to names.
func (s *typeChecker) checkFields(t reflect.Type, names map[string]bool) error {
	for field := range t.Fields() {
		tag := field.Tag.Get("json")
		name, options, _ := strings.Cut(tag, ",")
		if name == "" {
			name = field.Name
		}
		var err error
		switch {
		case field.Anonymous && (tag != "" || field.Type.Kind() != reflect.Struct):
			return fmt.Errorf("%s embeds %s, which has a tag or is not a struct; give the field a name", t, field.Type)
		case field.Anonymous:
			err = s.checkFields(field.Type, names)
		case !field.IsExported() || tag == "-":
		case names["."+field.Name] || names[name]:
			return fmt.Errorf("%s.%s has the name of another field, in Go or in JSON; give each its own", t, field.Name)
		case slices.Contains(strings.Split(options, ","), "string"):
			return fmt.Errorf("%s.%s has the option `string`; remove it, since numbers are kept exact without it", t, field.Name)
		default:
			names["."+field.Name], names[name] = true, true
			err = s.check(field.Type)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// disallowNullLists says that a list is never null, which lets the fields of its items be checked at load. normalize makes it true.
func disallowNullLists(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if slices.Equal(schema.Types, []string{"null", "array"}) {
		schema.Type, schema.Types = "array", nil
	}
	disallowNullLists(schema.Items)
	disallowNullLists(schema.AdditionalProperties)
	for _, property := range schema.Properties {
		disallowNullLists(property)
	}
}

// normalize evens out what is the same to a rule but not to Go: an integer may be written 5.0, and a nil slice or map is empty.
func normalize(v, schema exact.Value) exact.Value {
	kind := schema.Get("type")
	switch {
	case schema.Kind != exact.Object:
	case v.Kind == exact.Null && kind.Text == "array":
		return exact.NewArray()
	case v.Kind == exact.Null && kind.Text == "object":
		return exact.NewObject()
	case v.Kind == exact.Number && (kind.Text == "integer" || slices.ContainsFunc(kind.Items, exact.NewString("integer").Equal)):
		if n, ok := new(big.Rat).SetString(v.Text); ok && n.IsInt() {
			v.Text = n.Num().String()
		}
	case v.Kind == exact.Array:
		v.Items = slices.Clone(v.Items)
		for i, item := range v.Items {
			v.Items[i] = normalize(item, schema.Get("items"))
		}
	case v.Kind == exact.Object:
		v.Fields = slices.Clone(v.Fields)
		for i, field := range v.Fields {
			part := schema.Get("properties").Get(field.Name)
			if part.IsZero() {
				part = schema.Get("additionalProperties")
			}
			v.Fields[i].Value = normalize(field.Value, part)
		}
	}
	return v
}
