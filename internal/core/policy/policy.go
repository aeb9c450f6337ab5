// Package policy decides calls. It is pure: the same agent, input and facts give the same ruling, with no I/O and no
// clock, which is why every decision can be derived again from its receipt.
package policy

import (
	"slices"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// The rules that the gate cites when none in the file decides.
const (
	RuleDefault = "default"
	RuleTainted = "tainted"
	RuleBind    = "bind"
	RuleLock    = "lock"
	RuleInDoubt = "in_doubt"
	RuleRepeat  = "repeat"
	RulePaused  = "paused"
	RuleCaller  = "caller"
	RuleStale   = "stale_approval"
	// RuleFact is followed by the fact's name.
	RuleFact = "fact:"
)

// Input is a proposal and all that it is judged in, but for its facts.
type Input struct {
	Tool string
	// Arguments is the proposal's text, JSON or not.
	Arguments    string
	Principal    event.Principal
	Conversation string
	Now          time.Time
	State        event.Circumstances
	// History returns run.calls, and ShownHistory the same less what the model was not shown. Either may be nil.
	History, ShownHistory func() exact.Value
	// Facts are given, and so not fetched.
	Facts exact.Value
	// Approval is set when an approver has said yes to the call, and Confirmation when the user has.
	Approval, Confirmation *Approval
	// IsTyped, if set, reports whether the user typed a string or a number.
	IsTyped func(exact.Value) bool
	// MayFetch says that somebody has seen the proposal and let it go on, so its facts are fetched without a further question.
	MayFetch bool
	// Checked, if set, spares a later pass over the same proposal its schema.
	Checked *CheckedArguments
}

// CheckedArguments is the last proposal that fitted its tool. The zero value has none.
type CheckedArguments struct {
	tool *agent.Tool
	text string
	// complete has the defaults too.
	proposed, complete exact.Value
}

// World is what a decision can ask for.
type World struct {
	Fetch Fetch
	// Used is nil where no quota has been touched.
	Used Used
}

// judge holds one call on its way through the steps.
type judge struct {
	Input
	agent  *agent.Agent
	tool   *agent.Tool
	world  World
	ruling event.Ruling
	// rules is what the tool's own rules see.
	rules *frame
	// hiddenArgs names the final arguments that hold any hidden value, and outsideArgs those that hold outside text.
	hiddenArgs, outsideArgs []string
	// reworkedArgs names the arguments that `set` made of the model's own.
	reworkedArgs []string
	// outsideFacts has the keys of the facts that were fetched with outside text.
	outsideFacts []string
	// madeUp has, for each final argument, the texts in it that a tainted model chose and the user did not type.
	madeUp map[string][]exact.Value
	// asked lists whom the ruling's asks are for.
	asked []event.Who
	// despiteTaint says that the rule which allowed the call does so after taint too.
	despiteTaint bool
}

// A step returns nil to pass the call on to the next.
type step func(*judge) *refusal

// stepsToLock need no fact, and end by naming a write's lock.
var stepsToLock = []step{(*judge).checkTool, (*judge).checkArguments, (*judge).bindArguments, (*judge).checkPause, (*judge).checkLock}

var allSteps = slices.Concat(stepsToLock,
	[]step{(*judge).fetchOwnFacts, (*judge).applyRules, (*judge).checkTaint, (*judge).applyGuards, (*judge).applyQuotas, (*judge).checkEarlierWrite})

// Decide rules on a call.
func Decide(a *agent.Agent, in Input, world World) event.Ruling {
	j := &judge{Input: in, agent: a, world: world}
	switch refusal := j.run(allSteps); {
	case refusal == nil:
		j.conclude()
	case refusal.status == event.Waiting:
		j.askBeforeFacts(refusal.finding)
	default:
		j.refuse(refusal)
	}
	return j.ruling
}

// Lock returns the name that a write must hold while it is decided, or false if the call is a read or is refused before that.
// If the write has facts, fetch is asked for them.
func Lock(a *agent.Agent, in Input, fetch Fetch) (name string, needed bool) {
	if t := a.Tool(in.Tool); t == nil || t.Tier != agent.Write {
		return "", false
	}
	j := &judge{Input: in, agent: a, world: World{Fetch: fetch}}
	if refusal := j.run(stepsToLock); refusal != nil {
		return "", false
	}
	j.fetchOwnFacts() // Whatever it refuses, Decide will.
	return j.ruling.Lock, true
}

func (j *judge) run(steps []step) *refusal {
	for _, step := range steps {
		if refusal := step(j); refusal != nil {
			return refusal
		}
	}
	return nil
}
