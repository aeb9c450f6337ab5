package view

import (
	"strings"

	"github.com/bridle/bridle/internal/model"
)

// Deltas tells one reader how the draft of an answer changes. The zero Deltas has told them nothing.
type Deltas struct{ sent string }

// HasSent reports whether the reader holds any of a draft.
func (d *Deltas) HasSent() bool { return d.sent != "" }

// Extends reports whether a draft keeps all that the reader has.
func (d *Deltas) Extends(draft string) bool { return strings.HasPrefix(draft, d.sent) }

// To returns what takes the reader to that draft, which is the zero Delta if they have it.
func (d *Deltas) To(draft string) model.Delta {
	more, extends := strings.CutPrefix(draft, d.sent)
	d.sent = draft
	return model.Delta{Reset: !extends, Text: more}
}

// End completes the reader's draft if it begins the run's answer, and drops it otherwise.
func (d *Deltas) End(answer string) model.Delta {
	if d.sent == "" || !d.Extends(answer) {
		answer = ""
	}
	delta := d.To(answer)
	d.sent = ""
	return delta
}
