package fold

import (
	"slices"
	"time"

	"github.com/bridle/bridle/internal/core/event"
)

// HandOff is a time during which people have the conversation.
type HandOff struct {
	Call    *Call
	Summary string
	Since   time.Time
	// RepliedBy is who last replied, and AwaitsReply says that nobody has since the user last wrote.
	RepliedBy   string
	AwaitsReply bool
}

// StaffAction is a person's reply to the user or, with no Message, their handing the conversation back.
type StaffAction struct {
	event.Person
	Message string
	At      time.Time
	// AfterStep is how many steps the run had by then.
	AfterStep int
}

// LatestTurn is the last run in which the user wrote, or the last of all if they never have.
func (c *Conversation) LatestTurn() *Run {
	for _, run := range slices.Backward(c.Runs) {
		if run.Message != "" {
			return run
		}
	}
	return c.Runs[len(c.Runs)-1]
}

func (c *Conversation) applyHandOff(e event.Event, handed *event.HandedOff) bool {
	call := c.calls[handed.Call]
	if call == nil || call.Status != event.Executed || call.HandedOff {
		return false
	}
	call.HandedOff = true
	c.Moves++ // A write that a model is proposing meanwhile is dropped.
	if c.HandOff == nil {
		c.HandOff = &HandOff{Call: call, Summary: handed.Summary, Since: e.At, AwaitsReply: true}
	}
	return true
}

func (r *Run) applyStaffAction(e event.Event, by event.Person, message string) bool {
	c := r.Conversation
	if c.HandOff == nil {
		return false
	}
	r.StaffActions = append(r.StaffActions, StaffAction{by, message, e.At, len(r.Steps)})
	if message == "" {
		c.HandOff = nil
		return true
	}
	c.HandOff.RepliedBy, c.HandOff.AwaitsReply = by.By, false
	c.lastToSpeak = nil // A yes now answers the person, and no question of bridle's.
	return true
}
