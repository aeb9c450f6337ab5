package audit

import "strconv"

var (
	chineseDigits = map[string]int{"零": 0, "〇": 0, "一": 1, "二": 2, "两": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7,
		"八": 8, "九": 9, "壹": 1, "贰": 2, "叁": 3, "肆": 4, "伍": 5, "陆": 6, "柒": 7, "捌": 8, "玖": 9}
	chineseScales = map[string]int{"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000, "万": 10000}
)

// chinese reads a number in Chinese numerals. A last digit counts from the scale before it: 一百二 is 120, 一百零二 is 102.
func (c *cursor) chinese() string {
	start, total, digit, place := c.at, 0, 0, 1
	for ; ; c.at++ {
		if d, ok := chineseDigits[c.peek(0)]; ok && digit == 0 {
			digit = d
			if d == 0 {
				place = 1
			}
			continue
		}
		scale := chineseScales[c.peek(0)]
		switch {
		case scale == 10000 && 0 < total+digit && total < scale:
			total = (total + digit) * scale
		case scale == 10, scale != 0 && digit != 0:
			total += max(digit, 1) * scale
		case c.at == start:
			return ""
		default:
			return strconv.Itoa(total+digit*place) + c.fraction("点", chineseDigits)
		}
		digit, place = 0, scale/10
	}
}
