package audit_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/core/audit"
)

func TestNoSectionFlagsNothing(t *testing.T) {
	if a := audit.Read(nil, nil); a != nil || a.Check("Refunded.", []audit.Call{denied}) != nil {
		t.Error("want no audit and no flags")
	}
}

func TestStrictNeedsNoClaims(t *testing.T) {
	if !load(t, "strict: true").Strict || load(t, refundClaims).Strict {
		t.Error("want Strict only where the file says so")
	}
}

func TestMistakes(t *testing.T) {
	claim := func(rest string) string { return "claims:\n  - {tool: cancel_order, " + rest + "}" }
	for section, want := range map[string]string{
		`{}`:                                `agent.yaml:1: audit has no claims`,
		`strict: yes please`:                `strict must be true or false`,
		`claim: []`:                         `did you mean "claims"?`,
		`claims: [{done: [x]}]`:             `has no "tool"`,
		`claims: [cancel_order]`:            `must be an object`,
		`claims: [{tool: cancel_ordr}]`:     `"cancel_ordr" is not a write tool; did you mean "cancel_order"?`,
		claim(`wording: refund`):            `agent.yaml:2: wording cannot be "refund"; did you mean "refunds"?`,
		claim(`names: [x]`):                 `the claim has no phrases`,
		claim(`done: x, method: how`):       `the method has no phrases`,
		claim(`done: x, methods: {a: [b]}`): `name it in a line like`,
		claim(`done: "(x"`):                 `is not a phrase`,
		claim(`done: "cancel.*"`):           `is not a phrase`,
		claim(`done: "(x|)"`):               `can be empty`,
		claim(`done: ""`):                   `can be empty`,
		claim(`done: "` + strings.Repeat("(a|b) ", 40) + `"`):      `too many choices`,
		claim(`done: x`) + "\n  - {tool: cancel_order, done: [y]}": `agent.yaml:3: cancel_order has two claims`,
	} {
		if _, err := read(section); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", section, err, want)
		}
	}
}
