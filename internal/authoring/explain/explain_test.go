package explain_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/explain"
	"github.com/bridle/bridle/internal/tool/builtin"
)

func explained(t *testing.T, tools string) explain.Explanation {
	t.Helper()
	loaded, err := agent.Restore("{version: 1, name: a, scorecard: {}, tools: {"+tools+"}}", builtin.Signatures())
	if err != nil {
		t.Fatal(err)
	}
	return explain.Agent(loaded)
}

func TestWarnings(t *testing.T) {
	taking := func(schema string) string {
		return "t: {tier: read, function: f, parameters: {type: object, " + schema + "}}, p: {tier: read, preview: t}"
	}
	const search = "t: {tier: read, http: {url: 'https://shop.example'}, parameters: {type: object, properties: {q: {type: string"
	for _, test := range []struct{ tools, want string }{
		{taking("properties: {n: {maxium: 5}}"), `"maxium" in t.parameters.properties.n is not a JSON Schema keyword, so it checks nothing; did you mean "maximum"?`},
		{taking("properties: {n: {anyOf: [{items: {maxlength: 5}}]}}"), `properties.n.anyOf[0].items is not a JSON Schema keyword, so it checks nothing; did you mean "maxLength"?`},
		{taking("properties: {n: {max: 5}}"), "write maximum, maxLength or maxItems"},
		{taking("amount: {type: number}"), "move it under `properties`"},
		{taking("description: One, or two"), "put quotes round text that has a comma"},
		{taking("properties: {email: {}}, required: [emial]"), `no call can fit; did you mean "email"?`},
		{taking("properties: {maxium: {x-unit: kg, default: {any: 1}, enum: [{any: 1}]}}, dependencies: {a: [b]}"), ""},
		{"t: {tier: read, function: f, returns: {propertes: {}}}", `in t.returns is not a JSON Schema keyword, so it checks nothing; did you mean "properties"?`},
		{`t: {tier: read, function: f, rules: [{id: R, when: "scorecard.level == 'wached'", then: ask}]}`, `did you mean "watched"?`},
		{`t: {tier: read, function: f, rules: [{id: R, when: "scorecard.level == 'watched'", then: ask}]}`, ""},
		{"t: {tier: write, function: f, bind: {who: '{{ principal.id }}'}}", ""},
		{search + "}}}}", "can send free text outward in q"},
		{search + ", enum: [a]}}}}", ""},
		{"t: {tier: read, http: {url: 'https://shop.example', headers: {X-Key: sesame}}}", "holds a credential"},
	} {
		got := explained(t, test.tools).Warnings
		if len(got) != min(1, len(test.want)) || !strings.Contains(strings.Join(got, ""), test.want) {
			t.Errorf("%s\n got %q\nwant %q", test.tools, got, test.want)
		}
	}
}

func TestWhatAWriteIsSaidToDo(t *testing.T) {
	const mail = ", mail: {tier: read, function: f}"
	for _, test := range []struct{ more, others, want string }{
		{"", "", "Asks a person every time, since it has no rules."},
		{"rules: [{id: R, when: args.n > 5, then: deny, reason: Too many.}]", "", "R denies when args.n > 5: Too many."},
		{"rules: [{id: R, when: args.n > 5, then: deny}]", "", "If no rule holds, it asks a person."},
		{"rules: [{id: R, then: allow}]", mail, "Once the model has heard from t or mail, it asks a person where R would allow."},
		{"trusted: true, rules: [{id: R, then: allow, despite_taint: true}]", mail, "Even after mail, it is allowed by R (despite_taint)."},
		{"lock: args.n", "", "Runs one at a time for each args.n, and is never sent twice."},
	} {
		got := explained(t, "t: {tier: write, function: f, "+test.more+"}"+test.others).Tools[0].Says
		if !slices.Contains(got, test.want) {
			t.Errorf("%s\n got %q\nwant %q", test.more, got, test.want)
		}
	}
}
