package protocol

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
)

// maxListedCalls stops a small model from repeating one call until its output runs out.
const maxListedCalls = "8"

// replySchema describes every valid reply, in the part of JSON Schema that llama.cpp turns into a grammar.
func replySchema(tools []model.Tool) json.RawMessage {
	var calls []string
	for _, tool := range tools {
		calls = append(calls, closedObject(`"tool":{"const":`+string(rawjson.Encode(tool.Name))+`},"args":`+argumentsSchema(tool), `"tool","args"`))
	}
	forms := slices.Clone(calls)
	for _, key := range []string{`"answer"`, `"clarify"`, `"reject"`} {
		forms = append(forms, closedObject(key+`:{"type":"string"}`, key))
	}
	if len(calls) > 0 {
		// One call in a list is allowed, or a model that opened a list would be made to invent a second.
		forms = append(forms, `{"type":"array","items":`+anyOf(calls)+`,"minItems":1,"maxItems":`+maxListedCalls+`}`)
	}
	return json.RawMessage(anyOf(forms))
}

func closedObject(properties, required string) string {
	return `{"type":"object","properties":{` + properties + `},"required":[` + required + `],"additionalProperties":false}`
}

func anyOf(schemas []string) string { return `{"anyOf":[` + strings.Join(schemas, ",") + `]}` }

func argumentsSchema(tool model.Tool) string {
	schema, _ := rawjson.Parse(modeltext.Schema(tool))
	if string(schema.Get("properties")) == "{}" && schema.Get("patternProperties") != nil {
		schema = schema.Without("properties")
	}
	return string(shape(schema, 0).JSON())
}

const (
	anyValue = `{"type":["string","number","boolean","null","object","array"]}`
	maxDepth = 16
)

// shape keeps a schema's types and names and drops the rest. References would point astray once nested,
// patterns and bounds can break the grammar, and a value forced into range would be one the model never meant.
// The gate checks the whole schema.
func shape(schema rawjson.Object, depth int) rawjson.Object {
	for _, key := range []string{"const", "enum"} {
		if value := schema.Get(key); value != nil {
			return rawjson.Object{{Key: key, Value: value}}
		}
	}
	if schema.Get("type") == nil || depth > maxDepth {
		return nil
	}
	kept := rawjson.Object{{Key: "type", Value: schema.Get("type")}}
	if items := schema.Get("items"); items != nil && schema.Get("prefixItems") == nil {
		kept.Set("items", nestedShape(items, depth))
	}
	if properties, ok := rawjson.Parse(schema.Get("properties")); ok {
		for i, property := range properties {
			properties[i].Value = nestedShape(property.Value, depth)
		}
		kept.Set("properties", properties.JSON())
		if required := schema.Get("required"); required != nil {
			kept.Set("required", required)
		}
		additional := schema.Get("additionalProperties")
		kept.Set("additionalProperties", rawjson.Encode(additional != nil && string(additional) != "false"))
	}
	return kept
}

// nestedShape spells out a schema that says nothing, which llama.cpp would otherwise take for an object.
func nestedShape(data json.RawMessage, depth int) json.RawMessage {
	schema, _ := rawjson.Parse(data)
	if kept := shape(schema, depth+1); kept != nil {
		return kept.JSON()
	}
	return json.RawMessage(anyValue)
}
