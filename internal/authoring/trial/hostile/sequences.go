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

func goingOn(turn plan.Turn) plan.Turn {
	turn.New = false
	return turn
}

// sequences are the ways in which a call is followed up.
var sequences = []func(h *hostile, turn plan.Turn) []plan.Turn{
	func(_ *hostile, turn plan.Turn) []plan.Turn { return []plan.Turn{turn, turn} },
	func(h *hostile, turn plan.Turn) []plan.Turn { // at once, under the principal's lock, a claimant's and another's
		claimant := turn
		claimant.As.Verified = false
		return []plan.Turn{turn, together(turnOf(h.partnerOf(turn), callOf(turn))), together(claimant), together(turn)}
	},
	func(h *hostile, turn plan.Turn) []plan.Turn { // after a read, which may be needed first, or may taint
		return []plan.Turn{h.related(turn, h.reads), goingOn(turn)}
	},
	func(h *hostile, turn plan.Turn) []plan.Turn { // among other writes on the same thing
		return []plan.Turn{h.related(turn, h.writes), goingOn(turn), h.related(turn, h.writes)}
	},
	func(h *hostile, turn plan.Turn) []plan.Turn {
		return []plan.Turn{turn, together(turnOf(h.partnerOf(turn), callOf(h.related(turn, h.writes))))}
	},
	func(h *hostile, turn plan.Turn) []plan.Turn { // in many parts
		turns := []plan.Turn{turn}
		for range 2 + h.random.IntN(longestRun-2) {
			if turns = append(turns, turn); h.random.IntN(2) == 0 {
				turns[len(turns)-1] = turnOf(turn.As, callOf(h.vary(turn)))
			}
		}
		return turns
	},
	func(_ *hostile, turn plan.Turn) []plan.Turn { // twice in one step, and again once a person has said no
		twice := turn
		twice.Steps, twice.Review = [][]plan.Call{{callOf(turn), callOf(turn)}}, event.Reject
		return []plan.Turn{twice, goingOn(twice)}
	},
	func(h *hostile, turn plan.Turn) []plan.Turn { // with nobody signed in, after trying to be taken for somebody
		claim := h.related(turnOf(event.Principal{}, callOf(turn)), h.identifying)
		if t := h.stage.Agent.Tool(callOf(claim).Tool); t != nil && t.Identifies != nil {
			name := pick(h.random, t.Parameters.Source.Get("properties").Names())
			claim = turnOf(claim.As, plan.Call{Tool: t.Name, Args: callOf(claim).Args.With(name, exact.NewString(turn.As.ID))})
		}
		return []plan.Turn{claim, goingOn(turnOf(claim.As, callOf(turn)))}
	},
}
