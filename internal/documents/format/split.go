package format

import (
	"strings"
	"unicode/utf8"
)

// PassageBytes is the most that a passage holds: about 500 tokens, in English as in Chinese.
const PassageBytes = 2000

// breaks are the places to cut at, best first.
var breaks = [][]string{{"\n\n"}, {". ", ".\n", "? ", "! ", "。", "？", "！"}, {"\n"}, {" ", "，"}}

// split cuts text into pieces of about one length, so that none is a scrap.
func split(text string, limit int) []string {
	var passages []string
	for text = strings.TrimSpace(text); text != ""; {
		end := len(text)
		if end > limit {
			end = cut(text, len(text)/(len(text)/limit+1), limit)
		}
		passages, text = append(passages, strings.TrimSpace(text[:end])), strings.TrimSpace(text[end:])
	}
	return passages
}

// cut returns the best kind of break that is near the aim.
func cut(text string, aim, limit int) int {
	from, to := aim/2, min(aim+aim/2, limit)
	distance := func(at int) int { return max(at-aim, aim-at) }
	for _, marks := range breaks {
		best := 0
		for _, mark := range marks {
			for at := from; strings.Contains(text[at:to], mark); {
				at += strings.Index(text[at:to], mark) + len(mark)
				if distance(at) < distance(best) {
					best = at
				}
			}
		}
		if best > 0 {
			return best
		}
	}
	for !utf8.RuneStart(text[aim]) {
		aim--
	}
	return aim
}
