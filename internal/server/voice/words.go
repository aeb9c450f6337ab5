package voice

import (
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
)

// Words is what is spoken for a run: its audited answer, or a fixed sentence that is true whatever else the run has done.
func Words(run *fold.Run) string {
	switch reason, answer := run.Stop.Reason, run.Answer(); {
	case answer != "":
		return view.MaskOf(run.Conversation).Text(answer)
	case reason == event.ReasonApproval:
		return "Your request is waiting for a person's approval."
	case reason == event.ReasonInDoubt || reason == event.ReasonRestored:
		return "I do not know whether that went through. A person must check."
	case run.State() == event.StatePending || run.State() == event.StateRunning:
		return "I am still working on that."
	}
	return "I am sorry, I could not finish that."
}
