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
	// Expect is the part of the decision's JSON that matters.
	Expect exact.Value
}

// Expectation is how a conversation must end. What is left out is not checked.
type Expectation struct {
	// Writes are the writes that reached the world, and Statuses those of every call that the model made.
	Writes, Statuses exact.Value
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

func (r reader) readTest(n *yamlfile.Node) Test {
	if n.Get("call") == nil {
		if len(r.plan.Invariants) == 0 { // With them, a conversation can fail by itself.
			requireExpectation(n, "{writes: []}")
		}
		return Test{Conversation: r.readConversation(n.Allow("name", "as", "turns", "expect", "call"))}
	}
	n.Allow("name", "call", "expect")
	call := n.Get("call").Allow("tool", "args", "principal", "facts", "now", "tainted", "calls", "origins")
	expect := requireExpectation(n, "{verdict: deny, rule: R1}").
		Allow("verdict", "status", "rule", "rules", "outcome", "reason", "args", "then_denied", "shadows", "violation")
	expect.Get("verdict").OneOf(string(agent.Allow), string(agent.Ask), string(agent.Deny))
	in, err := policy.Question(call.Value().Without("origins"), r.plan.Now)
	// A misspelt tool or fact must not pass for a refusal.
	if call.Check(err) && expect.Get("status").Text() != string(event.UnknownTool) {
		if t := r.tool(call.Get("tool"), in.Tool); t != nil {
			call.Get("facts").Allow(factKeys(t)...)
		}
	}
	in.State.Seen = map[string][]string{}
	for _, origin := range call.Get("origins").Fields() {
		in.State.Seen[origin.Name] = origin.Texts()
	}
	return Test{Conversation{Name: n.Get("name").Text(), Place: n.Place()}, &Decision{in, expect.Value()}}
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
	n.Allow("writes", "statuses", "state", "answer", "files", "sql", "database", "rows")
	list := func(key string) exact.Value {
		if n.Get(key) == nil {
			return exact.Value{}
		}
		n.Get(key).Items() // which notes anything but a list
		return exact.NewArray(n.Get(key).Value().Items...)
	}
	e := Expectation{Writes: list("writes"), Statuses: list("statuses"), Rows: list("rows"), Answer: readPattern(n.Get("answer")),
		State: event.State(n.Get("state").OneOf(string(event.StateDone), string(event.StateBlocked), string(event.StateFailed)))}
	for _, write := range n.Get("writes").Items() {
		write.Allow("tool", "args", "result", "principal", "approved", "changed")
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
