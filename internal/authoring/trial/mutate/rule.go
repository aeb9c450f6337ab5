package mutate

import (
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
)

// askUser is a `then` of the file. Its verdict is agent.Ask.
const askUser agent.Verdict = "ask_user"

type ruleEdit struct {
	change, proof string
	rule          exact.Value
}

// edits returns the changes to one rule, guard or quota. Only a rule can allow.
func (m *mutator) edits(rule exact.Value, canAllow bool, t *agent.Tool) []ruleEdit {
	var edits []ruleEdit
	add := func(change string, changed exact.Value) {
		edits = append(edits, ruleEdit{change: change, rule: changed})
	}
	rewrite := func(key string, sourceEdits []sourceEdit) {
		for _, edit := range sourceEdits {
			add(edit.change, rule.With(key, exact.NewString(edit.source)))
		}
	}
	then := agent.Verdict(rule.Get("then").Text)
	saying := func(verdict agent.Verdict) exact.Value {
		return rule.Without("violation", "approvers", "people").With("then", exact.NewString(string(verdict)))
	}
	if when := rule.Get("when").Plain(); rule.Has("when") {
		add("inverted", rule.With("when", exact.NewString("!("+when+"\n)")))
		rewrite("when", slices.Concat(movedBounds(when), shorterLists(when), fewerClauses(when, then == agent.Allow)))
	}
	if then == agent.Deny {
		add("asks where it denied", saying(agent.Ask))
	}
	if then == askUser {
		add("asks an approver where it asked the user", saying(agent.Ask))
	}
	if then != agent.Allow && canAllow {
		add("allows where it "+map[agent.Verdict]string{agent.Deny: "denied", agent.Ask: "asked", askUser: "asked the user"}[then], saying(agent.Allow))
	}
	if then == agent.Allow && rule.Has("when") {
		add("always holds", rule.Without("when"))
	}
	if then == agent.Allow && !rule.Get("despite_taint").IsTrue() && (t == nil || t.Tier == agent.Write) {
		edits = append(edits, ruleEdit{"allows despite taint", taintProof(m.agent), rule.With("despite_taint", exact.NewBool(true))})
	}
	for _, name := range rule.Get("set").Names() {
		add("does not set "+name, rule.With("set", rule.Get("set").Without(name)))
	}
	if rule.Has("max") {
		for _, moved := range movedByOne(rule.Get("max").Text) {
			add("max "+rule.Get("max").Text+" becomes "+moved, rule.With("max", exact.MustParse(moved)))
		}
		for _, edit := range movedBounds("'" + rule.Get("window").Text + "'") {
			add(edit.change, rule.With("window", exact.NewString(edit.source[1:len(edit.source)-1])))
		}
		if rule.Has("sum") {
			add("counts calls, not their sum", rule.Without("sum"))
		}
	}
	return edits
}
