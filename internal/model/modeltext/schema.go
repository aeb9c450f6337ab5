package modeltext

import (
	"bytes"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
)

// The forms in this file and the next only loosen a schema. They guide the model; the gate checks the whole schema.

// rootKeywords are those that OpenAI or Anthropic refuse at the root of a tool's schema.
var rootKeywords = []string{"$ref", "allOf", "anyOf", "oneOf", "not", "enum", "const", "if", "then", "else"}

var (
	needsRewriting = pattern.New(`"(\$ref|allOf|anyOf|oneOf|not|enum|const|if|then|else|array|items|exclusiveM..imum)"`)
	refIntoRoot    = pattern.New(`("\$ref":\s*"#)(/(?:allOf|anyOf|oneOf|not|if|then|else)\b)`)
)

// Schema returns a tool's schema in a form that OpenAI and Anthropic take: an object with properties and no choice at its root.
func Schema(tool model.Tool) json.RawMessage {
	// Taking every schema apart would cost more than the rest of a short request.
	if bytes.HasPrefix(tool.Parameters, []byte(`{"type":"object","properties":`)) && rawjson.IsObject(tool.Parameters) &&
		!needsRewriting().Match(tool.Parameters) {
		return tool.Parameters
	}
	schema := flatRoot(tool.Parameters)
	schema.Set("type", json.RawMessage(`"object"`))
	if schema.Get("properties") == nil {
		schema.Set("properties", json.RawMessage("{}"))
	}
	return modernize(schema.JSON(), 0)
}

// flatRoot lists the properties of every branch at the root, and says in words what the branches asked for.
func flatRoot(source json.RawMessage) rawjson.Object {
	root, _ := rawjson.Parse(source)
	removed := root.Only(rootKeywords...)
	if len(removed) == 0 {
		return root
	}
	fields := newResolver(source).fields(root, 0)
	flat := describe(root.Without(rootKeywords...), removed)
	flat.Set("properties", fields.properties())
	if len(fields.required) > 0 {
		flat.Set("required", rawjson.Encode(fields.required))
	}
	if !refIntoRoot().Match(source) {
		return flat
	}
	definitions, _ := rawjson.Parse(flat.Get("$defs"))
	definitions.Set("_root", removed.JSON())
	flat.Set("$defs", definitions.JSON())
	flat, _ = rawjson.Parse(refIntoRoot().ReplaceAll(flat.JSON(), []byte("${1}/$$defs/_root${2}")))
	return flat
}

// maxNoteBytes keeps a large schema from being sent twice over.
const maxNoteBytes = 2000

// describe adds keywords that a server would refuse to a schema's description.
func describe(schema, keywords rawjson.Object) rawjson.Object {
	if len(keywords) == 0 {
		return schema
	}
	description, _ := rawjson.String(schema.Get("description"))
	note := "It must also match " + Clip(string(keywords.JSON()), maxNoteBytes)
	schema.Set("description", rawjson.Encode(Paragraphs(description, note)))
	return schema
}

// fields are the properties that a schema and its branches name, each with the forms that it may have.
type fields struct {
	names    []string
	forms    map[string][]json.RawMessage
	required []string
}

func (f *fields) addForms(name string, forms ...json.RawMessage) {
	if f.forms[name] == nil {
		f.names = append(f.names, name)
	}
	for _, form := range forms {
		if !slices.ContainsFunc(f.forms[name], func(known json.RawMessage) bool { return bytes.Equal(known, form) }) {
			f.forms[name] = append(f.forms[name], form)
		}
	}
}

// and adds fields that hold as well. A property that is known keeps its forms.
func (f *fields) and(other fields) {
	for _, name := range other.names {
		if f.forms[name] == nil {
			f.addForms(name, other.forms[name]...)
		}
	}
	for _, name := range other.required {
		if !slices.Contains(f.required, name) {
			f.required = append(f.required, name)
		}
	}
}

func (f *fields) properties() json.RawMessage {
	var properties rawjson.Object
	for _, name := range f.names {
		form := f.forms[name][0]
		if len(f.forms[name]) > 1 {
			form = rawjson.Object{{Key: "anyOf", Value: rawjson.Array(f.forms[name])}}.JSON()
		}
		properties = append(properties, rawjson.Member{Key: name, Value: form})
	}
	return properties.JSON()
}

// References can form cycles, or multiply a schema's size at each level.
const (
	maxSchemaDepth = 16
	maxReferences  = 256
)

// resolver follows references within one schema.
type resolver struct {
	root     json.RawMessage
	followed int
}

