package sqltext

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// beforeValue lists the keywords that a value follows, so that a ? after one cannot be an operator.
var beforeValue = strings.Fields("SELECT WHERE AND OR NOT IN IS LIKE ILIKE GLOB BETWEEN WHEN THEN ELSE LIMIT OFFSET HAVING BY")

// check refuses a statement that cannot work as part of a tool.
func check(tokens []token) error {
	if err := checkVerb(at(tokens, 0).keyword(), at(tokens, 1).keyword()); err != nil {
		return err
	}
	for i, t := range tokens {
		if t.kind == otherParameter || t.text == "?" && !isOperator(at(tokens, i-1), at(tokens, i+1)) {
			return fmt.Errorf("the parameter %s names no argument; write :name, with the name of an argument", t.text)
		}
	}
	return nil
}

func checkVerb(verb, second string) error {
	switch verb {
	case "PREPARE":
		if second != "TRANSACTION" {
			return errors.New("PREPARE would outlast the call; write the statement itself, with :name parameters")
		}
		fallthrough
	case "BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT", "SAVEPOINT", "RELEASE":
		return fmt.Errorf("%s is not allowed; remove it, because a tool's statements already run in one transaction", verb)
	case "ATTACH", "DETACH":
		return fmt.Errorf("%s is not allowed; give the other database its own entry under databases", verb)
	case "PRAGMA":
		return errors.New("PRAGMA is not allowed; put a lasting setting in the database's init file, " +
			"or read one with a function such as pragma_table_info")
	case "VACUUM":
		return errors.New("VACUUM cannot run in a transaction; run it from a command tool")
	case "SET", "RESET":
		if second != "LOCAL" && second != "CONSTRAINTS" {
			return fmt.Errorf("%s would change the transaction or later calls; write SET LOCAL", verb)
		}
	}
	return nil
}

// isOperator reports whether a ? between these tokens can be one of PostgreSQL's JSON operators.
func isOperator(before, after token) bool {
	if before.text == "@" {
		return true
	}
	endsValue := before.kind == quoted || before.kind == parameter || before.text == ")" || before.text == "]" ||
		before.kind == word && !slices.Contains(beforeValue, before.keyword())
	return endsValue && after.text != "" && after.text != ")" && after.text != ","
}

func at(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}
