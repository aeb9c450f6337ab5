package cookbook_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/core/policy"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/test/testkit"
)

const airlineDir = "../../../examples/airline/"

// put returns v with a value at a path of field names and list positions. The position after the last appends.
func put(v exact.Value, path []string, value exact.Value) exact.Value {
	if len(path) == 0 {
		return value
	}
	at, err := strconv.Atoi(path[0])
	if err != nil {
		return v.With(path[0], put(v.Get(path[0]), path[1:], value))
	}
	items := make([]exact.Value, max(len(v.Items), at+1))
	copy(items, v.Items)
	items[at] = put(items[at], path[1:], value)
	return exact.NewArray(items...)
}

func TestAirlineRules(t *testing.T) {
	a, err := runtime.Load(airlineDir, agent.Options{})
	testkit.Check(t, err)
	file, err := yamlfile.Read("testdata/airline.yaml")
	testkit.Check(t, err)
	world := policy.World{Fetch: func(fact *agent.Fact, _ exact.Value, _ *expr.Scope) (exact.Value, error) {
		return exact.Value{}, errors.New("the case gives no " + fact.Name)
	}}
	decided := map[string]bool{}
	for _, tool := range file.Get("tools").Fields() {
		for _, c := range tool.Get("cases").Items() {
			question := file.Get("world").Value().With("tool", exact.NewString(tool.Name)).With("args", tool.Get("args").Value())
			for _, change := range c.Value().Without("want", "typed").Fields {
				question = put(question, strings.Split(change.Name, "."), change.Value)
			}
			in, err := policy.Question(question, time.Time{})
			testkit.Check(t, err)
			if c.Get("typed") != nil {
				in.State.Seen = map[string][]string{c.Get("typed").Text(): {agent.FromUser}}
			}
			ruling := policy.Decide(a, in, world)
			if got, want := strings.TrimSpace(ruling.Verdict+" "+ruling.Rule), c.Get("want").Text(); got != want || ruling.Error != "" {
				t.Errorf("%s: got %q (%s %s), want %q", c.Place(), got, ruling.Reason, ruling.Error, want)
			}
			decided[tool.Name+" "+ruling.Rule] = true
		}
	}
	for _, tool := range a.Tools {
		for _, rule := range tool.Rules {
			if !decided[tool.Name+" "+rule.ID] {
				t.Errorf("no case is decided by the rule %s of %s", rule.ID, tool.Name)
			}
		}
	}
}
