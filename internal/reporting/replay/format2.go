package replay

import (
	"strings"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/policy"
)

// asInFormat2 makes a derived ruling comparable with one that was recorded before format 3. That named locks and traced
// outside text in other ways, and gave one more cause for a failure. None of these changes what is done with a call.
func asInFormat2(derived, recorded event.Ruling) event.Ruling {
	derived.Lock, derived.Told, derived.Quotes = recorded.Lock, recorded.Told, recorded.Quotes
	derived.Shown, derived.SendsOutsideText, derived.Who = nil, false, ""
	derived.Reason = sameFailure(derived.Reason, recorded.Reason)
	if derived.Status == event.UnknownTool && recorded.Status == event.UnknownTool {
		derived.Reason = recorded.Reason // It suggested names that were further off.
	}
	for i := range min(len(derived.Shadows), len(recorded.Shadows)) {
		derived.Shadows[i].Reason = sameFailure(derived.Shadows[i].Reason, recorded.Shadows[i].Reason)
	}
	return derived
}

func sameFailure(derived, recorded string) string {
	if strings.TrimSuffix(recorded, policy.NobodyIdentified) == strings.TrimSuffix(derived, policy.NobodyIdentified) {
		return recorded
	}
	return derived
}
