package gate

import (
	"slices"
	"strings"
	"sync"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/policy"
)

// withheldText takes the place of a text from which hidden fields cannot be taken out.
const withheldText = "(withheld, because it is not JSON and names a hidden field)"

// screen takes the hidden fields out of what a call gave, and notes how far the rest can be trusted.
func (g *Gate) screen(t *agent.Tool, decision *event.Decided, finished *event.Finished) {
	hideFields(t, finished)
	echoes := slices.ContainsFunc(decision.Outside, func(name string) bool { return repeatsText(finished, decision.Args.Get(name)) })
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
	return len(all.Keys()) > 0 || slices.ContainsFunc(all.Leaves(), isText)
}

func isText(leaf exact.Value) bool { return leaf.Kind == exact.String && leaf.Text != "" }

// repeatsText reports whether a tool's answer holds any text of an argument.
func repeatsText(finished *event.Finished, argument exact.Value) bool {
	said := finished.Error
	for _, leaf := range finished.Result.Leaves() {
		said += "\n" + leaf.Text
	}
	return slices.ContainsFunc(argument.Leaves(), func(leaf exact.Value) bool { return isText(leaf) && strings.Contains(said, leaf.Text) })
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
	for _, earlier := range call.Earlier() {
		if earlier.Finish != nil {
			names = append(names, earlier.Tool)
		}
		t := g.agent.Tool(earlier.Tool)
		if t == nil || earlier.Decision == nil {
			continue
		}
		// A preview, a reason and a `set` can each pass a fact on.
		if d := earlier.Decision; t.Preview != nil || len(d.Told) > 0 || d.Says.Text != "" || (d.Status == event.Denied && d.Error == "") {
			for _, source := range factSources(t) {
				names = append(names, source.Name)
			}
		}
	}
	return names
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
