package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/transport"
)

var (
	pathVariable = pattern.New(`\{([^{}]+)\}`)
	// unsafeInPath could begin a template or a reference to the environment, or be taken for an escape.
	unsafeInPath = pattern.New(`[{}]|\$$|\$\{|%(?:[[:xdigit:]]{2})?`)
	// credentialParameter is how specs with no security scheme ask for a key, which no model should hold.
	credentialParameter = pattern.New(`(?i)^((proxy-)?authorization|(x[-_])?(api[-_]?(key|token)|(auth|access)[-_]?token)|x-token)$`)
	// ownHeaders are ignored as parameters, by the standard.
	ownHeaders = []string{"accept", "content-type"}
)

// parameter is one of an operation's, in any version.
type parameter struct {
	name, place string
	isRequired  bool
	schema      exact.Value
	source      exact.Value
}

// parameters lists those of the operation, and those of its path that it does not replace.
func (s *Spec) parameters(o *Operation) ([]parameter, error) {
	var all []parameter
	for _, item := range slices.Concat(o.item.Get("parameters").Items, o.source.Get("parameters").Items) {
		source, err := s.follow(item)
		if err != nil {
			return nil, err
		}
		p := parameter{name: source.Get("name").Text, place: source.Get("in").Text, source: source, schema: source.Get("schema")}
		p.isRequired = isOn(source.Get("required")) || p.place == "path"
		if content := source.Get("content").Fields; len(content) > 0 {
			p.schema = content[0].Value.Get("schema")
		}
		if p.schema.IsZero() { // Swagger 2 has the schema's keywords in the parameter itself.
			p.schema = source.Without("required")
		}
		if words := source.Get("description"); words.Text != "" {
			p.schema = p.schema.With("description", words)
		}
		all = append(slices.DeleteFunc(all, func(other parameter) bool { return other.name == p.name && other.place == p.place }), p)
	}
	return all, nil
}

// addParameters goes by place, so that the path keeps a name which the query has too.
func (b *builder) addParameters(parameters []parameter) error {
	if err := b.addPath(parameters); err != nil {
		return err
	}
	for _, place := range []string{"query", "header", "cookie"} {
		for _, p := range parameters {
			if p.place != place {
				continue
			}
			if err := b.addParameter(p); err != nil {
				return err
			}
		}
	}
	for _, p := range parameters {
		if !slices.Contains([]string{"path", "query", "header", "cookie", "body", "formData"}, p.place) {
			return fmt.Errorf("its parameter %s is in %q, which bridle does not know", p.name, p.place)
		}
	}
	return nil
}

func (b *builder) addPath(parameters []parameter) error {
	path, _, _ := strings.Cut(b.operation.Path, "#") // Specs tell two operations of one path apart by it.
	if !strings.HasPrefix(path, "/") || slices.Contains(strings.Split(strings.ReplaceAll(strings.ToLower(path), "%2e", "."), "/"), "..") {
		return errors.New("its path must begin with /, and hold no `..`")
	}
	written := map[string]string{}
	for at := pathVariable().FindStringSubmatchIndex(path); at != nil; at = pathVariable().FindStringSubmatchIndex(path) {
		name := path[at[2]:at[3]]
		if written[name] == "" {
			p := parameter{name: name, place: "path", schema: exact.NewObject().With("type", text("string"))}
			if found := slices.IndexFunc(parameters, func(p parameter) bool { return p.place == "path" && p.name == name }); found >= 0 {
				p = parameters[found]
			}
			argument, style := b.addArgument(name, "path", b.convert(p.schema, trail{}), true), b.styleOf(p)
			if err := b.setStyle("url", argument, style); err != nil {
				return err
			}
			written[name] = b.pathPrefix(p, style) + template(argument).Text
		}
		b.url, path = b.url+literalPath(path[:at[0]])+written[name], path[at[1]:]
	}
	b.url += literalPath(path)
	return nil
}

func literalPath(path string) string {
	return unsafeInPath().ReplaceAllStringFunc(path, func(unsafe string) string {
		if len(unsafe) == len("%00") {
			return unsafe
		}
		return url.QueryEscape(unsafe)
	})
}

