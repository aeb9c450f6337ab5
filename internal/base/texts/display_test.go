package texts_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/texts"
)

var escaped = map[string]string{
	"\x1b[2J\a\x7f\u009b":      `\u001b[2J\u0007\u007f\u009b`,
	"paid\rowed\r\n\tnext":     `paid\u000dowed` + "\n\tnext",
	"\x9b":                     "\ufffd",
	"a\u202egpj\u2066\u2028":   `a\u202egpj\u2066\u2028`,
	"\ufeff\u200b\u00ad\u3164": `\ufeff\u200b\u00ad\u3164`,
	"😀\U000e0041\U000e0100":    `😀\U000e0041\U000e0100`,
	"ad\u200dmin é\u200c":      `ad\u200dmin é\u200c`,
	"a\ufe0f\u200d":            `a\ufe0f\u200d`,
	"😀\u200d\u200d":            "😀\u200d" + `\u200d`,
}

var untouched = []string{"", `C:\new`, "订单 naïve שלום", "می\u200cخواهم", "क्\u200dष", "👩\u200d💻", "❤\ufe0f\u200d🔥", "©\ufe0f"}

func TestBlock(t *testing.T) {
	for text, want := range escaped {
		if got := texts.SafeBlock(text); got != want {
			t.Errorf("%+q: got %+q, want %+q", text, got, want)
		}
	}
	for _, text := range untouched {
		if got := texts.SafeBlock(text); got != text {
			t.Errorf("%+q became %+q", text, got)
		}
	}
}

func TestExcerpt(t *testing.T) {
	for text, want := range map[string]string{"订单号码": "订单号码", "订单号码是": "订单号码…", "a\n\t\x1bb": `a\n\t\u001b…`} {
		if got := texts.Excerpt(text, 4); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// acts matches controls, line breaks, changes of direction, tags, and a joiner with nothing to join.
var acts = regexp.MustCompile(`[\p{Cc}\p{Zl}\p{Zp}\x{202a}-\x{202e}\x{2066}-\x{2069}\x{e0000}-\x{e0fff}]|(^|[ -~])[\p{Cf}\x{fe0f}]`)

func FuzzLine(f *testing.F) {
	for text := range escaped {
		f.Add(text)
	}
	f.Add(strings.Join(untouched, "\n"))
	f.Fuzz(func(t *testing.T, text string) {
		line := texts.SafeLine(text)
		if !utf8.ValidString(line) || acts.MatchString(line) || texts.SafeLine(line) != line {
			t.Fatalf("got %+q", line)
		}
	})
}
