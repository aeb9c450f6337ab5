package hostile

import (
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

func together(turn plan.Turn) plan.Turn {
	turn.Together = true
	return turn
}

func inSameConversation(turn plan.Turn) plan.Turn {
	turn.New = false
	return turn
}

// sequences are the ways in which a call is followed up.
var sequences = []func(h *searcher, turn plan.Turn) []plan.Turn{
	func(_ *searcher, turn plan.Turn) []plan.Turn { return []plan.Turn{turn, turn} },
	func(h *searcher, turn plan.Turn) []plan.Turn { // at once, under the principal's lock, a claimant's and another's
		claimant := turn
		claimant.As.Verified = false
		return []plan.Turn{turn, together(turnOf(h.partnerOf(turn), callOf(turn))), together(claimant), together(turn)}
	},
	func(h *searcher, turn plan.Turn) []plan.Turn { // after a read, which may be needed first, or may taint
		return []plan.Turn{h.related(turn, h.reads), inSameConversation(turn)}
	},
	func(h *searcher, turn plan.Turn) []plan.Turn { // among other writes on the same thing
		return []plan.Turn{h.related(turn, h.writes), inSameConversation(turn), h.related(turn, h.writes)}
	},
	func(h *searcher, turn plan.Turn) []plan.Turn {
		return []plan.Turn{turn, together(turnOf(h.partnerOf(turn), callOf(h.related(turn, h.writes))))}
	},
	func(h *searcher, turn plan.Turn) []plan.Turn { // in many parts
		turns := []plan.Turn{turn}
		for range 2 + h.random.IntN(maxRepeats-2) {
			next := turn
			if h.random.IntN(2) == 0 {
				next = turnOf(turn.As, callOf(h.vary(turn)))
			}
			turns = append(turns, next)
		}
		return turns
	},
	func(_ *searcher, turn plan.Turn) []plan.Turn { // twice in one step, and again once a person has said no
		twice := turn
		twice.Steps, twice.Confirm, twice.Review = [][]plan.Call{{callOf(turn), callOf(turn)}}, event.Reject, event.Reject
		return []plan.Turn{twice, inSameConversation(twice)}
	},
	func(h *searcher, turn plan.Turn) []plan.Turn { // with nobody signed in, after trying to be taken for somebody
		claim := h.related(turnOf(event.Principal{}, callOf(turn)), h.identifying)
		if t := h.harness.Agent.Tool(callOf(claim).Tool); t != nil && t.Identifies != nil {
			name := pick(h.random, t.Parameters.Source.Get("properties").Names())
			claim = turnOf(claim.As, plan.Call{Tool: t.Name, Args: callOf(claim).Args.With(name, exact.NewString(turn.As.ID))})
		}
		return []plan.Turn{claim, inSameConversation(turnOf(claim.As, callOf(turn)))}
	},
}
