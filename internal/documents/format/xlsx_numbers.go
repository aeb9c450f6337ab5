package format

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/pattern"
)

// maxFormatBytes is above Excel's own limit of 255 characters.
const maxFormatBytes = 1024

// numberFormat is a cell's format, such as #,##0.00 "zł". Its parts are for positive numbers, negative ones, zero and text.
// Dates are written year first whatever it says, since 01/02 is read two ways.
type numberFormat []formatPart

type formatPart struct {
	tokens []formatToken
	// codes is the tokens that are not literal, in lower case.
	codes     string
	condition string
}

type formatToken struct {
	text      string
	isLiteral bool
}

var formatTokens = pattern.New(`(?is)"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|.`)

func parseNumberFormat(code string) numberFormat {
	if code == "" || len(code) > maxFormatBytes {
		return nil
	}
	format := numberFormat{{}}
	for _, token := range formatTokens().FindAllString(code, -1) {
		part, lower := &format[len(format)-1], strings.ToLower(token)
		literal := func(text string) { part.tokens = append(part.tokens, formatToken{text, true}) }
		switch {
		case token == ";":
			format = append(format, formatPart{})
		case token[0] == '"':
			literal(strings.Trim(token, `"`))
		case token[0] == '\\':
			literal(token[1:])
		case token[0] == '_' || token[0] == '*': // Padding.
		case strings.HasPrefix(token, "[$"):
			currency, _, _ := strings.Cut(token[2:len(token)-1], "-")
			literal(currency)
		case token[0] == '[' && strings.ContainsAny(token, "<=>"):
			part.condition = strings.Trim(token, "[]")
		case token[0] == '[' && strings.Trim(lower, "[hms]") != "": // A colour.
		case len(token) > 1 && token[0] < utf8.RuneSelf, strings.ContainsAny(lower, "0#?.,%@/ymdhs"):
			part.tokens, part.codes = append(part.tokens, formatToken{text: lower}), part.codes+lower
		default:
			literal(token)
		}
	}
	return format
}

// showText gives nothing for a format such as ;;; and adds the unit of one such as @" kg".
func (f numberFormat) showText(text string) string {
	if len(f) == 0 || text == "" || (len(f) < 4 && f[len(f)-1].codes != "@") {
		return text
	}
	var shown strings.Builder
	for _, token := range f[len(f)-1].tokens {
		if token.isLiteral {
			shown.WriteString(token.text)
		} else if token.text == "@" || token.text == "general" {
			shown.WriteString(text)
			text = "" // Once is enough, and keeps a format from multiplying it.
		}
	}
	return shown.String()
}

func (f numberFormat) show(value string, from1904 bool) string {
	n, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	if err != nil || math.IsInf(n, 0) || math.IsNaN(n) {
		return value
	}
	part, sign := f.partFor(n)
	switch codes := strings.ReplaceAll(part.codes, "general", ""); {
	case strings.ContainsAny(codes, "ymdhs"):
		return showTime(n, codes, from1904)
	case strings.Contains(codes, "e") || strings.Contains(codes, "@") || (strings.Contains(codes, "/") && strings.Contains(codes, "?")):
		return general(n) // An exponent or a fraction says the same number.
	}
	shown := strings.TrimSpace(part.showDigits(math.Abs(n)))
	if sign != "" && shown == strings.TrimSpace(part.showDigits(0)) && hasDigit(shown) {
		return shown // It was rounded to zero.
	}
	return sign + shown
}

// partFor also gives the sign, if the part does not show it. One that only has it in red would read as positive.
func (f numberFormat) partFor(n float64) (part formatPart, sign string) {
	part = formatPart{tokens: []formatToken{{text: "general"}}, codes: "general"}
	switch {
	case len(f) == 0:
	case f[0].condition != "":
		if i := slices.IndexFunc(f, func(p formatPart) bool { return holds(p.condition, n) }); i >= 0 {
			part = f[i]
		}
	case n < 0 && len(f) > 1 && f[1].codes != "@":
		part = f[1]
		if len(part.tokens) == 0 || slices.ContainsFunc(part.tokens, func(t formatToken) bool { return strings.ContainsAny(t.text, "-−(") }) {
			return part, ""
		}
	case n == 0 && len(f) > 2 && f[2].codes != "@":
		part = f[2]
	default:
		part = f[0]
	}
	if n < 0 {
		return part, "-"
	}
	return part, ""
}

