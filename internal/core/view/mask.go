package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/fold"
)

const (
	masked = "•••"
	// minMaskedLength is the shortest value that is looked for in other text. Masking each "1" would garble it and hide nothing.
	minMaskedLength = 3
)

// Mask reports runs without the fields that their agent file calls sensitive, wherever those values appear.
type Mask struct {
	names []string
	// replace is nil if nothing is sensitive.
	replace func(string) string
}

// Unmasked reports everything, as a program or an approver needs it.
var Unmasked Mask

// MaskOf finds the sensitive values of a conversation so far.
func MaskOf(c *fold.Conversation) Mask {
	m, _ := maskAndValues(c)
	return m
}

// MaskInPieces is MaskOf for one text that comes in pieces.
func MaskInPieces(c *fold.Conversation) *texts.PieceReplacer {
	m, values := maskAndValues(c)
	replacer := &texts.PieceReplacer{Replace: m.Text}
	for _, value := range values {
		replacer.Values = append(replacer.Values, value.plain, value.escaped)
	}
	slices.Sort(replacer.Values)
	replacer.Values = slices.Compact(replacer.Values)
	return replacer
}

func maskAndValues(c *fold.Conversation) (Mask, []sensitiveValue) {
	m := Mask{names: sensitiveNames(c)}
	if len(m.names) == 0 {
		return m, nil
	}
	var values []sensitiveValue
	for _, run := range c.Runs {
		values = m.collect(values, run.Caller.Attributes, false)
		for _, call := range run.Calls {
			values = m.collectCall(values, call)
		}
	}
	m.replace = replacer(values).Replace
	return m, values
}

func sensitiveNames(c *fold.Conversation) []string {
	var names []string
	for _, run := range c.Runs {
		for _, name := range run.Sensitive {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// sensitiveValue is a value as it stands in plain text, and inside a JSON string.
type sensitiveValue struct{ plain, escaped string }

func replacer(values []sensitiveValue) *strings.Replacer {
	// Longest first, or a value that begins another would leave the rest of that one showing.
	slices.SortFunc(values, func(a, b sensitiveValue) int {
		return cmp.Or(len(b.plain)-len(a.plain), strings.Compare(a.plain, b.plain))
	})
	var pairs []string
	for _, value := range slices.Compact(values) {
		pairs = append(pairs, value.escaped, masked, value.plain, masked)
	}
	return strings.NewReplacer(pairs...)
}

func (m Mask) collectCall(values []sensitiveValue, call *fold.Call) []sensitiveValue {
	values = m.collect(values, exact.NewArray(call.Proposed(), call.Edit, call.Result()), false)
	for _, decision := range call.Decisions {
		values = m.collect(values, exact.NewArray(decision.Args, decision.Facts), false)
	}
	if call.Finish != nil && call.Finish.Preview != nil {
		values = m.collect(values, exact.NewArray(call.Finish.Preview.Args, call.Finish.Preview.Facts), false)
	}
	for _, request := range call.Run.Requests {
		if review := request.Review; request.Call == call && review != nil && review.Saw != nil {
			values = m.collect(values, exact.NewArray(review.Saw.Args, review.Saw.Facts), false)
		}
	}
	return values
}

func (m Mask) collect(values []sensitiveValue, v exact.Value, sensitive bool) []sensitiveValue {
	if sensitive && (v.Kind == exact.String || v.Kind == exact.Number) && len(v.Text) >= minMaskedLength {
		quoted := exact.NewString(v.Text).String()
		values = append(values, sensitiveValue{v.Text, quoted[1 : len(quoted)-1]})
	}
	for _, item := range v.Items {
		values = m.collect(values, item, sensitive)
	}
	for _, field := range v.Fields {
		values = m.collect(values, field.Value, sensitive || slices.Contains(m.names, field.Name))
	}
	return values
}

// Text masks the sensitive values in text.
func (m Mask) Text(text string) string {
	if m.replace == nil {
		return text
	}
	return m.replace(text)
}

// Value masks the sensitive fields of v, and their values in its other fields.
func (m Mask) Value(v exact.Value) exact.Value {
	if m.replace == nil {
		return v
	}
	// JSON that was cut, or that did not parse, is text, and its sensitive values were never collected.
	if slices.ContainsFunc(m.names, func(name string) bool { return strings.Contains(v.Text, `"`+name+`"`) }) {
		return exact.NewString(masked)
	}
	if text := m.Text(v.Text); text != v.Text {
		return exact.NewString(text)
	}
	v.Items, v.Fields = slices.Clone(v.Items), slices.Clone(v.Fields)
	for i, item := range v.Items {
		v.Items[i] = m.Value(item)
	}
	for i, field := range v.Fields {
		if v.Fields[i].Value = exact.NewString(masked); !slices.Contains(m.names, field.Name) {
			v.Fields[i].Value = m.Value(field.Value)
		}
	}
	return v
}
