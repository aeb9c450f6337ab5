package expr

import (
	"slices"

	"cel.dev/cel-go/common/types"

	"github.com/bridle/bridle/internal/base/exact"
)

// shapePrefix keeps a shape's name from being read as an expression: CEL would take `args.x` for a type.
const shapePrefix = "@"

// shapes tells CEL's checker which fields the JSON Schemas allow.
type shapes struct {
	types.Provider
	names  map[string][]string
	fields map[string]map[string]*types.Type
}

func newShapes(base types.Provider) *shapes {
	return &shapes{base, map[string][]string{}, map[string]map[string]*types.Type{}}
}

// typeOf returns the type that schema describes, and dyn where it leaves room for doubt.
func (s *shapes) typeOf(path string, schema exact.Value) *types.Type {
	switch kind := schema.Get("type"); {
	case kind.Text == "string":
		return types.StringType
	case kind.Text == "number", kind.Text == "integer":
		return numberType
	case kind.Text == "boolean":
		return types.BoolType
	case kind.Text == "array" && !schema.Has("prefixItems"):
		return types.NewListType(s.typeOf(path+"[]", schema.Get("items")))
	case !ListsAllFields(schema):
		return types.DynType
	}
	name, properties := shapePrefix+path, schema.Get("properties")
	s.names[name], s.fields[name] = properties.Names(), map[string]*types.Type{}
	for _, field := range properties.Fields {
		s.fields[name][field.Name] = s.typeOf(path+"."+field.Name, field.Value)
	}
	return types.NewObjectType(name)
}

// ListsAllFields reports whether a field that is not among the schema's properties is taken for a misspelling.
func ListsAllFields(schema exact.Value) bool {
	if slices.ContainsFunc([]string{"$ref", "allOf", "anyOf", "oneOf", "if", "patternProperties", "dependentSchemas"}, schema.Has) {
		return false
	}
	extra := schema.Get("additionalProperties")
	return schema.Has("properties") && !extra.IsTrue() && extra.Kind != exact.Object
}

func (s *shapes) FindStructType(name string) (*types.Type, bool) {
	if _, ok := s.fields[name]; ok {
		return types.NewTypeTypeWithParam(types.NewObjectType(name)), true
	}
	return s.Provider.FindStructType(name)
}

func (s *shapes) FindStructFieldType(name, field string) (*types.FieldType, bool) {
	if t, ok := s.fields[name][field]; ok {
		return &types.FieldType{Type: t}, true
	}
	return s.Provider.FindStructFieldType(name, field)
}
