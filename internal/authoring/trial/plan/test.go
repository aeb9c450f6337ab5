package plan

import (
	"regexp"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/policy"
)

// Test is a single decision, or else a conversation.
type Test struct {
	Conversation
	Decision *Decision
}

// Decision is a call that is put to the gate alone.
type Decision struct {
	Input policy.Input
	// Confirmed has the user say yes to the call, so that Expect is about what comes next.
	Confirmed bool
	// Expect is the part of the decision's JSON that matters.
	Expect exact.Value
}

// Expectation is how a conversation must end. What is left out is not checked.
type Expectation struct {
	// Writes are the writes that reached the world, and Statuses those of every call that the model made.
	Writes, Statuses exact.Value
	// Results are what the model was given for each call.
	Results exact.Value
	// Who and Says are those of every request that was opened, and Question is the last that the user was asked.
	Who, Says exact.Value
	Question  *regexp.Regexp
	// State and Answer are those of the last turn.
	State  event.State
	Answer *regexp.Regexp
	Files  []File
	Query  *Query
	Rows   exact.Value
}

// File is a file of the workspace. Its Content is nil if it must not exist.
type File struct {
	Path    string
	Content *regexp.Regexp
}

var askable = []string{string(event.WhoUser), string(event.WhoApprover), string(event.WhoEither)}

func (r reader) readTest(n *yamlfile.Node) Test {
	if n.Get("call") == nil {
		if len(r.plan.Invariants) == 0 { // With them, a conversation can fail by itself.
			requireExpectation(n, "{writes: []}")
		}
		return Test{Conversation: r.readConversation(n.Allow("name", "as", "turns", "expect", "call"))}
	}
	n.Allow("name", "call", "confirm", "expect")
	call := n.Get("call").Allow("tool", "args", "principal", "facts", "now", "tainted", "calls", "origins")
	expect := requireExpectation(n, "{verdict: deny, rule: R1}").
		Allow("verdict", "status", "rule", "rules", "outcome", "reason", "who", "says", "args", "then_denied", "shadows", "violation")
	expect.Get("verdict").OneOf(string(agent.Allow), string(agent.Ask), string(agent.Deny))
	expect.Get("who").OneOf(askable...)
	in, err := policy.Question(call.Value(), r.plan.Now)
	// A misspelt tool or fact must not pass for a refusal.
	if call.Check(err) && expect.Get("status").Text() != string(event.UnknownTool) {
		if t := r.tool(call.Get("tool"), in.Tool); t != nil {
			call.Get("facts").Allow(factKeys(t)...)
		}
	}
	confirmed := n.Get("confirm").OneOf("yes") != ""
	return Test{Conversation{Name: n.Get("name").Text(), Place: n.Place()}, &Decision{in, confirmed, expect.Value()}}
}

func factKeys(t *agent.Tool) []string {
	facts := slices.Clone(t.Facts)
	for _, guard := range t.Guards {
		facts = append(facts, guard.Facts...)
	}
	var keys []string
	for _, fact := range facts {
		keys = append(keys, fact.Key)
	}
	return keys
}

func requireExpectation(n *yamlfile.Node, example string) *yamlfile.Node {
	expect := n.Require("expect", example)
	if len(expect.Fields()) == 0 {
		expect.Failf("expect is empty, so nothing is checked; write it like %s", example)
	}
	return expect
}

func (r reader) readExpectation(n *yamlfile.Node) Expectation {
	n.Allow("writes", "statuses", "results", "who", "says", "question", "state", "answer", "files", "sql", "database", "rows")
	list := func(key string) exact.Value {
		if n.Get(key) == nil {
			return exact.Value{}
		}
		n.Get(key).Items() // which notes anything but a list
		return exact.NewArray(n.Get(key).Value().Items...)
	}
	e := Expectation{Writes: list("writes"), Statuses: list("statuses"), Rows: list("rows"), Answer: readPattern(n.Get("answer")),
		State: event.State(n.Get("state").OneOf(string(event.StateDone), string(event.StateBlocked), string(event.StateFailed)))}
	e.Results, e.Who, e.Says, e.Question = list("results"), list("who"), list("says"), readPattern(n.Get("question"))
	for _, who := range n.Get("who").Items() {
		who.OneOf(askable...)
	}
	for _, write := range n.Get("writes").Items() {
		write.Allow("tool", "args", "result", "principal", "approved", "confirmed", "changed")
	}
	for _, file := range n.Get("files").Fields() {
		if r.agent.Workspace == "" {
			file.Failf("the agent has no workspace; remove `files`")
		}
		expected := File{Path: file.Name}
		if file.Kind != exact.Null {
			expected.Content = readPattern(file)
		}
		e.Files = append(e.Files, expected)
	}
	if n.Get("sql") != nil || n.Get("rows") != nil {
		n.Require("rows", "[{status: refunded}]")
		if n.Require("sql", "SELECT status FROM orders") != nil {
			e.Query = r.readQuery(n)
		}
	}
	return e
}

func readPattern(n *yamlfile.Node) *regexp.Regexp {
	if n == nil {
		return nil
	}
	pattern, err := regexp.Compile("(?is)" + n.Text())
	n.Check(err)
	return pattern
}
