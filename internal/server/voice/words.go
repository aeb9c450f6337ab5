package voice

import (
	"time"

	"github.com/bridle/bridle/internal/base/sentences"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
)

// Words is what is spoken for a run: its audited answer, its question, or a fixed sentence that is true whatever else the run has done.
func Words(run *fold.Run, now time.Time) string {
	switch reason, answer := run.Stop.Reason, view.MaskOf(run.Conversation).Answer(run, now); {
	case answer != "":
		return answer
	case reason == event.ReasonHandedOff:
		return run.Say(sentences.HandedOff)
	case reason == event.ReasonApproval:
		return run.Say(sentences.SpokenWaiting)
	case reason == event.ReasonInDoubt || reason == event.ReasonRestored:
		return run.Say(sentences.SpokenUnknown)
	case run.State() == event.StatePending || run.State() == event.StateRunning:
		return run.Say(sentences.SpokenWorking)
	}
	return run.Say(sentences.SpokenSorry)
}
