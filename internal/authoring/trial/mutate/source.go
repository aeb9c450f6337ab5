package mutate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
)

// sourceEdit is a changed expression.
type sourceEdit struct{ change, source string }

var (
	token = regexp.MustCompile(`(?s)[bB]?[rR](?:""".*?"""|'''.*?'''|"[^"\n]*"|'[^'\n]*')|` +
		`[bB]?(?:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*')|` +
		`//[^\n]*|[A-Za-z_]\w*|(?:\d*\.\d+|\d+)(?:[eE][+-]?\d+)?|&&|\|\||[=!<>]=|\S`)
	duration = regexp.MustCompile(`^(['"])(\d+)([smhd]['"])$`)
)

// piece is a token of an expression. Its depth is the number of brackets round it.
type piece struct {
	text            string
	from, to, depth int
}

func scan(source string) []piece {
	var pieces []piece
	depth := 0
	for _, at := range token.FindAllStringIndex(source, -1) {
		text := source[at[0]:at[1]]
		if text == ")" || text == "]" || text == "}" {
			depth--
		}
		if !strings.HasPrefix(text, "//") {
			pieces = append(pieces, piece{text, at[0], at[1], depth})
		}
		if text == "(" || text == "[" || text == "{" {
			depth++
		}
	}
	return pieces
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

// near quotes a little of the expression, to tell two like changes apart.
func near(source string, p piece) string {
	const reach = 24
	return "`" + strings.Join(strings.Fields(strings.ToValidUTF8(source[max(p.from-reach, 0):p.to], "")), " ") + "`"
}

// movedBounds moves each number and duration, but no subscript, up and down by one.
func movedBounds(source string) []sourceEdit {
	var edits []sourceEdit
	pieces := scan(source)
	for i, p := range pieces {
		before, digits, after := "", p.text, ""
		if match := duration.FindStringSubmatch(p.text); match != nil {
			before, digits, after = match[1], match[2], match[3]
		}
		isSubscript := i > 1 && pieces[i-1].text == "[" && pieces[i-2].to == pieces[i-1].from &&
			!slices.Contains([]string{"(", "[", ","}, pieces[i-2].text)
		if !strings.ContainsAny(digits[:1], "0123456789.") || isSubscript {
			continue
		}
		for _, moved := range movedByOne(digits) {
			text := before + moved + after
			edits = append(edits, sourceEdit{"in " + near(source, p) + ", " + p.text + " becomes " + text, source[:p.from] + text + source[p.to:]})
		}
	}
	return edits
}

// split cuts pieces at each separator that stands at their own depth.
func split(pieces []piece, separator string) [][]piece {
	parts := [][]piece{nil}
	for _, p := range pieces {
		if p.text == separator && p.depth == pieces[0].depth {
			parts = append(parts, nil)
		} else {
			parts[len(parts)-1] = append(parts[len(parts)-1], p)
		}
	}
	return slices.DeleteFunc(parts, func(part []piece) bool { return len(part) == 0 })
}

func textOf(source string, pieces []piece) string {
	return source[pieces[0].from:pieces[len(pieces)-1].to]
}

// withoutEach leaves out one part at a time.
func withoutEach(source string, pieces []piece, separator string) []sourceEdit {
	var texts []string
	for _, part := range split(pieces, separator) {
		texts = append(texts, textOf(source, part))
	}
	var edits []sourceEdit
	for i := 0; len(texts) > 1 && i < len(texts); i++ {
		rest := strings.Join(slices.Delete(slices.Clone(texts), i, i+1), " "+separator+" ")
		edits = append(edits, sourceEdit{"without `" + strings.Join(strings.Fields(texts[i]), " ") + "`",
			source[:pieces[0].from] + rest + source[pieces[len(pieces)-1].to:]})
	}
	return edits
}

// shorterLists leaves one member out of each list that follows `in`.
func shorterLists(source string) []sourceEdit {
	var edits []sourceEdit
	pieces := scan(source)
	for i := 1; i < len(pieces); i++ {
		if pieces[i].text == "[" && pieces[i-1].text == "in" {
			length := slices.IndexFunc(pieces[i+1:], func(p piece) bool { return p.depth == pieces[i].depth })
			edits = append(edits, withoutEach(source, pieces[i+1:i+1+max(length, 0)], ",")...)
		}
	}
	return edits
}

// clauses returns the tokens of an expression that is a plain chain of that operator, or nil.
func clauses(source, operator string) []piece {
	pieces := scan(source)
	looser := func(p piece) bool { return p.depth == 0 && (p.text == "?" || (p.text == "||" && operator == "&&")) }
	if slices.ContainsFunc(pieces, looser) {
		return nil
	}
	return pieces
}

// fewerClauses loosens a condition: one that allows loses a requirement, and any other loses a case.
func fewerClauses(source string, allows bool) []sourceEdit {
	operator := "||"
	if allows {
		operator = "&&"
	}
	return withoutEach(source, clauses(source, operator), operator)
}
