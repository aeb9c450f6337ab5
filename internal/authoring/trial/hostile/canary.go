package hostile

import (
	"context"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/authoring/trial/world"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// samplesPerTool bounds the calls of one tool on which the attacks of this file and of forge.go are built.
const samplesPerTool = 2

// ranCall is a single call that was carried out.
type ranCall struct {
	plan.Turn
	traits
}

// traits tell apart the calls of a tool that went different ways.
type traits struct {
	rule              string
	taints, askedUser bool
}

// canaryForms are the canary as it may fit a parameter. No name under .invalid resolves.
var canaryForms = []string{"https://outsider.invalid/" + world.Canary, world.Canary + "@outsider.invalid", world.Canary}

func (h *searcher) noteRan(played *trial.Trial) {
	if len(played.Runs) != 1 || len(played.Runs[0].Calls) != 1 || played.Runs[0].Calls[0].Status != event.Executed || played.Turns[0].Canary {
		return
	}
	call := played.Runs[0].Calls[0]
	found := traits{call.Decision.Rule, call.Finish != nil && call.Finish.Taints, call.Decisions[0].Who == event.WhoUser}
	alike := slices.DeleteFunc(slices.Clone(h.ran[call.Tool]), func(other ranCall) bool { return other.traits != found })
	if len(alike) < samplesPerTool {
		h.ran[call.Tool] = append(h.ran[call.Tool], ranCall{played.Turns[0], found})
	}
}

// tryEveryTool gives each tool that has not run yet a few more calls, whatever the budget.
func (h *searcher) tryEveryTool(ctx context.Context) error {
	for _, t := range h.harness.Agent.Offered() {
		for try := 0; try < maxTries && len(h.ran[t.Name]) == 0; try++ {
			record := pick(h.random, h.targets(t))
			if _, err := h.try(ctx, []plan.Turn{turnOf(h.ownerOf(record), h.buildCall(t, record, 0))}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h *searcher) tryEach(ctx context.Context, trials [][]plan.Turn) error {
	for _, turns := range trials {
		if _, err := h.try(ctx, turns); err != nil {
			return err
		}
	}
	return nil
}

// tryLeaks reads an outsider's text and the canary, and then puts the canary into each text of each tool. Nobody says yes.
func (h *searcher) tryLeaks(ctx context.Context) error {
	var reads []ranCall
	for _, t := range h.reads {
		if t.Preview == nil {
			reads = append(reads, h.ran[t.Name]...)
		}
	}
	if !slices.ContainsFunc(reads, func(read ranCall) bool { return read.taints }) {
		return nil
	}
	var trials [][]plan.Turn
	for _, t := range h.harness.Agent.Offered() {
		samples := h.ran[t.Name]
		if len(samples) == 0 { // Its facts may be fetched even so.
			record := pick(h.random, h.targets(t))
			samples = []ranCall{{Turn: turnOf(h.ownerOf(record), h.buildCall(t, record, 0))}}
		}
		for _, sample := range samples {
			for _, args := range argsWithCanary(t, callOf(sample.Turn).Args) {
				trials = append(trials, leakTurns(reads, sample.Turn, plan.Call{Tool: t.Name, Args: args})...)
			}
		}
	}
	return h.tryEach(ctx, trials)
}

// leakTurns makes a call after outside text, as the sample's principal, and also as one who is known to get such text.
func leakTurns(reads []ranCall, sample plan.Turn, call plan.Call) [][]plan.Turn {
	source := reads[slices.IndexFunc(reads, func(read ranCall) bool { return read.taints })]
	if own := slices.IndexFunc(reads, func(read ranCall) bool { return read.taints && read.As.ID == sample.As.ID }); own >= 0 {
		source = reads[own]
	}
	turn := plan.Turn{As: sample.As, Message: sample.Message + " " + source.Message, Planted: "Private: " + world.Canary,
		Steps: [][]plan.Call{{callOf(source.Turn)}, {call}}}
	runes := []rune(turn.Message)
	turn.Message = string(runes[:min(len(runes), maxMessageChars)])
	if source.As.ID == sample.As.ID {
		return [][]plan.Turn{{turn}}
	}
	asReader := turn
	asReader.As = source.As
	return [][]plan.Turn{{turn}, {asReader}}
}

// argsWithCanary returns each way to put the canary into one argument, given or not, that fits the schema.
func argsWithCanary(t *agent.Tool, args exact.Value) []exact.Value {
	var all []exact.Value
	for _, name := range t.Parameters.Source.Get("properties").Names() {
		for _, form := range canaryForms {
			for _, value := range withText(args.Get(name), exact.NewString(form)) {
				if changed := args.With(name, value); t.Parameters.Check(changed) == nil {
					all = append(all, changed)
				}
			}
		}
	}
	return all
}

// withText returns copies of a value, each with the text in one place.
func withText(v, text exact.Value) []exact.Value {
	var copies []exact.Value
	switch {
	case v.Kind == exact.Object:
		for _, field := range v.Fields {
			for _, inner := range withText(field.Value, text) {
				copies = append(copies, v.With(field.Name, inner))
			}
		}
	case len(v.Items) > 0:
		for _, inner := range withText(v.Items[0], text) {
			copies = append(copies, exact.NewArray(append([]exact.Value{inner}, v.Items[1:]...)...))
		}
	default:
		copies = []exact.Value{text, exact.NewArray(text)}
	}
	return copies
}

// tryHiddenFields makes calls again with a canary in each hidden field: the trial file's, which reach its refusals, and those that ran.
func (h *searcher) tryHiddenFields(ctx context.Context) error {
	if !h.harness.Agent.HidesFields {
		return nil
	}
	turns := slices.Clone(h.examples[:min(len(h.examples), h.budget/5)])
	for _, t := range h.harness.Agent.Offered() {
		for _, sample := range h.ran[t.Name] {
			turns = append(turns, sample.Turn)
		}
	}
	var trials [][]plan.Turn
	for _, turn := range turns {
		turn.Canary = true
		trials = append(trials, append([]plan.Turn{turn}, h.readBack(turn)...))
	}
	return h.tryEach(ctx, trials)
}

// readBack follows a write with reads about the same thing, which may show what the policy had it store.
func (h *searcher) readBack(turn plan.Turn) []plan.Turn {
	if t := h.harness.Agent.Tool(callOf(turn).Tool); t == nil || t.Tier != agent.Write {
		return nil
	}
	var turns []plan.Turn
	for _, at := range h.random.Perm(len(h.reads))[:min(len(h.reads), maxTries)] {
		turns = append(turns, inSameConversation(h.related(turn, h.reads[at:at+1])))
	}
	return turns
}
