package texts

import (
	"strings"
)

// PieceReplacer replaces values in a text that comes in pieces, as it would in the whole.
type PieceReplacer struct {
	// Values are all that Replace looks for.
	Values  *Set
	Replace func(string) string
	// WholeWords also keeps back every unfinished word. Otherwise the place of a cut would tell a reader whether a guess begins a value.
	WholeWords bool
	pending    string
}

// Write returns more of the replaced text. It keeps back an end that the next piece could make into a value.
func (p *PieceReplacer) Write(piece string) string {
	all := p.pending + piece
	text := all
	if p.WholeWords && p.Values.longest > 0 {
		text = strings.TrimRightFunc(all, isInWord)
	}
	end := len(text)
	for at := end - 1; at >= 0 && at > end-p.Values.longest; at-- { // What is kept back may itself be the end of another value.
		if length, mayGoOn := p.Values.match(text[at:]); mayGoOn || at+length > end {
			end = at
		}
	}
	p.pending = all[end:]
	return p.Replace(text[:end])
}

func isInWord(r rune) bool { return r > ' ' && r <= '~' && !strings.ContainsRune(".,:;!?", r) }
