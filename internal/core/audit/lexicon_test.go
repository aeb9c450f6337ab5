package audit

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestAPhraseEntersTheTokensOfEachWholeSpelling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"", " ", " ", "pay", "n't", "can", "ord", "-", "1", "000", ",", ".", "#", "$", "'", "退", "款", "Ｅ", "\u0301", "\n"}
	text := func() string { return pieces[random.IntN(len(pieces))] + pieces[random.IntN(len(pieces))] }
	for range 2000 {
		phrase, whole := "", []string{""}
		for range 1 + random.IntN(3) {
			fixed, choices := text(), []string{text(), text()}
			phrase += fixed + "(" + strings.Join(choices, "|") + ")"
			whole = followedBy(followedBy(whole, fixed), choices...)
		}
		got, want := &lexicon{}, &lexicon{}
		for _, spelling := range whole {
			want.grow(tokenize(spelling)).role = done
		}
		err, canBeEmpty := got.add(phrase, meaning{role: done}), want.role == done
		if (err != nil) != canBeEmpty || (err == nil && !reflect.DeepEqual(got, want)) {
			t.Fatalf("%q is entered otherwise than %q: %v", phrase, whole, err)
		}
	}
}
