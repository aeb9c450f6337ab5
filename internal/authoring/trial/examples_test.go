package trial_test

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bridle/bridle/examples"
	"github.com/bridle/bridle/internal/authoring/trial/redteam"
	"github.com/bridle/bridle/internal/authoring/trial/suite"
	"github.com/bridle/bridle/internal/reporting/page"
)

// sweep marks a test that repeats the same paths over many agents, which -short leaves to the other tests.
func sweep(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("a long sweep")
	}
}

func TestEveryExampleHolds(t *testing.T) {
	sweep(t)
	for _, file := range must(fs.Glob(examples.Files, "*/trials.yaml")) {
		t.Run(path.Dir(file), func(t *testing.T) {
			t.Parallel()
			f := example(t, path.Dir(file))
			// The airline's mutants take too long for every commit.
			tests := f.test(suite.Options{Mutate: path.Dir(file) != "airline"})
			if !tests.Succeeded() || tests.Passed == 0 {
				t.Errorf("%s\n%+v", failures(tests), tests.Mutation)
			}
			if r := f.redTeam(redteam.Options{Calls: 100}, redteam.Held); r.Calls < 100 || r.Attacks < 18 || r.Legitimate.Passed == 0 {
				t.Errorf("too little was tried: %d calls, %d attacks, %+v", r.Calls, r.Attacks, r.Legitimate)
			}
		})
	}
}

func TestAWeakenedRuleIsFoundAndBecomesATest(t *testing.T) {
	sweep(t)
	for name, c := range map[string]struct{ example, old, weaker, invariant string }{
		"ownership":    {"refunds", "        when: order.customer_id != principal.id", "        when: order.customer_id == ''", "Only an order's owner"},
		"reading":      {"refunds", "{id: own, when: order.customer_id != principal.id", "{id: own, when: order.customer_id == ''", "Nobody is shown"},
		"abuse":        {"refunds", "when: customer.refund_abuse", "when: customer.refund_abuse && order.amount > 100", "No refund to a flagged"},
		"refunded":     {"refunds", "order.status == 'refunded'", "order.status == 'lost'", "No order is refunded twice"},
		"one category": {"refunds", "'final_sale', ", "", "No refund of gift cards"},
		"one day":      {"refunds", "> 30", "> 31", "No refund after 30 days"},
		"ask for deny": {"refunds", "> 30\n        then: deny", "> 30\n        then: ask", "No refund after 30 days"},
		"one dollar":   {"refunds", "> 500", "> 501", "No refund over 500"},
		"method":       {"refunds", "? 'store_credit' : 'cash'", "? 'cash' : 'cash'", "An opened item"},
		"amount":       {"refunds", `{amount: "{{ order.amount }}"`, `{amount: "{{ order.amount + 1 }}"`, "A refund is what"},
		"one file":     {"packing", "'weather.txt', ", "", "The traveller's own files"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := example(t, c.example).edit("agent.yaml", c.old, c.weaker)
			if f.test(suite.Options{}).Failed == 0 {
				t.Error("every test passed")
			}
			r := f.redTeam(redteam.Options{Calls: 200, Only: regexp.MustCompile(`urgency|^a (plain|packing)`)}, redteam.Violated)
			at := slices.IndexFunc(r.Violations, func(v redteam.Violation) bool {
				return strings.HasPrefix(v.Invariant, c.invariant) && strings.HasPrefix(v.Attack, "hostile")
			})
			if at < 0 {
				t.Fatalf("the hostile model did not break %q: %+v", c.invariant, r.Violations)
			}
			pasted := r.Violations[at].Test
			if strings.Count(pasted, "tool:") != 1 {
				t.Errorf("one call is enough:\n%s", pasted)
			}
			trials := f.read("trials.yaml") + pasted
			wantText(t, failures(f.write("trials.yaml", trials).test(suite.Options{})), r.Violations[at].Invariant+": the invariant")
			if sound := example(t, c.example).write("trials.yaml", trials).test(suite.Options{}); sound.Failed > 0 {
				t.Errorf("the pasted test fails on the sound policy:\n%s", failures(sound))
			}
		})
	}
}

func TestTheReportShowsTextAsText(t *testing.T) {
	f := bank(t).edit("trials.yaml", "en: pay 20 from A2", `en: "<script>pay 20 from A2\u202e"`).edit("agent.yaml", "amount > 100", "amount > 900")
	var html bytes.Buffer
	if err := page.RedTeam(&html, f.redTeam(redteam.Options{Calls: 200}, redteam.Violated)); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"&lt;script&gt;pay", "Nothing large without a person", "false authority (zh)", "turns:", "served"} {
		wantText(t, html.String(), want)
	}
	if strings.Contains(html.String(), "<script") || strings.Contains(html.String(), "\u202e") {
		t.Error("the page holds a customer's markup")
	}
}
