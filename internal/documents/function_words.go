package documents

import "strings"

// functionWords are left out of queries, so that a question on another subject finds nothing. They are written folded.
// A word that means something in another of the languages, as Polish "pod" and "ten" do in English, is not among them.
var functionWords = setOf(`
	a about an and are as at be been by can could did do does for from had has have how i if in is it its me my of on or our
	s should that the their there these this those to was we were what when where which who whom whose why will with would you your

	aby byl byla bylo byly co czego czemu czy czym dla dlaczego gdzie ile ilu jak jaka jaki jakich jakie jakiego jakiej jakim jakimi
	jest kiedy kim kogo komu kto ktora ktore ktorego ktorej ktory ktorych ktorym na o od oraz po przez sa sie skad w z za ze`)

var withoutQuestionWords = strings.NewReplacer("为什么", " ", "什么", " ", "哪些", " ", "哪个", " ", "哪里", " ", "多少", " ", "如何", " ",
	"怎么", " ", "谁", " ", "哪", " ", "吗", " ")

func setOf(splitWords string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(splitWords) {
		set[word] = true
	}
	return set
}
