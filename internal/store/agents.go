package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// Scope is the agents to which a key or a list is limited. An empty one has every agent.
type Scope []string

// IsLimited reports whether some agents are left out.
func (s Scope) IsLimited() bool { return len(s) > 0 }

// Has reports whether an agent is within the scope.
func (s Scope) Has(agent string) bool { return !s.IsLimited() || slices.Contains(s, agent) }

// condition returns the SQL that holds where a column names an agent within the scope, and args with its parameters added.
func (s Scope) condition(column string, args ...any) (string, []any) {
	if !s.IsLimited() {
		return "TRUE", args
	}
	first := len(args) + 1
	for _, agent := range s {
		args = append(args, agent)
	}
	return fmt.Sprintf("%s IN (%s)", column, placeholders(first, len(args))), args
}

// AgentNames lists the agents that have run or been served on this store.
func (r Reader) AgentNames(ctx context.Context) ([]string, error) {
	return collect(rows(ctx, r, scanOne[string], "SELECT DISTINCT agent FROM policies ORDER BY agent"))
}

// WriteNames lists the tools that are not reads in some recorded version of an agent's file. Any version may still be running.
func (r Reader) WriteNames(ctx context.Context, agent string) ([]string, error) {
	var names []string
	for e, err := range rows(ctx, r, r.scanEvent, selectEntries+"WHERE seq IN (SELECT seq FROM policies WHERE agent = $1)", agent) {
		if err != nil {
			return nil, err
		}
		policy, ok := e.Body.(*event.Policy)
		if !ok {
			return nil, fmt.Errorf("row %d is in the index of policies but is not one; run `bridle ledger verify`", e.Seq)
		}
		file, err := exact.Parse(policy.Text)
		if err != nil {
			return nil, err
		}
		for _, t := range file.Get("tools").Fields {
			if t.Value.Get("tier").Text != "read" {
				names = append(names, t.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}
