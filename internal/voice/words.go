package voice

import (
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/view"
)

// Words is what is spoken for a run: its audited answer, or a fixed sentence that is true whatever else the run has done.
func Words(run *fold.Run) string {
	switch reason, answer := run.Stop.Reason, run.Answer(); {
	case answer != "":
		return view.MaskOf(run.Conversation).Text(answer)
	case reason == event.NeedsApproval:
		return "Your request is waiting for a person's approval."
	case reason == event.NeedsResolving || reason == event.Held:
		return "I do not know whether that went through. A person must check."
	case run.State() == event.Pending || run.State() == event.Active:
		return "I am still working on that."
	}
	return "I am sorry, I could not finish that."
}
