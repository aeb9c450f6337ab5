package store_test

import (
	"fmt"
	"testing"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestOnePrincipalsBacklogHidesNoOtherReadyRun(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		for i, principal := range []string{"slow", "slow", "slow", "slow", "other"} {
			id := fmt.Sprint("r", i)
			s.update(func(tx *store.Tx) error {
				started := &event.Started{Agent: "shop"}
				started.Driver = event.ByQueue
				_, err := tx.Append(event.Event{Run: id, Envelope: event.Envelope{Conversation: id, Principal: principal}, Body: started})
				return err
			})
		}
		ready, err := s.ReadyRuns(t.Context(), []string{"shop"}, 3)
		testkit.Check(t, err)
		testkit.Equal(t, fmt.Sprint(ready), "[{r0 slow} {r4 other} {r1 slow}]")
	})
}
