package documents

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestWhatAQueryFinds(t *testing.T) {
	for _, c := range []struct {
		query, text string
		found       bool
	}{
		{"restoring", "To RESTORE it", true},
		{"ports", "the port", true},
		{"haslo", "Zmiana hasła", true},
		{"kopii zapasowej", "kopia zapasowa", true},
		{"备份", "如何恢复备份文件", true},
		{"猫", "一只猫在睡觉", true},
		{"redis", "重启Redis服务", true},
		{"５４３２", "port 5432", true},
		{"password", "pass\u00adword", true},
		{"5432", "port 54321", false},
		{"What is the capital of France?", "This is the list of what runs.", false},
		{"Jaka jest stolica Francji?", "Jaka jest procedura?", false},
		{"IT", "Ask IT first.", true},
		{"?!", "?!", false},
	} {
		have := termsOf(c.text)
		if found := slices.ContainsFunc(termsOfQuery(c.query), func(term string) bool { return slices.Contains(have, term) }); found != c.found {
			t.Errorf("%q in %q: found is %v", c.query, c.text, found)
		}
	}
}

// A term is put between quotes for FTS5, whose tokenizer must take it whole.
func FuzzTermsAreSafeToQuote(f *testing.F) {
	f.Add(`"a" OR b* NEAR(c) 备份 Żółć ½ ℃ a·b` + "\xff\x00")
	f.Fuzz(func(t *testing.T, text string) {
		for _, term := range append(termsOf(text), termsOfQuery(text)...) {
			if term == "" || strings.ContainsFunc(term, func(r rune) bool {
				return unicode.IsSpace(r) || (r <= unicode.MaxASCII && !unicode.IsLower(r) && !unicode.IsDigit(r))
			}) {
				t.Fatalf("%q gave the term %q", text, term)
			}
		}
	})
}
