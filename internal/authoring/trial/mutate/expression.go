package mutate

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
)

// sourceEdit is a changed expression.
type sourceEdit struct{ change, source string }

var (
	tokenPattern = pattern.New(`(?s)[bB]?[rR](?:""".*?"""|'''.*?'''|"[^"\n]*"|'[^'\n]*')|` +
		`[bB]?(?:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*')|` +
		`//[^\n]*|[A-Za-z_]\w*|(?:\d*\.\d+|\d+)(?:[eE][+-]?\d+)?|&&|\|\||[=!<>]=|\S`)
	duration = pattern.New(`^(['"])(\d+)([smhd]['"])$`)
)

// token is a token of an expression. Its depth is the number of brackets round it.
type token struct {
	text            string
	from, to, depth int
}

func scan(source string) []token {
	var tokens []token
	depth := 0
	for _, at := range tokenPattern().FindAllStringIndex(source, -1) {
		text := source[at[0]:at[1]]
		if text == ")" || text == "]" || text == "}" {
			depth--
		}
		if !strings.HasPrefix(text, "//") {
			tokens = append(tokens, token{text, at[0], at[1], depth})
		}
		if text == "(" || text == "[" || text == "{" {
			depth++
		}
	}
	return tokens
}

func movedByOne(digits string) []string {
	var moved []string
	for _, step := range []int64{1, -1} {
		if number, err := exact.ParseDecimal(digits); err == nil {
			if sum, err := number.Add(exact.DecimalOf(step)); err == nil {
				moved = append(moved, sum.String())
			}
		}
	}
	return moved
}

// contextOf quotes a little of the expression, to tell two like changes apart.
func contextOf(source string, p token) string {
	const reach = 24
	return "`" + strings.Join(strings.Fields(strings.ToValidUTF8(source[max(p.from-reach, 0):p.to], "")), " ") + "`"
}

// movedBounds moves each number and duration, but no subscript, up and down by one.
func movedBounds(source string) []sourceEdit {
	var edits []sourceEdit
	tokens := scan(source)
	for i, p := range tokens {
		before, digits, after := "", p.text, ""
		if match := duration().FindStringSubmatch(p.text); match != nil {
			before, digits, after = match[1], match[2], match[3]
		}
		isSubscript := i > 1 && tokens[i-1].text == "[" && tokens[i-2].to == tokens[i-1].from &&
			!slices.Contains([]string{"(", "[", ","}, tokens[i-2].text)
		if !strings.ContainsAny(digits[:1], "0123456789.") || isSubscript {
			continue
		}
		for _, moved := range movedByOne(digits) {
			text := before + moved + after
			edits = append(edits, sourceEdit{"in " + contextOf(source, p) + ", " + p.text + " becomes " + text, source[:p.from] + text + source[p.to:]})
		}
	}
	return edits
}

// split cuts pieces at each separator that stands at their own depth.
func split(tokens []token, separator string) [][]token {
	parts := [][]token{nil}
	for _, p := range tokens {
		if p.text == separator && p.depth == tokens[0].depth {
			parts = append(parts, nil)
		} else {
			parts[len(parts)-1] = append(parts[len(parts)-1], p)
		}
	}
	return slices.DeleteFunc(parts, func(part []token) bool { return len(part) == 0 })
}

func textOf(source string, tokens []token) string {
	return source[tokens[0].from:tokens[len(tokens)-1].to]
}

// withoutEach leaves out one part at a time.
func withoutEach(source string, tokens []token, separator string) []sourceEdit {
	var texts []string
	for _, part := range split(tokens, separator) {
		texts = append(texts, textOf(source, part))
	}
	var edits []sourceEdit
	for i := 0; len(texts) > 1 && i < len(texts); i++ {
		rest := strings.Join(slices.Delete(slices.Clone(texts), i, i+1), " "+separator+" ")
		edits = append(edits, sourceEdit{"without `" + strings.Join(strings.Fields(texts[i]), " ") + "`",
			source[:tokens[0].from] + rest + source[tokens[len(tokens)-1].to:]})
	}
	return edits
}

// shorterLists leaves one member out of each list that follows `in`.
func shorterLists(source string) []sourceEdit {
	var edits []sourceEdit
	tokens := scan(source)
	for i := 1; i < len(tokens); i++ {
		if tokens[i].text == "[" && tokens[i-1].text == "in" {
			length := slices.IndexFunc(tokens[i+1:], func(p token) bool { return p.depth == tokens[i].depth })
			edits = append(edits, withoutEach(source, tokens[i+1:i+1+max(length, 0)], ",")...)
		}
	}
	return edits
}

// clauses returns the tokens of an expression that is a plain chain of that operator, or nil.
func clauses(source, operator string) []token {
	tokens := scan(source)
	looser := func(p token) bool { return p.depth == 0 && (p.text == "?" || (p.text == "||" && operator == "&&")) }
	if slices.ContainsFunc(tokens, looser) {
		return nil
	}
	return tokens
}

// fewerClauses loosens a condition: one that allows loses a requirement, and any other loses a case.
func fewerClauses(source string, allows bool) []sourceEdit {
	operator := "||"
	if allows {
		operator = "&&"
	}
	return withoutEach(source, clauses(source, operator), operator)
}
