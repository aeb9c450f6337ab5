package grounding

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
)

// unretrievedSource is a kind of flag. It is stored, so it never changes.
const unretrievedSource = "unretrieved_source"

var (
	code = pattern.New("(?s)```.*?```|`[^`\n]*`")
	// citation has the word before it, and then the mark: [1], [^1], [1, 2], [1-3] or 【1】. Four digits are a year or a port.
	citation = pattern.New(`([\pL\pN_]{1,20}[\pP\pS ]{0,3})?([\[【［]\^? *\d{1,3}(?: *[,;，、–-] *\d{1,3}){0,50} *[\]】］])`)
)

// citations returns the numbers by which an answer cites the passages, or the first mark that cites something else.
// Code cites nothing, and nor does a mark that is quoted from a passage with the word before it, as in argv[0] or grid[2][5].
func citations(answer string, passages []exact.Value) (cites []int, unretrieved string) {
	prose := code().ReplaceAllString(answer, " ")
	quoteStart, quoteEnd := 0, -1
	for _, at := range citation().FindAllStringSubmatchIndex(prose, -1) {
		start, end, mark := at[0], at[1], prose[at[4]:at[5]]
		if at[4] == quoteEnd {
			start = quoteStart
		}
		if start < at[4] && slices.ContainsFunc(passages, func(p exact.Value) bool { return strings.Contains(p.Get("text").Text, prose[start:end]) }) {
			quoteStart, quoteEnd = start, end
			continue
		}
		for digits := range strings.FieldsFuncSeq(mark, func(r rune) bool { return r < '0' || r > '9' }) {
			n, _ := strconv.Atoi(digits) // It has at most three digits.
			if n < 1 || n > len(passages) {
				return nil, mark
			}
			cites = append(cites, n)
		}
	}
	slices.Sort(cites)
	return slices.Compact(cites), ""
}
