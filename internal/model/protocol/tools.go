package protocol

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
)

// listTools writes each argument on a line of its own: shown a whole schema, a small model copies it as its input.
// Whatever else a schema says follows as JSON, so that nothing is lost.
func listTools(tools []model.Tool) string {
	if len(tools) == 0 {
		return ""
	}
	var list strings.Builder
	list.WriteString("You have these tools:")
	for _, tool := range tools {
		list.WriteString("\n- " + tool.Name + ": " + strings.TrimSpace(tool.Description))
		schema, _ := rawjson.Parse(tool.Parameters)
		for _, argument := range argumentsOf(schema) {
			list.WriteString("\n  - " + argument.describe())
		}
		if string(schema.Get("additionalProperties")) == "false" {
			schema = schema.Without("additionalProperties")
		}
		if rest := schema.Without("type", "properties", "required", "$schema", "title"); len(rest) > 0 {
			list.WriteString("\n  The arguments' schema also has " + string(rest.JSON()))
		}
	}
	return list.String()
}

// blankArguments writes a tool's required arguments as an object for a model to fill in.
func blankArguments(tool model.Tool) string {
	schema, _ := rawjson.Parse(tool.Parameters)
	var members []string
	for _, argument := range argumentsOf(schema) {
		if argument.required {
			members = append(members, string(rawjson.Encode(argument.name))+": "+argument.blank())
		}
	}
	return "{" + strings.Join(members, ", ") + "}"
}

type argument struct {
	name     string
	required bool
	schema   rawjson.Object
}

func argumentsOf(schema rawjson.Object) []argument {
	var required []string
	_ = json.Unmarshal(schema.Get("required"), &required) // It may be absent.
	properties, _ := rawjson.Parse(schema.Get("properties"))
	var arguments []argument
	for _, property := range properties {
		fields, _ := rawjson.Parse(property.Value)
		arguments = append(arguments, argument{property.Key, slices.Contains(required, property.Key), fields})
	}
	for _, name := range required {
		if properties.Get(name) == nil {
			arguments = append(arguments, argument{name: name, required: true})
		}
	}
	return arguments
}

func (a argument) describe() string {
	traits, rest := "optional", a.schema.Without("description")
	if a.required {
		traits = "required"
	}
	if kind, ok := rawjson.String(a.schema.Get("type")); ok {
		traits, rest = kind+", "+traits, rest.Without("type")
	}
	if len(rest) > 0 {
		traits += ", " + string(rest.JSON())
	}
	line := a.name + " (" + traits + ")"
	if description, _ := rawjson.String(a.schema.Get("description")); description != "" {
		line += ": " + strings.TrimSpace(description)
	}
	return line
}

func (a argument) blank() string {
	switch kind, _ := rawjson.String(a.schema.Get("type")); kind {
	case "string":
		return `"..."`
	case "array":
		return "[...]"
	case "object":
		return "{...}"
	}
	return "..."
}
