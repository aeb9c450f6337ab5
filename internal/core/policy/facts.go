package policy

import (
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
func NotFound(fact *agent.Fact) string { return fmt.Sprintf("The %s was not found.", fact.Name) }

func (j *judge) fetchOwnFacts() *refusal { return j.fetchFacts(j.tool.Basis, j.rules) }

// fetchFacts puts facts and named values in a frame.
func (j *judge) fetchFacts(basis agent.Basis, into *frame) *refusal {
	for _, fact := range basis.Facts {
		value, err := j.factValue(fact, into.scope)
		if tool.IsNotFound(err) {
			return j.fail(RuleFact+fact.Key, NotFound(fact), err)
		}
		if err != nil {
			return j.fail(RuleFact+fact.Key, fmt.Sprintf("The %s could not be looked up.", fact.Name), err)
		}
		j.ruling.Facts = j.ruling.Facts.With(fact.Key, value)
		into.scope.Set(fact.Name, value)
	}
	for _, let := range basis.Lets {
		into.scope.Let(let.Name, let.Value)
	}
	into.facts, into.lets = slices.Concat(into.facts, basis.Facts), basis.Lets
	return nil
}

func (j *judge) factValue(fact *agent.Fact, scope *expr.Scope) (exact.Value, error) {
	if given := j.Facts.Get(fact.Key); !given.IsZero() {
		return given, nil
	}
	if fact.Each == nil {
		return j.fetchOne(fact, scope)
	}
	list, err := fact.Each.Eval(scope)
	if err != nil {
		return exact.Value{}, err
	}
	if list.Kind != exact.Array || len(list.Items) > maxItems {
		return exact.Value{}, fmt.Errorf("`%s` must give a list of at most %d items", fact.Each.Source, maxItems)
	}
	results, scope := exact.NewArray(), scope.Clone()
	for _, item := range list.Items {
		scope.Set("item", item)
		result, err := j.fetchOne(fact, scope)
		if err != nil {
			return exact.Value{}, err
		}
		results.Items = append(results.Items, result)
	}
	return results, nil
}

func (j *judge) fetchOne(fact *agent.Fact, scope *expr.Scope) (exact.Value, error) {
	args, err := assign(exact.NewObject(), fact.Args, scope)
	if err != nil {
		return exact.Value{}, err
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
