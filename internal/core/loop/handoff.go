package loop

import (
	"fmt"
	"strings"

	"github.com/bridle/bridle/internal/base/sentences"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/store"
)

// recordHandOffs gives the conversation to people once a call has said so, whatever the rest of its step still waits for.
func (d *driver) recordHandOffs() error {
	step := d.run.LastStep()
	if step == nil {
		return nil
	}
	for _, call := range step.Calls {
		t := d.Agent.Tool(call.Tool)
		if t == nil || !t.HandsOff() || call.Status != event.Executed || call.HandedOff {
			continue
		}
		handed := &event.HandedOff{Call: call.ID, Summary: call.Decision.Args.Get("summary").Text}
		err := d.journal.Record(store.Synced, func(c *journal.Change) error {
			c.Add(d.run.ID, handed)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// leftToPeople ends a run of a conversation that people have. The ledger says what the run did, and the model nothing.
func (d *driver) leftToPeople() *event.Stopped {
	stopped := &event.Stopped{Reason: event.ReasonHandedOff, Detail: "People have this conversation, so the model was not asked."}
	var lines []string
	hasHandedOff := false
	for _, call := range d.run.Calls {
		switch {
		case call.Shared().HandedOff:
			hasHandedOff = true
		case call.IsWrite():
			lines = append(lines, view.Unmasked.Statement(call))
			stopped.Taints = stopped.Taints || saysOutsideText(call)
		}
	}
	if hasHandedOff {
		lines = append(lines, d.run.Say(sentences.HandedOff))
	}
	stopped.Instead = strings.Join(lines, "\n")
	return stopped
}

// Reply records what a person writes to the user of a conversation that is handed off.
func Reply(j *journal.Journal, message string, by event.Person) error {
	return recordWhileHandedOff(j, &event.StaffReplied{Message: message, Person: by})
}

// HandBack gives a conversation to the model again, which answers the user's next message.
func HandBack(j *journal.Journal, by event.Person) error {
	return recordWhileHandedOff(j, &event.HandedBack{Person: by})
}

func recordWhileHandedOff(j *journal.Journal, body event.Body) error {
	return j.Record(store.Synced, func(c *journal.Change) error {
		if j.HandOff == nil {
			return fmt.Errorf("%s is with the model, and not handed off; %w", j.ID, gate.ErrTooLate)
		}
		c.Add(j.LatestTurn().ID, body)
		return nil
	})
}