func holds(condition string, n float64) bool {
	number := strings.TrimLeft(condition, "<=>")
	bound, _ := strconv.ParseFloat(number, 64)
	outcome := "<=>"[cmp.Compare(n, bound)+1]
	return condition == "" || strings.IndexByte(condition[:len(condition)-len(number)], outcome) >= 0
}

// exactly gives the 15 digits that a spreadsheet keeps.
func exactly(n float64) *big.Rat {
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(n, 'e', 14, 64))
	return exact
}

func general(n float64) string {
	if size := math.Abs(n); size >= 1e21 || (size < 1e-9 && size > 0) {
		return strconv.FormatFloat(n, 'g', 15, 64)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'e', 14, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// scalingCommas stand after the digits, and each divides by 1,000.
var scalingCommas = pattern.New(`[0#?](,+)(?:\.|[^0#?]*$)`)

// digits gives the number's digits before and after the point, scaled, rounded and padded.
func (p formatPart) digits(n float64) (whole, decimals string) {
	exact := exactly(n)
	if strings.Contains(p.codes, "%") {
		exact.Mul(exact, big.NewRat(100, 1))
	}
	if commas := scalingCommas().FindStringSubmatch(p.codes); commas != nil {
		for range commas[1] {
			exact.Quo(exact, big.NewRat(1000, 1))
		}
	}
	before, after, _ := strings.Cut(p.codes, ".")
	whole, decimals, _ = strings.Cut(exact.FloatString(placeholders(after)), ".")
	for len(decimals) > strings.Count(after, "0") && strings.HasSuffix(decimals, "0") {
		decimals = decimals[:len(decimals)-1]
	}
	if whole == "0" && decimals == "" && !strings.ContainsAny(before, "0#") {
		whole = ""
	}
	return strings.Repeat("0", max(strings.Count(before, "0")-len(whole), 0)) + whole, decimals
}

func placeholders(codes string) int {
	return strings.Count(codes, "0") + strings.Count(codes, "#") + strings.Count(codes, "?")
}

// showDigits puts the digits among the literals, as in 00-000. It writes no thousands separator, since 1,200 is read two ways.
func (p formatPart) showDigits(n float64) string {
	whole, decimals := p.digits(n)
	before, _, _ := strings.Cut(p.codes, ".")
	places := placeholders(before)
	var text strings.Builder
	for _, token := range p.tokens {
		switch {
		case token.isLiteral || token.text == "%" || token.text == "/":
			text.WriteString(token.text)
		case token.text == "general":
			text.WriteString(general(n))
		case token.text == "." && decimals != "":
			text.WriteString(whole + "." + decimals)
			whole, decimals = "", ""
		case placeholders(token.text) > 0 && places > 0:
			places--
			end := max(len(whole)-places, 0)
			text.WriteString(whole[:end])
			whole = whole[end:]
		}
	}
	return text.String()
}

func showTime(days float64, codes string, from1904 bool) string {
	const secondsInDay, lastDay = 24 * 60 * 60, 2_958_465
	if days < 0 || days > lastDay {
		return general(days)
	}
	seconds := int64(math.Round(days * secondsInDay))
	if strings.Contains(codes, "[") { // A length of time.
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if from1904 {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	} else if days < 60 { // Excel counts a 29 February 1900.
		seconds += secondsInDay
	}
	var layout string
	switch has := func(code string) bool { return strings.Contains(codes, code) }; {
	case has("ddd") && !has("m") && !has("y"):
		layout = "Monday"
	case has("d"):
		layout = time.DateOnly
	case has("y") && has("m"):
		layout = "2006-01"
	case has("y"):
		layout = "2006"
	case !has("h") && !has("s"):
		layout = "January"
	}
	if strings.Contains(codes, "s") {
		layout += " 15:04:05"
	} else if strings.Contains(codes, "h") {
		layout += " 15:04"
	}
	return time.Unix(epoch.Unix()+seconds, 0).UTC().Format(strings.TrimSpace(layout))
}
