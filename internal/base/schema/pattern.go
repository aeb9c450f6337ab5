package schema

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/bridle/bridle/internal/base/pattern"
)

const (
	// patternTime is how long the patterns that backtrack may take over one call's arguments.
	patternTime = time.Second
	// maxBacktrackSlots lets a repeated group run over some hundred thousand characters.
	maxBacktrackSlots = 4 << 20

	// What ECMAScript means by \s, \S and the dot. Go's own know only ASCII spaces, and only \n.
	spaces    = `\t-\r\p{Z}\x{feff}`
	nonSpaces = `\x00-\x08\x0e-\x1f!-\x{9f}\x{a1}-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}\x{2030}-\x{205e}` +
		`\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`
	dot = `[^\n\r\x{2028}\x{2029}]`
)

// ErrPatternTime means that nobody knows whether the arguments fit. Unlike any other failure, it depends on the clock.
var ErrPatternTime = errors.New("a pattern takes too long to check them; send shorter or simpler text")

var (
	patternToken = pattern.New(`(?s)\\Q.*?(?:\\E|$)|\\[pPux]\{[^}]*\}|\\u[[:xdigit:]]{4}|\\.|\[:\^?[a-z]+:\]|\{\d+(?:,\d*)?\}|\(\?P<|\(\?P=\w+\)|.`)
	// Half of a surrogate pair is left to the engine that joins them.
	wholeCharacter = pattern.New(`^\\u(?:\{([[:xdigit:]]+)\}|([^dD\W][[:xdigit:]]{3}|[dD][0-7][[:xdigit:]]{2}))$`)
	classEscape    = pattern.New(`^\\[dDwWsSpP]`)
	needlessEscape = pattern.New(`^\\[^A-Za-z0-9]$`)
	dotAllFlag     = pattern.New(`\(\?[imU]*s`)
)

// patterns compiles the patterns of one validator, and times those that backtrack.
type patterns struct {
	// backtracks is also set while validating, by a value whose format is regex.
	backtracks atomic.Bool
	spent      time.Duration
}

// compile reads an ECMAScript pattern. Go's engine takes all that it can, since it needs no clock.
func (p *patterns) compile(source string) (jsonschema.Regexp, error) {
	if linear, err := regexp.Compile(forGo(source)); err == nil {
		return linearPattern{linear, source}, nil
	}
	compiled, err := regexp2.Compile(forUnicodeMode(source), regexp2.ECMAScript|regexp2.Unicode,
		regexp2.OptionMaxBacktrackingStackSize(maxBacktrackSlots))
	if err != nil {
		return nil, err
	}
	compiled.MatchTimeout = patternTime
	p.backtracks.Store(true)
	return backtrackingPattern{compiled, source, p}, nil
}

type linearPattern struct {
	*regexp.Regexp
	source string
}

func (l linearPattern) String() string { return l.source }

type backtrackingPattern struct {
	compiled *regexp2.Regexp
	source   string
	clock    *patterns
}

func (b backtrackingPattern) String() string { return b.source }

// outOfTime unwinds a validation. The validator takes only a yes or a no from a pattern, and a no would pass under `not`.
type outOfTime struct{}

func (b backtrackingPattern) MatchString(text string) bool {
	began := time.Now()
	matches, err := b.compiled.MatchString(text)
	b.clock.spent += time.Since(began)
	if err != nil || b.clock.spent > patternTime {
		panic(outOfTime{})
	}
	return matches
}

// timed runs a validation, which fails as a whole if its patterns run out of time.
func (p *patterns) timed(validate func() error) (err error) {
	defer func() {
		switch cause := recover(); cause {
		case nil:
		case outOfTime{}:
			err = ErrPatternTime
		default:
			panic(cause)
		}
	}()
	p.spent = 0
	return validate()
}

// rewriteTokens passes each escape, count or character through change, with its neighbours.
func rewriteTokens(source string, change func(before, token, after string, inClass bool) string) string {
	tokens := append(append([]string{""}, patternToken().FindAllString(source, -1)...), "")
	var out strings.Builder
	first := 0 // the first member of the class that is open, if any
	for i := 1; i < len(tokens)-1; i++ {
		// Go and Python take []a] for a class with a bracket in it. To ECMAScript, [] holds nothing and [^] anything.
		if i == first && tokens[i] == "]" {
			if slices.Contains(tokens[i+1:], "]") && !strings.ContainsAny(tokens[i+1][:1], "*+?{") {
				tokens[i] = `\]`
			} else {
				out.WriteString(`\P{Any}`)
			}
		}
		out.WriteString(change(tokens[i-1], tokens[i], tokens[i+1], first > 0))
		switch {
		case first == 0 && tokens[i] == "[", i == first && tokens[i] == "^" && tokens[i-1] == "[":
			first = i + 1
		case tokens[i] == "]":
			first = 0
		}
	}
	return out.String()
}

// isLooseHyphen finds the hyphen of [\w-.], which makes no range.
func isLooseHyphen(before, token, after string, inClass bool) bool {
	return inClass && token == "-" && (classEscape().MatchString(before) || classEscape().MatchString(after))
}

func forGo(source string) string {
	keepsDot := dotAllFlag().MatchString(source)
	return rewriteTokens(source, func(before, token, after string, inClass bool) string {
		class := map[string]string{`\s`: spaces, `\S`: nonSpaces}[token]
		switch {
		case class != "" && inClass:
			return class
		case class != "":
			return "[" + class + "]"
		case token == "." && !inClass && !keepsDot:
			return dot
		case isLooseHyphen(before, token, after, inClass):
			return `\-`
		}
		return wholeCharacter().ReplaceAllString(token, `\x{$1$2}`)
	})
}

// forUnicodeMode spells out what browsers and Python forgive, since only the strict mode knows \p{L}.
func forUnicodeMode(source string) string {
	return rewriteTokens(source, func(before, token, after string, inClass bool) string {
		switch {
		case needlessEscape().MatchString(token):
			return fmt.Sprintf(`\u{%x}`, []rune(token)[1])
		case isLooseHyphen(before, token, after, inClass), !inClass && (token == "{" || token == "}" || token == "]"):
			return `\` + token
		case inClass:
		case token == "(?P<":
			return "(?<"
		case strings.HasPrefix(token, "(?P="):
			return `\k<` + token[len("(?P="):len(token)-1] + ">"
		case token == `\Z`:
			return `\z`
		}
		return token
	})
}
