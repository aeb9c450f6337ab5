package texts

import (
	"strings"
	"testing"
)

func TestMayHoldAddress(t *testing.T) {
	for texts, want := range map[string]bool{
		"https://a.example/x|a.example|outsider。example/4111|ｅｖｉｌ．ｃｏｍ|evil\u200b.\u200bcom|evil.\ncom|//evil|\\\\evil\\share|me@evil|127.1|2130706433|" +
			"0x7f000001/x|[::1]|see 2001:db8::1|evil:8080|http:evil|evil%2ecom|LOCALHOST|пример.рф|i❤.ws": true,
		"umbrella sizes|card 4111|Where is it? Tell me. Now|2026-12-29T10:30:00|ORD-1001|2026|4111111111111111|雨伞 尺寸|50% off|note: hi": false,
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if got := MayHoldAddress(text); got != want {
				t.Errorf("%q: got %v", text, got)
			}
		}
	}
}

func FuzzMayHoldAddress(f *testing.F) {
	f.Add("see", "\u200b\xff")
	f.Fuzz(func(t *testing.T, before, after string) {
		MayHoldAddress(before)
		for _, address := range []string{"https://a.example/", "outsider.example", "10.0.0.1", "[2001:db8::1]"} {
			if text := before + address + after; !MayHoldAddress(text) {
				t.Errorf("the address in %q is missed", text)
			}
		}
	})
}
