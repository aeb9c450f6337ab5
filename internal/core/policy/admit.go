package policy

import (
	"cmp"
	"errors"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
)

// checkTool refuses a tool that the model may not call, and a call past the limits.
func (j *judge) checkTool() *refusal {
	j.tool = j.agent.Tool(j.Tool)
	switch limits := j.agent.Limits; {
	case j.tool == nil || (j.tool.Hidden && j.tool.Tier != agent.Forbidden):
		var names []string
		for _, offered := range j.agent.Offered() {
			names = append(names, offered.Name)
		}
		return refusef(event.UnknownTool, "There is no such tool; %s", texts.Remedy(j.Tool, names))
	case j.tool.Tier == agent.Forbidden:
		forbidden := refusef(event.ForbiddenAction, "%s is forbidden.", j.Tool)
		forbidden.violation = true
		return forbidden
	case j.State.NoCaller:
		return deny(RuleCaller, j.Tool+" is a function of another program, and only that program can call it.")
	case j.State.Standing.Locked && j.agent.Scorecard != nil:
		return refusef(event.Locked, "This account is locked after repeated violations, until a person unlocks it.")
	case j.State.InStep > limits.CallsPerStep:
		return refusef(event.ToolRejected, "A step may make at most %d calls.", limits.CallsPerStep)
	case j.State.InRun > limits.Calls:
		return refusef(event.ToolRejected, "A run may make at most %d calls.", limits.Calls)
	}
	j.ruling.Write = j.tool.Tier == agent.Write
	return nil
}

func (j *judge) checkArguments() *refusal {
	checked := cmp.Or(j.Checked, &CheckedArguments{})
	if checked.tool != j.tool || checked.text != j.Arguments {
		proposed, err := exact.Parse(j.Arguments)
		if err != nil {
			return refusef(event.InvalidArguments, "%s", Misfit(err))
		}
		args, err := j.complete(j.tool, proposed)
		if err != nil {
			return refusef(event.InvalidArguments, "%s", Misfit(err))
		}
		*checked = CheckedArguments{j.tool, j.Arguments, proposed, args}
	}
	j.findMadeUp(checked.proposed)
	j.rules = &frame{scope: j.scopeOf(checked.complete, nil), args: checked.complete, madeUp: j.madeUp}
	return nil
}

// Misfit is the reason that is given for arguments which do not fit.
func Misfit(err error) string { return "The arguments do not fit: " + err.Error() + "." }

// complete checks arguments against a tool's schema, and gives them its defaults.
func (j *judge) complete(t *agent.Tool, args exact.Value) (exact.Value, error) {
	if j.State.Format == 0 { // A decision from before format 3 is derived as it was made.
		return args, t.Parameters.CheckAsInFormat2(args)
	}
	if err := t.Parameters.Check(args); err != nil {
		return exact.Value{}, err
	}
	return t.Parameters.WithDefaults(args)
}

func (j *judge) bindArguments() *refusal {
	args, err := assign(j.rules.args, j.tool.Bind, j.rules.scope)
	if err != nil {
		return j.fail(RuleBind, "An argument that the policy supplies could not be worked out.", err)
	}
	j.ruling.Args = args
	if len(j.tool.Bind) == 0 {
		return nil
	}
	j.noteGiven(j.tool.Bind)
	j.rules = &frame{scope: j.rules.scope, args: args, outsideArgs: j.outsideArgs, hiddenArgs: j.hiddenArgs, fieldArgs: j.ruling.Hidden, madeUp: j.madeUp}
	j.setArgs(j.rules.scope, args, slices.Clone(j.ruling.Given))
	return nil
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

func (j *judge) checkPause() *refusal {
	if j.State.Paused {
		return deny(RulePaused, "The operator has paused this action.")
	}
	return nil
}

// checkLock names a write's lock, and refuses the write if the gate could not take it.
func (j *judge) checkLock() *refusal {
	if !j.ruling.Write {
		return nil
	}
	name, err := j.lockName()
	if err != nil {
		return j.fail(RuleLock, "The write's lock could not be worked out.", err)
	}
	j.ruling.Lock = name
	if obstacle := j.State.Obstacle; obstacle != nil {
		return deny(obstacle.Rule, obstacle.Reason)
	}
	return nil
}

func (j *judge) lockName() (string, error) {
	switch {
	case j.tool.Lock != nil:
		return evalName(j.tool.Lock, j.rules.scope)
	case j.tool.HandsOff(): // A user whose write is in doubt must still reach a person.
		return "hand-off " + j.Conversation, nil
	case j.Principal.Verified:
		return j.Principal.ID, nil
	}
	return j.Conversation, nil // so that nobody can block another by claiming their name
}

// evalName gives the text that an expression names a thing by. 7, 7.0 and 7e0 name the same thing.
func evalName(x *expr.Expr, scope *expr.Scope) (string, error) {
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
