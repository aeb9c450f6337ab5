package protocol

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
)

type parameter struct {
	name string
	// types is empty where the schema names none.
	types []string
}

func parametersOf(tool model.Tool) []parameter {
	schema, _ := rawjson.Parse(tool.Parameters)
	properties, _ := rawjson.Parse(schema.Get("properties"))
	parameters := make([]parameter, len(properties))
	for i, property := range properties {
		parameters[i].name = property.Key
		fields, _ := rawjson.Parse(property.Value)
		if one, ok := rawjson.String(fields.Get("type")); ok {
			parameters[i].types = []string{one}
		} else {
			_ = json.Unmarshal(fields.Get("type"), &parameters[i].types)
		}
	}
	return parameters
}

func (p parameter) takes(kind string) bool { return slices.Contains(p.types, kind) }

// argumentsFrom turns an action's input into an object. Input that fits no rule goes to the gate as written.
// body ends at the next marker, and rest at the end of the reply, since a fence may enclose marker-like lines.
func argumentsFrom(body, rest string, parameters []parameter) string {
	input := inputOf(body, rest)
	value, after := firstValue(input)
	switch {
	case meansNothing(input):
		return "{}"
	case input[0] == '{' && value == "":
		return input
	case input[0] == '{':
		return value
	case value != "" && input[0] == '[' && (after == "" || !takesText(parameters)):
		return fromList(value, parameters)
	}
	if unwrapped := modeltext.Arguments(input); rawjson.IsObject([]byte(unwrapped)) {
		return unwrapped
	}
	if len(parameters) != 1 {
		return input
	}
	// 42 is text to a tool that takes text, and 6*7 is text to any.
	if after == "" && (input[0] == '"' || !takesText(parameters)) {
		return fill(parameters, json.RawMessage(value))
	}
	return fill(parameters, rawjson.Encode(input))
}

// inputOf returns the content of a fence, or a JSON object or list with the rest of its last line, or one line.
func inputOf(body, rest string) string {
	if _, fenced := modeltext.OpenFence(body); fenced {
		inner, _ := modeltext.OpenFence(strings.TrimSpace(rest))
		// A string in the value may hold a fence of its own.
		value, _ := firstValue(inner)
		tail, _, _ := strings.Cut(inner[len(value):], fence)
		return strings.TrimSpace(value + tail)
	}
	value, _ := firstValue(body)
	if value == "" && strings.HasPrefix(body, "{") {
		return body
	}
	tail, _, _ := strings.Cut(body[len(value):], "\n")
	line := strings.TrimSpace(value + tail)
	if len(line) > 2 && line[0] == '`' && strings.IndexByte(line[1:], '`') == len(line)-2 {
		return strings.TrimSpace(line[1 : len(line)-1])
	}
	return line
}

// firstValue returns the JSON value with which text begins, as written, and what follows it.
func firstValue(text string) (value, after string) {
	decoder := json.NewDecoder(strings.NewReader(text))
	if decoder.Decode(new(json.RawMessage)) != nil {
		return "", text
	}
	end := decoder.InputOffset()
	return text[:end], strings.TrimSpace(text[end:])
}

func takesText(parameters []parameter) bool {
	return len(parameters) == 1 && parameters[0].takes("string")
}

// fromList fills a tool's only argument if that is a list, and otherwise its arguments in order.
func fromList(list string, parameters []parameter) string {
	if len(parameters) == 1 && parameters[0].takes("array") {
		return fill(parameters, json.RawMessage(list))
	}
	var items []json.RawMessage
	if json.Unmarshal([]byte(list), &items) != nil || len(items) > len(parameters) {
		return list
	}
	return fill(parameters, items...)
}

func fill(parameters []parameter, values ...json.RawMessage) string {
	var arguments rawjson.Object
	for i, value := range values {
		arguments.Set(parameters[i].name, value)
	}
	return string(arguments.JSON())
}
