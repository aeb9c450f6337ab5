package builtin

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
)

// maxExpression also bounds the parser's depth.
const maxExpression = 2000

var (
	plainOperators = strings.NewReplacer("**", "^", "×", "*", "÷", "/", "−", "-")
	leadingNumber  = pattern.New(`^([0-9]+\.?[0-9]*|\.[0-9]+)`)
)

func calculate(args exact.Value) (exact.Value, error) {
	text := args.Get("expression").Text
	if utf8.RuneCountInString(text) > maxExpression {
		return exact.Value{}, fmt.Errorf("the expression is longer than %d characters; work it out in parts", maxExpression)
	}
	// Not NFKC, which would read 2² as 22.
	p := &parser{rest: plainOperators.Replace(width.Fold.String(text))}
	result, err := p.sum()
	if err != nil {
		return exact.Value{}, err
	}
	p.skipSpace()
	if p.rest != "" {
		return exact.Value{}, p.expected("an operator")
	}
	return decimal(result)
}

// parser evaluates as it reads. Each method handles operators that bind tighter than those of the one before.
type parser struct{ rest string }

func (p *parser) sum() (*big.Rat, error) { return p.chain("+-", p.product) }

func (p *parser) product() (*big.Rat, error) { return p.chain("*/%", p.signed) }

func (p *parser) chain(operators string, operand func() (*big.Rat, error)) (*big.Rat, error) {
	left, err := operand()
	for err == nil {
		operator := p.take(operators)
		if operator == 0 {
			break
		}
		// Whoever writes "50% - 3" means a percentage, and must not get the remainder of 50 by -3.
		if operator == '%' && (p.take("+-*/)") != 0 || p.rest == "") {
			return nil, errors.New("% gives a remainder; for a percentage write 15 / 100")
		}
		var right *big.Rat
		if right, err = operand(); err == nil {
			left, err = apply(operator, left, right)
		}
	}
	return left, err
}

func (p *parser) signed() (*big.Rat, error) {
	sign := p.take("+-")
	if sign == 0 {
		return p.raised()
	}
	value, err := p.signed()
	if err != nil {
		return nil, err
	}
	return apply(sign, new(big.Rat), value)
}

func (p *parser) raised() (*big.Rat, error) {
	base, err := p.atom()
	if err != nil || p.take("^") == 0 {
		return base, err
	}
	exponent, err := p.signed()
	if err != nil {
		return nil, err
	}
	return power(base, exponent)
}

func (p *parser) atom() (*big.Rat, error) {
	if p.take("(") != 0 {
		value, err := p.sum()
		if err == nil && p.take(")") == 0 {
			err = p.expected("an operator or )")
		}
		return value, err
	}
	digits := leadingNumber().FindString(p.rest)
	value, ok := new(big.Rat).SetString(digits)
	if !ok {
		return nil, p.expected("a number")
	}
	p.rest = p.rest[len(digits):]
	return value, nil
}

// take reads the next character if it is one of these, or else returns 0.
func (p *parser) take(characters string) rune {
	p.skipSpace()
	next, size := utf8.DecodeRuneInString(p.rest)
	if !strings.ContainsRune(characters, next) {
		return 0
	}
	p.rest = p.rest[size:]
	return next
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace) }

func (p *parser) expected(what string) error {
	if p.rest == "" {
		return fmt.Errorf("the expression ends where %s should be", what)
	}
	next, _ := utf8.DecodeRuneInString(p.rest)
	return fmt.Errorf("%q stands where %s should be; use plain numbers, parentheses and + - * / %% ^", next, what)
}
