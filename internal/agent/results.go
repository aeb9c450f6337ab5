package agent

import (
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/core/audit"
)

// Confirm is a read that can show that a write in doubt happened.
type Confirm struct {
	Fact
	// When holds of the read's `result` if the write happened.
	When *expr.Expr
}

func (l *loader) readAudit(n *yamlfile.Node) {
	var writes []string
	for _, t := range l.agent.Tools {
		if t.Tier == Write {
			writes = append(writes, t.Name)
		}
	}
	l.agent.Audit = audit.Read(n, writes)
	for _, claim := range n.Get("claims").Items() {
		t := l.agent.Tool(claim.Get("tool").Text())
		if t != nil {
			t.Audited = true
		}
		if t != nil && expr.ListsAllFields(t.finalArgs) {
			claim.Get("amount").OneOf(t.finalArgs.Get("properties").Names()...)
			claim.Get("method").OneOf(t.finalArgs.Get("properties").Names()...)
		}
	}
}

// readResultUses reads the settings that look at a result. env has the final arguments and the facts.
func (l *loader) readResultUses(n *yamlfile.Node, t *Tool, env *expr.Env) {
	if identifies := n.Get("identifies"); identifies != nil {
		if t.Identifies = readExpr(identifies, env.With("result", t.Returns)); t.Tier == Write || t.Tier == Forbidden || t.Preview != nil {
			identifies.Failf("only a read that is not a preview can identify; remove it from %s", t.Name)
		}
	}
	t.Succeeded = readResultCondition(n.Get("succeeded"), t, env)
	t.HarmlessWhen = readResultCondition(n.Get("harmless_when"), t, env)
	confirm := n.Get("confirm").Allow("tool", "args", "when")
	if confirm == nil {
		return
	}
	if t.Tier == Read || t.Tier == Forbidden {
		confirm.Failf("only a write can be in doubt; remove confirm from %s", t.Name)
	}
	t.Confirm = &Confirm{Fact: Fact{Name: "result", Tool: l.factSource(confirm), Args: readBindings(confirm.Get("args"), env)}}
	if when := confirm.Require("when", "result.status == 'refunded'"); when != nil && t.Confirm.Tool != nil {
		var err error
		t.Confirm.When, err = env.With("result", t.Confirm.Tool.Returns).Condition(when.Text())
		when.Check(err)
	}
}

func readResultCondition(n *yamlfile.Node, t *Tool, env *expr.Env) *expr.Expr {
	if n == nil {
		return nil
	}
	if t.Tier != Write {
		n.Failf("%s says how a write ended; remove it from %s", n.Name, t.Name)
	}
	condition, err := env.With("result", exact.Value{}).Condition(n.Text()) // A failure need not fit `returns`.
	n.Check(err)
	return condition
}
