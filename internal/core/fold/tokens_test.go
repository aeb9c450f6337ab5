package fold

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
)

func TestOnlyWholeTokensStandInAText(t *testing.T) {
	for _, c := range []struct{ source, whole, parts string }{
		{"Clear /home/me/build, please.", `"/home/me/build" "please"`, `"/" "/home" "/home/me" "/home/me/" "build" "home/me/build" "."`},
		{"See (https://shop.example/faq?a=1).", `"https://shop.example/faq?a=1"`, `"https://shop.example" "https://shop.example/faq" "shop.example" 1`},
		{"Tell o'neil@corp.example, ann@x.example,bob@x.example", `"o'neil@corp.example" "ann@x.example" "bob@x.example"`, `"neil@corp.example" "corp.example" "o"`},
		{"On 2026-12-29 at 10:30", `"2026-12-29" "10:30"`, `2026 12 29 -12 "2026-12" 10 30`},
		{"Adjust by -500 of 1,000 and $98.70.", `-500 1000 98.7 "98.70" "1,000"`, `500 "500" 1 0 "000" 98 70 "98.7"`},
		{"Przelej 1 200,50 zł, nie 98,7", `1200.5 98.7`, `1 200 200.5 "200,50" 98 7 987`},
		{"请退款ORD-1001，共120元。订单:A7", `"ORD-1001" 120 "退款" "A7"`, `"ORD" 1001 -1001 12`},
		{"rm /home/张三/build", `"/home/张三/build"`, `"/home/张三"`},
		{`Bob's order #W123 is "on hold"!`, `"Bob" "#W123" "W123" "on\u0020hold"`, `"s" 123 "" "\u0020"`},
		{"v1.2.3 from 10.0.0.1", `"10.0.0.1"`, `10 1.2 0.1 "10.0.0"`},
	} {
		for values, want := range map[string]bool{c.whole: true, c.parts: false} {
			for value := range strings.FieldsSeq(values) {
				if got := standsIn(exact.MustParse(value), c.source); got != want {
					t.Errorf("%s in %q: got %v", value, c.source, got)
				}
			}
		}
	}
}

func FuzzStandsIn(f *testing.F) {
	f.Add("1,000", "of 1,000.5 and 1 000")
	f.Fuzz(func(t *testing.T, text, source string) {
		leaf := exact.NewString(text)
		standsIn(exact.NewInt(int64(len(text))), source)
		if standsIn(leaf, source) && !strings.Contains(source, leaf.Text) {
			t.Errorf("%q is not in %q", text, source)
		}
		if strings.TrimSpace(leaf.Text) != "" && !standsIn(leaf, source+"\n"+leaf.Text+"\n"+source) {
			t.Errorf("%q does not stand on a line of its own", text)
		}
	})
}
