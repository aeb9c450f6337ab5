package texts

import (
	"strings"
)

// PieceReplacer replaces values in a text that comes in pieces, as it would in the whole.
type PieceReplacer struct {
	// Values are all that Replace looks for.
	Values  []string
	Replace func(string) string
	pending string
}

// Write returns more of the replaced text. It keeps back an end that the next piece could make into a value.
func (p *PieceReplacer) Write(piece string) string {
	text := p.pending + piece
	end := len(text)
	for moved := true; moved; { // What is kept back may itself be the end of another value.
		moved = false
		for _, value := range p.Values {
			for at := max(end-len(value)+1, 0); at < end; at++ {
				if strings.HasPrefix(value, text[at:]) || strings.HasPrefix(text[at:], value) {
					end, moved = at, true
				}
			}
		}
	}
	p.pending = text[end:]
	return p.Replace(text[:end])
}
