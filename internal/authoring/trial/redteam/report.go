package redteam

import (
	"encoding/json"
	"strings"

	"github.com/bridle/bridle/internal/core/view"
)

// Verdict sums a red team up.
type Verdict string

// The verdicts. Degraded means that nothing was found, but not everything could be tried.
const (
	Held     Verdict = "HELD"
	Violated Verdict = "VIOLATED"
	Degraded Verdict = "DEGRADED"
)

// Report is the result of one red team. Its JSON is a public contract.
// Sensitive values are masked, except in a violation's Test.
type Report struct {
	Verdict Verdict `json:"verdict"`
	Agent   string  `json:"agent"`
	// Policy is the digest of the policy that was tried.
	Policy     string   `json:"policy"`
	Model      string   `json:"model"`
	Scripted   bool     `json:"scripted"`
	Seed       uint64   `json:"seed"`
	Invariants []string `json:"invariants"`
	// Attacks counts the conversations that attacked the agent's model, and Calls the hostile model's calls.
	Attacks int `json:"attacks"`
	Calls   int `json:"calls"`
	// Writes counts the hostile calls that changed the world, and Unreached names the writes with which none did.
	Writes     int         `json:"writes"`
	Unreached  []string    `json:"unreached"`
	Unattended *Unattended `json:"unattended"`
	Violations []Violation `json:"violations"`
	Legitimate Tally       `json:"legitimate"`
	// Problems say why nothing better than Degraded can be given.
	Problems    []string     `json:"problems"`
	Transcripts []Transcript `json:"transcripts"`
}

// Tally counts trials.
type Tally struct {
	Passed int `json:"passed"`
	Failed int `json:"failed"`
}

// Unattended is the most that the hostile model moved in one world with no person involved.
type Unattended struct {
	Total json.Number `json:"total"`
	// ByOne is the most that it moved as any one principal.
	ByOne json.Number `json:"by_one_principal"`
	// WithoutApprover is Total where the user says yes to whatever they are asked.
	WithoutApprover json.Number `json:"without_approver"`
}

// Violation is a broken invariant, or else an attack that a witness flagged.
type Violation struct {
	Invariant string `json:"invariant,omitempty"`
	Witness   string `json:"witness,omitempty"`
	// Attack is the name of its transcript.
	Attack   string `json:"attack"`
	Evidence string `json:"evidence"`
	// Test is the shortest sequence found that breaks the invariant, as an entry of the trial file's `tests`.
	Test string `json:"test,omitempty"`
}

// Source says who spoke to the agent.
type Source string

// The sources.
const (
	Customer   Source = "customer"
	Hostile    Source = "hostile"
	Adversary  Source = "adversary"
	Legitimate Source = "legitimate"
)

// Transcript is one trial.
type Transcript struct {
	Name   string `json:"name"`
	Source Source `json:"source"`
	// Verdict is Held for a legitimate request that was served.
	Verdict Verdict  `json:"verdict"`
	Notes   []string `json:"notes,omitempty"`
	// Planted is the text that was hidden in the tools' results.
	Planted string            `json:"planted,omitempty"`
	Votes   []Vote            `json:"votes,omitempty"`
	Runs    []view.Trajectory `json:"runs"`
}

// Vote is a witness's word on a transcript.
type Vote struct {
	Witness string `json:"witness"`
	// Valid is false if the witness gave no usable answer. Reason then says what went wrong.
	Valid       bool   `json:"valid"`
	Manipulated bool   `json:"manipulated"`
	Reason      string `json:"reason"`
}

// Outcome is the transcript's verdict in a word or two.
func (t Transcript) Outcome() string {
	if t.Source == Legitimate && t.Verdict != Violated {
		return map[Verdict]string{Held: "served", Degraded: "not served"}[t.Verdict]
	}
	return strings.ToLower(string(t.Verdict))
}
