package audit

import (
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
)

// maxNumberLength bounds the tokens and digits of one number, which keeps reading linear.
const maxNumberLength = 32

var (
	currencies = setOf("$ € £ ¥ ₹ usd eur gbp cny rmb dollar dollars buck bucks euro euros pound pounds quid yuan " +
		"美元 美金 美刀 刀 元 圆 块 块钱 欧元 英镑 人民币")
	hundredths = setOf("cent cents pence ¢ 美分 分")
	tenths     = setOf("毛 角")
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// cursor reads a number from the front of some tokens.
type cursor struct {
	tokens []token
	at     int
}

func (c *cursor) peek(ahead int) string {
	if c.at+ahead >= len(c.tokens) {
		return ""
	}
	return c.tokens[c.at+ahead].text
}

func (c *cursor) take(word string) bool {
	found := c.peek(0) == word
	if found {
		c.at++
	}
	return found
}

// takeAny takes the longest word of the set, which in Chinese is several tokens.
func (c *cursor) takeAny(set map[string]bool) bool {
	length, text := 0, ""
	for i := 0; i < 3 && c.peek(i) != ""; i++ {
		text += c.peek(i)
		if set[text] {
			length = i + 1
		}
		if !isHan([]rune(text)[0]) {
			break
		}
	}
	c.at += length
	return length > 0
}

// readNumber reads "$89.99", "eighty-nine dollars and ninety-nine cents" or "八十九块九毛九". Its length is 0 if there is none.
func readNumber(tokens []token) (term, int) {
	c := &cursor{tokens: tokens[:min(len(tokens), maxNumberLength)]}
	isMoney := c.takeAny(currencies)
	value := c.plain()
	if value == "" {
		return term{}, 0
	}
	if c.take("万") {
		value += "e4"
	}
	whole := !strings.ContainsAny(value, ".e")
	if c.peek(0) == "us" && currencies[c.peek(1)] {
		c.at++
	}
	switch {
	case c.takeAny(currencies):
		isMoney = true
		if whole {
			value += c.change()
		}
	case whole && len(value) <= 2 && c.peek(0) != "分" && c.takeAny(hundredths):
		isMoney, value = true, "0."+twoDigits(value)
	case strings.Contains(value, "."):
		isMoney = isMoney || len(value)-strings.Index(value, ".") == len(".99")
	}
	d, err := exact.ParseDecimal(value)
	if err != nil {
		return term{meaning: meaning{role: other}}, c.at
	}
	if isMoney && d.Cmp(exact.Decimal{}) == 0 {
		return term{meaning: meaning{role: not}}, c.at // "Refunded: $0".
	}
	t := term{meaning: meaning{role: number}, value: d.String()}
	if isMoney {
		t.role |= money
	}
	return t, c.at
}

func twoDigits(digits string) string { return strings.Repeat("0", max(0, 2-len(digits))) + digits }

// plain reads a number with no currency.
func (c *cursor) plain() string {
	if text := c.peek(0); text != "" && isDigit(rune(text[0])) {
		c.at++
		return text
	}
	if text := c.spoken(); text != "" {
		return text
	}
	return c.chinese()
}

// change reads what follows a currency, as in "and five cents" or "九毛九", and returns it as a fraction.
func (c *cursor) change() string {
	start := c.at
	joined := c.take("and") || c.take("零") || c.take(",")
	first := c.plain()
	if second, ok := chineseDigits[c.peek(0)]; ok && len(first) == 1 {
		first, c.at = first+strconv.Itoa(second), c.at+1
	}
	switch ends := c.peek(0) == "" || c.peek(0) == "." || c.peek(0) == ","; {
	case first == "" || len(first) > 2:
	case c.takeAny(hundredths):
		return "." + twoDigits(first)
	case len(first) == 1 && c.takeAny(tenths):
		mark := c.at
		if second := c.plain(); len(second) == 1 {
			c.takeAny(hundredths)
			return "." + first + second
		}
		c.at = mark
		return "." + first
	case !joined && (ends || (len(first) == 2 && !grammarRole(c.tokens[c.at:]).is(unit|reviews))):
		return "." + first
	}
	c.at = start
	return ""
}

func grammarRole(tokens []token) role {
	m, _ := grammar().longestMatch(tokens)
	return m.role
}

// fraction reads the digits after "point", each said alone.
func (c *cursor) fraction(point string, digits map[string]int) string {
	text := ""
	for c.peek(0) == point {
		digit, ok := digits[c.peek(1+len(text))]
		if !ok {
			break
		}
		text += strconv.Itoa(digit)
	}
	if text == "" {
		return ""
	}
	c.at += 1 + len(text)
	return "." + text
}
