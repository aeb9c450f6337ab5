package gate

import (
	"slices"
	"sync"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/policy"
)

// These take the place of what cannot be shown.
const (
	withheldText = "(withheld, because this text names a hidden field)"
	withheldEcho = "(withheld)"
)

// screen takes the hidden fields out of what a call gave, and notes how far the rest can be trusted.
func (g *Gate) screen(t *agent.Tool, decision *event.Decided, finished *event.Finished) {
	hideFields(t, finished)
	hideEchoes(decision, finished)
	echoes := decision.SendsOutsideText && (finished.Error != "" || holdsText(finished.Result))
	hasNoFields := finished.Result.Kind == exact.String && len(t.OutsideFields) > 0
	_, hasBackend := g.backends[t.Name] // A calculator only gives the model's own arguments back.
	finished.Trusted = t.Trusted && hasBackend && !echoes && !finished.Taints && !hasNoFields
	finished.Untrusted = t.OutsideFields
	finished.Taints = finished.Taints || !t.Trusted || echoes || hasOutsideFields(t, finished)
}

func hideFields(t *agent.Tool, finished *event.Finished) {
	if policy.IsUnreadable(exact.NewString(finished.Error), t.Hide) && finished.Error != "" {
		finished.Error = withheldText
	}
	shown, hidden := finished.Result.Split(t.Hide)
	if policy.IsUnreadable(finished.Result, t.Hide) {
		shown, hidden = exact.NewString(withheldText), []exact.Value{finished.Result}
	}
	if len(hidden) > 0 {
		finished.Whole, finished.Result = finished.Result, shown
	}
}

// hasOutsideFields reports whether a trusted tool's answer has text where an outsider can write. In an error, or a result
// that is not JSON, that may be anywhere.
func hasOutsideFields(t *agent.Tool, finished *event.Finished) bool {
	if len(t.OutsideFields) == 0 {
		return false
	}
	if finished.Error != "" || (finished.Result.Kind == exact.String && finished.Result.Text != "") {
		return true
	}
	_, outside := finished.Result.Split(t.OutsideFields)
	all := exact.NewArray(outside...)
	return len(all.Keys()) > 0 || holdsText(all)
}

func holdsText(v exact.Value) bool {
	return slices.ContainsFunc(v.Leaves(), func(leaf exact.Value) bool { return leaf.Kind == exact.String && leaf.Text != "" })
}

// hideEchoes takes out of an answer what the backend gives back of the arguments that were made of hidden fields.
func hideEchoes(decision *event.Decided, finished *event.Finished) {
	for _, name := range decision.Hidden {
		sent := decision.Args.Get(name).Leaves()
		isSent := func(leaf exact.Value) bool {
			return slices.ContainsFunc(sent, func(value exact.Value) bool { return fold.Holds(leaf, value) })
		}
		if isSent(exact.NewString(finished.Error)) {
			finished.Error = withheldEcho
		}
		if !slices.ContainsFunc(finished.Result.Leaves(), isSent) {
			continue
		}
		if finished.Whole.IsZero() {
			finished.Whole = finished.Result
		}
		finished.Result = finished.Result.MapLeaves(func(leaf exact.Value) exact.Value {
			if isSent(leaf) {
				return exact.NewString(withheldEcho)
			}
			return leaf
		})
	}
}

// unknownTool stands for whatever an agent built elsewhere has read where bridle cannot see.
const unknownTool = ""

// toolsHeardFrom lists the tools whose results may have reached the model before it proposed a call.
func (g *Gate) toolsHeardFrom(call *fold.Call) []string {
	var names []string
	if call.Run.Direct && g.agent.AssumeTainted {
		return []string{unknownTool}
	}
	if first := call.Run.Conversation.Runs[0]; first.Direct && first.LastStep().Reply.Tainted { // from a conversation before this one
		for _, t := range g.agent.Offered() {
			names = append(names, t.Name)
		}
	}
	for name := range call.Run.Conversation.ToolsProposed() {
		if call.HasEarlier(name, func(earlier *fold.Call) bool { return earlier.Finish != nil }) {
			names = append(names, name)
		}
		t := g.agent.Tool(name)
		if t == nil {
			continue
		}
		told := func(earlier *fold.Call) bool {
			return earlier.Decision != nil && (t.Preview != nil || mayTellFacts(earlier))
		}
		if sources := factSources(t); len(sources) > 0 && call.HasEarlier(name, told) {
			for _, source := range sources {
				names = append(names, source.Name)
			}
		}
	}
	return names
}

// mayTellFacts reports whether a call's `set`, `says`, outcome or reason may have passed a fact on to the model.
func mayTellFacts(call *fold.Call) bool {
	d := call.Decision
	toldReason := (d.Status == event.Denied && d.Error == "") || call.Run.Stop.Instead != ""
	return len(d.Told) > 0 || d.Says.Text != "" || d.Outcome != "" || toldReason
}

// foreignReads names the reads, of those that a call of the tool may run, whose backend is not that of all that the model has heard from.
func (g *Gate) foreignReads(name string, heardFrom func() []string) []string {
	t := g.agent.Tool(name)
	if t == nil {
		return nil
	}
	var foreign []string
	heardFrom = sync.OnceValue(heardFrom)
	for _, read := range append(factSources(t), t) {
		if read.Outward != agent.OutwardMaybe || slices.Contains(foreign, read.Name) {
			continue
		}
		isOther := func(heard string) bool {
			backend, hasBackend := g.backends[heard]
			return g.agent.Tool(heard) == nil || (hasBackend && backend != g.backends[read.Name])
		}
		if slices.ContainsFunc(heardFrom(), isOther) {
			foreign = append(foreign, read.Name)
		}
	}
	return foreign
}

// factSources lists the tools that may be run to decide a call, or to preview one.
func factSources(t *agent.Tool) []*agent.Tool {
	facts := t.Facts
	for _, guard := range t.Guards {
		facts = slices.Concat(facts, guard.Facts)
	}
	var tools []*agent.Tool
	for _, fact := range facts {
		tools = append(tools, fact.Tool)
	}
	if t.Preview != nil {
		return append(tools, factSources(t.Preview)...)
	}
	return tools
}
