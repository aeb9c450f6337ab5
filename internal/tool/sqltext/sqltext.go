// Package sqltext splits SQL into statements and binds their :name parameters.
// It reads the quoting of both SQLite and PostgreSQL, because an agent file may be pointed at either.
package sqltext

import (
	"errors"
	"slices"
)

// Statement is one statement, as it was written.
type Statement struct {
	Text string
	// Parameters has the name in each :name.
	Parameters []string
	Kind       Kind
	// Table is the one that a statement of the kind Change names, in upper case, or "".
	Table string
}

// Parse reads the statements in text. It refuses those that would escape the tool's transaction.
func Parse(text string) ([]Statement, error) {
	tokens, err := scan(text)
	if err != nil {
		return nil, err
	}
	var statements []Statement
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t token) bool { return t.text == ";" })
		if end < 0 {
			end = len(tokens)
		}
		if end > 0 {
			if err := check(tokens[:end]); err != nil {
				return nil, err
			}
			statements = append(statements, statementOf(text, tokens[:end]))
		}
		tokens = tokens[min(end+1, len(tokens)):]
	}
	if len(statements) == 0 {
		return nil, errors.New("there is no SQL statement; write one, such as SELECT * FROM orders WHERE id = :order_id")
	}
	return statements, nil
}

func statementOf(text string, tokens []token) Statement {
	statement := Statement{Text: text[tokens[0].start:tokens[len(tokens)-1].end()], Kind: kindOf(tokens), Table: tableOf(tokens)}
	for _, t := range tokens {
		if t.kind == parameter {
			statement.Parameters = append(statement.Parameters, t.text[1:])
		}
	}
	return statement
}
