package view

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/fold"
)

const masked = "•••"

// Mask reports runs without the fields that their agent file calls sensitive, wherever those values appear.
type Mask struct {
	// sensitive is nil if nothing is.
	sensitive *fold.Sensitive
}

// Unmasked reports everything, as a program or an approver needs it.
var Unmasked Mask

// MaskOf masks the sensitive values of a conversation. It reads the fold, so it may be used only while that may.
func MaskOf(c *fold.Conversation) Mask {
	if len(c.Sensitive.Names) == 0 {
		return Unmasked
	}
	return Mask{&c.Sensitive}
}

// MaskInPieces is MaskOf for one text that comes in pieces.
func MaskInPieces(c *fold.Conversation) *texts.PieceReplacer {
	return &texts.PieceReplacer{Values: &c.Sensitive.Values, Replace: MaskOf(c).Text}
}

// Text masks the sensitive values in text.
func (m Mask) Text(text string) string {
	if m.sensitive == nil {
		return text
	}
	return m.sensitive.Values.Replace(text, masked)
}

// Value masks the sensitive fields of v, and their values in its other fields.
func (m Mask) Value(v exact.Value) exact.Value {
	if m.sensitive == nil {
		return v
	}
	// JSON that was cut, or that did not parse, is text, and its sensitive values were never collected.
	if slices.ContainsFunc(m.sensitive.Names, func(name string) bool { return strings.Contains(v.Text, `"`+name+`"`) }) {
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
		if v.Fields[i].Value = exact.NewString(masked); !slices.Contains(m.sensitive.Names, field.Name) {
			v.Fields[i].Value = m.Value(field.Value)
		}
	}
	return v
}
