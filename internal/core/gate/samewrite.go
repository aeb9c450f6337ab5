package gate

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
)

// sameWriteLocks names a write by all that it sends, and by the facts that its arguments fetched. Two writes that
// share one of these names are the same write.
func (g *Gate) sameWriteLocks(a *attempt) []store.Lock {
	t, principal := g.agent.Tool(a.call.Tool), a.input.Principal
	timed := t.TimedArguments()
	// An argument that holds the time is never the same twice, so it counts by what else it was made from.
	args, proposed := a.ruling.Args.Without(timed...), a.call.Current()
	for _, name := range timed {
		if proposed.Has(name) {
			args = args.With(name, proposed.Get(name))
		}
	}
	isSent := func(path string) bool { return t.Sends(path) || t.GivesIn(timed, path) }
	factsSent := a.readNames(func(f *agent.Fact) bool { return slices.Contains(t.Facts, f) && isSent(f.Name) })
	locks := []store.Lock{store.ArgumentsLock(g.agent.Name, t.Name, args, slices.Concat(factsSent, principalFields(principal, isSent))...)}

	reads := a.readNames(func(f *agent.Fact) bool { return f.IsByArguments() && slices.Contains(t.Facts, f) })
	if len(reads) == 0 {
		return locks
	}
	return append(locks, g.writeLock(a, "facts", slices.Concat(reads, principalFields(principal, t.HasInURL))...))
}

// similarWriteLocks names a write by weaker signs of what it is about, which unrelated writes can share. They only ever ask.
func (g *Gate) similarWriteLocks(a *attempt) []store.Lock {
	t := g.agent.Tool(a.call.Tool)
	// A write that tells the backend whom it is for is not like one for somebody else.
	whose := principalFields(a.input.Principal, func(path string) bool { return t.Sends(path) || t.Gives(path) })

	var locks []store.Lock
	for _, item := range a.readNames(func(f *agent.Fact) bool { return f.Each != nil && f.IsByArguments() }) {
		locks = append(locks, g.writeLock(a, "item", append([]string{item}, whose...)...))
	}
	switch reads := a.readNames((*agent.Fact).IsByArguments); {
	case t.Lock != nil && t.Lock.Uses("args"):
		return append(locks, g.writeLock(a, "lock", append([]string{a.ruling.Lock}, principalFields(a.input.Principal, t.HasInURL)...)...))
	case slices.ContainsFunc(t.Facts, (*agent.Fact).IsByArguments): // These say what it is about.
		return locks
	case len(reads) > 0:
		return append(locks, g.writeLock(a, "guards", slices.Concat(reads, whose)...))
	case a.input.Principal.ID != "" && len(a.readNames((*agent.Fact).IsByPrincipal)) > 0:
		return append(locks, g.writeLock(a, "principal", a.input.Principal.ID))
	}
	return locks
}

func (g *Gate) writeLock(a *attempt, by string, parts ...string) store.Lock {
	return store.Lock{Kind: store.WriteLock, Name: strings.Join(append([]string{g.agent.Name, a.call.Tool, by}, parts...), " ")}
}

// readNames names the reads that gave the chosen facts, each once and in order.
func (a *attempt) readNames(isChosen func(*agent.Fact) bool) []string {
	var names []string
	for _, f := range a.fetched {
		if isChosen(f.fact) {
			names = append(names, readName(f.fact, f.args, a.input.Principal))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// readName is the same for two reads of the same thing, whenever they are made.
func readName(fact *agent.Fact, args exact.Value, principal event.Principal) string {
	name := []string{fact.Tool.Name, args.Without(fact.TimedArguments()...).Canonical()}
	return strings.Join(append(name, principalFields(principal, fact.Tool.Sends)...), " ")
}

// principalFields lists the fields of the principal that are used, with their values. It lists all if the principal is used whole.
func principalFields(principal event.Principal, uses func(path string) bool) []string {
	if !uses("principal") {
		return nil
	}
	var used []string
	for _, field := range principal.Value().Fields {
		if uses("principal." + field.Name) {
			used = append(used, field.Name+"="+field.Value.Canonical())
		}
	}
	if len(used) == 0 {
		return []string{principal.Value().Canonical()}
	}
	slices.Sort(used)
	return used
}
