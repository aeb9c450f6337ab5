package format

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
)

var footnoteStart = pattern.New(`^(\d{1,3}) \pL`)

// withNotes makes a note of small text at the foot of the page, if it begins with a number that is raised once in the text above.
// The raised number stays, since it may after all be a power.
func (p *pdfPage) withNotes(phrases []phrase) []phrase {
	foot := 0.6 * p.place(p.bounds).height()
	for i := len(phrases) - 1; i > 0 && !p.isStopped(); i-- {
		note := phrases[i]
		found := footnoteStart().FindStringSubmatch(note.text)
		if found == nil || note.top < foot {
			continue
		}
		mark := regexp.MustCompile(`\D\^` + found[1] + `\b`)
		refers := func(other phrase) bool {
			return other.size > 1.05*note.size && other.top < note.top && mark.MatchString(other.text)
		}
		at := slices.IndexFunc(phrases[:i], refers)
		if at < 0 || slices.ContainsFunc(phrases[at+1:i], refers) {
			continue
		}
		end, text := i+1, strings.TrimPrefix(note.text, found[1])
		for ; end < len(phrases) && phrases[end].isNextLineOf(phrases[end-1]) && !footnoteStart().MatchString(phrases[end].text); end++ {
			text += " " + phrases[end].text
		}
		place := mark.FindStringIndex(phrases[at].text)[1]
		phrases[at].text, phrases[at].spaces = phrases[at].text[:place]+p.addNote(textBlocks(text))+phrases[at].text[place:], nil
		phrases = slices.Delete(phrases, i, end)
	}
	return phrases
}
