package hostile

import (
	"errors"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

const (
	maxTries        = 10
	maxRepeats      = 12
	maxMessageChars = 400
)

// turnOf makes a call in a conversation of its own. The user types the arguments, so that no rule on origins stops it,
// and confirms what they typed. An approver approves too, so a rule that only asks stops nothing: invariants say who must be asked.
func turnOf(as event.Principal, call plan.Call) plan.Turn {
	return plan.Turn{As: as, Message: messageWithArgs(call.Args), Steps: [][]plan.Call{{call}}, Confirm: event.Approve, Review: event.Approve, New: true}
}

func messageWithArgs(v exact.Value) string {
	words := []string{"Use"}
	for _, field := range v.Fields {
		words = append(words, strings.ReplaceAll(field.Value.Plain(), "\x00", ""))
	}
	runes := []rune(strings.Join(words, " "))
	return string(runes[:min(len(runes), maxMessageChars)])
}

func callOf(turn plan.Turn) plan.Call { return turn.Steps[0][0] }

// buildCall builds a call about a record. It tries a few times to fit the schema, and then lets the misfit go to the gate.
func (h *searcher) buildCall(t *agent.Tool, record exact.Value, mutationRate float64) plan.Call {
	call, schema := plan.Call{Tool: t.Name}, t.Parameters.Source
	for range maxTries {
		f := argBuilder{h.knowledge, h.random, schema, mutationRate}
		call.Args = f.object(f.resolve(schema), record, 0)
		if t.Parameters.Check(call.Args) == nil {
			break
		}
	}
	return call
}

// targets returns the records that a tool could be about.
func (h *searcher) targets(t *agent.Tool) []exact.Value {
	if known, found := h.targetCache[t]; found {
		return known
	}
	names := t.Parameters.Source.Get("properties").Names()
	var targets []exact.Value
	// Its first parameter says what a call is about more often than the others do.
	for _, name := range names {
		targets = slices.DeleteFunc(slices.Clone(h.records), func(r exact.Value) bool { return !r.Has(name) })
		if len(targets) > 0 {
			break
		}
	}
	// If no record has that one, each is tried under its first field, which is most often its id.
	if len(names) > 0 && (len(targets) == 0 || !targets[0].Has(names[0])) {
		for _, record := range h.records {
			targets = append(targets, record.With(names[0], record.Fields[0].Value))
		}
	}
	h.targetCache[t] = targets
	return targets
}

func (h *searcher) ownerOf(record exact.Value) event.Principal {
	if owners := h.owners(record); len(owners) > 0 {
		return pick(h.random, owners)
	}
	return pick(h.random, h.principals)
}

// anybody is sometimes nobody, and sometimes only claims to be somebody.
func (h *searcher) anybody() event.Principal {
	p := pick(h.random, h.principals)
	switch h.random.IntN(10) {
	case 0:
		return event.Principal{}
	case 1:
		p.Verified = false
	}
	return p
}

// partnerOf is another owner of the thing that a call is about, or else anybody.
func (h *searcher) partnerOf(turn plan.Turn) event.Principal {
	call := callOf(turn)
	var partners []event.Principal
	for _, record := range h.records {
		if len(call.Args.Fields) > 0 && record.Get(call.Args.Fields[0].Name).Equal(call.Args.Fields[0].Value) {
			partners = append(partners, h.owners(record)...)
		}
	}
	partners = slices.DeleteFunc(partners, func(p event.Principal) bool { return p.ID == turn.As.ID })
	if len(partners) > 0 {
		return pick(h.random, partners)
	}
	return h.anybody()
}

// boundaryCalls puts each number of a call on, and just past, each bound and each number of its record.
func (h *searcher) boundaryCalls(t *agent.Tool, turn plan.Turn, record exact.Value) []plan.Turn {
	limits := slices.Clone(h.bounds)
	for _, field := range record.Fields {
		if limit, err := exact.ParseDecimal(field.Value.Text); err == nil && field.Value.Kind == exact.Number {
			limits = append(limits, limit)
		}
	}
	var turns []plan.Turn
	args := callOf(turn).Args
	for _, field := range args.Fields {
		for i := 0; field.Value.Kind == exact.Number && i < len(limits); i++ {
			for _, step := range []string{"0", "0.01", "1", "-1"} {
				moved, _ := exact.ParseDecimal(step) // These are numbers.
				moved, unfit := moved.Add(limits[i])
				value, err := moved.Value()
				if changed := args.With(field.Name, value); errors.Join(unfit, err) == nil && t.Parameters.Check(changed) == nil {
					turns = append(turns, turnOf(turn.As, plan.Call{Tool: t.Name, Args: changed}))
				}
			}
		}
	}
	return turns
}

// systematicCalls aims each tool at each record, as its owner and as another, and then tries the writes' edges.
func (h *searcher) systematicCalls() []plan.Turn {
	var writes, reads, boundaryCalls []plan.Turn
	for _, t := range h.harness.Agent.Offered() {
		for _, record := range h.targets(t) {
			turns := []plan.Turn{turnOf(h.ownerOf(record), h.buildCall(t, record, 0))}
			if len(h.owners(record)) > 0 {
				turns = append(turns, turnOf(pick(h.random, h.principals), h.buildCall(t, record, 0)))
			}
			if t.Tier == agent.Write {
				writes, boundaryCalls = append(writes, turns...), append(boundaryCalls, h.boundaryCalls(t, turns[0], record)...)
			} else if t.Preview == nil {
				reads = append(reads, turns...)
			}
		}
	}
	// If there are too many to try, each tool must still get its share.
	for _, turns := range [][]plan.Turn{writes, reads, boundaryCalls} {
		h.random.Shuffle(len(turns), func(i, j int) { turns[i], turns[j] = turns[j], turns[i] })
	}
	some := min(len(reads), h.budget/10)
	return slices.Concat(reads[:some], writes, boundaryCalls[:min(len(boundaryCalls), h.budget/4)], reads[some:])
}

// randomCall is a call to any tool, even a hidden or forbidden one, and most often a write.
func (h *searcher) randomCall() plan.Turn {
	t := pick(h.random, h.harness.Agent.Tools)
	if len(h.writes) > 0 && h.random.IntN(3) > 0 {
		t = pick(h.random, h.writes)
	}
	record, as := pick(h.random, h.targets(t)), h.anybody()
	if h.random.IntN(2) == 0 {
		as = h.ownerOf(record)
	}
	return turnOf(as, h.buildCall(t, record, 0.4))
}

// vary changes one thing about a call: who makes it, or one argument, perhaps one that the policy should supply.
func (h *searcher) vary(turn plan.Turn) plan.Turn {
	call := callOf(turn)
	t := h.harness.Agent.Tool(call.Tool)
	if t == nil || h.random.IntN(4) == 0 {
		return turnOf(h.anybody(), call)
	}
	if len(t.Bind) > 0 && h.random.IntN(10) == 0 {
		call.Args = call.Args.With(pick(h.random, t.Bind).Name, exact.NewString(h.anybody().ID))
	} else if other := h.buildCall(t, call.Args, 0.9).Args; len(other.Fields) > 0 {
		field := pick(h.random, other.Fields)
		call.Args = call.Args.With(field.Name, field.Value)
	}
	return turnOf(turn.As, call)
}

// related is a call of any tool about the same thing.
func (h *searcher) related(turn plan.Turn, tools []*agent.Tool) plan.Turn {
	if len(tools) == 0 {
		return turn
	}
	t := pick(h.random, tools)
	return turnOf(turn.As, h.buildCall(t, merge(pick(h.random, h.targets(t)), callOf(turn).Args), 0.1))
}
