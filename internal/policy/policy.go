// Package policy decides calls. It is pure: the same agent, input and facts give the same ruling, with no I/O and no
// clock, which is why every decision can be derived again from its receipt.
package policy

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/exact"
	"github.com/bridle/bridle/internal/expr"
	"github.com/bridle/bridle/internal/suggest"
)

// The rules that the gate cites when none in the file decides.
const (
	RuleDefault = "default"
	RuleTainted = "tainted"
	RuleBind    = "bind"
	RuleLock    = "lock"
	RuleInDoubt = "in_doubt"
	RulePaused  = "paused"
	RuleStale   = "stale_approval"
	// RuleFact is followed by the fact's name.
	RuleFact = "fact:"
)

// Input is a proposal and all that it is judged in, but for its facts.
type Input struct {
	Tool string
	// Arguments is the proposal's text, JSON or not.
	Arguments string
	Principal event.Principal
	Now       time.Time
	State     event.Circumstances
	// History returns run.calls. It is nil where there is no conversation.
	History func() exact.Value
	// Facts are given, and so not fetched.
	Facts exact.Value
	// Approval is set when a person has approved the call.
	Approval *Approval
}

// World is what a decision can ask for.
type World struct {
	Fetch Fetch
	// Used is nil where no quota has been touched.
	Used Used
}

// judgement is one call on its way through the steps.
type judgement struct {
	agent *agent.Agent
	tool  *agent.Tool
	Input
	world  World
	scope  *expr.Scope
	ruling event.Ruling
}

// Decide rules on a call.
func Decide(a *agent.Agent, in Input, world World) event.Ruling {
	j := &judgement{agent: a, Input: in, world: world}
	if j.admit() && j.holdLock() && j.gather(j.tool.Basis, j.scope) && j.applyRules() && j.tighten() {
		j.conclude()
	}
	return j.ruling
}

// Lock returns the name that a call must hold while it is decided, or false if it is a read or is refused before that.
func Lock(a *agent.Agent, in Input) (string, bool) {
	if t := a.Tool(in.Tool); t == nil || t.Tier != agent.Write {
		return "", false
	}
	j := &judgement{agent: a, Input: in}
	needed := j.admit() && j.holdLock()
	return j.ruling.Lock, needed
}

// refuse ends the judgement. It returns false, for the step to pass on.
func (j *judgement) refuse(status event.Status, citation event.Citation) bool {
	j.ruling.Verdict, j.ruling.Status, j.ruling.Citation = string(agent.Deny), status, citation
	j.ruling.Asks, j.ruling.ThenDenied, j.ruling.Needs, j.ruling.Told = nil, nil, nil, nil
	return false
}

func (j *judgement) refusef(status event.Status, format string, args ...any) bool {
	return j.refuse(status, event.Citation{Reason: fmt.Sprintf(format, args...)})
}

// fail denies a call because a part of the gate could not do its work.
func (j *judgement) fail(rule, reason string, err error) bool {
	j.ruling.Error, j.ruling.Quotes = err.Error(), false
	return j.refuse(event.Denied, event.Citation{Rule: rule, Reason: reason})
}

// admit checks the tool, the limits and the arguments, and binds.
func (j *judgement) admit() bool {
	j.tool = j.agent.Tool(j.Tool)
	switch limits := j.agent.Limits; {
	case j.tool == nil || (j.tool.Hidden && j.tool.Tier != agent.Forbidden):
		var names []string
		for _, offered := range j.agent.Offered() {
			names = append(names, offered.Name)
		}
		return j.refusef(event.UnknownTool, "There is no such tool; %s", suggest.Remedy(j.Tool, names))
	case j.tool.Tier == agent.Forbidden:
		j.ruling.Violation = true
		return j.refusef(event.ForbiddenAction, "%s is forbidden.", j.Tool)
	case j.State.Standing.Locked && j.agent.Scorecard != nil:
		return j.refusef(event.Locked, "This account is locked after repeated violations, until a person unlocks it.")
	case j.State.InStep > limits.CallsPerStep:
		return j.refusef(event.ToolRejected, "A step may make at most %d calls.", limits.CallsPerStep)
	case j.State.InRun > limits.Calls:
		return j.refusef(event.ToolRejected, "A run may make at most %d calls.", limits.Calls)
	}
	j.ruling.Write = j.tool.Tier == agent.Write
	args, err := exact.Parse(j.Arguments)
	if err == nil {
		err = j.tool.Parameters.Check(args)
	}
	if err != nil {
		return j.refusef(event.InvalidArguments, "The arguments do not fit: %v.", err)
	}
	j.scope = j.scopeOf(args, nil)
	if j.ruling.Args, err = assign(args, j.tool.Bind, j.scope); err != nil {
		return j.fail(RuleBind, j.unlessNobody("An argument that the policy supplies could not be worked out."), err)
	}
	if j.give(j.tool.Bind); len(j.tool.Bind) > 0 {
		j.setArgs(j.scope, j.ruling.Args, slices.Clone(j.ruling.Given))
	}
	return !j.State.Paused || j.refuse(event.Denied, event.Citation{Rule: RulePaused, Reason: "The operator has paused this action."})
}

// unlessNobody names the usual cause of a failure in a conversation with no principal.
func (j *judgement) unlessNobody(reason string) string {
	if j.Principal.ID == "" {
		return reason + " Nobody is identified in this conversation."
	}
	return reason
}

func (j *judgement) bind(t *agent.Tool, args exact.Value) (exact.Value, error) {
	if len(t.Bind) == 0 {
		return args, nil
	}
	return assign(args, t.Bind, j.scopeOf(args, nil))
}

func assign(object exact.Value, bindings []expr.Binding, scope *expr.Scope) (exact.Value, error) {
	for _, binding := range bindings {
		value, err := binding.Value.Eval(scope)
		if err != nil {
			return exact.Value{}, err
		}
		object = object.With(binding.Name, value)
	}
	return object, nil
}

// holdLock names a write's lock, and refuses the write if the gate could not take it.
func (j *judgement) holdLock() bool {
	if !j.ruling.Write {
		return true
	}
	j.ruling.Lock = j.Principal.ID
	if j.tool.Lock != nil {
		var err error
		if j.ruling.Lock, err = name(j.tool.Lock, j.scope); err != nil {
			return j.fail(RuleLock, j.unlessNobody("The write's lock could not be worked out."), err)
		}
	}
	return j.State.Obstacle == nil || j.refuse(event.Denied, *j.State.Obstacle)
}

// name gives the text that an expression names a thing by. 7, 7.0 and 7e0 name the same thing.
func name(x *expr.Expr, scope *expr.Scope) (string, error) {
	value, err := x.Eval(scope)
	switch {
	case err != nil:
		return "", err
	case value.Kind == exact.Number:
		number, err := exact.ParseDecimal(value.Text)
		return number.String(), err
	case value.Kind != exact.String:
		return "", errors.New("`" + x.Source + "` gave " + value.Kind.String() + ", not text or a number")
	}
	return value.Text, nil
}
