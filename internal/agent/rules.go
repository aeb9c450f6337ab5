package agent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

var (
	scorecardSchema = exact.MustParse(`{"properties": {"score": {"type": "integer"}, "level": {"type": "string"}}}`)
	placesSchema    = exact.MustParse(`{"type": "array", "items": {"type": "string"}}`)
	runSchema       = exact.MustParse(`{"properties": {"tainted": {"type": "boolean"}, "calls": {"type": "array", "items":
		{"properties": {"tool": {"type": "string"}, "args": {}, "result": {}}}}}}`)
)

// askUser is a rule's `then` whose verdict is Ask.
const askUser = "ask_user"

// argsSchema describes `args` once the policy has given these arguments too.
func argsSchema(t *Tool, given []string) exact.Value {
	if t.Parameters == nil {
		return exact.Value{}
	}
	properties := exact.NewObject(t.Parameters.Source.Get("properties").Fields...)
	for _, name := range given {
		properties = properties.With(name, exact.NewObject())
	}
	return t.Parameters.Source.With("properties", properties)
}

// withArgs returns env with `args` of that schema, and their `origins`.
func withArgs(env *expr.Env, args exact.Value) *expr.Env {
	places := exact.NewObject()
	for _, name := range args.Get("properties").Names() {
		places.Fields = append(places.Fields, exact.Field{Name: name, Value: placesSchema})
	}
	return env.With("args", args).With("origins", args.With("properties", places))
}

// readPolicy reads a tool's part in the gate, in the gate's order.
func (l *loader) readPolicy(n *yamlfile.Node, t *Tool) {
	env := withArgs(new(expr.Env), argsSchema(t, nil)).With("principal", exact.Value{}).With("run", runSchema)
	if l.agent.Scorecard != nil {
		env = env.With("scorecard", scorecardSchema)
	}
	t.Bind = readBindings(n.Get("bind"), l.checkingOrigins(env, nil))
	env = withArgs(env, argsSchema(t, n.Get("bind").Value().Names()))
	env = l.checkingOrigins(env, func() []*Tool { return l.sharingRules(t) })
	if lock := n.Get("lock"); lock != nil {
		if t.Lock = readExpr(lock, env); t.Tier == Read {
			lock.Failf("a read takes no lock; remove it, or give %s `tier: write`", t.Name)
		}
	}
	expanded := l.expand(n)
	t.env, t.finalArgs = l.readFacts(fieldsOf(expanded.parts, "facts"), &t.Basis, "", env), argsSchema(t, l.givenByPolicy(n))
	env = readLets(fieldsOf(expanded.parts, "let"), &t.Basis, t.env)
	for _, rule := range expanded.rules {
		rule.Allow("id", "when", "then", "reason", "outcome", "set", "violation", "despite_taint", "approvers", "people")
		t.Rules = append(t.Rules, readRule(rule, env, t.Rules))
	}
}

func readExpr(n *yamlfile.Node, env *expr.Env) *expr.Expr {
	if n == nil {
		return nil
	}
	x, err := env.Compile(n.Text())
	if !n.Check(err) {
		return nil
	}
	return x
}

func readTemplate(n *yamlfile.Node, env *expr.Env) expr.Template {
	template, err := env.Template(n.Text())
	n.Check(err)
	return template
}

func readTree(n *yamlfile.Node, env *expr.Env) *expr.Tree {
	tree, err := env.Tree(n.Value())
	if !n.Check(err) {
		return &expr.Tree{}
	}
	return tree
}

func readBindings(n *yamlfile.Node, env *expr.Env) []expr.Binding {
	var bindings []expr.Binding
	for _, field := range n.Fields() {
		bindings = append(bindings, expr.Binding{Name: field.Name, Value: readTree(field, env)})
	}
	return bindings
}

