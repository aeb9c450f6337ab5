// Package yamlfile reads the YAML and JSON files that people write, and reports every mistake in one with its line.
package yamlfile

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/texts"
)

const (
	maxQuoteLength = 40
	maxInt         = min(1<<40, math.MaxInt)
)

// Node is a value and the place where it was written. A nil Node is a value that was left out.
//
// A method that meets a mistake notes it and returns a zero value, so a reader goes on and calls Err at the end.
type Node struct {
	// Name is the key under which the node stands, or that of its list.
	Name string
	Kind exact.Kind
	line int
	text string
	// children are a list's items or an object's fields.
	children []*Node
	file     *file
}

type file struct {
	path     string
	problems []problem
	noted    map[problem]bool
	// nodes and bytes count what has been read, with every alias written out.
	nodes, bytes int
	overflowed   bool
	// isForeign marks a document that was written for other programs too, and so is not held to this package's advice.
	isForeign bool
}

func (n *Node) expect(kind exact.Kind) bool {
	if n != nil && n.Kind != kind {
		n.Failf("%s must be %s, not %s", n.Name, kind, n.describe())
	}
	return n != nil && n.Kind == kind
}

func (n *Node) describe() string {
	switch n.Kind {
	case exact.Null:
		return "empty"
	case exact.Array, exact.Object:
		return n.Kind.String()
	default:
		return strconv.Quote(texts.Excerpt(n.text, maxQuoteLength))
	}
}

// Fields returns the members of an object.
func (n *Node) Fields() []*Node {
	if n == nil || n.Kind == exact.Null || !n.expect(exact.Object) {
		return nil
	}
	return n.children
}

// Items returns the members of a list.
func (n *Node) Items() []*Node {
	if n == nil || n.Kind == exact.Null || !n.expect(exact.Array) {
		return nil
	}
	return n.children
}

// OneOrMore returns the members of a list, or the node alone if it is not a list.
func (n *Node) OneOrMore() []*Node {
	if n == nil || n.Kind == exact.Array {
		return n.Items()
	}
	return []*Node{n}
}

// Allow refuses an object's other keys.
func (n *Node) Allow(keys ...string) *Node {
	for _, field := range n.Fields() {
		switch {
		case slices.Contains(keys, field.Name):
		case field.Kind == exact.Null && strings.ContainsAny(field.Name, " ."):
			field.Failf("unknown key %q; inside { }, put quotes round text that has a comma", field.Name)
		default:
			field.Failf("unknown key %q; %s", field.Name, texts.Remedy(field.Name, keys))
		}
	}
	return n
}

// Get returns a member of an object, or nil.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != exact.Object {
		return nil
	}
	for _, field := range n.children {
		if field.Name == key {
			return field
		}
	}
	return nil
}

// Require returns a member of an object, and notes its absence with an example of its value.
func (n *Node) Require(key, example string) *Node {
	field := n.Get(key)
	if field == nil && n != nil && (n.Kind == exact.Null || n.expect(exact.Object)) {
		n.Failf("%s has no %q; add a line like `%s: %s`", n.Name, key, key, example)
	}
	return field
}

// Text returns any scalar as it was written.
func (n *Node) Text() string {
	if !n.expectScalar() {
		return ""
	}
	return n.text
}

func (n *Node) expectScalar() bool {
	return n != nil && (n.Kind == exact.Number || n.Kind == exact.Bool || n.expect(exact.String))
}

// Texts returns one text, or a list of them.
func (n *Node) Texts() []string {
	var texts []string
	for _, item := range n.OneOrMore() {
		texts = append(texts, item.Text())
	}
	return texts
}

// OneOf returns the text if it is among the choices, and otherwise "".
func (n *Node) OneOf(choices ...string) string {
	text := n.Text()
	if n.expectScalar() && !slices.Contains(choices, text) {
		n.Failf("%s cannot be %q; %s", n.Name, text, texts.Remedy(text, choices))
		return ""
	}
	return text
}

// Bool returns false for a value that was left out.
func (n *Node) Bool() bool { return n.expect(exact.Bool) && strings.EqualFold(n.text, "true") }

// Int returns a whole number that is no smaller than least, or fallback for a value that was left out.
func (n *Node) Int(least, fallback int) int {
	if !n.expect(exact.Number) {
		return fallback
	}
	number := n.Decimal()
	value, fits := number.Int64()
	switch {
	case number.Cmp(exact.DecimalOf(maxInt)) > 0:
		n.Failf("%s cannot be %s; give at most %d", n.Name, n.text, maxInt)
	case !fits || value < int64(least):
		n.Failf("%s cannot be %s; give a whole number, %d or more", n.Name, n.text, least)
	default:
		return int(value)
	}
	return fallback
}

// Decimal returns a number, or 0.
func (n *Node) Decimal() exact.Decimal {
	if !n.expect(exact.Number) {
		return exact.Decimal{}
	}
	d, _ := exact.ParseDecimal(n.number().Text) // number has noted any mistake.
	return d
}

var leadingPoint = pattern.New(`^(-?)\.`)

func (n *Node) number() exact.Value {
	digits := strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(n.text, "_", ""), "+"), ".")
	value, err := exact.Parse(leadingPoint().ReplaceAllString(digits, "${1}0."))
	if err != nil && n.file.isForeign {
		return exact.NewString(n.text)
	}
	if err != nil {
		n.Failf("%s is not a plain decimal number; if it is text, put quotes round it", n.text)
		return exact.NewInt(0)
	}
	return value
}

// Value returns the node as JSON. A date stays text.
func (n *Node) Value() exact.Value {
	if n == nil {
		return exact.Value{}
	}
	value := exact.Value{Kind: n.Kind, Text: n.text}
	switch n.Kind {
	case exact.Null:
		return exact.NullValue()
	case exact.Bool:
		return exact.NewBool(n.Bool())
	case exact.Number:
		return n.number()
	case exact.Array:
		for _, item := range n.children {
			value.Items = append(value.Items, item.Value())
		}
	case exact.Object:
		for _, field := range n.children {
			value.Fields = append(value.Fields, exact.Field{Name: field.Name, Value: field.Value()})
		}
	default:
	}
	return value
}
