package policy

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
)

// Why a call asks after taint.
const (
	taintedWrite = "The model has read text that an outsider may have written."
	taintedRead  = taintedWrite + " This would send something of its own making to another party."
	taintedFact  = taintedWrite + " Looking its facts up would send something of its own making to another party."
)

var errMayLeak = errors.New("the fact's arguments may carry something out")

// checkTaint keeps a model that has read an outsider's text from writing, or sending anything out, with nobody asked.
func (j *judge) checkTaint() *refusal {
	if !j.State.Tainted || j.despiteTaint || j.asks(event.WhoApprover) {
		return nil
	}
	reason := taintedWrite
	if !j.ruling.Write {
		reason = taintedRead
		if !j.mayLeak(j.tool, slices.Concat(slices.Collect(maps.Values(j.madeUp))...)) {
			return nil
		}
	}
	if j.agent.OnTaint == agent.TaintDenies {
		return deny(RuleTainted, reason)
	}
	f := j.taintFinding(reason)
	if f.who == event.WhoApprover || !j.asks(event.WhoUser) { // The user's yes answers both.
		j.ask(f)
	}
	return nil
}

func (j *judge) taintFinding(reason string) finding {
	f := ownFinding(RuleTainted, reason)
	if j.agent.OnTaint == agent.TaintAsksUser {
		f.who = event.WhoEither
	}
	return f
}

// refuseFact stops a call before a fact that may leak is fetched.
func (j *judge) refuseFact() *refusal {
	if j.agent.OnTaint == agent.TaintDenies {
		return deny(RuleTainted, taintedFact)
	}
	return &refusal{status: event.Waiting, finding: j.taintFinding(taintedFact)}
}

// askBeforeFacts concludes a call that cannot be judged until somebody lets its facts be fetched.
func (j *judge) askBeforeFacts(f finding) {
	j.asked, j.ruling.Asks, j.ruling.Needs = nil, nil, nil
	j.ask(f)
	j.ruling.Verdict, j.ruling.Status, j.ruling.Who = string(agent.Ask), event.Waiting, j.asked[0]
	j.ruling.Reworked = j.reworkedForUser()
	j.ruling.BeforeFacts, j.ruling.Definition = true, j.tool.Definition
}

// mayLeak reports whether a read could carry these texts of the model's to an outsider.
func (j *judge) mayLeak(read *agent.Tool, madeUp []exact.Value) bool {
	if len(madeUp) == 0 || read.Outward == agent.OutwardNever {
		return false
	}
	return read.Outward == agent.OutwardAlways || slices.Contains(j.State.Foreign, read.Name) || slices.ContainsFunc(madeUp, mayHoldAddress)
}

// mayHoldAddress passes over a number with a fraction, which is an amount. As text, 127.1 is a host.
func mayHoldAddress(v exact.Value) bool {
	isAmount := v.Kind == exact.Number && strings.Contains(v.Text, ".")
	return !isAmount && texts.MayHoldAddress(v.Text)
}

// textsOf lists a value's strings, numbers and keys.
func textsOf(v exact.Value) []exact.Value {
	all := v.Leaves()
	for _, key := range v.Keys() {
		all = append(all, exact.NewString(key))
	}
	return all
}

// findMadeUp notes what a tainted model has put into a proposal that the user did not type.
func (j *judge) findMadeUp(proposed exact.Value) {
	if !j.State.Tainted || j.State.Format == 0 { // Before format 3, no read asked after taint.
		return
	}
	j.madeUp = map[string][]exact.Value{}
	schemaKeys := j.tool.Parameters.Source.Keys()
	for _, arg := range proposed.Fields {
		var made []exact.Value
		for _, key := range exact.NewObject(arg).Keys() {
			if !slices.Contains(schemaKeys, key) && !j.isTyped(exact.NewString(key)) {
				made = append(made, exact.NewString(key))
			}
		}
		for _, leaf := range arg.Value.Leaves() {
			if leaf.Text != "" && !slices.Contains(j.State.Seen[arg.Name], agent.FromUser) && !j.isTyped(leaf) {
				made = append(made, leaf)
			}
		}
		if countItems(arg.Value) > maxTypedItems {
			made = append(made, textsOf(arg.Value)...)
			made = append(made, exact.NullValue()) // It may have no text at all.
		}
		if len(made) > 0 {
			j.madeUp[arg.Name] = made
		}
	}
}

// maxTypedItems bounds a list that passes as the user's. A longer one could spell anything out in typed words or booleans.
const maxTypedItems = 8

func countItems(v exact.Value) int {
	count := len(v.Items)
	for _, item := range v.Items {
		count += countItems(item)
	}
	for _, field := range v.Fields {
		count += countItems(field.Value)
	}
	return count
}

func (j *judge) isTyped(leaf exact.Value) bool { return j.IsTyped != nil && j.IsTyped(leaf) }

// traceMadeUp follows the model's texts into an argument that the policy gives.
func (j *judge) traceMadeUp(binding expr.Binding, value exact.Value) {
	if j.madeUp == nil {
		return
	}
	j.madeUp = maps.Clone(j.madeUp)
	delete(j.madeUp, binding.Name)
	if made := j.madeUpIn(binding.Value, value, j.rules); len(made) > 0 {
		j.madeUp[binding.Name] = made
	}
}

// minEchoLength is the shortest text of the model's that is looked for in what an earlier fact gave back.
const minEchoLength = 6

// madeUpIn returns the texts of a value, if the model's own have gone into it.
func (j *judge) madeUpIn(x evaluator, value exact.Value, in *frame) []exact.Value {
	if len(in.madeUp) == 0 {
		return nil
	}
	all := textsOf(value)
	isEchoed := func(made exact.Value) bool {
		lowered := strings.ToLower(made.Text)
		return len(lowered) >= minEchoLength &&
			slices.ContainsFunc(all, func(v exact.Value) bool { return strings.Contains(strings.ToLower(v.Text), lowered) })
	}
	if slices.ContainsFunc(slices.Concat(slices.Collect(maps.Values(in.madeUp))...), isEchoed) {
		return all
	}
	if differs(x, value, j.scopeWithout(in, slices.Collect(maps.Keys(in.madeUp)), keepAll)) {
		return all
	}
	return nil
}

func keepAll(_ *agent.Fact, result exact.Value) exact.Value { return result }

// factMayLeak judges a fact's arguments before they are sent. itemIsMadeUp is for a fact with `each`.
func (j *judge) factMayLeak(fact *agent.Fact, args exact.Value, in *frame, itemIsMadeUp bool) bool {
	if j.MayFetch || len(in.madeUp) == 0 || fact.Tool.Outward == agent.OutwardNever {
		return false
	}
	var made []exact.Value
	for _, binding := range fact.Args {
		value := args.Get(binding.Name)
		if itemIsMadeUp && binding.Value.Uses("item") {
			made = append(made, textsOf(value)...)
		}
		made = append(made, j.madeUpIn(binding.Value, value, in)...)
	}
	return j.mayLeak(fact.Tool, made)
}
