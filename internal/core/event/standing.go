package event

import (
	"github.com/bridle/bridle/internal/core/ledger"
)

// Shadow is what a guard in shadow mode would have done.
type Shadow struct {
	Verdict string `json:"verdict"`
	Citation
}

// Charge is what a call takes of a quota if it starts. Its numbers are decimals.
type Charge struct {
	Quota  string `json:"quota"`
	Per    string `json:"per,omitempty"`
	Amount string `json:"amount"`
	// Used is what the calls before it had taken.
	Used string `json:"used"`
}

// Standing is a principal's place on the scorecard.
type Standing struct {
	// Lost is how far the score is below its start.
	Lost   int  `json:"lost,omitempty"`
	Locked bool `json:"locked,omitempty"`
}

// Conduct changes a score.
type Conduct struct {
	Change int `json:"change"`
	// Room is how much can be lost without being locked.
	Room int `json:"room"`
	// OfConversation says that nobody vouched for the principal, so the conversation answers for itself.
	OfConversation bool `json:"of_conversation,omitempty"`
}

// Unlocked gives the principal of its envelope a fresh score.
type Unlocked struct{ Person }

// Paused stops an agent's writes, or lets them go on.
type Paused struct {
	Agent string `json:"agent"`
	// Tool is "" for all of them.
	Tool string `json:"tool,omitempty"`
	On   bool   `json:"on"`
	// KeepsTools says that lifting the agent's stop leaves those of its tools.
	KeepsTools bool `json:"keeps_tools,omitempty"`
	Person
}

// LiftsTools reports whether the stop of each of the agent's tools ends.
func (p *Paused) LiftsTools() bool { return !p.On && p.Tool == "" && !p.KeepsTools }

// Erased accounts for bodies that were removed.
type Erased struct {
	ledger.Erasure
	Person
}

// Type is the type of the row.
func (*Unlocked) Type() string { return "unlocked" }

// Type is the type of the row.
func (*Paused) Type() string { return "paused" }

// Type is the type of the row.
func (*Erased) Type() string { return ledger.ErasureType }
