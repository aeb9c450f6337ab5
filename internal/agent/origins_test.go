package agent_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/agent"
)

const withOrigins = `version: 1
name: mail
tools:
  inbox: {tier: read, command: [inbox]}
  screen: {tier: read, command: [screen], hidden: true, trusted: true}
  calculate: {tier: read, builtin: calculate}
  send:
    tier: write
    command: [send]
    parameters: {type: object, properties: {to: {type: string}, from: {type: string}, urgent: {type: boolean}, cc: {type: array}}}
    bind: {from: me}
    rules: [{id: R, when: "%s", then: deny}]
`

func TestAnOriginsTestThatCanNeverHold(t *testing.T) {
	for when, want := range map[string]string{
		"'user' in origins.to && 'tool:inbox' in origins.cc && 'policy' in origins.from": "",
		"origins.urgent == ['model'] || origins.to.exists(o, o.startsWith('tool:'))":     "",
		"'to' in origins || args.cc.exists(origins, origins.name == 'users')":            "",
		"'users' in origins.to":                           `there is no origin "users"; did you mean "user"?`,
		"'users' in origins['to']":                        `there is no origin "users"`,
		"'users' in origins.?to.orValue([])":              `there is no origin "users"`,
		"origins.to != ['users']":                         `there is no origin "users"`,
		"origins.to.exists(o, o in ['user', 'inbox'])":    `there is no origin "inbox"`,
		"origins.to.all(i, o, o != 'User')":               `there is no origin "User"`,
		"sets.intersects(origins.to, ['user', 'trustd'])": `did you mean "trusted"?`,
		"'tool:inbx' in origins.to":                       `did you mean "tool:inbox"?`,
		"'tool:screen' in origins.to":                     "the model cannot call screen",
		"'trusted' in origins.to":                         "the model reads no trusted backend",
		"'user' in origins.too":                           `unknown field "too"`,
		"'user' in origins.from":                          "whose only origin is then 'policy'",
		"'policy' in origins.to":                          "never has the origin 'policy'",
		"'user' in origins.urgent":                        "urgent holds no text or number",
		"origins.to == 'user'":                            "write 'user' in origins.to",
		"origins.to in ['user']":                          "write 'user' in origins.to",
		"'user' in origins":                               "write 'user' in origins.NAME",
	} {
		_, err := load(t, fmt.Sprintf(withOrigins, when), "")
		if (err != nil) != (want != "") || (err != nil && !strings.Contains(err.Error(), want)) {
			t.Errorf("%s:\n got %v\nwant %s", when, err, want)
		}
	}
}

func TestOriginsThatOnlyAnotherAgentOrToolCanHave(t *testing.T) {
	const guards = `guards: [{id: G, when: "'tool:wiki' in origins.to || 'user' in origins.from", then: ask}]`
	if _, err := load(t, fmt.Sprintf(withOrigins, "has(args.cc)"), guards); err != nil {
		t.Error(err)
	}
	const shared = `{version: 1, name: a, rule_sets: {s: {rules: [{id: R, when: "'policy' in origins.to", then: allow}]}}, tools: {
  reply: {tier: write, command: [x], bind: {to: me}, rules: [use: s]},
  send: {tier: write, command: [x], parameters: {type: object, properties: {to: {}}}, rules: [use: s]}}}`
	if _, err := load(t, shared, ""); err != nil {
		t.Error(err)
	}
}

func TestARecordedPolicyKeepsItsOriginsTests(t *testing.T) {
	recorded := strings.Replace(withOrigins, "builtin: calculate", "command: [x]", 1)
	if _, err := agent.Restore(fmt.Sprintf(recorded, "'users' in origins.to || origins.to == 'user'"), nil); err != nil {
		t.Error(err)
	}
}
