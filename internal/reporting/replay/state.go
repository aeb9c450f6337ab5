package replay

import (
	"errors"
	"maps"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/tool"
)

// conversationState is a conversation whose last row is still to come.
type conversationState struct {
	*fold.Conversation
	drivers  map[string]*driverKnowledge
	findings []finding
	supposed underProposed
}

// driverKnowledge is the least that a run's driver knew of its conversation. Other turns go on while it decides, so
// it may have known anything between this and the whole fold.
type driverKnowledge struct {
	executed, undone    int
	identified, tainted bool
	// taintedAtReply is tainted as it was when the latest reply was asked for.
	taintedAtReply bool
}

func newConversationState(id string) *conversationState {
	return &conversationState{Conversation: fold.New(id), drivers: map[string]*driverKnowledge{}}
}

func (t *conversationState) apply(e event.Event) error {
	if started, ok := e.Body.(*event.Started); ok {
		if started.Turn != len(t.Runs)+1 {
			return errors.New("the turn is out of order")
		}
		t.drivers[e.Run] = &driverKnowledge{}
	}
	if err := t.Apply(e); err != nil {
		return err
	}
	known := t.drivers[e.Run]
	switch e.Body.(type) {
	case *event.Replied:
		known.taintedAtReply = known.tainted
	case *event.Decided: // The calls of a batch are all judged before any is recorded.
		known.tainted = t.Tainted
		return nil
	case *event.Started, *event.Resumed, *event.Finished:
	default:
		return nil
	}
	known.undone = len(t.Undone)
	known.executed, known.identified, known.tainted = len(t.Executed), t.Principal.ID != t.Run(e.Run).Caller.ID, t.Tainted
	return nil
}

// checkState names the parts of a receipt that the rows before it contradict.
func (r *replayer) checkState(t *conversationState, c recordedDecision) []string {
	said, folded, known := c.recorded.State, c.call.Circumstances(), t.drivers[c.call.Run.ID]
	approved := ""
	if c.call.Request.IsApproved() {
		approved = c.call.Request.ID
	}
	return failed(
		check{"tool", c.recorded.Tool == c.call.Tool},
		check{"policy", c.policy.Name == t.Agent},
		check{"approved", c.recorded.Approved == approved},
		check{"state.tainted", said.Tainted == folded.Tainted && (said.Tainted || !known.taintedAtReply)},
		check{"state.in_run", said.InRun == folded.InRun},
		check{"state.in_step", said.InStep == folded.InStep},
		check{"state.executed", known.executed <= said.Executed && said.Executed <= folded.Executed},
		check{"state.undone", known.undone <= said.Undone && said.Undone <= folded.Undone},
		check{"state.no_user", said.Format == 0 || said.NoUser == folded.NoUser},
		check{"state.no_caller", !said.NoCaller || c.call.Run.Proposer == ""},
		check{"report_by", c.recorded.ReportBy.IsZero() || (c.call.Run.Proposer != "" && c.recorded.Status == event.Running)},
		check{"state.seen", said.Format == 0 || maps.EqualFunc(said.Seen, folded.Seen, slices.Equal)},
		check{"state.format", said.Format >= r.format},
		check{"state.claimed", said.Claimed == folded.Claimed || said.Claimed == known.identified},
		check{"state.paused", !c.recorded.Write || c.recorded.Status != event.Running || !r.pauses.cover(t.Agent, c.policy.Tool(c.call.Tool))})
}

// pauses holds the emergency stops in force: by agent, the tools, where "" is all of them.
type pauses map[string][]string

func (p pauses) apply(paused *event.Paused) {
	p[paused.Agent] = slices.DeleteFunc(p[paused.Agent], func(tool string) bool { return tool == paused.Tool || paused.LiftsTools() })
	if paused.On {
		p[paused.Agent] = append(p[paused.Agent], paused.Tool)
	}
}

// cover does as gate.IsPaused.
func (p pauses) cover(agentName string, t *agent.Tool) bool {
	return t != nil && (slices.Contains(p[agentName], t.Name) || (t.Builtin != tool.HandOff && slices.Contains(p[agentName], "")))
}
