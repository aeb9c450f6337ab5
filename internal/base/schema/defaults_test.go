package schema_test

import (
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/schema"
)

func TestWithDefaults(t *testing.T) {
	const line = `"$defs": {"line": {"type": "object", "properties": {"n": {"type": "integer", "default": 1}}}}`
	for _, c := range []struct{ name, schema, args, want string }{
		{"omitted", `"properties": {"b": {"default": 0.10}, "a": {"default": 9007199254740993}, "c": {}}`, `{}`, `{"a":9007199254740993,"b":0.10}`},
		{"given", `"properties": {"a": {"default": 1}, "b": {"default": true}}`, `{"b": false, "a": null}`, `{"b":false,"a":null}`},
		{"required", `"properties": {"a": {"default": 1}}, "required": ["a"]`, `{}`, `{"a":1}`},
		{"does not fit", `"properties": {"a": {"type": "string", "default": null}, "b": {"minimum": 1, "default": 0}, "c": {"default": 2}}`, `{}`, `{"c":2}`},
		{"null fits", `"properties": {"a": {"type": ["string", "null"], "default": null}}`, `{}`, `{"a":null}`},
		{"in a list", line + `, "properties": {"l": {"items": {"$ref": "#/$defs/line"}}}`, `{"l": [{}, {"n": 3}]}`, `{"l":[{"n":1},{"n":3}]}`},
		{"in a map", line + `, "properties": {"m": {"additionalProperties": {"$ref": "#/$defs/line"}}}`, `{"m": {"x": {}}}`, `{"m":{"x":{"n":1}}}`},
		{"in an optional object", line + `, "properties": {"l": {"anyOf": [{"type": "null"}, {"$ref": "#/$defs/line"}]}}`, `{"l": {}}`, `{"l":{"n":1}}`},
		{"no object is invented", line + `, "properties": {"l": {"$ref": "#/$defs/line"}}`, `{}`, `{}`},
		{"in a default", line + `, "properties": {"l": {"$ref": "#/$defs/line", "default": {"z": 1, "a": 2}}}`, `{}`, `{"l":{"a":2,"z":1,"n":1}}`},
		{"behind a reference", `"$defs": {"u": {"default": "kg"}}, "allOf": [{"properties": {"u": {"$ref": "#/$defs/u"}}}]`, `{}`, `{"u":"kg"}`},
		{"of the branch that fits", `"oneOf": [{"properties": {"k": {"const": 1}, "a": {"default": 1}}}, {"properties": {"k": {"const": 2}, "b": {"default": 2}}}]`,
			`{"k": 2}`, `{"k":2,"b":2}`},
		{"of a condition", `"properties": {"k": {}}, "if": {"required": ["k"]}, "then": {"properties": {"a": {"default": 1}}}, "else": {"properties": {"a": {"default": 2}}}`,
			`{}`, `{"a":2}`},
		{"would spoil its object", `"properties": {"a": {}, "b": {"default": 1}, "c": {"default": 2}}, "not": {"required": ["a", "b"]}`, `{"a": 0}`, `{"a":0,"c":2}`},
		{"recursive", `"properties": {"next": {"$ref": "#", "default": {}}}`, `{}`, `{"next":{}}`},
		{"not an object", `"properties": {"a": {"default": 1}}`, `[]`, `[]`},
	} {
		compiled, err := schema.Compile(exact.MustParse(`{"type": "object", ` + c.schema + `}`))
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		args := exact.MustParse(c.args)
		if got, err := compiled.WithDefaults(args); err != nil || got.String() != c.want || !args.Equal(exact.MustParse(c.args)) {
			t.Errorf("%s: got %s, want %s; the arguments are now %s", c.name, got, c.want, args)
		}
	}
}
