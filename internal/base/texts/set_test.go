package texts

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func setOf(members ...string) *Set {
	set := &Set{}
	for _, member := range members {
		set.Add(member)
	}
	return set
}

// The alphabet is small, so that members overlap and begin one another.
func TestASetReplacesTheLongestMemberAtEachPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	word := func(most int) string {
		letters := make([]byte, 1+random.IntN(most))
		for i := range letters {
			letters[i] = "abc"[random.IntN(3)]
		}
		return string(letters)
	}
	for range 2000 {
		var members, pairs []string
		for range random.IntN(8) {
			members = append(members, word(6))
		}
		set, text := setOf(members...), word(40)
		slices.SortFunc(members, func(a, b string) int { return len(b) - len(a) })
		for _, member := range members {
			pairs = append(pairs, member, "#")
		}
		want := strings.NewReplacer(pairs...).Replace(text)
		pieces, inPieces := PieceReplacer{Values: set, Replace: func(text string) string { return set.Replace(text, "#") }}, ""
		for piece := range slices.Chunk([]byte(text+"."), 1+random.IntN(4)) {
			inPieces += pieces.Write(string(piece))
		}
		if got := set.Replace(text, "#"); got != want || inPieces != want+"." {
			t.Fatalf("%q in %q: got %q, and %q in pieces, want %q", members, text, got, inPieces, want)
		}
	}
}
