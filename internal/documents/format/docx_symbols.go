package format

import (
	"cmp"
	"strings"
)

// symbolFont has the characters of the font Symbol from code 0x20, and then from 0xA0.
const symbolFont = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼ " +
	"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"

// inFont gives what text shows in a font that has signs in the place of letters, where 5 mg is 5 μg.
func inFont(text, font string) string {
	if font != "Symbol" && font != "Wingdings" {
		return text
	}
	symbols := []rune(symbolFont)
	return strings.Map(func(r rune) rune {
		code := int(r &^ 0xf000)
		switch {
		case r > 0xff && r>>8 != 0xf0:
			return r
		case font == "Wingdings":
			return cmp.Or(map[int]rune{' ': ' ', 0x6f: '☐', 0x71: '☐', 0xa8: '☐', 0x78: '☒', 0xfd: '☒', 0xfe: '☑', 0xfb: '✗', 0xfc: '✓', 0xe0: '→', 0xe8: '→'}[code], '•')
		case code >= 0x20 && code < 0x80:
			return symbols[code-0x20]
		case code >= 0xa0 && code-0x40 < len(symbols):
			return symbols[code-0x40]
		}
		return r
	}, text)
}
