package policy

import (
	"maps"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/event"
)

// Scope is what expressions see once a ruling has its final arguments: guards, quotas and the tool's own templates.
func Scope(a *agent.Agent, in Input, ruling event.Ruling) *expr.Scope {
	return (&judge{agent: a, Input: in}).finalScope(ruling)
}

func (j *judge) finalScope(ruling event.Ruling) *expr.Scope {
	scope := j.scopeOf(ruling.Args, ruling.Given)
	for _, fact := range ruling.Facts.Fields {
		scope.Set(fact.Name, fact.Value)
	}
	return scope
}

func (j *judge) scopeOf(args exact.Value, given []string) *expr.Scope {
	scope := expr.NewScope(j.Now)
	scope.SetLazy("run", func() exact.Value { return j.runValue(j.History) })
	if card := j.agent.Scorecard; card != nil {
		scope.SetLazy("scorecard", func() exact.Value {
			score := card.Start - j.State.Standing.Lost
			return exact.NewObject().With("score", exact.NewInt(int64(score))).With("level", exact.NewString(card.LevelOf(score)))
		})
	}
	scope.SetLazy("principal", func() exact.Value { return j.Principal.Value() })
	j.setArgs(scope, args, given)
	return scope
}

func (j *judge) runValue(history func() exact.Value) exact.Value {
	calls := exact.NewArray()
	if history != nil {
		calls = history()
	}
	return exact.NewObject().With("tainted", exact.NewBool(j.State.Tainted)).With("calls", calls)
}

func (j *judge) setArgs(scope *expr.Scope, args exact.Value, given []string) {
	scope.SetLazy("origins", func() exact.Value {
		origins, object := Origins(args, given, j.State), exact.NewObject()
		for _, name := range slices.Sorted(maps.Keys(origins)) {
			object.Fields = append(object.Fields, exact.Field{Name: name, Value: exact.NewStrings(origins[name])})
		}
		return object
	})
	scope.Set("args", args)
}

// Origins says where each argument came from, and which arguments the policy gave.
func Origins(args exact.Value, given []string, state event.Circumstances) map[string][]string {
	origins := map[string][]string{}
	for _, arg := range args.Fields {
		switch seen := state.Seen[arg.Name]; {
		case slices.Contains(given, arg.Name):
			origins[arg.Name] = []string{agent.FromPolicy}
		case len(seen) > 0:
			origins[arg.Name] = seen
		case arg.Value.Kind == exact.String || state.Format > 0: // Before, only text had an origin.
			origins[arg.Name] = []string{agent.FromModel}
		}
	}
	return origins
}
