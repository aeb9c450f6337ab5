package audit

import (
	"strconv"
	"strings"
)

var (
	smallNumbers = numbered("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "+
		"fifteen sixteen seventeen eighteen nineteen", 0, 1)
	tens          = numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
	englishScales = map[string]int{"thousand": 1e3, "grand": 1e3, "million": 1e6}
)

func numbered(words string, first, step int) map[string]int {
	values := map[string]int{}
	for i, word := range strings.Fields(words) {
		values[word] = first + i*step
	}
	return values
}

// spoken reads a number in English words, also as prices are said: "one twenty", "eighty-nine ninety-nine".
func (c *cursor) spoken() string {
	value, ok := c.thousands()
	if !ok {
		return ""
	}
	if 0 < value && value < 10 {
		value = c.pair(value)
	}
	whole := strconv.Itoa(value)
	mark := c.at
	c.take("point")
	if cents, ok := c.belowHundred(); ok && cents >= 10 {
		return whole + "." + strconv.Itoa(cents)
	}
	c.at = mark
	return whole + c.fraction("point", smallNumbers)
}

// pair reads the rest of "one twenty". "Nine ninety-nine" is taken as cents.
func (c *cursor) pair(hundreds int) int {
	mark := c.at
	if rest, ok := c.belowHundred(); ok && rest >= 10 && rest < 95 {
		return 100*hundreds + rest
	}
	c.at = mark
	return hundreds
}

func (c *cursor) thousands() (total int, found bool) {
	for {
		mark := c.at
		if found {
			c.take("and")
		}
		group, ok := c.hundreds()
		if !ok || (found && hundredths[c.peek(0)]) {
			c.at = mark
			return total, found
		}
		scale := englishScales[c.peek(0)]
		if scale == 0 {
			return total + group, true
		}
		c.at++
		total, found = total+group*scale, true
	}
}

func (c *cursor) hundreds() (int, bool) {
	value, ok := c.belowHundred()
	if !ok && c.peek(0) == "a" && (c.peek(1) == "hundred" || englishScales[c.peek(1)] > 0) {
		value, ok = 1, c.take("a")
	}
	if !c.take("hundred") {
		return value, ok
	}
	mark := c.at
	c.take("and")
	rest, ok := c.belowHundred()
	if !ok {
		c.at = mark
	}
	return 100*max(value, 1) + rest, true
}

func (c *cursor) belowHundred() (int, bool) {
	if value, ok := smallNumbers[c.peek(0)]; ok {
		c.at++
		return value, true
	}
	value, ok := tens[c.peek(0)]
	if !ok {
		return 0, false
	}
	c.at++
	if ones := smallNumbers[c.peek(0)]; 0 < ones && ones < 10 {
		c.at++
		value += ones
	}
	return value, true
}
