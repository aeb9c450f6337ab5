package policy

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/event"
)

var questionKeys = []string{"tool", "args", "principal", "facts", "now", "tainted", "calls", "origins"}

// Question reads a call that is put to the gate outside any run: {tool, args, principal, facts, now, tainted, calls, origins}.
func Question(question exact.Value, now time.Time) (Input, error) {
	if question.Get("tool").Kind != exact.String {
		return Input{}, errors.New(`it names no tool; write it like {"tool": "get_order", "args": {"order_id": "A1"}, "principal": "C1"}`)
	}
	for _, key := range question.Names() {
		if !slices.Contains(questionKeys, key) {
			return Input{}, fmt.Errorf("unknown key %q; %s", key, texts.Remedy(key, questionKeys))
		}
	}
	for key, kind := range map[string]exact.Kind{"facts": exact.Object, "now": exact.String, "tainted": exact.Bool, "calls": exact.Array,
		"origins": exact.Object} {
		if got := question.Get(key).Kind; got != kind && got != exact.Absent && got != exact.Null {
			return Input{}, fmt.Errorf("%s must be %s, not %s", key, kind, got)
		}
	}
	in := Input{Tool: question.Get("tool").Text, Arguments: "{}", Facts: question.Get("facts"), Now: now.UTC(),
		State:   event.Circumstances{Format: event.Format, Tainted: question.Get("tainted").IsTrue()},
		History: func() exact.Value { return exact.NewArray(question.Get("calls").Items...) }}
	if args := question.Get("args"); !args.IsZero() {
		in.Arguments = args.String()
	}
	var err error
	if in.State.Seen, err = readOrigins(question.Get("origins")); err != nil {
		return Input{}, err
	}
	if given := question.Get("now"); given.Kind == exact.String {
		if in.Now, err = expr.ParseTime(given.Text); err != nil {
			return Input{}, fmt.Errorf("now: %w", err)
		}
	}
	in.Principal, err = event.PrincipalOf(question.Get("principal"))
	return in, err
}

// readOrigins takes an origin, or a list of them, for each argument.
func readOrigins(given exact.Value) (map[string][]string, error) {
	seen := map[string][]string{}
	for _, field := range given.Fields {
		for _, origin := range field.Value.Leaves() {
			if !agent.IsOrigin(origin.Text) {
				return nil, fmt.Errorf("origins.%s: %q is no origin; give user, tool:NAME, trusted, reviewer or model", field.Name, origin.Text)
			}
			seen[field.Name] = append(seen[field.Name], origin.Text)
		}
	}
	return seen, nil
}
