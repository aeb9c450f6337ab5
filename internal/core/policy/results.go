package policy

import (
	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/event"
)

// Identify returns whom the result of a tool with `identifies` names, which may be nobody. It is a claim, and not a login.
func Identify(a *agent.Agent, in Input, ruling event.Ruling, result exact.Value) event.Principal {
	scope := Scope(a, in, ruling)
	scope.Set("result", result)
	value, err := a.Tool(in.Tool).Identifies.Eval(scope)
	if err != nil {
		return event.Principal{}
	}
	if value.Kind == exact.Number {
		value = exact.NewString(value.Text)
	}
	principal, _ := event.PrincipalOf(value) // What is not a principal is nobody.
	principal.Verified = false
	return principal
}

// Confirm runs a write's `confirm` read, and returns its result if that shows that the write happened.
func Confirm(a *agent.Agent, in Input, ruling event.Ruling, fetch Fetch) (evidence exact.Value, happened bool) {
	j := &judge{agent: a, Input: in, world: World{Fetch: fetch}}
	confirm, scope := a.Tool(in.Tool).Confirm, j.finalScope(ruling)
	evidence, err := j.fetchOne(&confirm.Fact, &frame{scope: scope}, false)
	if err != nil {
		return exact.Value{}, false
	}
	scope.Set("result", evidence)
	happened, _ = confirm.When.Holds(scope) // A test that fails shows nothing.
	return evidence, happened
}

// HoldsOfResult evaluates a condition on a write's result, such as its `succeeded`.
func HoldsOfResult(condition *expr.Expr, scope *expr.Scope, result exact.Value) (bool, error) {
	scope = scope.Clone()
	scope.Set("result", result)
	return condition.Holds(scope)
}
