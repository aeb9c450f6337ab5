package schema

import (
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
)

// The keywords whose values hold schemas, from draft 4 to 2020-12.
var (
	// HoldSchemas have one schema, or a list of them.
	HoldSchemas = strings.Fields(`items prefixItems additionalItems unevaluatedItems contains additionalProperties
		unevaluatedProperties propertyNames allOf anyOf oneOf not if then else contentSchema`)
	// HoldNamedSchemas have an object of them.
	HoldNamedSchemas = strings.Fields(`properties patternProperties dependentSchemas dependencies $defs definitions`)
)

var (
	escapeStep    = strings.NewReplacer("~", "~0", "/", "~1", "%", "%25").Replace
	percentEscape = pattern.New(`%[[:xdigit:]]{2}`)
	unescapeStep  = strings.NewReplacer("~1", "/", "~0", "~").Replace
)

// MapParts returns s with change applied to each schema directly inside it. The pointer to that begins with "/" and the keyword.
func MapParts(s exact.Value, change func(pointer string, part exact.Value) exact.Value) exact.Value {
	visit := func(pointer string, part exact.Value) exact.Value {
		if part.Kind != exact.Object {
			return part
		}
		return change(pointer, part)
	}
	s.Fields = slices.Clone(s.Fields)
	for i, field := range s.Fields {
		value, pointer := field.Value, "/"+field.Name
		switch {
		case slices.Contains(HoldNamedSchemas, field.Name):
			value.Fields = slices.Clone(value.Fields)
			for j, named := range value.Fields {
				value.Fields[j].Value = visit(pointer+"/"+escapeStep(named.Name), named.Value)
			}
		case !slices.Contains(HoldSchemas, field.Name):
		case value.Kind == exact.Array:
			value.Items = slices.Clone(value.Items)
			for j, item := range value.Items {
				value.Items[j] = visit(pointer+"/"+strconv.Itoa(j), item)
			}
		default:
			value = visit(pointer, value)
		}
		s.Fields[i].Value = value
	}
	return s
}

// Resolve follows a reference such as "#/$defs/Order" inside a document. It is Absent for one that leads anywhere else.
func Resolve(document exact.Value, ref string) exact.Value {
	ref = percentEscape().ReplaceAllStringFunc(ref, func(escaped string) string {
		decoded, _ := hex.DecodeString(escaped[1:]) // The pattern has checked the digits.
		return string(decoded)
	})
	steps := strings.Split(ref, "/")
	if steps[0] != "#" {
		return exact.Value{}
	}
	for _, step := range steps[1:] {
		if index, err := strconv.Atoi(step); err == nil && index >= 0 && index < len(document.Items) {
			document = document.Items[index]
		} else {
			document = document.Get(unescapeStep(step))
		}
	}
	return document
}
