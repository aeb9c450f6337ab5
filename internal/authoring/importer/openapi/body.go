package openapi

import (
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/schema"
)

const (
	jsonType      = "application/json"
	formType      = "application/x-www-form-urlencoded"
	multipartType = "multipart/form-data"
)

// body is one of the forms in which an operation takes its body.
type body struct {
	// media has no parameters.
	media      string
	schema     exact.Value
	isRequired bool
	// encoding says, as a parameter would, how each field of a form is written.
	encoding exact.Value
}

// mediaOf is "" for a type that is malformed, or could be read as a template.
func mediaOf(contentType string) string {
	media, _, _ := mime.ParseMediaType(contentType)
	switch {
	case strings.ContainsAny(media, "{}$"):
		return ""
	case media == "*/*", media == "application/*", media == "application/*+json":
		return jsonType
	}
	return media
}

func isJSON(contentType string) bool { return strings.HasSuffix(mediaOf(contentType), "json") }

// bodies lists the forms of an operation's body.
func (s *Spec) bodies(o *Operation, parameters []parameter) ([]body, error) {
	if s.isSwagger {
		return swaggerBodies(textsOf(s.inherited(o, "consumes")), parameters), nil
	}
	request, err := s.follow(o.source.Get("requestBody"))
	var all []body
	for _, content := range request.Get("content").Fields {
		all = append(all, body{mediaOf(content.Name), content.Value.Get("schema"), isOn(request.Get("required")), content.Value.Get("encoding")})
	}
	return all, err
}

func swaggerBodies(consumes []string, parameters []parameter) []body {
	form := body{media: formType}
	var required []string
	for _, p := range parameters {
		if p.place == "body" {
			var all []body
			for _, media := range consumes {
				all = append(all, body{media: mediaOf(media), schema: p.schema, isRequired: p.isRequired})
			}
			if all == nil {
				return []body{{media: jsonType, schema: p.schema, isRequired: p.isRequired}}
			}
			return all
		}
		if p.place != "formData" {
			continue
		}
		form.schema = form.schema.With("properties", form.schema.Get("properties").With(p.name, p.schema))
		form.encoding = form.encoding.With(p.name, p.source)
		if p.isRequired {
			required = append(required, p.name)
		}
		if isFile(p.schema) || (slices.Contains(consumes, multipartType) && !slices.Contains(consumes, formType)) {
			form.media = multipartType
		}
	}
	if form.schema.IsZero() {
		return nil
	}
	form.schema, form.isRequired = form.schema.With("required", exact.NewStrings(required)), len(required) > 0
	return []body{form}
}

// rank orders the forms of a body, the best first. It is negative for one that cannot be sent.
func (b *builder) rank(form body) int {
	flat := b.spec.flat(form.schema)
	isText := strings.HasPrefix(form.media, "text/") || strings.HasSuffix(form.media, "xml") || strings.HasSuffix(form.media, "yaml")
	isObject := cmp.Or(typeOf(flat), "object") == "object"
	return slices.Index([]bool{
		form.media == jsonType && !isFile(flat),
		isJSON(form.media) && !isFile(flat),
		form.media == formType && isObject,
		form.media == multipartType && isObject,
		isText && !strings.Contains(form.media, "*") && cmp.Or(typeOf(flat), "string") == "string",
	}, true)
}

func (b *builder) addBody(parameters []parameter) error {
	if slices.Contains([]string{"POST", "PUT", "PATCH"}, b.operation.Method) {
		b.body = exact.NullValue() // Or else the arguments would be sent as one.
	}
	all, err := b.spec.bodies(b.operation, parameters)
	if err != nil || len(all) == 0 {
		return err
	}
	usable := slices.DeleteFunc(slices.Clone(all), func(form body) bool { return b.rank(form) < 0 })
	if len(usable) == 0 {
		return fmt.Errorf("its body is %s, which bridle cannot make of a model's arguments", cmp.Or(all[0].media, "of a malformed type"))
	}
	form := slices.MinFunc(usable, func(x, y body) int { return cmp.Compare(b.rank(x), b.rank(y)) })
	if !form.isRequired && (b.operation.Method == http.MethodGet || b.operation.Method == http.MethodHead) {
		return b.leaveOut("the body", false, "a "+b.operation.Method+" should not have")
	}
	if form.media != jsonType {
		b.headers = b.headers.With("Content-Type", text(form.media))
	}
	if object := b.spec.withoutFlagged(b.spec.flat(form.schema), "readOnly"); listsItsFields(object) {
		return b.addFields(form, object)
	}
	whole := b.convert(firstGiven(form.schema, exact.NewObject()), trail{})
	switch {
	case form.media == formType, form.media == multipartType:
		whole = whole.With("type", text("object"))
	case !isJSON(form.media):
		whole = whole.Without("format").With("type", text("string"))
	}
	b.body = template(b.addArgument("body", "request", whole, form.isRequired))
	return nil
}

