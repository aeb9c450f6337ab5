package sqltext

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
)

// Dialect is a make of database, named by what begins its numbered parameters.
type Dialect string

// The dialects.
const (
	SQLite     Dialect = "?"
	PostgreSQL Dialect = "$"
)

// binder rewrites one statement for one call. No argument's value ever goes into the text.
type binder struct {
	dialect Dialect
	args    exact.Value
	tokens  []token
	// replaced holds what is written in place of a token, by its index.
	replaced map[int]string
	values   []exact.Field
	numbers  map[string]string
}

// Bind writes the statement with numbered parameters, and lists their values in that order, each under its argument's name.
// A list in an IN ( ) has a parameter for each of its items. Any other name has one number, however often it is used.
func (s Statement) Bind(dialect Dialect, args exact.Value) (text string, values []exact.Field, err error) {
	b := &binder{dialect: dialect, args: args, replaced: map[int]string{}, numbers: map[string]string{}}
	if b.tokens, err = scan(s.Text); err != nil {
		return "", nil, err
	}
	for i, t := range b.tokens {
		_, isReplaced := b.replaced[i]
		switch {
		case t.keyword() == "IN" && at(b.tokens, i+1).text == "(":
			if err := b.bindIn(i); err != nil {
				return "", nil, err
			}
		case t.kind == parameter && !isReplaced:
			if b.isList(i) && !takesList(b.tokens, i) {
				return "", nil, notSpread(t)
			}
			b.replaced[i] = b.bindWhole(t.text[1:])
		}
	}
	return b.write(s.Text), b.values, nil
}

func (b *binder) add(name string, value exact.Value) string {
	b.values = append(b.values, exact.Field{Name: name, Value: value})
	return string(b.dialect) + strconv.Itoa(len(b.values))
}

func (b *binder) bindWhole(name string) string {
	if b.numbers[name] == "" {
		b.numbers[name] = b.add(name, b.args.Get(name))
	}
	return b.numbers[name]
}

// bindIn spreads the lists among the operands of the IN at that index.
func (b *binder) bindIn(in int) error {
	ends := operandEnds(b.tokens, in+1)
	if len(ends) == 0 {
		return nil // The database says what is wrong.
	}
	closing := ends[len(ends)-1]
	if slices.Contains([]string{"SELECT", "WITH", "VALUES"}, at(b.tokens, in+2).keyword()) {
		return b.checkSubquery(in+2, closing)
	}
	start, kept := in+2, 0
	for _, end := range ends {
		isEmpty, err := b.bindOperand(start, end)
		if err != nil {
			return err
		}
		if start > in+2 && (isEmpty || kept == 0) {
			b.replaced[start-1] = "" // its comma
		}
		if !isEmpty {
			kept++
		}
		start = end + 1
	}
	if kept > 0 || b.dialect == SQLite {
		return nil
	}
	// PostgreSQL has no IN ().
	b.replaced[in], b.replaced[closing] = "= ANY", "'{}')"
	if at(b.tokens, in-1).keyword() == "NOT" {
		b.replaced[in-1], b.replaced[in] = "<>", "ALL"
	}
	return nil
}

// bindOperand spreads the operand between two indexes if it is a list, and reports whether that is empty.
func (b *binder) bindOperand(start, end int) (isEmpty bool, err error) {
	if end != start+1 || !b.isList(start) {
		return false, b.checkOperand(start, end)
	}
	name := b.tokens[start].text[1:]
	var numbers []string
	for _, item := range b.args.Get(name).Items {
		if item.Kind == exact.Array || item.Kind == exact.Object {
			return false, fmt.Errorf("%s holds %s, which IN cannot compare; give it text, numbers, or true or false", name, item.Kind)
		}
		numbers = append(numbers, b.add(name, item))
	}
	b.replaced[start] = strings.Join(numbers, ", ")
	return len(numbers) == 0, nil
}

// checkOperand refuses a list that IN would compare as one text, as in IN (lower(:names)).
func (b *binder) checkOperand(start, end int) error {
	isJSON := strings.HasPrefix(at(b.tokens, start).keyword(), "JSON")
	for i := start; i < end; i++ {
		if b.isList(i) && !isJSON {
			return notSpread(b.tokens[i])
		}
	}
	return nil
}

// checkSubquery does likewise for IN (SELECT :names) and IN (VALUES (:names)).
func (b *binder) checkSubquery(start, end int) error {
	for i := start + 1; i < end; i++ {
		if b.isList(i) && (b.tokens[i-1].keyword() == "SELECT" || b.tokens[start].keyword() == "VALUES") {
			return notSpread(b.tokens[i])
		}
	}
	return nil
}

func notSpread(list token) error {
	return fmt.Errorf("%s is a list, and would be compared as one value; the tool's SQL must say IN (%s), or cast it", list.text[1:], list.text)
}

func (b *binder) isList(i int) bool {
	t := at(b.tokens, i)
	return t.kind == parameter && b.args.Get(t.text[1:]).Kind == exact.Array
}

// operandEnds lists the indexes of the commas directly inside the bracket at open, and of its partner. It is nil if there is none.
func operandEnds(tokens []token, open int) []int {
	var ends []int
	depth := 0
	for i := open; i < len(tokens); i++ {
		switch tokens[i].text {
		case "(", "[":
			depth++
		case ")", "]":
			depth--
		}
		if depth == 0 {
			return append(ends, i)
		}
		if depth == 1 && tokens[i].text == "," {
			ends = append(ends, i)
		}
	}
	return nil
}

func (b *binder) write(text string) string {
	var out strings.Builder
	from := 0
	for i, t := range b.tokens {
		replacement, isReplaced := b.replaced[i]
		if !isReplaced {
			continue
		}
		out.WriteString(text[from:t.start])
		// The space keeps "LIMIT:n" from becoming the one word "LIMIT$1".
		if t.kind == parameter && t.start > 0 && isWordByte(text[t.start-1]) {
			out.WriteByte(' ')
		}
		out.WriteString(replacement)
		from = t.end()
	}
	return out.String() + text[from:]
}
