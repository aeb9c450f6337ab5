package texts

import (
	"strings"
	"testing"
)

func FuzzPiecesAreReplacedAsTheWholeIs(f *testing.F) {
	f.Add("card 4111 2222, or 41", "4111 2222", "2222, o", uint8(1))
	f.Add("aaab aab aaaab", "aab", "aaa", uint8(2))
	f.Add("密码是一二三四", "一二三", "三四五", uint8(3))
	f.Fuzz(func(t *testing.T, text, one, other string, size uint8) {
		if one == "" || other == "" || strings.Contains(one+other, "\x00") {
			t.Skip()
		}
		replace := strings.NewReplacer(one, "#", other, "#").Replace
		pieces, got := PieceReplacer{Values: setOf(one, other), Replace: replace, WholeWords: size%2 == 0}, ""
		for rest := text + "\x00"; rest != ""; { // No value can go on after the last byte, so nothing is kept back.
			n := min(int(size)%7+1, len(rest))
			got, rest = got+pieces.Write(rest[:n]), rest[n:]
		}
		if want := replace(text + "\x00"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestACutDoesNotTellAGoodGuessFromABadOne(t *testing.T) {
	for _, guess := range []string{"sk-1", "sk-2"} {
		pieces := PieceReplacer{Values: setOf("sk-123456", "Bearer sk-123456"), Replace: strings.Clone, WholeWords: true}
		if got := pieces.Write("Try "+guess) + "|" + pieces.Write(" or Bearer "+guess); got != "Try |"+guess+" or " {
			t.Errorf("got %q", got)
		}
	}
}
