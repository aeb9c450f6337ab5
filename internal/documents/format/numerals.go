package format

import (
	"fmt"
	"strconv"
	"strings"
)

// maxListNumber bounds where a list may start.
const maxListNumber = 1_000_000_000

// numeral writes the number of a list's item in a style, as Word names them. Any other style gives digits.
func numeral(n int, style string) string {
	if n < 1 || n > 3999 {
		return strconv.Itoa(n)
	}
	switch style {
	case "lowerRoman":
		return strings.ToLower(roman(n))
	case "upperRoman":
		return roman(n)
	case "lowerLetter": // After z, Word has aa and bb.
		return strings.Repeat(string(rune('a'+(n-1)%26)), (n-1)/26+1)
	case "upperLetter":
		return strings.ToUpper(numeral(n, "lowerLetter"))
	case "decimalZero":
		return fmt.Sprintf("%02d", n)
	case "chineseCounting", "chineseCountingThousand", "japaneseCounting", "taiwaneseCounting", "taiwaneseCountingThousand":
		return chinese(n)
	}
	return strconv.Itoa(n)
}

func roman(n int) string {
	letters := strings.Fields("M CM D CD C XC L XL X IX V IV I")
	var text strings.Builder
	for i, value := range []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		text.WriteString(strings.Repeat(letters[i], n/value))
		n %= value
	}
	return text.String()
}

func chinese(n int) string {
	digits := []string{"", "一", "二", "三", "四", "五", "六", "七", "八", "九"}
	switch {
	case n < 10:
		return digits[n]
	case n < 20:
		return "十" + digits[n%10]
	case n < 100:
		return digits[n/10] + "十" + digits[n%10]
	}
	return strconv.Itoa(n)
}

// alphabetic counts as HTML's lists do: z, aa, ab.
func alphabetic(n int) string {
	if n < 1 {
		return ""
	}
	return alphabetic((n-1)/26) + string(rune('a'+(n-1)%26))
}
