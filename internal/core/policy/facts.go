package policy

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/tool"
)

// maxItems bounds the reads that one proposal can cause through `each`.
const maxItems = 200

// Fetch runs a fact's read tool with final arguments. An error marked by tool.NotFound means that there is no such thing.
type Fetch func(fact *agent.Fact, args exact.Value, scope *expr.Scope) (exact.Value, error)

// NotFound is the reason given for a fact that does not exist.
func NotFound(fact *agent.Fact) string { return "The " + fact.Name + WasNotFound }

// WasNotFound ends such a reason.
const WasNotFound = " was not found."

func (j *judge) fetchOwnFacts() *refusal { return j.fetchFacts(j.tool.Basis, j.rules) }

// fetchFacts puts facts and named values in a frame.
func (j *judge) fetchFacts(basis agent.Basis, into *frame) *refusal {
	for _, fact := range basis.Facts {
		value, err := j.factValue(fact, into)
		if errors.Is(err, errMayLeak) {
			return j.refuseFact()
		}
		if tool.IsNotFound(err) {
			return j.fail(RuleFact+fact.Key, NotFound(fact), err)
		}
		if err != nil {
			return j.fail(RuleFact+fact.Key, fmt.Sprintf("The %s could not be looked up.", fact.Name), err)
		}
		j.ruling.Facts = j.ruling.Facts.With(fact.Key, value)
		into.scope.Set(fact.Name, value)
		into.facts = append(slices.Clip(into.facts), fact)
	}
	for _, let := range basis.Lets {
		into.scope.Let(let.Name, let.Value)
	}
	into.lets = basis.Lets
	return nil
}

func (j *judge) factValue(fact *agent.Fact, in *frame) (exact.Value, error) {
	if given := j.Facts.Get(fact.Key); !given.IsZero() {
		return given, nil
	}
	if fact.Each == nil {
		return j.fetchOne(fact, in, false)
	}
	list, err := fact.Each.Eval(in.scope)
	if err != nil {
		return exact.Value{}, err
	}
	if list.Kind != exact.Array || len(list.Items) > maxItems {
		return exact.Value{}, fmt.Errorf("`%s` must give a list of at most %d items", fact.Each.Source, maxItems)
	}
	j.noteOutsideArguments(fact, fact.Each, list, in)
	results, withItem := exact.NewArray(), *in
	withItem.scope = in.scope.Clone()
	isMadeUp := len(j.madeUpIn(fact.Each, list, in)) > 0
	for _, item := range list.Items {
		withItem.scope.Set("item", item)
		result, err := j.fetchOne(fact, &withItem, isMadeUp)
		if err != nil {
			return exact.Value{}, err
		}
		results.Items = append(results.Items, result)
	}
	return results, nil
}

func (j *judge) fetchOne(fact *agent.Fact, in *frame, itemIsMadeUp bool) (exact.Value, error) {
	args, err := assign(exact.NewObject(), fact.Args, in.scope)
	if err != nil {
		return exact.Value{}, err
	}
	if j.factMayLeak(fact, args, in, itemIsMadeUp) {
		return exact.Value{}, errMayLeak
	}
	for _, binding := range fact.Args {
		j.noteOutsideArguments(fact, binding.Value, args.Get(binding.Name), in)
	}
	args, err = j.complete(fact.Tool, args)
	if err != nil {
		return exact.Value{}, fmt.Errorf("the arguments for %s do not fit: %w", fact.Tool.Name, err)
	}
	args, err = assign(args, fact.Tool.Bind, j.scopeOf(args, nil))
	if err != nil {
		return exact.Value{}, err
	}
	value, err := j.world.Fetch(fact, args, j.scopeOf(args, nil))
	if (fact.Optional && tool.IsNotFound(err)) || (err == nil && value.IsZero()) {
		return exact.NullValue(), nil
	}
	return value, err
}
