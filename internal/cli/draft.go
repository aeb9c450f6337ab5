package cli

import (
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/fold"
)

// draftPrinter shows an answer on a terminal while it is written. Anywhere else, a draft could not be taken back.
type draftPrinter struct {
	*printer
	// shown is what stands on the terminal, with the cursor at its end.
	shown string
}

func (p *draftPrinter) show(_ *fold.Run, draft string) {
	safe := texts.SafeBlock(strings.TrimSpace(draft))
	if !strings.HasPrefix(safe, p.shown) {
		p.erase()
	}
	if p.shown == "" && safe != "" {
		p.linef("")
	}
	p.printf("%s", safe[len(p.shown):])
	p.shown = safe
}

// erase removes the draft, and the blank line above it.
func (p *draftPrinter) erase() {
	if p.shown == "" {
		return
	}
	rows := 0
	for line := range strings.SplitSeq(p.shown, "\n") {
		rows++
		if p.columns > 0 {
			rows += max(runewidth.StringWidth(line)-1, 0) / p.columns
		}
	}
	p.printf("\r\x1b[%dA\x1b[J", rows)
	p.shown = ""
}

// settle reports whether the draft is that answer, and stays. Any other is erased.
func (p *draftPrinter) settle(answer string) bool {
	if p.shown == "" || p.shown != texts.SafeBlock(strings.TrimSpace(answer)) {
		p.erase()
		return false
	}
	p.linef("")
	p.shown = ""
	return true
}
