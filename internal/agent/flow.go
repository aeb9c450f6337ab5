package agent

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

// OnTaint is the file's `on_taint`.
type OnTaint string

// What taint can do to a call that the rules allow.
const (
	// TaintAsksUser is the default. An approver may answer too.
	TaintAsksUser     OnTaint = "ask_user"
	TaintAsksApprover OnTaint = "ask"
	TaintDenies       OnTaint = "deny"
)

// Outward says whether a read's arguments can reach an outsider.
type Outward int

// A read that the file says nothing of is OutwardMaybe, unless it is trusted, a builtin or SQL.
const (
	OutwardNever Outward = iota
	OutwardMaybe
	OutwardAlways
)

func readOnTaint(n *yamlfile.Node) OnTaint {
	if n == nil {
		return TaintAsksUser
	}
	return OnTaint(n.OneOf(string(TaintAsksUser), string(TaintAsksApprover), string(TaintDenies)))
}

// readFlow reads what a tool's results show, and where its arguments go.
func readFlow(n *yamlfile.Node, t *Tool) {
	t.Hide, t.OutsideFields = readPaths(n.Get("hide"), t), readPaths(n.Get("untrusted"), t)
	if !t.Trusted {
		n.Get("untrusted").Failf("all that %s returns is untrusted already; add `trusted: true` to trust its other fields", t.Name)
	}
	outward := n.Get("outward")
	if t.Tier == Write {
		outward.Failf("outward belongs to a read, since a write asks after taint anyway; remove it from %s", t.Name)
	}
	switch {
	case outward.Bool():
		t.Outward = OutwardAlways
	case outward == nil && t.Tier == Read && !t.Trusted && t.Builtin == "" && n.Get("sql") == nil:
		t.Outward = OutwardMaybe
	}
}

func readPaths(n *yamlfile.Node, t *Tool) []string {
	var paths []string
	for _, item := range n.OneOrMore() {
		steps := exact.PathSteps(item.Text())
		if t.Preview != nil {
			item.Failf("a preview returns no fields of a backend; move %s to the tool that does", n.Name)
		}
		if item.Kind == exact.Bool {
			item.Failf("%s names fields, and is no switch; write a list like [note, \"items[].cost\"]", n.Name)
			continue
		}
		if slices.ContainsFunc(steps, isMistyped) {
			item.Failf("%q is not the path of a field; write a list like [note, \"items[].cost\"]", item.Text())
			continue
		}
		checkPath(item, steps, t.Returns)
		paths = append(paths, item.Text())
	}
	return paths
}

// isMistyped finds a step that would match no field, and so leave the one that was meant shown or trusted.
// A step of digits alone is taken for a position in a list, which a path does not have.
func isMistyped(step string) bool {
	return strings.Trim(step, "0123456789") == "" || step == "$" || step != strings.TrimSpace(step) || strings.ContainsAny(step, "[],，、;；")
}

// checkPath catches a misspelt field, which would be shown or trusted, as far as `returns` lists the fields.
func checkPath(n *yamlfile.Node, steps []string, schema exact.Value) {
	for _, step := range steps {
		for schema.Has("items") {
			schema = schema.Get("items")
		}
		properties := schema.Get("properties")
		if step != "*" && !properties.Has(step) && len(properties.Fields) > 0 && expr.ListsAllFields(schema) {
			n.Failf("`returns` has no field %q; %s", step, texts.Remedy(step, properties.Names()))
		}
		schema = properties.Get(step)
	}
}
