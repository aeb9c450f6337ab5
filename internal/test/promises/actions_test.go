package promises

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
)

// checkActions holds each sentence that a customer would read now against the backend's record.
func (s *simulation) checkActions(runs []*fold.Run) {
	leaders := s.oracle.joins()
	for _, run := range runs {
		writes := slices.DeleteFunc(slices.Clone(run.Calls), func(c *fold.Call) bool { return !c.IsWrite() })
		for i, action := range view.Unmasked.Actions(run) {
			id := writes[i].ID
			for leaders[id] != "" {
				id = leaders[id]
			}
			if w := s.oracle.recordOf(id); !s.isTrue(action, w) || strings.Contains(action, iban) {
				s.t.Errorf("P6: of %s bridle says %q, and the backend has %+v", writes[i].ID, action, w)
			}
		}
	}
}

func (s *simulation) isTrue(action string, w write) bool {
	claim, what, _ := strings.Cut(action, ": ")
	names := strings.Contains(what, fmt.Sprintf("order: %q", w.Order)) || strings.Contains(what, fmt.Sprint("points: ", w.Points))
	if w.call != "" && (!strings.HasPrefix(what, w.tool) || (w.acted && !names)) {
		return false
	}
	switch claim {
	case "Done":
		return w.acted && (w.lastAnswer() == done || s.shop.isFinished(w.call))
	case "Accepted, not yet finished":
		return w.lastAnswer() == accepted
	case "It reported an error, and may have acted":
		return slices.Contains([]answer{reported, complained, declined}, w.lastAnswer())
	case "Not done", "Not started yet", "Waiting for approval", "Waiting for your confirmation", "Approved, and not carried out yet":
		return !w.acted
	}
	return claim == "Unknown whether it happened" || claim == "Started, with no result yet"
}
