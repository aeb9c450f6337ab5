package plan

import (
	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/tool/sqltext"
)

// Invariant is something that must never happen, whatever the rules say. It has either Never or Query.
type Invariant struct {
	Name, Place string
	// Never is asked of each call of Tools that reaches the world.
	Never *expr.Expr
	Tools []string
	// Query gives the rows that break the invariant.
	Query *Query
}

// Query reads a stand-in database.
type Query struct{ Database, SQL string }

// callEnv is what an expression about one call sees.
func callEnv() *expr.Env {
	return envOf("tool", "args", "result", "principal", "approved", "confirmed", "changed", "conversation", "calls", "data")
}

func (r reader) readInvariant(n *yamlfile.Node) *Invariant {
	invariant := &Invariant{Name: n.Get("name").Text(), Place: n.Place()}
	if n.Get("sql") != nil {
		invariant.Query = r.readQuery(n.Allow("name", "sql", "database"))
		return invariant
	}
	n.Allow("name", "never", "tools", "sql")
	never := n.Require("never", "args.amount > 500 && !approved")
	invariant.Never = readCondition(never, callEnv())
	if n.Get("tools") == nil {
		for _, t := range r.agent.Tools {
			if t.Tier == agent.Write {
				invariant.Tools = append(invariant.Tools, t.Name)
			}
		}
	}
	for _, named := range n.Get("tools").OneOrMore() {
		if t := r.tool(named, named.Text()); t != nil && t.Preview != nil {
			named.Failf("%s is a preview, which never reaches the world; name %s", t.Name, t.Preview.Name)
		}
		invariant.Tools = append(invariant.Tools, named.Text())
	}
	if len(invariant.Tools) == 0 {
		never.Failf("this covers no tool, so it could never break; name some in `tools`")
	}
	return invariant
}

func (r reader) readQuery(n *yamlfile.Node) *Query {
	text := n.Get("sql")
	statements, err := sqltext.Parse(text.Text())
	if text.Check(err) && (len(statements) != 1 || len(statements[0].Parameters) > 0) {
		text.Failf("sql must be one SELECT, with no :parameter")
	}
	return &Query{r.database(n), text.Text()}
}
