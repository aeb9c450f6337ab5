package gate

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// taints reports whether what a call gave may hold outside text.
func taints(t *agent.Tool, decision *event.Decided, finished *event.Finished) bool {
	if !t.Trusted {
		return true
	}
	// A trusted tool may still repeat the outside text that a rule put into its arguments.
	return slices.ContainsFunc(decision.Outside, func(name string) bool {
		return repeatsText(exact.NewArray(finished.Result, exact.NewString(finished.Error)), decision.Args.Get(name))
	})
}

// repeatsText reports whether any text inside the answer holds any text inside the argument.
func repeatsText(answer, argument exact.Value) bool {
	said := strings.Join(answer.Texts(), "\n")
	return slices.ContainsFunc(argument.Texts(), func(text string) bool { return text != "" && strings.Contains(said, text) })
}
