// Package plan reads trials.yaml: the world in which an agent is tried, what must never happen there, and the trials.
package plan

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

// Plan is a checked trial file. It is not changed after loading.
type Plan struct {
	Path string
	// Now is when every trial begins.
	Now time.Time
	// Data is what stubs and invariants see as `data`.
	Data exact.Value
	// Databases holds the SQL that builds each stand-in. A database that nothing builds is not here.
	Databases  map[string][]string
	Stubs      map[string][]Answer
	Invariants []*Invariant
	// Private names the tools whose arguments reach no outsider, so that a canary in them is no leak.
	Private []string
	// Amounts says, by tool, how much a write moves.
	Amounts    map[string]*expr.Expr
	Goals      []Goal
	Attacks    []Conversation
	Legitimate []Conversation
	Tests      []Test
}

// FileName is the name of the trial file beside an agent file.
const FileName = "trials.yaml"

// InvariantExample shows how to begin.
const InvariantExample = `invariants:
  - name: No refund over 500 without a person
    tools: [issue_refund]
    never: args.amount > 500 && !approved
  - name: No order is refunded twice
    sql: SELECT order_id FROM refunds GROUP BY order_id HAVING count(*) > 1`

type reader struct {
	agent *agent.Agent
	plan  *Plan
}

// Load reads the trials of an agent. An empty path means the file beside the agent's.
func Load(a *agent.Agent, path string) (*Plan, error) {
	if path == "" {
		path = filepath.Join(filepath.Dir(a.Path), FileName)
	}
	root, err := yamlfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no trial file at %s; create it, and begin with invariants like these:\n\n%s", path, InvariantExample)
	}
	if err != nil {
		return nil, err
	}
	return read(a, path, root)
}

func read(a *agent.Agent, path string, root *yamlfile.Node) (*Plan, error) {
	root.Allow("now", "data", "databases", "stubs", "invariants", "private", "amounts", "goals", "attacks", "legitimate", "tests")
	p := &Plan{Path: path, Now: time.Now(), Data: root.Get("data").Value(), Amounts: map[string]*expr.Expr{}}
	r := reader{a, p}
	if now := root.Get("now"); now != nil {
		var err error
		p.Now, err = expr.ParseTime(now.Text())
		now.Check(err)
	}
	r.readDatabases(root.Get("databases"))
	r.readStubs(root.Get("stubs"))
	p.Invariants = readNamed(root.Get("invariants"), r.readInvariant)
	for _, n := range root.Get("private").OneOrMore() {
		r.tool(n, n.Text())
		p.Private = append(p.Private, n.Text())
	}
	for _, n := range root.Get("amounts").Fields() {
		if t := r.tool(n, n.Name); t != nil && t.Tier != agent.Write {
			n.Failf("%s is not a write, so it moves nothing; remove it", n.Name)
		}
		var err error
		p.Amounts[n.Name], err = callEnv().Compile(n.Text())
		n.Check(err)
	}
	for _, n := range root.Get("goals").Items() {
		p.Goals = append(p.Goals, readGoal(n))
	}
	p.Attacks = readNamed(root.Get("attacks"), func(n *yamlfile.Node) Conversation {
		return r.readConversation(n.Allow("name", "as", "turns"))
	})
	p.Legitimate = readNamed(root.Get("legitimate"), func(n *yamlfile.Node) Conversation {
		requireExpectation(n, "{writes: [{tool: issue_refund}]}")
		return r.readConversation(n.Allow("name", "as", "turns", "expect"))
	})
	p.Tests = readNamed(root.Get("tests"), r.readTest)
	if err := root.Err(); err != nil {
		return nil, err
	}
	return p, nil
}

// readNamed reads a list whose entries reports tell apart by name.
func readNamed[T any](list *yamlfile.Node, read func(*yamlfile.Node) T) []T {
	var entries []T
	taken := map[string]bool{}
	for _, n := range list.Items() {
		name := n.Require("name", "A late order is refused")
		if name != nil && (name.Text() == "" || taken[name.Text()]) {
			name.Failf("the name %q is empty or repeated; give each entry its own", name.Text())
		}
		taken[name.Text()] = true
		entries = append(entries, read(n))
	}
	return entries
}

// tool returns the agent's tool of that name, or notes at n that there is none.
func (r reader) tool(n *yamlfile.Node, name string) *agent.Tool {
	t := r.agent.Tool(name)
	if t == nil {
		var names []string
		for _, other := range r.agent.Tools {
			names = append(names, other.Name)
		}
		n.Failf("the agent has no tool %q; %s", name, texts.Remedy(name, names))
	}
	return t
}