func (b *builder) pathPrefix(p parameter, style tool.Style) string {
	switch named := p.source.Get("style").Text; {
	case named == "label":
		return "."
	case style == tool.Matrix && typeOf(b.spec.flat(p.schema)) == "object":
		return ";"
	case named == "matrix":
		return ";" + url.QueryEscape(p.name) + "="
	}
	return ""
}

func (b *builder) addParameter(p parameter) error {
	isHeader := p.place == "header"
	switch {
	case b.api.sets(p.place, p.name), isHeader && slices.Contains(ownHeaders, strings.ToLower(p.name)):
		return nil
	case p.name == "", p.place != "query" && !transport.IsToken(p.name):
		return b.leaveOut(fmt.Sprintf("%q", p.name), p.isRequired, "cannot be the name of a "+p.place)
	case isHeader && isReserved(p.name): // The transport sets it.
		return nil
	case p.place == "cookie" && b.api.sets("header", "Cookie"):
		return b.leaveOut("the cookie "+p.name, p.isRequired, "cannot be sent beside the api's own")
	case isHeader && strings.EqualFold(p.name, "Idempotency-Key") && !p.isRequired:
		b.notes = append(b.notes, "It takes an Idempotency-Key, which `idempotent: true` would send.")
		return nil
	}
	if credentialParameter().MatchString(p.name) && p.place != "cookie" {
		return b.addCredential(p)
	}
	value := template(b.addArgument(p.name, p.place, b.convert(p.schema, trail{}), p.isRequired))
	switch p.place {
	case "query":
		b.query = b.query.With(p.name, value)
		return b.setStyle("query", p.name, b.styleOf(p))
	case "header":
		b.headers = b.headers.With(p.name, value)
		return b.setStyle("headers", p.name, b.styleOf(p))
	}
	b.headers = b.headers.With("Cookie", b.headers.Get("Cookie").With(p.name, value))
	return nil
}

// addCredential takes a key from the environment. FastAPI calls an Authorization header optional even where it is not.
func (b *builder) addCredential(p parameter) error {
	if !p.isRequired && !strings.EqualFold(p.name, "Authorization") {
		return b.leaveOut(p.name, false, "is an optional credential")
	}
	reference := b.api.variable(strings.TrimPrefix(strings.ToLower(p.name), "x-"))
	if p.place == "query" {
		b.query = b.query.With(p.name, reference)
	} else {
		b.headers = b.headers.With(p.name, reference)
	}
	return nil
}

// styleOf is "" where bridle's own way is the spec's: for a single value, and for a list that repeats its name.
func (b *builder) styleOf(p parameter) tool.Style {
	if content := p.source.Get("content").Fields; len(content) > 0 {
		if isJSON(content[0].Name) {
			return tool.JSON
		}
		return ""
	}
	kind := b.containerKind(p.schema)
	if kind == "" {
		return ""
	}
	if b.spec.isSwagger {
		return map[string]tool.Style{"": tool.Comma, "csv": tool.Comma, "ssv": tool.Space, "tsv": tool.Tab, "pipes": tool.Pipe}[p.source.Get("collectionFormat").Text]
	}
	style := p.source.Get("style").Text
	if p.place != "path" && p.place != "header" {
		style = cmp.Or(style, "form")
	}
	explodes := isOn(p.source.Get("explode")) || (style == "form" && !p.source.Has("explode"))
	switch {
	case style == "deepObject":
		return tool.Deep
	case !explodes:
		return cmp.Or(map[string]tool.Style{"spaceDelimited": tool.Space, "pipeDelimited": tool.Pipe}[style], tool.Comma)
	case style == "label", style == "matrix":
		return tool.Style(style)
	case style == "simple", style == "":
		return tool.Pairs
	case kind == "object":
		return tool.Fields
	}
	return ""
}

// containerKind is "object" or "array" if a value of the schema can be that, and otherwise "".
func (b *builder) containerKind(s exact.Value) string {
	flat := b.spec.flat(s)
	kinds := append(textsOf(flat.Get("type")), typeOf(flat))
	for _, alternative := range slices.Concat(flat.Get("anyOf").Items, flat.Get("oneOf").Items) {
		kinds = append(kinds, typeOf(b.spec.flat(alternative)))
	}
	for _, kind := range []string{"object", "array"} {
		if slices.Contains(kinds, kind) {
			return kind
		}
	}
	return ""
}

func isReserved(header string) bool { return transport.CheckHeader(header, false) != nil }
