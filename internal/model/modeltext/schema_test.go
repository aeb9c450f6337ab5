package modeltext

import (
	"encoding/json"
	"testing"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/wiretest"
)

var schemas = map[string][]string{
	`{"type":"object","properties":{"id":{"type":"string"}},"anyOf":[{"required":["id"]},{"required":["email"]}]}`: {
		`{"type":"object","properties":{"id":{"type":"string"}},"description":"It must also match {\"anyOf\":[{\"required\":[\"id\"]},`, `!"required":`},
	`{"oneOf":[{"properties":{"op":{"const":"add"},"n":{}},"required":["op","n"]},{"properties":{"op":{"const":"clear"}},"required":["op"]}]}`: {
		`"properties":{"op":{"anyOf":[{"const":"add"},{"const":"clear"}]},"n":{}},"required":["op"],"type":"object"`},
	`{"allOf":[{"$ref":"#/$defs/a~1b"},{"properties":{"y":{}},"required":["y"]}],"$defs":{"a/b":{"properties":{"x":{}},"required":["x"]}}}`: {
		`"properties":{"x":{},"y":{}},"required":["x","y"]`},
	`{"$ref":"#/definitions/node","definitions":{"node":{"allOf":[{"$ref":"#/definitions/node"}],"properties":{"next":{"$ref":"#/definitions/node"}}}}}`: {
		`"properties":{"next":{"$ref":"#/definitions/node"}},"type":"object"}`},
	`{"anyOf":[{"properties":{"from":{"type":"string"},"to":{"$ref":"#/anyOf/0/properties/from"}}}]}`: {
		`"to":{"$ref":"#/$defs/_root/anyOf/0/properties/from"}`, `"$defs":{"_root":{"anyOf":`},
	`{"type":"object","properties":{"tags":{"type":["array","null"]},"pair":{"type":"array","items":[{"type":"array"}]}}}`: {
		`"tags":{"type":["array","null"],"items":{}}`, `"pair":{"type":"array","prefixItems":[{"type":"array","items":{}}],"items":{}}`},
	`{"type":"object","properties":{"n":{"minimum":0.10,"exclusiveMinimum":true},"not":{"default":{"type":"array"}}}}`: {
		`{"type":"object","properties":{"n":{"exclusiveMinimum":0.10},"not":{"default":{"type":"array"}}}}`},
}

func TestSchemaIsPutInAFormThatVendorsTake(t *testing.T) {
	for source, want := range schemas {
		wiretest.Holds(t, string(Schema(model.Tool{Parameters: []byte(source)})), want...)
	}
}

func TestPlainSchemaSaysTheRestInWords(t *testing.T) {
	const source = `{"$schema":"x","type":"object","properties":{"id":{"$ref":"#/$defs/id"},"$top":{"type":"integer"}},"required":["id"],` +
		`"$defs":{"id":{"type":"string","description":"An id.","pattern":"^\\p{L}+$"}}}`
	const want = `{"type":"object","properties":{"id":{"description":"An id.\n\nIt must also match {\"pattern\":\"^\\\\p{L}+$\"}","type":"string"}},` +
		`"required":["id"],"description":"It must also match {\"properties\":{\"$top\":{\"type\":\"integer\"}}}"}`
	if got := string(PlainSchema(model.Tool{Parameters: []byte(source)})); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func FuzzSchema(f *testing.F) {
	for source := range schemas {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		tool := model.Tool{Parameters: []byte(source)}
		for _, sent := range []json.RawMessage{Schema(tool), PlainSchema(tool)} {
			root, ok := rawjson.Parse(sent)
			if !ok || string(root.Get("type")) != `"object"` || root.Get("properties") == nil || len(root.Only(rootKeywords...)) > 0 {
				t.Errorf("%s became %s", source, sent)
			}
		}
	})
}
