package replay

import (
	"slices"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/view"
)

// Report is what a replay found. Its JSON is a public contract.
type Report struct {
	Decisions int     `json:"decisions"`
	Changed   []Entry `json:"changed"`
	Unknown   []Entry `json:"unknown"`
	// Erased counts the bodies that were erased, whose decisions cannot be replayed.
	Erased int64 `json:"erased"`
}

// Entry is a decision that came out otherwise, or could not be derived.
type Entry struct {
	Seq       int64         `json:"seq"`
	Time      time.Time     `json:"time"`
	Run       string        `json:"run"`
	Call      string        `json:"call"`
	Tool      string        `json:"tool"`
	Principal string        `json:"principal"`
	Before    view.Decision `json:"before"`
	// After is nil where something is Missing.
	After *view.Decision `json:"after"`
	// Differs names fields of the receipt.
	Differs []string `json:"differs,omitempty"`
	Missing []string `json:"missing,omitempty"`
}

// finding is an Entry that is not yet masked.
type finding struct {
	recordedDecision
	after            event.Ruling
	differs, missing []string
}

// finish reports a conversation's findings, now that all its sensitive values are known, and drops it.
func (r *replayer) finish(t *conversationState) {
	delete(r.conversations, t.ID)
	if len(t.findings) == 0 {
		return
	}
	// The fold is ours alone, so it can be told what the proposed policy calls sensitive and what it would have sent.
	if r.proposed != nil {
		t.AddSensitive(r.proposed.Sensitive)
	}
	for _, f := range t.findings {
		t.Sensitive.Collect(f.after.Args, f.after.Facts)
	}
	mask := view.MaskOf(t.Conversation)
	for _, f := range t.findings {
		entry := Entry{Seq: f.seq, Time: f.recorded.Now, Run: f.call.Run.ID, Call: f.call.ID, Tool: mask.Text(f.call.Tool),
			Principal: mask.Text(t.Principal.ID), Before: masked(mask, f.recorded.Ruling), Differs: f.differs, Missing: f.missing}
		if len(f.missing) > 0 {
			r.report.Unknown = append(r.report.Unknown, entry)
			continue
		}
		entry.After = new(masked(mask, f.after))
		r.report.Changed = append(r.report.Changed, entry)
	}
}

func masked(mask view.Mask, ruling event.Ruling) view.Decision {
	cite := func(c event.Citation) event.Citation {
		return event.Citation{Rule: c.Rule, Outcome: mask.Text(c.Outcome), Reason: mask.Text(c.Reason)}
	}
	ruling.Citation, ruling.Args, ruling.Error = cite(ruling.Citation), mask.Value(ruling.Args), mask.Text(ruling.Error)
	if ruling.ThenDenied != nil {
		ruling.ThenDenied = new(cite(*ruling.ThenDenied))
	}
	ruling.Shadows = slices.Clone(ruling.Shadows)
	for i, shadow := range ruling.Shadows {
		ruling.Shadows[i].Citation = cite(shadow.Citation)
	}
	return view.OfRuling(ruling)
}
