package sqltext

import (
	"slices"
	"strings"
)

// Kind is what a statement's words say that it does.
type Kind uint8

const (
	// Other does something that no count of rows shows, as CREATE does.
	Other Kind = iota
	// Setup readies the transaction: SET or LOCK.
	Setup
	// Notify tells others of something, once the transaction commits.
	Notify
	// Query changes rows only if a function or procedure that it calls does.
	Query
	// Change is, or holds in its WITH, an INSERT, UPDATE, DELETE, MERGE or REPLACE.
	Change
)

var changeVerbs = []string{"INSERT", "UPDATE", "DELETE", "MERGE", "REPLACE"}

func kindOf(tokens []token) Kind {
	switch verb := tokens[0].keyword(); {
	case slices.Contains(changeVerbs, verb), verb == "WITH" && holdsChange(tokens):
		return Change
	case verb == "SET", verb == "RESET", verb == "LOCK":
		return Setup
	case verb == "NOTIFY", slices.ContainsFunc(tokens, func(t token) bool { return t.keyword() == "PG_NOTIFY" }):
		return Notify
	case slices.Contains([]string{"SELECT", "WITH", "VALUES", "TABLE", "CALL", "DO", "("}, verb):
		return Query
	}
	return Other
}

// holdsChange looks next to the brackets of a WITH, and so passes over FOR UPDATE and the function replace().
func holdsChange(tokens []token) bool {
	for i, t := range tokens {
		before := at(tokens, i-1).text
		if slices.Contains(changeVerbs, t.keyword()) && (before == "(" || before == ")") && at(tokens, i+1).text != "(" {
			return true
		}
	}
	return false
}

// tableOf names the table that a statement itself changes, apart from its WITH, or is "".
func tableOf(tokens []token) string {
	depth := 0
	for i, t := range tokens {
		switch {
		case t.text == "(":
			depth++
		case t.text == ")":
			depth--
		case depth == 0 && slices.Contains(changeVerbs, t.keyword()) && (i == 0 || tokens[i-1].text == ")"):
			return tableAfter(tokens, i)
		}
	}
	return ""
}

func tableAfter(tokens []token, verb int) string {
	i := verb + 1
	if at(tokens, i).keyword() == "OR" { // as in INSERT OR IGNORE
		i += 2
	}
	for slices.Contains([]string{"INTO", "FROM", "ONLY"}, at(tokens, i).keyword()) {
		i++
	}
	for at(tokens, i+1).text == "." {
		i += 2
	}
	return strings.Trim(at(tokens, i).keyword(), "\"`[]")
}
