package plan

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

// Answer is one line of a stub. The first whose When holds answers, and if none does the thing is not found.
type Answer struct {
	// When is nil in a line that always holds.
	When *expr.Expr
	// Result is nil in a line that fails with Error.
	Result *expr.Tree
	Error  string
}

func envOf(names ...string) *expr.Env {
	env := new(expr.Env)
	for _, name := range names {
		env = env.With(name, exact.Value{})
	}
	return env
}

func (r reader) readStubs(stubs *yamlfile.Node) {
	r.plan.Stubs = map[string][]Answer{}
	env := envOf("args", "data", "calls")
	for _, stub := range stubs.Fields() {
		if t := r.tool(stub, stub.Name); t != nil && (t.Preview != nil || t.Tier == agent.Forbidden) {
			stub.Failf("%s runs nothing, so it needs no stub; remove this one", t.Name)
		}
		answers := []Answer{}
		for _, n := range stub.OneOrMore() {
			answers = append(answers, readAnswer(n.Allow("when", "result", "error"), env))
		}
		r.plan.Stubs[stub.Name] = answers
	}
}

func readAnswer(n *yamlfile.Node, env *expr.Env) Answer {
	answer := Answer{When: readCondition(n.Get("when"), env), Error: n.Get("error").Text()}
	result := n.Get("result")
	if (result == nil) == (answer.Error == "") {
		n.Failf("a stub either answers or fails; give it one of `result` and `error`, like {result: {ok: true}}")
	}
	if result != nil {
		var err error
		answer.Result, err = env.Tree(result.Value())
		result.Check(err)
	}
	return answer
}

func readCondition(n *yamlfile.Node, env *expr.Env) *expr.Expr {
	if n == nil {
		return nil
	}
	condition, err := env.Condition(n.Text())
	n.Check(err)
	return condition
}

func (r reader) readDatabases(databases *yamlfile.Node) {
	r.plan.Databases = map[string][]string{}
	var names []string
	for _, database := range r.agent.Databases {
		names = append(names, database.Name)
		n, init := databases.Get(database.Name).Allow("init", "add"), database.Init
		if file := n.Get("init"); file != nil {
			init = r.include(file)
		}
		if add := n.Get("add").Text(); strings.TrimSpace(init+add) != "" {
			r.plan.Databases[database.Name] = []string{init, add}
		}
	}
	databases.Allow(names...)
}

func (r reader) include(n *yamlfile.Node) string {
	path := filepath.FromSlash(n.Text())
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(r.plan.Path), path)
	}
	text, err := texts.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no file %s; paths are relative to the trial file", path)
	}
	n.Check(err)
	return text
}

// database returns the stand-in that n's SQL reads: the one that it names, or the only one.
func (r reader) database(n *yamlfile.Node) string {
	names := slices.Sorted(maps.Keys(r.plan.Databases))
	switch len(names) {
	case 0:
		n.Get("sql").Failf("the trial has no database to query; give one of the agent's an `init` file")
		return ""
	case 1:
		if n.Get("database") == nil {
			return names[0]
		}
	}
	return n.Require("database", names[0]).OneOf(names...)
}