func newResolver(root json.RawMessage) *resolver { return &resolver{root: root} }

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// target returns what a schema's $ref points to, or nil.
func (r *resolver) target(schema rawjson.Object) rawjson.Object {
	ref, _ := rawjson.String(schema.Get("$ref"))
	pointer, err := url.PathUnescape(ref)
	if err != nil || !strings.HasPrefix(pointer, "#/") || r.followed == maxReferences {
		return nil
	}
	r.followed++
	value := r.root
	for step := range strings.SplitSeq(pointer[len("#/"):], "/") {
		object, _ := rawjson.Parse(value)
		items := list(value)
		value = object.Get(unescapePointer.Replace(step))
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(items) {
			value = items[i]
		}
	}
	target, _ := rawjson.Parse(value)
	return target
}

func list(value json.RawMessage) (items []json.RawMessage) {
	_ = json.Unmarshal(value, &items) // Anything else has no items.
	return items
}

func (r *resolver) fields(schema rawjson.Object, depth int) fields {
	found := fields{forms: map[string][]json.RawMessage{}}
	if depth > maxSchemaDepth || schema == nil {
		return found
	}
	_ = json.Unmarshal(schema.Get("required"), &found.required) // It may be absent.
	properties, _ := rawjson.Parse(schema.Get("properties"))
	for _, property := range properties {
		found.addForms(property.Key, property.Value)
	}
	found.and(r.fields(r.target(schema), depth+1))
	for _, part := range list(schema.Get("allOf")) {
		object, _ := rawjson.Parse(part)
		found.and(r.fields(object, depth+1))
	}
	found.and(r.choiceFields(list(schema.Get("anyOf")), depth))
	found.and(r.choiceFields(list(schema.Get("oneOf")), depth))
	found.and(r.choiceFields([]json.RawMessage{schema.Get("then"), schema.Get("else")}, depth))
	return found
}

// choiceFields requires only what every branch requires.
func (r *resolver) choiceFields(branches []json.RawMessage, depth int) fields {
	found := fields{forms: map[string][]json.RawMessage{}}
	for i, branch := range branches {
		object, _ := rawjson.Parse(branch)
		own := r.fields(object, depth+1)
		for _, name := range own.names {
			found.addForms(name, own.forms[name]...)
		}
		if i == 0 {
			found.required = own.required
		}
		found.required = slices.DeleteFunc(found.required, func(name string) bool { return i > 0 && !slices.Contains(own.required, name) })
	}
	return found
}

// modernize rewrites what older drafts allow and the vendors refuse, and gives every array the items that OpenAI insists on.
func modernize(source json.RawMessage, depth int) json.RawMessage {
	schema, ok := rawjson.Parse(source)
	if !ok || depth > maxSchemaDepth {
		return source
	}
	if tuple := schema.Get("items"); list(tuple) != nil {
		schema = schema.Without("items", "additionalItems")
		schema.Set("prefixItems", tuple)
	}
	if bytes.Contains(schema.Get("type"), []byte(`"array"`)) && schema.Get("items") == nil {
		schema.Set("items", json.RawMessage("{}"))
	}
	for _, keys := range [][2]string{{"exclusiveMinimum", "minimum"}, {"exclusiveMaximum", "maximum"}} {
		flag, bound := string(schema.Get(keys[0])), schema.Get(keys[1])
		if flag == "true" && bound != nil {
			schema = schema.Without(keys[1])
			schema.Set(keys[0], bound)
		} else if flag == "true" || flag == "false" {
			schema = schema.Without(keys[0])
		}
	}
	for i, member := range schema {
		schema[i].Value = mapSubschemas(member, func(inner json.RawMessage) json.RawMessage { return modernize(inner, depth+1) })
	}
	return schema.JSON()
}

// mapSubschemas returns a keyword's value with each schema in it changed.
func mapSubschemas(keyword rawjson.Member, change func(json.RawMessage) json.RawMessage) json.RawMessage {
	switch keyword.Key {
	case "items", "additionalProperties":
		return change(keyword.Value)
	case "anyOf", "oneOf", "allOf", "prefixItems":
		items := list(keyword.Value)
		for i, item := range items {
			items[i] = change(item)
		}
		return rawjson.Array(items)
	case "properties", "patternProperties", "$defs", "definitions":
		members, _ := rawjson.Parse(keyword.Value)
		for i, member := range members {
			members[i].Value = change(member.Value)
		}
		return members.JSON()
	}
	return keyword.Value
}
