package agent_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/test/testkit"
)

const withAPIs = `
version: 1
name: desk
model: {provider: vllm, name: small}
apis:
  shop: {url: "https://shop.example/v1/", auth: {bearer: "${TOKEN}"}, headers: {X-Api-Key: "${KEY}"}, query: {v: 2}}
  mail: {url: https://mail.example, auth: caller}
servers:
  tracker: {url: https://tracker.example/mcp, headers: {X-Team: a}}
  local: {command: [serve], env: {FORMAT: "{{.Names}}"}}
tools:
  login: {tier: read, hidden: true, http: {url: https://login.example}}
  look: {tier: read, http: {api: shop, url: /orders}}
  pay:
    tier: write
    parameters: {type: object, properties: {key: {type: string}}}
    facts: {session: {tool: login}}
    rules: [{id: ok, then: allow, set: {given: "{{ session.value }}"}}]
    http: {method: POST, url: "https://pay.example/", headers: {X-Note: a}}
`

func TestMistakesWithAPIsAndTokensFailAtLoad(t *testing.T) {
	const inLedger, literal = "would put it in the ledger", "would be sent as it stands"
	for _, c := range [][3]string{
		{"api: shop", "api: shops", `there is no api "shops"`},
		{"url: /orders", "url: https://other.example/", "begins with /"},
		{"url: /orders", `url: ".other.example/"`, "begins with /"},
		{"url: /orders", "url: /a/%2E./admin", "could leave the api"},
		{"url: /orders", "url: /, headers: {authorization: x}", "shop sets Authorization"},
		{"url: /orders", "url: /, headers: {x-api-key: x}", "shop sets X-Api-Key"},
		{"url: /orders", "url: /, query: {v: 3}", "shop sets v"},
		{"X-Api-Key:", "Authorization:", "both auth and an Authorization header"},
		{"name: small", "name: small, auth: caller", "for an api or a server"},
		{"[serve],", "[serve], auth: caller,", "auth belongs to a url"},
		{"tracker: {", "mail: {auth: caller, ", "one token would go to both"},
		{"X-Team: a", `Authorization: "Bearer {{ principal.token }}"`, literal},
		{"${TOKEN}", "{{ principal.token }}", literal},
		{"https://mail.example", `"https://{{ principal.host }}"`, literal},
		{"{{.Names}}", "{{ principal.id }}", literal},
		{"name: small", `name: small, api_key: "{{ key }}"`, literal},
		{"X-Note: a", `Authorization: "Bearer {{ session.value }}"`, inLedger},
		{"X-Note: a", `X-Note: "{{ session.access_token }}"`, inLedger},
		{"X-Note: a", `X-Note: "{{ principal.token }}"`, inLedger},
		{"X-Note: a", `X-Api-Key: "{{ args.given }}"`, inLedger},
		{"pay.example/", "pay.example/?t={{ session.api_key }}", inLedger},
		{"X-Note: a", `X-Page-Token: "{{ session.next_token }}", X-Auth-User: "{{ principal.id }}", X-Api-Key: "{{ args.key }}"`, ""},
		{"apis:", "limits: {cost: 1}\napis:", "needs the prices of vllm/small"},
		{"apis:", "limits: {spending: [{max: 1}]}\napis:", `has no "window"`},
		{"apis:", "limits: {cost: 0}\napis:", "more than 0"},
	} {
		_, err := load(t, strings.Replace(withAPIs, c[0], c[1], 1), "")
		if (err == nil) != (c[2] == "") || (err != nil && !strings.Contains(err.Error(), c[2])) {
			t.Errorf("%s gave %v, want %q", c[1], err, c[2])
		}
	}
}

func TestARecordedPolicyWithATokenInAFactStillLoads(t *testing.T) {
	old := strings.NewReplacer("X-Note: a", `Authorization: "{{ session.token }}"`, "X-Team: a", `X-Team: "{{ args.team }}"`).Replace(withAPIs)
	_, err := agent.Restore(old, nil)
	testkit.Check(t, err)
}

func TestAnApprovalCoversTheAPIAndNotItsSecrets(t *testing.T) {
	with := func(old, replacement string) *agent.Agent {
		return mustLoad(t, strings.Replace(withAPIs, old, replacement, 1), "")
	}
	definition := func(a *agent.Agent) string { return a.Tool("look").Definition }
	first, second := with("${TOKEN}", "pw1"), with("${TOKEN}", "a-longer-secret")
	testkit.Equal(t, definition(first), definition(second))
	testkit.Equal(t, first.Text, second.Text)
	checkRestores(t, first.Text)
	for _, changed := range []*agent.Agent{with("/v1/", "/v2/"), with(`{bearer: "${TOKEN}"}`, "caller"), with("v: 2", "v: 3")} {
		testkit.Equal(t, definition(changed) == definition(with("", "")), false)
	}
}
