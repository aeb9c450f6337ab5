package openapi

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/schema"
	"github.com/bridle/bridle/internal/tool"
)

const (
	// maxDescription is the most that some model servers take.
	maxDescription    = 1024
	maxParameterBytes = 200_000
)

var (
	argumentName = pattern.New(`^[A-Za-z0-9_.-]{1,64}$`)
	identifier   = pattern.New(`^[A-Za-z_]\w*$`)
	// reservedWords cannot follow a dot in an expression.
	reservedWords = []string{"in", "true", "false", "null"}
)

// builder makes the tool of one operation.
type builder struct {
	converter
	api       *API
	operation *Operation

	properties exact.Value
	required   []string
	// choices are the body's anyOf or oneOf, where that says only which fields it needs.
	choices exact.Value

	url                          string
	query, headers, body, styles exact.Value
	notes                        []string
}

// Tool gives an operation's entry for `tools`, with what a person should know of it. An error says why there is none.
func (a *API) Tool(o *Operation) (entry exact.Value, notes []string, err error) {
	if o.broken != nil {
		return entry, nil, o.broken
	}
	if !slices.Contains([]string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}, o.Method) {
		return entry, nil, fmt.Errorf("an http tool cannot send %s", o.Method)
	}
	b := &builder{converter: converter{spec: a.spec, names: map[string]string{}}, api: a, operation: o, properties: exact.NewObject()}
	parameters, err := a.spec.parameters(o)
	if err != nil {
		return entry, nil, err
	}
	if err := b.addParameters(parameters); err != nil {
		return entry, nil, err
	}
	if err := b.addBody(parameters); err != nil {
		return entry, nil, err
	}
	arguments, err := b.arguments()
	if err != nil {
		return entry, nil, err
	}
	tier := "write"
	if o.Method == http.MethodGet {
		tier = "read"
	}
	entry = entry.With("description", text(describe(o))).With("tier", text(tier)).With("parameters", arguments)
	if returns := a.spec.returns(o); !returns.IsZero() {
		entry = entry.With("returns", returns)
	}
	return entry.With("http", b.request()), b.notes, nil
}

func describe(o *Operation) string {
	summary, description := firstGiven(o.source.Get("summary"), o.item.Get("summary")).Text, o.source.Get("description").Text
	if strings.HasPrefix(description, strings.TrimSuffix(summary, ".")) {
		summary = ""
	}
	words := cmp.Or(sentences(summary, description), o.String())
	if isOn(o.source.Get("deprecated")) {
		words = sentences(words, "Deprecated.")
	}
	if runes := []rune(words); len(runes) > maxDescription {
		return string(runes[:maxDescription-1]) + "…"
	}
	return words
}

// addArgument declares a converted schema under the field's own name if that is free, or else with its place before it.
func (b *builder) addArgument(field, place string, converted exact.Value, isRequired bool) (name string) {
	if name = field; !argumentName().MatchString(name) {
		name = cmp.Or(plainName(name), place)
	}
	if b.properties.Has(name) {
		name = place + "_" + name
	}
	name = unusedName(name, b.properties.Has)
	if name != field && !converted.Has("description") && converted.Kind == exact.Object {
		converted = converted.With("description", text(fmt.Sprintf("%s, in the request's %s.", field, place)))
	}
	if b.properties = b.properties.With(name, converted); isRequired {
		b.required = append(b.required, name)
	}
	return name
}

// template gives an argument's value. A name holds nothing that could end the expression.
func template(name string) exact.Value {
	if identifier().MatchString(name) && !slices.Contains(reservedWords, name) {
		return text("{{ args." + name + " }}")
	}
	return text("{{ args['" + name + "'] }}")
}

func (b *builder) setStyle(section, name string, style tool.Style) error {
	if style == "" {
		return nil
	}
	if !slices.Contains(tool.StylesIn[section], style) {
		return fmt.Errorf("%s cannot be written in the style %s", name, style)
	}
	b.styles = b.styles.With(section+"."+name, text(string(style)))
	return nil
}

// leaveOut passes over an optional field that cannot be sent. A required one fails the operation.
func (b *builder) leaveOut(name string, isRequired bool, why string) error {
	if isRequired {
		return fmt.Errorf("it needs %s, which %s", name, why)
	}
	b.notes = append(b.notes, fmt.Sprintf("It leaves out %s, which %s.", name, why))
	return nil
}

func (b *builder) arguments() (exact.Value, error) {
	arguments := exact.NewObject().With("type", text("object")).With("properties", b.properties)
	if len(b.required) > 0 {
		arguments = arguments.With("required", exact.NewStrings(b.required))
	}
	arguments.Fields = append(arguments.Fields, b.choices.Fields...)
	if definitions := b.definitions(); len(definitions.Fields) > 0 {
		arguments = arguments.With("$defs", definitions)
	}
	if b.err != nil {
		return exact.Value{}, b.err
	}
	arguments = schema.Standard(arguments)
	if size := len(arguments.String()); size > maxParameterBytes {
		return exact.Value{}, fmt.Errorf("the schema of its arguments has %d bytes, too many to show a model; write the tool with the fields that you need", size)
	}
	if _, err := schema.Compile(arguments); err != nil {
		return exact.Value{}, fmt.Errorf("the schema of its arguments cannot be used (%w)", err)
	}
	return arguments, nil
}

func (b *builder) request() exact.Value {
	request := exact.NewObject().With("api", text(b.api.Name)).With("method", text(b.operation.Method)).With("url", text(b.url))
	for _, part := range []exact.Field{{Name: "query", Value: b.query}, {Name: "headers", Value: b.headers}, {Name: "body", Value: b.body},
		{Name: "styles", Value: b.styles}} {
		if !part.Value.IsZero() {
			request = request.With(part.Name, part.Value)
		}
	}
	return request
}
