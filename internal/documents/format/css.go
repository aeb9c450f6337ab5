package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/net/html"

	"github.com/bridle/bridle/internal/base/pattern"
)

const (
	maxCSSRules = 20_000
	// maxSelectorBytes bounds the cost of matching one selector.
	maxSelectorBytes = 500
)

// styleSheet has the rules of a page's own style elements, the one that counts most last.
type styleSheet struct {
	rules    []cssRule
	isSorted bool
	// addsText says that some rule is about what stands before or after an element.
	addsText bool
}

type cssRule struct {
	// steps are the selector's parts between spaces. They are matched here, since the library tries every ancestor for each.
	steps        []cascadia.Sel
	specificity  cascadia.Specificity
	declarations []declaration
	// pseudo is "before", "after" or "marker" for a rule that is about such a part of an element.
	pseudo string
}

type declaration struct {
	property, value string
	isImportant     bool
}

// readProperties are those that can hide text, or change what it says.
var readProperties = pattern.New(`^(?:display|visibility|content-visibility|opacity|filter|color|-webkit-text-fill-color|background(?:-color|-image|-clip)?|` +
	`font(?:-size)?|text-(?:decoration(?:-line)?|indent)|vertical-align|white-space|list-style(?:-type)?|position|left|right|top|margin-(?:left|top)|` +
	`(?:max-)?(?:width|height)|overflow(?:-[xy])?|clip(?:-path)?|transform|mso-hide|animation(?:-name)?|` +
	`content|counter-(?:reset|increment|set))$`)

func (s *styleSheet) add(source string) {
	parser := css.NewParser(parse.NewInputString(source), false)
	// skipped counts the open at-rules, from the first that does not hold.
	skipped := 0
	for len(s.rules) < maxCSSRules {
		switch kind, _, name := parser.Next(); {
		case kind == css.ErrorGrammar && !parser.HasParseError():
			return
		case kind == css.BeginAtRuleGrammar:
			holds := string(name) == "@layer" || string(name) == "@supports" || (string(name) == "@media" && isWideScreen(joinTokens(parser.Values())))
			if skipped > 0 || !holds {
				skipped++
			}
		case kind == css.EndAtRuleGrammar:
			skipped = max(skipped-1, 0)
		case kind == css.BeginRulesetGrammar && skipped == 0:
			selectors := splitOutsideBrackets(joinTokens(parser.Values()), ',')
			s.addRules(selectors, readDeclarations(parser))
		}
	}
}

func (s *styleSheet) addRules(selectors []string, declarations []declaration) {
	if len(declarations) == 0 {
		return
	}
	for _, selector := range selectors {
		if rule, ok := parseSelector(selector); ok && len(s.rules) < maxCSSRules {
			rule.declarations = declarations
			s.rules = append(s.rules, rule)
			s.addsText = s.addsText || rule.pseudo != ""
		}
	}
}

var pseudoElement = pattern.New(`^(.*?)::?(before|after|marker)$`)

// parseSelector reports false for one that is not about elements, or could take for ever.
func parseSelector(selector string) (rule cssRule, ok bool) {
	if len(selector) > maxSelectorBytes || strings.Contains(strings.ToLower(selector), ":has") || strings.Count(selector, "~") > 1 {
		return rule, false
	}
	selector = strings.TrimSpace(selector)
	if found := pseudoElement().FindStringSubmatch(selector); found != nil {
		selector, rule.pseudo = cmp.Or(found[1], "*"), found[2]
	}
	for _, text := range splitOutsideBrackets(selector, ' ') {
		step, err := cascadia.Parse(text)
		if err != nil || strings.Count(text, " ") > 2 {
			return rule, false
		}
		rule.steps, rule.specificity = append(rule.steps, step), rule.specificity.Add(step.Specificity())
	}
	return rule, true
}

func splitOutsideBrackets(text string, separator byte) (parts []string) {
	start, depth := 0, 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case c == separator && depth == 0:
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:])
}

func joinTokens(tokens []css.Token) string {
	var text strings.Builder
	for _, token := range tokens {
		text.Write(token.Data)
	}
	return text.String()
}

// readDeclarations reads to the end of a rule, or of a style attribute.
func readDeclarations(parser *css.Parser) (found []declaration) {
	for depth := 0; depth >= 0; {
		switch kind, _, name := parser.Next(); {
		case kind == css.ErrorGrammar && !parser.HasParseError():
			return found
		case kind == css.BeginRulesetGrammar || kind == css.BeginAtRuleGrammar:
			depth++
		case kind == css.EndRulesetGrammar || kind == css.EndAtRuleGrammar:
			depth--
		case kind == css.DeclarationGrammar && depth == 0 && readProperties().Match(name):
			value := joinTokens(parser.Values())
			if string(name) != "content" {
				value = strings.ToLower(value)
			}
			value, isImportant := strings.CutSuffix(value, "!important")
			found = append(found, declaration{string(name), strings.TrimSpace(value), isImportant})
		}
	}
	return found
}

var otherMedia = pattern.New(`(?i)print|speech|\bnot\b|max-|<|prefers-|portrait|forced-|-ms-`)

// isWideScreen reports whether a media query holds on one.
func isWideScreen(query string) bool {
	return slices.ContainsFunc(strings.Split(query, ","), func(one string) bool { return !otherMedia().MatchString(one) })
}

func (r cssRule) matches(n *html.Node) bool {
	left := len(r.steps) - 1
	if !r.steps[left].Match(n) {
		return false
	}
	for above := n.Parent; above != nil && left > 0; above = above.Parent {
		if r.steps[left-1].Match(above) {
			left--
		}
	}
	return left == 0
}

func (s *styleSheet) styleOf(n *html.Node) style { return s.styleOfPart(n, "") }

func (s *styleSheet) styleOfPart(n *html.Node, pseudo string) style {
	if !s.isSorted {
		slices.SortStableFunc(s.rules, func(a, b cssRule) int { return slices.Compare(a.specificity[:], b.specificity[:]) })
		s.isSorted = true
	}
	var declarations []declaration
	for _, rule := range s.rules {
		if rule.pseudo == pseudo && rule.matches(n) {
			declarations = append(declarations, rule.declarations...)
		}
	}
	found := style{}
	if pseudo == "" {
		found = usualStyle(n)
		if own := attributeOf(n, "style"); own != "" {
			declarations = append(declarations, readDeclarations(css.NewParser(parse.NewInputString(own), true))...)
		}
	}
	for _, isImportant := range []bool{false, true} {
		for _, d := range declarations {
			if d.isImportant == isImportant {
				found.set(d.property, d.value)
			}
		}
	}
	return found
}
