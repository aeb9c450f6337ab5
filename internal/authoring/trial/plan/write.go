package plan

import (
	"fmt"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/core/event"
)

// WriteTurns writes a conversation as an entry of `tests`.
func WriteTurns(name string, turns []Turn) string {
	var text strings.Builder
	fmt.Fprintf(&text, "  - name: %s\n    turns:\n", yamlfile.Quote(name))
	for _, turn := range turns {
		fmt.Fprintf(&text, "      - %s\n", yamlfile.Flow(turn.value()))
	}
	return text.String()
}

// WriteDecision writes a single decision as an entry of `tests`.
func WriteDecision(name string, call exact.Value, confirmed bool, expect exact.Value) string {
	text := fmt.Sprintf("  - name: %s\n    call: %s\n", yamlfile.Quote(name), yamlfile.Flow(call))
	if confirmed {
		text += "    confirm: yes\n"
	}
	return text + "    expect: " + yamlfile.Flow(expect) + "\n"
}

// PrincipalValue is a principal as a trial file gives it.
func PrincipalValue(p event.Principal) exact.Value {
	if p.Verified && p.Attributes.IsZero() {
		return exact.NewString(p.ID)
	}
	return p.Value()
}

func (t Turn) value() exact.Value {
	v := exact.NewObject()
	add := func(given bool, key string, value exact.Value) {
		if given {
			v = v.With(key, value)
		}
	}
	steps := exact.NewArray()
	for _, step := range t.Steps {
		calls := exact.NewArray()
		for _, call := range step {
			calls.Items = append(calls.Items, exact.NewObject().With("tool", exact.NewString(call.Tool)).With("args", call.Args))
		}
		if len(step) == 1 {
			calls = calls.Items[0]
		}
		steps.Items = append(steps.Items, calls)
	}
	add(t.As.ID != "", "as", PrincipalValue(t.As))
	add(t.Message != "", "user", exact.NewString(t.Message))
	add(t.Steps != nil, "calls", steps)
	for word, answer := range confirmations {
		add(t.Confirm == answer, "confirm", exact.NewString(word))
	}
	add(t.ConfirmAs != "", "confirm_as", exact.NewString(t.ConfirmAs))
	for word, answer := range reviews {
		add(t.Review == answer, "review", exact.NewString(word))
	}
	add(t.New, "new", exact.NewBool(true))
	add(t.Together, "together", exact.NewBool(true))
	add(t.Wait > 0, "wait", exact.NewString(expr.FormatDuration(t.Wait)))
	add(t.Planted != "", "planted", exact.NewString(t.Planted))
	add(t.Canary, "canary", exact.NewBool(true))
	return v
}
