package sentences

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	yeses = strings.Split("yes|y|yeah|yep|yup|sure|ok|okay|confirm|confirmed|i confirm|correct|go ahead|proceed|do it|please do|"+
		"yes please|yes thanks|yes thank you|yes go ahead|yes do it|yes proceed|yes confirm|yes i confirm|yes please do|yes please go ahead|"+
		"yes please proceed|please proceed|please go ahead|go ahead please|ok go ahead|okay go ahead|sure go ahead|"+
		"是|是的|对|对的|好|好的|好吧|行|可以|确认|确定|同意|没问题|我确认|请继续|继续|是的 确认|好的 确认|是的 谢谢|好的 谢谢|"+
		"tak|tak proszę|tak poproszę|tak dziękuję|potwierdzam|tak potwierdzam|zgadzam się|zgoda|dobrze|jasne|oczywiście|poproszę", "|")
	noes = strings.Split("no|n|nope|no thanks|no thank you|cancel|no cancel|stop|don't|do not|no don't|"+
		"否|不|不是|不要|不用|不行|不了|不用了|取消|不同意|不 谢谢|"+
		"nie|nie dziękuję|anuluj|rezygnuję|nie zgadzam się|nie potwierdzam", "|")
	separators = strings.NewReplacer(",", " ", "、", " ", "’", "'")
)

// Answers are the phrases that an agent file adds to those of every language.
type Answers struct{ Yes, No []string }

// Read reports whether the whole of a message is a yes or a no, and which.
func (a Answers) Read(message string) (isYes, isAnswer bool) {
	phrase := Phrase(message)
	if slices.Contains(noes, phrase) || slices.Contains(a.No, phrase) {
		return false, true
	}
	isYes = slices.Contains(yeses, phrase) || slices.Contains(a.Yes, phrase)
	return isYes, isYes
}

// Phrase is a message less what does not count: case, width, commas, spacing, and a closing stop or exclamation marks.
func Phrase(message string) string {
	text := strings.TrimRight(strings.TrimSpace(strings.ToLower(norm.NFKC.String(message))), "!")
	text = strings.TrimSuffix(strings.TrimSuffix(text, "."), "。")
	return strings.Join(strings.Fields(separators.Replace(text)), " ")
}
