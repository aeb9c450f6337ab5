package policy_test

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

// shop ends inside the refund tool, so that a test can add settings and sections.
const shop = `
version: 1
name: shop
tools:
  get: {tier: read, trusted: true, function: f}
  refund:
    tier: write
    function: f
    bind: {customer: "{{ principal.id }}"}
`

// lookUp gives the order whose amount is the id that it is asked for.
func lookUp(_ *agent.Fact, args exact.Value, _ *expr.Scope) (exact.Value, error) {
	switch id := args.Get("id"); id.Text {
	case "missing":
		return exact.Value{}, tool.NotFound(errors.New("404"))
	case "broken":
		return exact.Value{}, errors.New("500")
	default:
		return exact.NewObject().With("amount", id), nil
	}
}

func proposal(arguments string) policy.Input {
	return policy.Input{Tool: "refund", Arguments: arguments, Principal: event.Principal{ID: "ann", Verified: true}}
}

func describe(r event.Ruling) string {
	words := []string{string(r.Status) + "/" + r.Rule}
	for _, ask := range r.Asks {
		words = append(words, "asks:"+ask.Rule)
	}
	if r.ThenDenied != nil {
		words = append(words, "then:"+r.ThenDenied.Rule)
	}
	for _, shadow := range r.Shadows {
		words = append(words, "would-"+shadow.Verdict+":"+shadow.Rule)
	}
	return strings.Join(words, " ")
}

func TestRulings(t *testing.T) {
	const allow, facts = "    rules: [{id: A, then: allow}]\n", "    facts: {order: {tool: get, args: {id: '{{ args.id }}'}}}\n"
	for name, c := range map[string]struct {
		file, args string
		tainted    bool
		want       string
	}{
		"no rule":            {want: "waiting/default asks:default"},
		"the first decides":  {file: "    rules: [{id: D, when: args.id == 5, then: deny}, {id: A, then: allow}]", want: "denied/D"},
		"a rule that fails":  {file: "    rules: [{id: D, when: args.id == 'x', then: deny}, {id: A, then: allow}]", want: "denied/D"},
		"reading on":         {file: "    rules: [{id: Q, then: ask}, {id: R, then: ask}, {id: D, then: deny}]", want: "waiting/Q asks:Q asks:R then:D"},
		"taint":              {file: allow, tainted: true, want: "waiting/tainted asks:tainted"},
		"despite taint":      {file: "    rules: [{id: A, then: allow, despite_taint: true}]", tainted: true, want: "running/A"},
		"a repeated key":     {file: allow, args: `{"id":1,"id":2}`, want: "invalid_arguments/"},
		"a missing fact":     {file: facts + allow, args: `{"id":"missing"}`, want: "denied/fact:order"},
		"an optional fact":   {file: "    facts: {order: {tool: get, optional: true, args: {id: missing}}}\n    rules: [{id: A, when: order == null, then: allow}]", want: "running/A"},
		"a broken fact":      {file: "    facts: {order: {tool: get, optional: true, args: {id: broken}}}\n" + allow, want: "denied/fact:order"},
		"each":               {file: "    facts: {all: {tool: get, each: '[1, 2]', args: {id: '{{ item }}'}}}\n    rules: [{id: A, when: 'all[1].amount == 2', then: allow}]", want: "running/A"},
		"a lock of no name":  {file: "    lock: args.other\n" + allow, want: "denied/lock"},
		"a guard that asks":  {file: allow + "guards: [{id: G, then: ask}]", want: "waiting/G asks:G"},
		"deny beats ask":     {file: "guards: [{id: G, then: ask}, {id: H, then: deny}]", want: "denied/H"},
		"final arguments":    {file: facts + "    rules: [{id: A, then: allow, set: {amount: '{{ order.amount }}'}}]\nguards: [{id: G, when: args.amount > 4, then: deny}]", args: `{"id":5,"amount":1}`, want: "denied/G"},
		"a guard's fact":     {file: allow + "guards: [{id: G, facts: {risk: {tool: get, args: {id: 9}}}, when: risk.amount > 8, then: deny}]", want: "denied/G"},
		"a guard that fails": {file: allow + "guards: [{id: G, when: args.other > 1, then: ask}]", want: "denied/G"},
		"shadows":            {file: allow + "guards: [{id: G, mode: shadow, then: ask}, {id: H, mode: shadow, when: args.other > 1, then: ask}, {id: I, mode: shadow, when: args.id > 9, then: deny}]", want: "running/A would-ask:G would-deny:H"},
		"a quota's when":     {file: allow + "quotas: [{id: Q, when: args.id > 5, max: 0, then: deny}]", want: "running/A"},
		"a sum of text":      {file: allow + "quotas: [{id: Q, sum: args.customer, max: 9, then: ask}]", want: "denied/Q"},
	} {
		t.Run(name, func(t *testing.T) {
			in := proposal(cmp.Or(c.args, `{"id":5}`))
			in.State.Tainted = c.tainted
			testkit.Equal(t, describe(policy.Decide(testkit.Load(t, shop+c.file), in, policy.World{Fetch: lookUp})), c.want)
		})
	}
}

func TestBindOverwritesTheModelAndNeedsAPrincipal(t *testing.T) {
	a, in := testkit.Load(t, shop), proposal(`{"customer":"bob"}`)
	testkit.Equal(t, policy.Decide(a, in, policy.World{}).Args.String(), `{"customer":"ann"}`)
	in.Principal = event.Principal{}
	testkit.Equal(t, describe(policy.Decide(a, in, policy.World{})), "denied/bind")
}

func TestEqualNumbersNameOneLock(t *testing.T) {
	a := testkit.Load(t, shop+"    lock: args.id")
	for _, id := range []string{"70", "70.0", "7e1", `"70"`} {
		name, _ := policy.Lock(a, proposal(`{"id":`+id+`}`), func(*agent.Fact, exact.Value, *expr.Scope) (exact.Value, error) {
			return exact.NullValue(), nil
		})
		testkit.Equal(t, name, "70")
	}
}

func TestAQuestionIsCheckedBeforeItIsDecided(t *testing.T) {
	for question, want := range map[string]string{`{}`: "names no tool", `{"tool":"t","arg":{}}`: `"args"`, `{"tool":"t","facts":[]}`: "facts must be", `{"tool":"t","now":"soon"}`: "now:"} {
		_, err := policy.Question(exact.MustParse(question), time.Time{})
		testkit.Contains(t, fmt.Sprint(err), want)
	}
}
