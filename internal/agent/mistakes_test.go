package agent_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A mistake replaces some text of a sound file, and must be reported with its line, its cause and a remedy.
type mistake struct{ sound, written, want string }

func (m mistake) in(t *testing.T, file string) string {
	t.Helper()
	if !strings.Contains(file, m.sound) {
		t.Fatalf("the sound file has no %q", m.sound)
	}
	return strings.Replace(file, m.sound, m.written, 1)
}

func (m mistake) check(t *testing.T, file string, err error) {
	t.Helper()
	dir, _ := os.Getwd()
	if err == nil || !strings.Contains(strings.ReplaceAll(err.Error(), dir+string(filepath.Separator), ""), file+":"+m.want) {
		t.Errorf("with %q for %q:\n got %v\nwant %s:%s", m.written, m.sound, err, file, m.want)
	}
}

func TestMistakesInTheAgentFile(t *testing.T) {
	sound := read(t, "agent.yaml")
	for section, table := range mistakes {
		t.Run(section, func(t *testing.T) {
			for _, m := range table {
				_, err := load(t, m.in(t, sound), "")
				m.check(t, "agent.yaml", err)
			}
		})
	}
}

func TestMistakesInTheGuardsFile(t *testing.T) {
	file, sound := read(t, "agent.yaml"), read(t, "guards.yaml")
	for _, m := range []mistake{
		{"guards:", "gaurds:", `1: unknown key "gaurds"; did you mean "guards"?`},
		{"quotas:", "tools:", `6: unknown key "tools"`},
		{sound, "# Nothing yet.", `1: the file has no "guards"; add a line like`},
		{"id: weekend", "id: G1", "2: the id G1 is repeated"},
		{"then: ask", "then: allow", "5: weekend cannot allow, because guards and quotas only tighten"},
		{"now.", "nwo.", `4: when: unknown name "nwo"; did you mean "now"?`},
		{"max: 50, ", "", `7: an entry of quotas has no "max"`},
	} {
		_, err := load(t, file, m.in(t, sound))
		m.check(t, "guards.yaml", err)
	}
}

func TestEveryMistakeIsReportedAtOnceInOrder(t *testing.T) {
	_, err := load(t, strings.NewReplacer("max:", "mac:", "steps:", "step:").Replace(read(t, "agent.yaml")), "guards: 7")
	if err == nil {
		t.Fatal("it loaded")
	}
	var places []string
	for line := range strings.Lines(err.Error()) {
		place, _, _ := strings.Cut(line, ": ")
		places = append(places, place)
	}
	if got := strings.Join(places, " "); got != "agent.yaml:13 agent.yaml:67 agent.yaml:67 guards.yaml:1" {
		t.Errorf("got %v", err)
	}
}

