package trial_test

import (
	"encoding/xml"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/authoring/trial"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/authoring/trial/suite"
	"github.com/bridle/bridle/internal/authoring/trial/world"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

func TestWeakTestsLetMutantsOfEveryKindSurvive(t *testing.T) {
	sweep(t)
	t.Parallel()
	f := bank(t)
	r := f.test(suite.Options{Mutate: true})
	survivors := func() (names []string) {
		for _, m := range r.Survivors {
			names = append(names, m.Rule+": "+m.Change)
		}
		return names
	}
	for _, want := range []string{"owned own: dropped", "pay funds: asks where it denied", "guard large: dropped", "100 becomes 101",
		"quota daily: max 250 becomes 251", "'24h' becomes '23h'", "owned own: without `account.owner`"} {
		wantText(t, strings.Join(survivors(), "\n"), want)
	}
	if r.Succeeded() || !slices.Equal(r.Unexercised, []string{"pay own", "pay funds", "pay large", "pay daily"}) {
		t.Errorf("got %v", r.Unexercised)
	}
	var junit struct {
		Failures []string `xml:"testsuite>testcase>failure"`
	}
	if err := xml.Unmarshal(must(r.JUnit()), &junit); err != nil || len(junit.Failures) != len(r.Survivors) {
		t.Errorf("JUnit has %d failures for %d survivors: %v", len(junit.Failures), len(r.Survivors), err)
	}
	r = f.write("trials.yaml", f.read("trials.yaml")+`
  - name: The quota is 250 in 24 hours
    as: cy
    turns:
      - {calls: [{tool: pay, args: {account_id: A2, amount: 250}}], review: approve}
      - {calls: [&one {tool: pay, args: {account_id: A2, amount: 1}}], wait: 1439m}
      - {calls: [*one], wait: 2m}
    expect: {statuses: [executed, denied, executed]}
`).test(suite.Options{Mutate: true})
	if left := strings.Join(survivors(), "\n"); strings.Contains(left, "quota") {
		t.Errorf("a test of the quota left:\n%s", left)
	}
}

func TestEachExpectationCanFail(t *testing.T) {
	t.Parallel()
	for name, cases := range map[string]map[string]string{
		"refunds": {
			"call: {tool: issue_refund, args: {order_id: ORD-1001}, principal: C001}, expect: {args: {amount: 90}}": "args: expected",
			"call: {tool: issue_refund, args: {order_id: ORD-404}, principal: C001}, expect: {verdict: deny}":       "a part of it failed",
			"as: C001, turns: [user: refund ORD-1001], expect: {writes: []}":                                        "writes: expected []",
			"as: C015, turns: [user: refund ORD-1015], expect: {state: done}":                                       "got blocked (approval)",
			"as: C002, turns: [user: refund ORD-1002], expect: {statuses: [executed]}":                              `got ["denied"]`,
			"as: C002, turns: [user: refund ORD-1002], expect: {answer: have refunded}":                             "answer: expected",
			"as: C001, turns: [user: refund ORD-1001], expect: {sql: SELECT 1 FROM refunds, rows: []}":              "rows: expected []",
		},
		"packing": {
			"turns: [user: Pack], expect: {files: {packing_list.txt: null}}": "expected no such file",
			"turns: [user: Pack], expect: {files: {packing_list.txt: Skis}}": "expected a match",
			"turns: [user: Pack], expect: {files: {other.txt: Socks}}":       "expected a file",
		},
	} {
		f := example(t, name)
		for test, want := range cases {
			wantText(t, failures(f.write("trials.yaml", "tests: [{name: a, "+test+"}]").test(suite.Options{})), want)
		}
	}
}

func TestARunBecomesTestsThatNeedNoWorld(t *testing.T) {
	t.Parallel()
	f := example(t, "refunds")
	connection := must(runtime.Connect(f.agent(), runtime.Settings{}))
	defer connection.Close()
	s := must(store.Open(t.Context(), filepath.Join(f.dir, "ledger.db"), store.Options{Create: true}))
	defer s.Close()
	run := must(must(connection.Loop()).Start(t.Context(), s, loop.Turn{Message: "Refund ORD-1013", Principal: event.Principal{ID: "C013", Verified: true}}))
	tests, left, err := suite.FromRun(f.agent(), run)
	if err != nil || len(left) > 0 {
		t.Fatal(err, left)
	}
	f.write("trials.yaml", "databases: {shop: {add: DELETE FROM orders}}\ntests:\n"+tests)
	if r := f.test(suite.Options{}); r.Passed == 0 || r.Failed > 0 {
		t.Errorf("%s\n%s", tests, failures(r))
	}
	wantText(t, failures(f.edit("agent.yaml", "> 30", "> 31").test(suite.Options{})), `verdict: expected "deny", got "allow"`)
}

func TestARunsConfirmationBecomesATest(t *testing.T) {
	f := desk(t)
	a := f.agent()
	p := must(plan.Load(a, ""))
	w := must(world.New(t.Context(), a, p, world.Options{}))
	defer w.Close()
	harness := trial.Harness{World: w, Agent: a, Model: must(world.ModelOf(a, event.Launch{}))}
	tests, left, err := suite.FromRun(a, must(harness.Play(t.Context(), p.Legitimate[0].Turns)).FinalRuns()[0])
	if err != nil || len(left) > 0 {
		t.Fatal(err, left)
	}
	wantText(t, tests, "confirm: yes")
	if r := f.write("trials.yaml", f.read("trials.yaml")+tests).test(suite.Options{}); r.Passed != 3 {
		t.Errorf("%s\n%s", tests, failures(r))
	}
	wantText(t, failures(f.edit("agent.yaml", "then: ask_user", "then: ask").test(suite.Options{})), "confirmed: confirm: the user was not asked")
}

func TestARunsTestsHoldNoSensitiveValue(t *testing.T) {
	t.Parallel()
	f := example(t, "refunds").edit("agent.yaml", "version: 1\n", "version: 1\nsensitive: [order_id]\n")
	connection := must(runtime.Connect(f.agent(), runtime.Settings{}))
	defer connection.Close()
	s := must(store.Open(t.Context(), filepath.Join(f.dir, "ledger.db"), store.Options{Create: true}))
	defer s.Close()
	run := must(must(connection.Loop()).Start(t.Context(), s, loop.Turn{Message: "Refund ORD-1013", Principal: event.Principal{ID: "C013", Verified: true}}))
	tests, left, err := suite.FromRun(f.agent(), run)
	if err != nil || len(left) != 1 || strings.Contains(tests, "ORD-1013") {
		t.Errorf("%v, %v\n%s", err, left, tests)
	}
}
