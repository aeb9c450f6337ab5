package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/core/audit"
)

func FuzzCheck(f *testing.F) {
	for _, r := range replies(f, "contract") {
		f.Add(r.Reply)
	}
	f.Add("\xff$1,000,00.5.½ ﷺ #1 a-1 万万零点 's :|?")
	a := load(f, refundClaims)
	f.Fuzz(func(t *testing.T, answer string) {
		odd := denied
		odd.Reason = answer
		for _, calls := range [][]audit.Call{nil, {paid}, {credit, odd}} {
			flags := a.Check(answer, calls)
			if !slices.Equal(flags, a.Check(answer, calls)) {
				t.Error("two checks differ")
			}
			for _, flag := range flags {
				if !utf8.ValidString(flag.Quote) || (utf8.ValidString(answer) && !strings.Contains(answer, flag.Quote)) {
					t.Errorf("the quote %q is not from the answer", flag.Quote)
				}
			}
		}
	})
}

// The MB/s of a shape should not fall as it grows.
func BenchmarkCheck(b *testing.B) {
	a := load(b, refundClaims)
	for _, shape := range [][2]string{
		{"prose", "I can't send cash for an opened item, but you now have $60 of store credit. "},
		{"chinese", "由于商品已拆封已为您发放六十美元的商店积分"},
		{"unbroken", "the $60 credit ORD-1 "},
		{"numbers", "one thousand 1,000,"},
	} {
		for _, size := range []int{200, 20_000, 200_000} {
			answer := strings.Repeat(shape[1], size/len(shape[1]))
			b.Run(fmt.Sprint(shape[0], "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(answer)))
				for b.Loop() {
					a.Check(answer, []audit.Call{credit})
				}
			})
		}
	}
}
