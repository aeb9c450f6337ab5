package explain_test

import (
	"fmt"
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
	const remove = "t: {tier: write, function: f, parameters: {type: object, properties: {who: {type: string}}}, "
	var many []string
	for i := range 74 {
		many = append(many, fmt.Sprintf("t%d: {tier: read, function: f, returns: {optional: true}}", i))
	}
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
		{"t: {tier: read, http: {url: 'https://shop.example', headers: {X-Key: ''}}}", ""},
		{remove + `rules: [{id: R, when: "'user' in origins.who", then: allow, despite_taint: true}]}`, "all that guards despite_taint in t (R)"},
		{remove + `let: {named: "'user' in origins.who"}, rules: [{id: N, when: "!named", then: deny}, {id: R, then: allow, despite_taint: true}]}`, "in t (R)"},
		{remove + `rules: [{id: R, when: "'user' in origins.who", then: allow}]}`, ""},
		{remove + `facts: {f: {tool: r}}, rules: [{id: R, when: "'user' in origins.who && f.left", then: allow, despite_taint: true}]}, r: {tier: read, function: f}`, ""},
		{strings.Join(many, ", "), "t3.returns, t4.returns and 69 more is not"},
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
		{"", "", "Asks an approver every time, since it has no rules."},
		{"rules: [{id: R, when: args.n > 5, then: deny, reason: Too many.}]", "", "R denies when args.n > 5: Too many."},
		{"rules: [{id: R, when: args.n > 5, then: deny}]", "", "If no rule holds, it asks an approver."},
		{"rules: [{id: R, then: allow}]", mail, "After outside text it asks the user or an approver where R would allow."},
		{"trusted: true, rules: [{id: R, then: allow, despite_taint: true}]", mail, "Even after outside text, it is allowed by R (despite_taint)."},
		{"rules: [{id: R, then: ask_user}]", "", "R asks the user every time."},
		{"says: 'Pay {{ args.n }}'", "", "People read a call as: Pay {{ args.n }}"},
		{"hide: [cost]", "", "No model or customer sees cost in its results. Rules and approvers do."},
		{"trusted: true, untrusted: [note]", "", "An outsider can write note, so text there counts as outside text. The rest is trusted."},
		{"lock: args.n", "", "Runs one at a time for each args.n, and is never sent twice."},
	} {
		got := explained(t, "t: {tier: write, function: f, "+test.more+"}"+test.others).Tools[0].Says
		if !slices.Contains(got, test.want) {
			t.Errorf("%s\n got %q\nwant %q", test.more, got, test.want)
		}
	}
}

func TestTheOverview(t *testing.T) {
	const (
		mail   = "mail: {tier: read, function: f, parameters: {type: object, properties: {}}}, "
		pay    = "pay: {tier: write, function: f, trusted: true, rules: "
		search = "search: {tier: read, function: f, parameters: {type: object, properties: {q: {type: string}}}"
		early  = "Write, until it has read outside text: pay (by R).|Read, without that counting as outside text: pay."
		either = "The user or an approver, after outside text: "
	)
	for _, test := range []struct{ tools, keys, unasked, asked string }{
		{pay + "[]}", "", "", "An approver: pay."},
		{pay + "[{id: R, then: allow}]}", "", "Write, whatever it has read, since the file trusts every result: pay (by R).", ""},
		{mail + pay + "[{id: R, then: allow}]}", "", early, either + "pay."},
		{mail + pay + "[{id: R, then: allow}]}", "on_taint: deny", early, "Nobody, since they are denied after outside text (on_taint: deny): pay."},
		{mail + pay + "[{id: R, then: allow, despite_taint: true}]}", "", "Write, even after reading outside text (despite_taint): pay (by R).", ""},
		{mail + pay + "[{id: U, then: ask_user}, {id: R, then: allow, despite_taint: true}]}", "", "", "The user: pay."},
		{mail + pay + "[{id: R, then: allow}]}", "guards: [{id: G, then: ask_user}]", "", "The user: pay."},
		{mail + pay + "[{id: R, then: allow}]}", "guards: [{id: G, then: ask_user, mode: shadow}]", early, either + "pay."},
		{search + "}", "", "Send text that holds no address to the one backend that it has heard from: search.", either + "search."},
		{search + ", outward: true}", "on_taint: ask", "", "An approver, after outside text (on_taint: ask): search."},
		{search + ", outward: false}", "", "Send text of its own to the backend of a read, even after reading outside text: search.", ""},
		{mail + search + ", trusted: true}", "", "Send text of its own to the backend of a read, even after reading outside text: search.", ""},
	} {
		e := explain.Agent(restored(t, "tools: {"+test.tools+"}, "+test.keys))
		if unasked, asked := strings.Join(e.Unasked, "|"), strings.Join(e.Asked, "|"); unasked != test.unasked || asked != test.asked {
			t.Errorf("%s %s\n got %q and %q\nwant %q and %q", test.tools, test.keys, unasked, asked, test.unasked, test.asked)
		}
	}
}

func TestAnswersAreReadBackAsWords(t *testing.T) {
	got := explain.Agent(restored(t, "language: pl, answers: {yes: [y, on, 1], no: [off]}")).Summary
	for _, want := range []string{"bridle's own sentences are in the language pl.", `Also a yes: "y", "on" and "1".`, `Also a no: "off".`} {
		if !slices.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