// listsItsFields reports whether an object's properties say all that there is to say, so that they can be the arguments.
func listsItsFields(object exact.Value) bool {
	saysMore := func(alternative exact.Value) bool {
		return len(alternative.Without("required", "title", "description").Fields) > 0
	}
	return typeOf(object) == "object" && (len(object.Get("properties").Fields) > 0 || object.Get("additionalProperties").Text == "false") &&
		!slices.ContainsFunc([]string{"$ref", "allOf", "if", "not", "patternProperties", "dependentSchemas", "dependentRequired"}, object.Has) &&
		!slices.ContainsFunc(slices.Concat(object.Get("anyOf").Items, object.Get("oneOf").Items), saysMore)
}

func (b *builder) addFields(form body, object exact.Value) error {
	required, arguments := textsOf(schema.Standard(object).Get("required")), map[string]string{}
	for _, name := range required {
		if !object.Get("properties").Has(name) {
			object = object.With("properties", object.Get("properties").With(name, exact.NewObject()))
		}
	}
	b.body = exact.NewObject()
	for _, field := range object.Get("properties").Fields {
		if field.Value.Get("required").Kind == exact.Bool {
			field.Value = field.Value.Without("required")
		}
		var err error
		if arguments[field.Name], err = b.addField(form, field, slices.Contains(required, field.Name)); err != nil {
			return err
		}
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		var alternatives []exact.Value
		for _, alternative := range object.Get(keyword).Items {
			names := textsOf(alternative.Get("required"))
			for i, name := range names {
				names[i] = cmp.Or(arguments[name], name)
			}
			alternatives = append(alternatives, exact.NewObject().With("required", exact.NewStrings(names)))
		}
		if alternatives != nil { // Not at the top, where model servers refuse them.
			b.choices = b.choices.With("if", exact.NewBool(true)).With("then", b.choices.Get("then").With(keyword, exact.NewArray(alternatives...)))
		}
	}
	return nil
}

// addField gives the name of the field's argument, or "" if it is left out.
func (b *builder) addField(form body, field exact.Field, isRequired bool) (string, error) {
	flat, encoding := b.spec.flat(field.Value), form.encoding.Get(field.Name)
	if form.media == multipartType && isFile(b.spec.flat(flat.Get("items"))) {
		return "", b.leaveOut(field.Name, isRequired, "is a list of files")
	}
	if form.media == multipartType && isFile(flat) {
		return b.addFile(field.Name, flat, isRequired), nil
	}
	name := b.addArgument(field.Name, "body", b.convert(field.Value, trail{}), isRequired)
	b.body = b.body.With(field.Name, template(name))
	if isJSON(form.media) || (!b.spec.isSwagger && !encoding.Has("style") && !encoding.Has("explode")) {
		return name, nil
	}
	return name, b.setStyle("body", field.Name, b.styleOf(parameter{place: "body", schema: field.Value, source: encoding}))
}

func isFile(s exact.Value) bool {
	return s.Get("type").Text == "file" || s.Get("format").Text == "binary" || (s.Has("contentMediaType") && !s.Has("contentEncoding"))
}

// addFile takes a file's text and its name, since text is all that a model can write.
func (b *builder) addFile(field string, flat exact.Value, isRequired bool) string {
	words := func(description string) exact.Value {
		return exact.NewObject().With("type", text("string")).With("description", text(description))
	}
	content := b.addArgument(field, "body", words(sentences(flat.Get("description").Text, "The text of the file.")), isRequired)
	name := b.addArgument(content+"_name", "body", words("The name of that file.").With("default", text("file.txt")), false)
	b.body = b.body.With(field, exact.NewObject().With("filename", template(name)).With("content", template(content)))
	b.notes = append(b.notes, fmt.Sprintf("The file %s can only be text.", field))
	return content
}
