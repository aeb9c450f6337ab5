package modeltext

import (
	"encoding/json"
	"slices"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
)

var (
	// plainProperty is the names that Anthropic takes.
	plainProperty = pattern.New(`^[a-zA-Z0-9_.-]{1,64}$`)
	// unsaid are the keywords that tell a model nothing, once references have been followed.
	unsaid = []string{"$ref", "$defs", "definitions", "$schema", "$id", "$comment", "title", "additionalProperties"}
)

// maxPlainDepth cuts a schema that refers to itself short.
const maxPlainDepth = 6

// PlainSchema is for a server that refuses Schema's form. It keeps types, names and choices of text, follows
// references, and moves every other keyword into a description.
func PlainSchema(tool model.Tool) json.RawMessage {
	source := Schema(tool)
	return newResolver(source).plain(source, 0)
}

func (r *resolver) plain(source json.RawMessage, depth int) json.RawMessage {
	schema, _ := rawjson.Parse(source)
	for target := r.target(schema); target != nil; target = r.target(schema) {
		schema = schema.Without("$ref")
		for _, member := range target {
			if schema.Get(member.Key) == nil {
				schema = append(schema, member)
			}
		}
	}
	schema = schema.Without(unsaid...)
	kept := schema.Only("description")
	if _, single := rawjson.String(schema.Get("type")); single {
		kept.Set("type", schema.Get("type"))
	}
	if choices := list(schema.Get("enum")); choices != nil && !slices.ContainsFunc(choices, func(c json.RawMessage) bool { return c[0] != '"' }) {
		kept.Set("enum", schema.Get("enum"))
	}
	if string(kept.Get("type")) == `"array"` {
		kept.Set("items", json.RawMessage("{}"))
	}
	if depth > maxPlainDepth {
		return kept.JSON()
	}
	for _, member := range schema.Only("items", "anyOf") {
		kept.Set(member.Key, mapSubschemas(member, func(inner json.RawMessage) json.RawMessage { return r.plain(inner, depth+1) }))
	}
	rest := slices.DeleteFunc(schema.Without("properties", "required"), func(m rawjson.Member) bool { return kept.Get(m.Key) != nil })
	plain, odd := r.plainProperties(schema, depth)
	return describe(append(kept, plain...), append(rest, odd...)).JSON()
}

// plainProperties splits a schema's `properties` and `required` into what can be sent and what cannot.
func (r *resolver) plainProperties(schema rawjson.Object, depth int) (plain, odd rawjson.Object) {
	properties, found := rawjson.Parse(schema.Get("properties"))
	var sent, unsent rawjson.Object
	for _, property := range properties {
		if plainProperty().MatchString(property.Key) {
			sent = append(sent, rawjson.Member{Key: property.Key, Value: r.plain(property.Value, depth+1)})
		} else {
			unsent = append(unsent, property)
		}
	}
	if found {
		plain.Set("properties", sent.JSON())
	}
	if unsent != nil {
		odd.Set("properties", unsent.JSON())
	}
	var required []string
	_ = json.Unmarshal(schema.Get("required"), &required) // It may be absent.
	if slices.ContainsFunc(required, func(name string) bool { return sent.Get(name) == nil }) {
		return plain, append(odd, schema.Only("required")...)
	}
	return append(plain, schema.Only("required")...), odd
}
