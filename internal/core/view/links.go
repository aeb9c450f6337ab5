package view

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/core/fold"
)

// maxLinks bounds the search for addresses' origins.
const maxLinks = 50

var webAddress = pattern.New(`https?://[^\s\pC<>"'` + "`" + `()\[\]*。，、）]+`)

// Links lists the web addresses in a run's answer that the user typed, or that are the whole of a trusted field.
// Any other may be the model's own making, and carry what it has read to whoever owns it.
func (m Mask) Links(run *fold.Run) []string {
	var links []string
	for _, found := range webAddress().FindAllString(m.Text(run.Answer()), maxLinks) {
		if address := strings.TrimRight(found, ".,;:!?"); !slices.Contains(links, address) && run.WasGiven(address) {
			links = append(links, address)
		}
	}
	return links
}
