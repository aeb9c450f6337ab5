package openapi

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/schema"
)

const (
	// maxInlined is how many schemas a tool has written out in place. Further references go to its $defs, so that a
	// spec whose types all refer to each other cannot multiply.
	maxInlined = 200
	// maxNesting keeps a tool within the depth of JSON that an agent file may have.
	maxNesting = 20
)

// keptKeywords check something, or tell the model what to send.
var keptKeywords = slices.Concat(strings.Fields(`type description enum const format pattern minimum maximum exclusiveMinimum
	exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems minContains maxContains minProperties
	maxProperties required dependentRequired nullable x-nullable $ref properties patternProperties dependentSchemas`), schema.HoldSchemas)

// converter makes the schemas of one tool's arguments stand alone.
type converter struct {
	spec *Spec
	// names has the name in $defs of each reference that was not written out, and pending those still to be converted.
	names   map[string]string
	pending []string
	count   int
	err     error
}

// trail is the references that led to a schema.
type trail struct {
	all []string
	// here are those that describe the same value, as an alternative's do.
	here  []string
	depth int
}

func (c *converter) convert(s exact.Value, from trail) exact.Value {
	if s.Kind != exact.Object {
		return s
	}
	c.count++
	at := trail{slices.Clip(from.all), slices.Clip(from.here), from.depth + 1}
	s = schema.Flatten(withoutNull(s), func(ref string) exact.Value {
		target, err := c.spec.target(ref)
		c.err = cmp.Or(c.err, err)
		switch {
		case slices.Contains(from.here, ref) && from.depth <= maxNesting && c.count < 10*maxInlined: // A subtype names its parent, which lists the subtypes.
			return target.Without("oneOf", "anyOf")
		case slices.Contains(from.all, ref), c.count > maxInlined, from.depth > maxNesting:
			return exact.Value{}
		}
		at.all, at.here = append(at.all, ref), append(at.here, ref)
		return target
	})
	if ref := s.Get("$ref"); !ref.IsZero() {
		s = s.With("$ref", c.define(ref.Text))
	}
	return schema.MapParts(tidy(withMeantKinds(c.spec.withoutFlagged(s, "readOnly"))), func(pointer string, part exact.Value) exact.Value {
		if strings.HasPrefix(pointer, "/allOf/") && slices.Equal(part.Names(), []string{"$ref"}) { // Flatten has declined it.
			return part.With("$ref", c.define(part.Get("$ref").Text))
		}
		if keyword := strings.Split(pointer, "/")[1]; strings.HasSuffix(keyword, "Of") {
			return c.convert(part, at)
		}
		return c.convert(part, trail{all: at.all, depth: at.depth})
	})
}

func (c *converter) define(ref string) exact.Value {
	if c.names[ref] == "" {
		c.names[ref] = unusedName(cmp.Or(plainName(path.Base(ref)), "schema"), func(name string) bool {
			return slices.ContainsFunc(c.pending, func(other string) bool { return c.names[other] == name })
		})
		c.pending = append(c.pending, ref)
	}
	return text("#/$defs/" + c.names[ref])
}

// definitions converts all that the schemas so far have left to $defs.
func (c *converter) definitions() exact.Value {
	definitions := exact.NewObject()
	for i := 0; i < len(c.pending) && c.err == nil; i++ {
		ref := []string{c.pending[i]}
		target, _ := c.spec.target(ref[0]) // convert has noted any error.
		definitions.Fields = append(definitions.Fields, exact.Field{Name: c.names[ref[0]], Value: c.convert(target, trail{all: ref, here: ref})})
	}
	return definitions
}

// flat shows a schema's own keywords and fields, wherever the spec keeps them. The schemas inside it are as the spec has them.
func (s *Spec) flat(v exact.Value) exact.Value {
	return schema.Flatten(withoutNull(v), func(ref string) exact.Value { return schema.Resolve(s.root, ref) })
}

// withoutNull writes pydantic's `anyOf: [X, {type: null}]` as a nullable X.
func withoutNull(s exact.Value) exact.Value {
	for _, keyword := range []string{"anyOf", "oneOf"} {
		alternatives := s.Get(keyword).Items
		at := slices.IndexFunc(alternatives, func(v exact.Value) bool { return v.Get("type").Text == "null" })
		if len(alternatives) == 2 && at >= 0 && !s.Has("allOf") && !s.Has("type") {
			return s.Without(keyword).With("allOf", exact.NewArray(alternatives[1-at])).With("nullable", exact.NewBool(true))
		}
	}
	return s
}

// withoutFlagged drops the fields that are readOnly, or writeOnly.
func (s *Spec) withoutFlagged(object exact.Value, flag string) exact.Value {
	for _, field := range object.Get("properties").Fields {
		if !isOn(s.flat(field.Value).Get(flag)) {
			continue
		}
		object = object.With("properties", object.Get("properties").Without(field.Name))
		if required := object.Get("required"); required.Kind == exact.Array {
			object = object.With("required", exact.NewStrings(slices.DeleteFunc(textsOf(required), func(name string) bool { return name == field.Name })))
		}
	}
	return object
}

// tidy turns a default into words. Bridle would fill it in, and a PATCH would then reset each field that the call left out.
func tidy(s exact.Value) exact.Value {
	if given := firstGiven(s.Get("default")); !given.IsZero() {
		s = s.With("description", text(sentences(s.Get("description").Text, "Default: "+given.String()+".")))
	}
	if s.Has("discriminator") && s.Has("oneOf") && !s.Has("anyOf") { // Its alternatives need differ in nothing that a schema checks.
		s = s.With("anyOf", s.Get("oneOf")).Without("oneOf")
	}
	if s.Get("type").Text == "file" {
		s = s.With("type", text("string")).With("format", text("binary"))
	}
	return exact.NewObject(slices.DeleteFunc(slices.Clone(s.Fields), func(f exact.Field) bool { return !slices.Contains(keptKeywords, f.Name) })...)
}

// sentences joins the parts that are not blank.
func sentences(parts ...string) string {
	var joined string
	for _, part := range parts {
		switch part = strings.TrimSpace(part); {
		case part == "":
		case joined == "":
			joined = part
		case strings.ContainsAny(joined[len(joined)-1:], ".!?:") || strings.HasSuffix(joined, "。"):
			joined += " " + part
		default:
			joined += ". " + part
		}
	}
	return joined
}

// typeOf is a flat schema's type apart from null, or "".
func typeOf(s exact.Value) string {
	kinds := slices.DeleteFunc(textsOf(s.Get("type")), func(kind string) bool { return kind == "null" })
	switch {
	case len(kinds) == 1:
		return kinds[0]
	case s.Has("type"):
		return s.Get("type").Text
	case s.Has("properties"), s.Has("additionalProperties"):
		return "object"
	case s.Has("items"):
		return "array"
	}
	return ""
}
