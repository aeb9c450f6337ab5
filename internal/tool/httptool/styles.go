package httptool

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/tool"
)

var (
	separators = map[tool.Style]string{tool.Comma: ",", tool.Space: " ", tool.Pipe: "|", tool.Tab: "\t", tool.Pairs: ",", tool.Label: ".", tool.Matrix: ";"}
	cookieText = pattern.New(`^[!#-:<-\[\]-~]*$`)
)

// words gives what a joining style puts its separator between. One that holds the separator is refused: the service
// would read two values where the rules judged one.
func words(value exact.Value, style tool.Style, escape func(string) string) ([]string, error) {
	if style == tool.JSON {
		return []string{escape(value.String())}, nil
	}
	if isScalar(value) {
		return []string{escape(value.Text)}, nil
	}
	isPaired := value.Kind == exact.Object && slices.Contains([]tool.Style{tool.Pairs, tool.Label, tool.Matrix}, style)
	var all []string
	for i, item := range flatItems(value) {
		isKey := isPaired && i%2 == 0
		switch {
		case !isScalar(item):
			return nil, fmt.Errorf("it holds %s, which cannot be written in the style %s", item.Kind, style)
		case strings.Contains(item.Text, separators[style]), isKey && strings.Contains(item.Text, "="):
			return nil, fmt.Errorf("%q holds a character that separates its values", item.Text)
		case isPaired && !isKey:
			all[len(all)-1] += "=" + escape(item.Text)
		default:
			all = append(all, escape(item.Text))
		}
	}
	return all, nil
}

// flatItems gives a list's items, or an object's keys and values in turn, less any null.
func flatItems(value exact.Value) []exact.Value {
	if value.Kind != exact.Object {
		return itemsOf(value)
	}
	var items []exact.Value
	for _, field := range value.Fields {
		if field.Value.Kind != exact.Null {
			items = append(items, exact.NewString(field.Name), field.Value)
		}
	}
	return items
}

func isLeftOut(value exact.Value) bool { return value.IsZero() || value.Kind == exact.Null }

func escapeValue(text string) string { return escape(text, keptInValue) }

// inAddress writes a value after the part of an address that is filled already.
func inAddress(value exact.Value, style tool.Style, filled string) (string, error) {
	all, err := words(value, style, escapeValue)
	if at := strings.LastIndex(filled, ";"); style == tool.Matrix && at >= 0 {
		return strings.Join(all, filled[at:]), err
	}
	return strings.Join(all, escape(separators[style], ",.;")), err
}

// styled applies a joining style to a header, or to a part of a multipart body.
func styled(value exact.Value, style tool.Style) (exact.Value, error) {
	if style == "" || isLeftOut(value) {
		return value, nil
	}
	all, err := words(value, style, func(text string) string { return text })
	return exact.NewString(strings.Join(all, separators[style])), err
}

// cookies writes an object as the value of a Cookie header.
func cookies(object exact.Value) (exact.Value, error) {
	var pairs []string
	for _, field := range object.Fields {
		value, err := styled(field.Value, tool.Comma)
		if err != nil || !cookieText().MatchString(value.Text) || !cookieText().MatchString(field.Name) {
			return exact.Value{}, cmp.Or(err, fmt.Errorf("%s would hold a character that a cookie cannot", field.Name))
		}
		if !isLeftOut(value) {
			pairs = append(pairs, field.Name+"="+value.Text)
		}
	}
	if pairs == nil {
		return exact.Value{}, nil
	}
	return exact.NewString(strings.Join(pairs, "; ")), nil
}

// formField is a field of a query or a form, with the style in which it is still to be joined.
type formField struct {
	exact.Field
	style tool.Style
}

// spread gives the fields of a query or a form, once those in the styles `fields` and `deep` are taken apart. taken
// lists the names that the file gives, which no argument's keys may stand in for.
func (v values) spread(section string, fields []exact.Field, taken []string) ([]formField, error) {
	var all []formField
	for _, field := range fields {
		switch style := v.styles[section+"."+field.Name]; {
		case style == tool.Deep:
			inner, err := deepFields(field.Name, field.Value)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", field.Name, err)
			}
			all = append(all, inner...)
		case style == tool.Fields && field.Value.Kind == exact.Object:
			for _, inner := range field.Value.Fields {
				if inner.Name != field.Name && slices.ContainsFunc(taken, func(name string) bool { return isSameParameter(name, inner.Name) }) {
					return nil, fmt.Errorf("%s: its key %q names another parameter of the request", field.Name, inner.Name)
				}
				all = append(all, formField{Field: inner})
			}
		case style == tool.Fields:
			all = append(all, formField{Field: field})
		default:
			all = append(all, formField{field, style})
		}
	}
	return all, nil
}

// isSameParameter allows for servers that ignore case, or read id[] as id, or a.b as a_b.
func isSameParameter(name, key string) bool {
	plain := strings.NewReplacer(".", "_", " ", "_").Replace
	base, _, _ := strings.Cut(key, "[")
	return strings.EqualFold(name, key) || strings.EqualFold(plain(name), plain(strings.TrimSpace(base)))
}

func deepFields(name string, value exact.Value) ([]formField, error) {
	if value.Kind != exact.Object && value.Kind != exact.Array {
		return []formField{{Field: exact.Field{Name: name, Value: value}}}, nil
	}
	inner := slices.Clone(value.Fields)
	for i, item := range value.Items {
		if inner = append(inner, exact.Field{Value: item}); !isScalar(item) {
			inner[i].Name = strconv.Itoa(i)
		}
	}
	var all []formField
	for _, field := range inner {
		if strings.ContainsAny(field.Name, "[]") {
			return nil, fmt.Errorf("the key %q holds a bracket", field.Name)
		}
		below, err := deepFields(name+"["+field.Name+"]", field.Value)
		if err != nil {
			return nil, err
		}
		all = append(all, below...)
	}
	return all, nil
}

// encodeForm writes a query, or the body of a form.
func (v values) encodeForm(section string, fields []exact.Field, taken []string) (string, error) {
	all, err := v.spread(section, fields, taken)
	if err != nil {
		return "", err
	}
	var pairs []string
	for _, field := range all {
		if field.style == "" || isLeftOut(field.Value) {
			for _, item := range itemsOf(field.Value) {
				pairs = append(pairs, escapeValue(field.Name)+"="+escapeValue(item.Plain()))
			}
			continue
		}
		text, err := inAddress(field.Value, field.style, "")
		if err != nil {
			return "", fmt.Errorf("%s: %w", field.Name, err)
		}
		pairs = append(pairs, escapeValue(field.Name)+"="+text)
	}
	return strings.Join(pairs, "&"), nil
}