var mistakes = map[string][]mistake{
	"file": {
		{"version: 1", "version: 2", "2: version 2 is newer than this bridle, which reads version 1; upgrade bridle"},
		{"version: 1", "version: one", `2: version must be a number, not "one"`},
		{"name: shop", "name: my shop", `3: the name "my shop" cannot stand in a URL; use up to 64 letters, digits, dots, - and _`},
		{"instructions:", "instruction:", `4: unknown key "instruction"; did you mean "instructions"?`},
		{"instructions: Help with refunds.", "instructions_file: missing.md", "4: instructions_file: there is no file missing.md; paths are relative to the agent file"},
		{"instructions: Help with refunds.", "instructions: [a, b]", "4: instructions must be text, not a list"},
		{"instructions: Help with refunds.", "instructions: Help: with refunds.", "4: this is not YAML"},
		{"instructions: Help with refunds.", "name: again", `4: the key "name" is repeated (see line 3); keep one`},
		{"workspace: files", "workspace: flies", "14: the workspace flies is not a folder; create it, or name another relative to the agent file"},
		{"workspace: files", "workspace: ${HOME}", "14: workspace cannot read the environment, which is for connection settings; write the path itself"},
		{"sensitive: [email]", "sensitive: {email: true}", "18: sensitive must be text, not an object"},
		{"sensitive: [email]", "assume_tainted: yes", `18: assume_tainted must be true or false, not "yes"`},
		{"{location: shop.db}", "{path: shop.db}", "16: shop has no \"location\"; add a line like `location: shop.db`"},
		{"{location: shop.db}", "{location: shop.db, init: shop.sql}", "16: init: there is no file shop.sql; paths are relative to the agent file"},
		{"{location: shop.db}", "shop.db", `16: shop must be an object, not "shop.db"`},
	},
	"model": {
		{"provider: openai", "provider: opnai", `6: provider cannot be "opnai"; did you mean "openai"?`},
		{"groq/large", "large", `12: fallback: "large" names no provider; write PROVIDER/NAME, like openai/gpt-6-luna`},
		{"groq/large", "grok/large", `12: fallback: unknown provider "grok"; did you mean "groq"?`},
		{"groq/large", "script/script.yaml", "12: a script cannot be a fallback; name a real model"},
		{"protocol: tools", "protocol: raect", `9: protocol cannot be "raect"; did you mean "react"?`},
		{"api_key:", "apikey:", `8: unknown key "apikey"; did you mean "api_key"?`},
		{"${SHOP_MODEL_KEY}", "${SHOP_MODEL_KEY", "8: api_key: a reference to the environment is malformed; write ${NAME} or ${NAME:-default}"},
		{"[END]", "[a, b, c, d, e]", "10: stop has 5 sequences; servers take at most 4"},
		{"stop: [END]", "temperature: warm", `10: temperature must be a number, not "warm"`},
		{"input: 0.25, ", "", "11: prices has no \"input\"; add a line like `input: 0.25`"},
		{"input: 0.25", "input: -0.25", "11: input cannot be negative; give 0 or more"},
	},
	"limits": {
		{"steps: 9", "step: 9", `13: unknown key "step"; did you mean "steps"?`},
		{"steps: 9", "steps: 0", "13: steps cannot be 0; give a whole number, 1 or more"},
		{"steps: 9", "steps: 1.5", "13: steps cannot be 1.5; give a whole number, 1 or more"},
		{"time: 5m", "time: 5", `13: time: "5" is not a duration; write it with a unit, like 45s, 10m, 24h or 30d`},
		{"time: 5m", "time: 0s", "13: time must be longer than nothing; write it like 45s, 10m or 72h"},
	},
	"tools": {
		{"wipe: {tier: deny}", "wipe: {}", "63: wipe has no \"tier\"; add a line like `tier: read`"},
		{"wipe: {tier: deny}", "wipe: {tier: denied}", `63: tier cannot be "denied"; choose from read, write, deny`},
		{"wipe: {tier: deny}", "wipe: {tier: write}", "63: wipe does not say what it runs; add one of builtin"},
		{"wipe: {tier: deny}", "wipe all: {tier: deny}", `63: "wipe all" cannot name a tool; use up to 128 characters, and no spaces`},
		{"trusted: true", "trustd: true", `33: unknown key "trustd"; did you mean "trusted"?`},
		{"timeout: 10s", "timeout: soon", `46: timeout: "soon" is not a duration; write it with a unit, like 45s, 10m, 24h or 30d`},
		{"timeout: 10s", "env: {A: b}", "46: env belongs to a command; remove it"},
		{"builtin: create_note", "builtin: create_notes", `42: builtin cannot be "create_notes"; did you mean "create_note"?`},
		{"builtin: create_note", "builtin: create_note, command: [tee]", "42: note has both builtin and command; keep one"},
		{"builtin: create_note", "function: note", "42: note is a Go function; run this agent from the program that passes it to bridle.Load"},
		{"tier: write, builtin", "tier: read, builtin", "42: create_note changes things; give it `tier: write`"},
		{"{email: {type: string,", "{email: {type: text,", "39: parameters: this is not a JSON Schema: properties.email.type"},
		{"{type: object, properties: {email", "{type: array, properties: {email", "39: parameters: arguments are an object; begin the schema with `type: object`"},
		{"total: {type: number}", "total: {type: float}", "35: returns: this is not a JSON Schema: properties.total.type"},
		{"preview: refund", "preview: refnd", `43: there is no tool "refnd"; did you mean "refund"?`},
		{"preview: refund", "preview: would_refund", "43: would_refund is itself a preview; name the tool that does the work"},
		{"tier: read, preview", "tier: write, preview", "43: a preview changes nothing; give it `tier: read`"},
		{"[./find, --quiet]", "./find --quiet", "41: no shell reads a command; write it as a list, like [python3, refund.py]"},
		{"--quiet", `"{{ args.email }}"`, "41: a command line is never filled in; the program gets the arguments as JSON on standard input"},
		{"database: shop,", "database: shopp,", `36: database cannot be "shopp"; did you mean "shop"?`},
		{"= :order_id", "= :orderid", `36: there is no argument "orderid"; did you mean "order_id"?`},
		{"= :order_id", "= {{ args.order_id }}", "36: SQL is never filled in from a template; write an argument as :name"},
		{"method: POST", "method: PSOT", `60: method cannot be "PSOT"; did you mean "POST"?`},
		{"/refunds", "/refunds/{{ args.order }}", `61: url: in {{ args.order }}: unknown field "order"; did you mean "order_id"?`},
		{"lock: args.order_id", "lock: args.order", `49: lock: unknown field "order"; did you mean "order_id"?`},
		{"identifies: result.id", "lock: args.email", "40: a read takes no lock; remove it, or give find `tier: write`"},
		{`"{{ principal.id }}"`, "{{ principal.id }}", "48: customer begins with {{, which YAML reads as an object; put quotes round the whole value"},
		{`"{{ principal.id }}"`, `"{{ principle.id }}"`, `48: customer: in {{ principle.id }}: unknown name "principle"; did you mean "principal"?`},
	},
	"facts": {
		{"order: {tool: get_order", "order: {tool: get_ordr", `25: there is no tool "get_ordr"; did you mean "get_order"?`},
		{"order: {tool: get_order, args: {order_id:", "order: {tool: get_order, args: {orderid:", `25: get_order has no parameter "orderid"; did you mean "order_id"?`},
		{`order: {tool: get_order, args: {order_id: "{{ args.order_id }}"}}`, "order: {tool: get_order}", `25: get_order needs the argument "order_id"; add it to args`},
		{"order: {tool: get_order", "order: {tool: would_refund", "25: would_refund cannot give a fact; name a tool that has `tier: read` and is not a preview"},
		{"order.total", "order.totl", `52: due: unknown field "totl"; did you mean "total"?`},
	},
	"rules": {
		{"id: poor, ", "", "55: an entry of rules has no \"id\"; add a line like `id: R1`"},
		{"id: poor", "id: own", "55: the rule id own is repeated; give each rule its own"},
		{"id: poor", `id: ""`, "55: a rule's id cannot be empty; decisions cite it"},
		{"then: ask}", "then: aks}", `55: then cannot be "aks"; did you mean "ask"?`},
		{"then: ask}", "then: ask, violation: true}", "55: only a deny can be a violation; remove it from poor"},
		{"then: ask}", "then: ask, despite_taint: true}", "55: despite_taint belongs to a rule that allows; remove it from poor"},
		{"then: ask}", "then: deny, set: {amount: 1}}", "55: poor denies, so nothing gets its `set`; remove it"},
		{"then: ask}", "then: ask, reason: Slow down, please.}", `55: unknown key "please."; inside { }, put quotes round text that has a comma`},
		{"level == 'poor'", "level = 'poor'", "55: when: token recognition error at: '= '; the operators are =="},
		{"level == 'poor'", "level", "55: when: it gives string, not true or false; compare it with something"},
		{"when: scorecard.level == 'poor'", "when: false", "55: rule poor can never be reached, because its `when` is always false; mend or remove it"},
		{"when: scorecard.level == 'poor'", "when: null", "55: when is empty; give it a condition, or remove it for a rule that always holds"},
		{"when: scorecard.level == 'poor'", `when: "!mine"`, "55: rule poor can never be reached, because own decides first; move it above own, or narrow own's `when`"},
		{`"!mine"`, "!mine", "29: when begins with !, which YAML would drop as a tag; put quotes round the whole value"},
		{"{{ due }} is", "{{ due } is", "56: reason: a {{ is not closed; end the expression with }}"},
	},
	"rule_sets": {
		{"use: owned", "use: ownd", `54: there is no rule set "ownd"; did you mean "owned"?`},
		{"- use: owned", "- {use: owned, when: large}", `54: unknown key "when"; choose from use`},
		{"  owned:", "  spare: {rules: []}\n  owned:", "23: no tool uses the rule set spare; add `- use: spare` to a tool's rules, or remove it"},
		{"    let:\n      mine", "    lets:\n      mine", `26: unknown key "lets"; did you mean "let"?`},
	},
	"let": {
		{"large: due > 500", "large: deu > 500", `51: large: unknown name "deu"; did you mean "due"?`},
		{"due: order.total - 0.10", "due: large", "51: large goes round in a circle of `let` values; break it"},
		{"due: order.total - 0.10", "due: order.total\n      now: \"1\"", `53: the name "now" is taken; choose another`},
		{"due: order.total - 0.10", "due: order.total\n      net-due: due", `53: "net-due" cannot be written in an expression; use letters, digits and _`},
		{"due: order.total - 0.10", "due: order.total\n      mine: \"true\"", `53: the name "mine" is taken; choose another`},
	},
	"approvers": {
		{"people: 2", "people: 3", "56: large needs 3 people and names 2; name more"},
		{"people: 2", "people: 0", "56: people cannot be 0; give a whole number, 1 or more"},
		{"[dana, eli]", "[dana, dana]", "56: large names an approver twice, and a person counts once; name each once"},
		{"[dana, eli]", `[dana, ""]`, "56: an approver of large has no name; give one, or remove the entry"},
		{"then: allow,", "then: allow, approvers: [dana],", "57: only a rule that asks has approvers; remove this from pay"},
	},
	"guards": {
		{"id: G1", "id: pay", "65: the id pay is repeated; give each rule, guard and quota its own"},
		{"tools: [refund]", "tools: [refunds]", `65: there is no tool "refunds"; did you mean "refund"?`},
		{"tools: [refund]", "tools: []", "65: tools is empty; name some, or leave it out to cover every write"},
		{"args.amount > 5000", "args.amuont > 5000", `65: when: unknown field "amuont"; did you mean "amount"?`},
		{"then: deny, mode", "then: allow, mode", "65: G1 cannot allow, because guards and quotas only tighten; write `then: ask`, `ask_user` or `deny`"},
		{"mode: enforce", "mode: shadoe", `65: mode cannot be "shadoe"; did you mean "shadow"?`},
		{"mode: enforce", "set: {amount: 1}", `65: unknown key "set"; did you mean "let"?`},
	},
	"quotas": {
		{"id: Q1", "id: G1", "67: the id G1 is repeated; give each rule, guard and quota its own"},
		{"max: 1000, ", "", "67: an entry of quotas has no \"max\"; add a line like `max: 1000`"},
		{"max: 1000", "max: -1", "67: max cannot be negative; give 0 or more"},
		{"max: 1000", `max: "1,000"`, `67: max must be a number, not "1,000"`},
		{"window: 24h", "window: daily", `67: window: "daily" is not a duration; write it with a unit, like 45s, 10m, 24h or 30d`},
		{"sum: args.amount", "sum: args.amt", `67: sum: unknown field "amt"; choose from order_id, customer, amount`},
		{"per: args.customer", "pre: args.customer", `67: unknown key "pre"; did you mean "per"?`},
	},
	"scorecard": {
		{"start: 300", "stert: 300", `17: unknown key "stert"; did you mean "start"?`},
		{"start: 300", "start: -500", "17: everybody would start locked; make lock_below lower than start"},
		{"poor: 0", "poor: low", `17: poor must be a number, not "low"`},
		{"{start: 300, levels: {good: 200, poor: 0}}", "false", "17: scorecard is not a switch; write `scorecard: {}` to keep scores, or leave it out"},
	},
	"confirm": {
		{"confirm: {tool: get_order", "confirm: {tool: refund", "58: refund cannot give a fact; name a tool that has `tier: read` and is not a preview"},
		{", when: result.status == 'refunded'", "", "58: confirm has no \"when\"; add a line like `when: result.status == 'refunded'`"},
		{"result.status", "result.staus", `58: when: unknown field "staus"; did you mean "status"?`},
		{"identifies: result.id", "confirm: {tool: find, when: result.ok}", "40: only a write can be in doubt; remove confirm from find"},
	},
	"identifies": {
		{"result.id", "reslt.id", `40: identifies: unknown name "reslt"; did you mean "result"?`},
		{"timeout: 10s", "identifies: result.id", "46: only a read that is not a preview can identify; remove it from refund"},
	},
	"audit": {
		{"{tool: refund, wording", "{tool: refnd, wording", `21: "refnd" is not a write tool; did you mean "refund"?`},
		{"wording: refunds", "wording: refund", `21: wording cannot be "refund"; did you mean "refunds"?`},
		{"amount: amount}", "amount: amont}", `21: amount cannot be "amont"; did you mean "amount"?`},
	},
}
