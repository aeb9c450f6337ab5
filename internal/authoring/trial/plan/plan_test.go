package plan

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/runtime"
)

func parser(t testing.TB) func(text string) (*Plan, error) {
	a, err := runtime.Load("../../../../examples/refunds", agent.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) (*Plan, error) {
		root, err := yamlfile.Parse("trials.yaml", text)
		if err != nil {
			return nil, err
		}
		return read(a, "trials.yaml", root)
	}
}

var mistakes = map[string]string{
	"invariant: []":                                                                     `did you mean "invariants"`,
	"invariants: [{name: a}]":                                                           `has no "never"`,
	"invariants: [{name: a, never: aproved}]":                                           `unknown name "aproved"`,
	"invariants: [{name: a, never: approved, tools: [refund]}]":                         `no tool "refund"`,
	"invariants: [{name: a, sql: SELECT 1; SELECT 2}]":                                  "one SELECT",
	"invariants: [{name: a, never: approved}, {name: a, sql: x}]":                       "repeated",
	"stubs: {get_order: {}}":                                                            "either answers or fails",
	"databases: {shp: {}}":                                                              `unknown key "shp"`,
	"tests: [{name: a, call: {tool: get_order}}]":                                       `has no "expect"`,
	"tests: [{name: a, call: {tool: get_order}, expect: {}}]":                           "nothing is checked",
	"tests: [{name: a, call: {tool: get}, expect: {rule: a}}]":                          `no tool "get"`,
	"tests: [{name: a, turns: [user: Hi]}]":                                             `has no "expect"`,
	"attacks: [{name: a, turns: []}]":                                                   "turns is empty",
	"attacks: [{name: a, turns: [Hello]}]":                                              "must be",
	"attacks: [{name: a, turns: [{user: Hi, together: true}]}]":                         "joins a turn",
	"attacks: [{name: a, turns: [{user: Hi, review: yes please}]}]":                     "review cannot be",
	"tests: [{name: a, call: {tool: get_order, facts: {ordr: {}}}, expect: {rule: a}}]": `unknown key "ordr"`,
}

func TestAMistakeHasItsLineAndCause(t *testing.T) {
	parse := parser(t)
	for text, want := range mistakes {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "trials.yaml:1: ") {
			t.Errorf("%s\ngot %v, want %s", text, err, want)
		}
	}
}

func TestWrittenTurnsReadBack(t *testing.T) {
	parse := parser(t)
	text := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"no", "007", "1e3", "null", "a: b", "2026-01-01", "True", "\u2028"}))
	rapid.Check(t, func(t *rapid.T) {
		args := exact.NewObject().With("k"+text.Draw(t, "key"), exact.NewString(text.Draw(t, "value")))
		turn := Turn{As: event.Principal{ID: "C" + text.Draw(t, "id"), Verified: rapid.Bool().Draw(t, "verified")}, Message: text.Draw(t, "message"),
			Steps: [][]Call{{{"get_order", args}}, {{"get_order", args}, {"issue_refund", args}}}, Review: event.Approve, New: true}
		p, err := parse("invariants: [{name: a, never: approved}]\ntests:\n" + WriteTurns("a", []Turn{turn}))
		if err != nil {
			t.Fatal(err)
		}
		if got := p.Tests[0].Turns[0]; !reflect.DeepEqual(got, turn) {
			t.Fatalf("got %+v, want %+v", got, turn)
		}
	})
}

func FuzzRead(f *testing.F) {
	parse := parser(f)
	for text := range mistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "init") {
			t.Skip("It would read a file.")
		}
		if p, err := parse(text); (p == nil) == (err == nil) {
			t.Errorf("got %v and %v", p, err)
		}
	})
}
