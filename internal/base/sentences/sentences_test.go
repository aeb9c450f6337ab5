package sentences

import (
	"strings"
	"testing"
)

func TestOnlyAWholeMessageIsAnAnswer(t *testing.T) {
	answers := Answers{Yes: []string{"ja"}, No: []string{"nein"}}
	for messages, want := range map[string][2]bool{
		"yes|YES!| Yes, please. |go ahead|Tak.|是的。|确认！|ｙｅｓ|Ja!":                                               {true, true},
		"no|No, thanks.|Nie|不用了。|don’t|nein":                                                                  {false, true},
		"|yes?|yes...|yes, that is my email|I am not saying yes to that|yes\nno|yes but half|不是的话就退款|\"yes\"": {false, false},
	} {
		for message := range strings.SplitSeq(messages, "|") {
			if isYes, isAnswer := answers.Read(message); [2]bool{isYes, isAnswer} != want {
				t.Errorf("%q: got %v, %v", message, isYes, isAnswer)
			}
		}
	}
}

func TestEverySentenceIsInEveryLanguage(t *testing.T) {
	for key, texts := range catalogue {
		for i, text := range texts {
			if err := CheckReplacement(key, text); err != nil {
				t.Errorf("%s in %s: %v", key, Languages[i], err)
			}
		}
	}
}

func TestASubjectStaysText(t *testing.T) {
	wording := Wording{Language: "pl", Replaced: map[Key]string{Done: "OK: {what}."}}
	if got := wording.About(Done, "a {what} b.") + wording.About(NotDone, "x"); got != "OK: a {what} b.Nie wykonano: x." {
		t.Errorf("got %q", got)
	}
}
