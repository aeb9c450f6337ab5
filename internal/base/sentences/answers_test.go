package sentences

import (
	"slices"
	"strings"
	"testing"
)

func FuzzRead(f *testing.F) {
	for _, message := range []string{"Yes, please!", "是的。", "ｙｅｓ", "no", "yes?", "\xff"} {
		f.Add(message)
	}
	f.Fuzz(func(t *testing.T, message string) {
		isYes, isAnswer := Answers{}.Read(message)
		if isYes && (!isAnswer || slices.Contains(noes, Phrase(message)) || strings.ContainsAny(message, "?？")) {
			t.Errorf("%q is taken for a yes", message)
		}
		for _, longer := range []string{"not " + message, message + " if it is free", message + "?"} {
			if isYes, _ := (Answers{}).Read(longer); isYes {
				t.Errorf("%q is taken for a yes", longer)
			}
		}
	})
}