func readRule(n *yamlfile.Node, env *expr.Env, earlier []*Rule) *Rule {
	rule := &Rule{
		ID:           n.Require("id", "R1").Text(),
		Then:         Verdict(n.Require("then", "deny").OneOf(string(Allow), string(Ask), askUser, string(Deny))),
		Outcome:      readTemplate(n.Get("outcome"), env),
		Reason:       readTemplate(n.Get("reason"), env),
		Set:          readBindings(n.Get("set"), env),
		Violation:    n.Get("violation").Bool(),
		DespiteTaint: n.Get("despite_taint").Bool(),
	}
	if rule.Then == askUser {
		rule.Then, rule.AsksUser = Ask, true
	}
	readApprovers(n, rule)
	switch {
	case strings.TrimSpace(rule.ID) == "":
		n.Get("id").Failf("a rule's id cannot be empty; decisions cite it")
	case slices.ContainsFunc(earlier, func(r *Rule) bool { return r.ID == rule.ID }):
		n.Get("id").Failf("the rule id %s is repeated; give each rule its own", rule.ID)
	case rule.Then == Deny && len(rule.Set) > 0:
		n.Get("set").Failf("%s denies, so nothing gets its `set`; remove it", rule.ID)
	case rule.Violation && (rule.Then == Allow || rule.Then == Ask):
		n.Get("violation").Failf("only a deny can be a violation; remove it from %s", rule.ID)
	case rule.DespiteTaint && rule.AsksUser:
		n.Get("despite_taint").Failf("%s asks the user whatever the model has read, so despite_taint does nothing; remove it", rule.ID)
	case rule.DespiteTaint && (rule.Then == Deny || rule.Then == Ask):
		n.Get("despite_taint").Failf("despite_taint belongs to a rule that allows; remove it from %s", rule.ID)
	}
	if when := n.Get("when"); when != nil {
		if when.Kind == exact.Null {
			when.Failf("when is empty; give it a condition, or remove it for a rule that always holds")
			return &Rule{ID: rule.ID}
		}
		var err error
		if rule.When, err = env.Condition(when.Text()); !when.Check(err) {
			return &Rule{ID: rule.ID} // It must not be taken for a rule that always holds.
		}
	}
	checkReachable(n, rule, earlier)
	return rule
}

func readApprovers(n *yamlfile.Node, rule *Rule) {
	approvers, people := n.Get("approvers"), n.Get("people")
	if approvers == nil && people == nil {
		return
	}
	rule.Approvers, rule.People = approvers.Texts(), people.Int(1, 1)
	isGroup := func(name string) bool { return strings.HasPrefix(name, "group:") }
	switch {
	case rule.AsksUser:
		cmp.Or(approvers, people).Failf("%s asks the user, so it has no approvers; write `then: ask`, or remove this", rule.ID)
	case rule.Then != Ask:
		cmp.Or(approvers, people).Failf("only a rule that asks has approvers; remove this from %s", rule.ID)
	case slices.ContainsFunc(rule.Approvers, func(name string) bool { return strings.TrimSpace(strings.TrimPrefix(name, "group:")) == "" }):
		approvers.Failf("an approver of %s has no name; give one, or remove the entry", rule.ID)
	case len(slices.Compact(slices.Sorted(slices.Values(rule.Approvers)))) < len(rule.Approvers):
		approvers.Failf("%s names an approver twice, and a person counts once; name each once", rule.ID)
	case approvers != nil && len(rule.Approvers) < rule.People && !slices.ContainsFunc(rule.Approvers, isGroup):
		approvers.Failf("%s needs %d people and names %d; name more", rule.ID, rule.People, len(rule.Approvers))
	}
}

func checkReachable(n *yamlfile.Node, rule *Rule, earlier []*Rule) {
	if rule.When != nil && rule.When.IsAlways(false) {
		n.Failf("rule %s can never be reached, because its `when` is always false; mend or remove it", rule.ID)
	}
	for _, before := range earlier {
		if before.Then != Allow && before.Then != Deny {
			continue // The gate reads on past an ask.
		}
		always := before.When == nil || before.When.IsAlways(true)
		if always || (rule.When != nil && slices.Equal(strings.Fields(before.When.Source), strings.Fields(rule.When.Source))) {
			n.Failf("rule %s can never be reached, because %s decides first; move it above %[2]s, or narrow %[2]s's `when`",
				rule.ID, before.ID)
			return
		}
	}
}
